"""Runs a Python program again and again, each time in a fork of this interpreter.

The protocol is described in platform/unix/forked.rs. This file imports little, so
that a program finds the interpreter much as it would find a fresh one.
"""

import _socket
import atexit
import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# Slow to import, and with no state that a fork could carry from run to run.
PRELOADABLE = (
    "array bisect collections copy dataclasses decimal enum fractions functools heapq "
    "itertools json math operator random re statistics string threading typing"
)
ModuleType = type(sys)


def receive_streams(channel: _socket.socket) -> "list[int]":
    """Wait for the next run's three descriptors. There are none after the last run."""
    _, rights, _, _ = channel.recvmsg(1, _socket.CMSG_SPACE(3 * 4))
    return list(memoryview(rights[0][2]).cast("i")) if rights else []


def serve() -> None:
    """Fork once a run. Returns only in the child, with its streams in place."""
    channel = _socket.socket(fileno=0)
    while streams := receive_streams(channel):
        child = os.fork()
        if child == 0:
            channel.detach()
            for target, stream in enumerate(streams):
                os.dup2(stream, target)
                os.close(stream)
            return
        for stream in streams:
            os.close(stream)
        os.write(1, b"%d\n" % child)
        _, status, usage = os.wait4(child, 0)
        cpu = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(1, b"%d %d %d\n" % (status, cpu, usage.ru_maxrss))
    os._exit(0)


def exit_code(error: BaseException) -> int:
    """Report what ended the program, as the interpreter would."""
    if not isinstance(error, SystemExit):
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 0xFF
    print(error.code, file=sys.stderr)
    return 1


def flush(stream: object) -> bool:
    """Flush a stream that may be closed or replaced, and say whether that went well."""
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()  # type: ignore[attr-defined]
    except Exception:
        return False
    return True


def shut_down(namespace: "dict[str, object]", code: int) -> None:
    """Do the part of the interpreter's slow shutdown that a program can notice."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not flush(sys.stdout):
        code = 120
    # Files that the program left open are flushed as they are dropped.
    sys.stdout = sys.__stdout__
    namespace.clear()
    gc.collect()
    for stream in (sys.stdout, sys.stderr):
        flush(stream)
    os._exit(code)


def compiled(path: str) -> "CodeType":
    with io.open_code(path) as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def main() -> None:
    path, *others = sys.argv[1:]
    code = compiled(path)
    names = {name for each in (code, *map(compiled, others)) for name in each.co_names}
    # A module of the program's own goes before the library's.
    own = {os.path.basename(other)[:-3] for other in others}
    for name in PRELOADABLE.split():
        if name in names and name not in own:
            __import__(name)

    program = ModuleType("__main__")
    vars(program).update(__file__=path, __builtins__=builtins, __annotations__={})
    sys.modules["__main__"] = program
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    # Makes up for this file's own frames.
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    # Keeps the collector from touching, and so copying, every page in every child.
    gc.freeze()

    serve()
    status = 0
    try:
        exec(code, vars(program))
    except BaseException as error:
        status = exit_code(error)
    shut_down(vars(program), status)


try:
    main()
finally:
    # Reached only if this file fails, which must not pass for a verdict.
    os.killpg(0, 9)
