"""Starts and ends a program as the interpreter would. Both workers use it."""

import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
else:
    # A fresh interpreter has not imported `types`, and a program may have its own.
    ModuleType = type(sys)


def contents(path: str) -> bytes:
    with io.open_code(path) as file:
        return file.read()


def compiled(path: str) -> "CodeType":
    return compile(contents(path), path, "exec", dont_inherit=True)


def become_main(path: str) -> "dict[str, object]":
    """Make the file at `path` the main module, and return its empty namespace."""
    program = ModuleType("__main__")
    vars(program).update(__file__=path, __builtins__=builtins, __annotations__={})
    sys.modules["__main__"] = program
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    return vars(program)


def exit_code(error: BaseException) -> int:
    """Report what ended the program."""
    if not isinstance(error, SystemExit):
        if "tw_pick" in vars(builtins):
            # Nobody reads the trace of mutant schemata, and it takes longer than a run.
            name = type(error).__name__
            sys.stderr.write(f"Traceback (most recent call last):\n{name}\n")
        else:
            sys.excepthook(type(error), error, error.__traceback__)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 0xFF
    print(error.code, file=sys.stderr)
    return 1


def shut_down(namespace: "dict[str, object]", code: int) -> int:
    """Do the part of the slow shutdown that shows in the output and the exit code."""
    if not flush(sys.stdout):
        code = 120
    # Files that the program left open are flushed as they are dropped.
    sys.stdout = sys.__stdout__
    namespace.clear()
    gc.collect()
    for stream in (sys.stdout, sys.stderr):
        flush(stream)
    return code


def flush(stream: object) -> bool:
    """Flush a stream that may be closed or replaced, and say whether that went well."""
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()  # type: ignore[attr-defined]
    except Exception:
        return False
    return True
