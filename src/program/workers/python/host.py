"""Runs a Python program again and again in this one interpreter, where it cannot fork.

The arguments are the file to start, and then the program's own files. Whatever a run
can change is put back after it, or else the worker gives up.
"""

from __future__ import annotations

import _contextvars
import builtins
import gc
import io
import os
import sys

import tw_library
from tw_program import become_main, compiled, exit_code, shut_down
from tw_streams import Descriptors, Over, Pipe, give_up, receive, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

START = sys.argv[1]
OWN_FILES = {os.path.normpath(path) for path in sys.argv[2:]}
# Each name that a module or a package of the program can have.
OWN_NAMES = {name for path in OWN_FILES for name in path[:-3].split(os.sep)}
WORKER_FOLDER = os.path.dirname(__file__)
# This file's own frames, which must not count against the program's recursion.
OWN_DEPTH = 5

real_import = builtins.__import__
real_open = builtins.open


def is_called_by_program() -> bool:
    """Whether the program has called our caller. The library gets the real things."""
    file = sys._getframe(2).f_code.co_filename
    return file == "<string>" or os.path.normpath(file) in OWN_FILES


def is_own(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    if file is None:
        # A folder without `__init__.py`.
        return hasattr(module, "__path__")
    return os.path.normpath(file) in OWN_FILES


class Run:
    """One run of the program, with its own streams and stand-ins."""

    def __init__(self, opening: bytes) -> None:
        self.descriptors = Descriptors(opening)
        self.stand_ins: dict[str, ModuleType] = {}
        self.imitations: dict[str, object] = {
            "os.read": self.descriptors.read,
            "os.write": self.descriptors.write,
            "os._exit": self.descriptors.end,
            "sys.getrecursionlimit": lambda: sys.getrecursionlimit() - OWN_DEPTH,
            "sys.setrecursionlimit": lambda n: sys.setrecursionlimit(n + OWN_DEPTH),
        }

    def import_module(
        self,
        name: str,
        globals: dict[str, object] | None = None,
        locals: dict[str, object] | None = None,
        fromlist: tuple[str, ...] = (),
        level: int = 0,
    ) -> ModuleType:
        package = name.partition(".")[0]
        by_program = is_called_by_program()
        is_offered = tw_library.is_offered(name) or name == "builtins"
        if by_program and not (is_offered or level > 0 or package in OWN_NAMES):
            give_up()
        module = real_import(name, globals, locals, fromlist, level)
        if is_own(module):
            # The library would keep this run's module for all later ones.
            return module if by_program else give_up()
        if not by_program or name == "builtins":
            return module
        if not is_offered:
            give_up()
        name = name if fromlist else package
        if name not in self.stand_ins:
            self.stand_ins[name] = tw_library.stand_in(name, self.imitations)
        return self.stand_ins[name]

    def open(self, file: Any, mode: str = "r", *more: Any, **named: Any) -> object:  # noqa: ANN401
        is_missing = isinstance(file, str) and mode == "r" and not os.path.exists(file)
        if not is_called_by_program() or is_missing:
            return real_open(file, mode, *more, **named)
        if file != 0 or mode not in ("r", "rb") or more or named:
            give_up()
        stream = io.BufferedReader(Pipe(self.descriptors, 0, closefd=True))
        return stream if mode == "rb" else io.TextIOWrapper(stream, encoding="utf-8")

    def play(self, code: CodeType) -> int:
        """Run the program to its end, and return its exit code."""
        vars(builtins).update(__import__=self.import_module, open=self.open)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            stream = self.descriptors.standard_stream(number)
            vars(sys).update({name: stream, f"__{name}__": stream})
        namespace = become_main(START)
        status = 0
        try:
            exec(code, namespace)
        except Over:
            pass
        except BaseException as error:
            if isinstance(error, RecursionError) and is_raised_in_worker(error):
                give_up()
            status = exit_code(error)
        for name in [name for name in sys.modules if is_own_by_name(name)]:
            del sys.modules[name]
        status = shut_down(namespace, status)
        if self.descriptors.exit_code is None:
            self.descriptors.exit_code = status
        return self.descriptors.exit_code


def is_own_by_name(name: str) -> bool:
    return name.partition(".")[0] in OWN_NAMES and is_own(sys.modules[name])


def is_raised_in_worker(error: BaseException) -> bool:
    """Real streams take no frames, so a fresh process might have gone on."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is None or trace.tb_frame.f_code.co_filename.startswith(WORKER_FOLDER)


def serve() -> None:
    code = compiled(START)
    first_builtins, first_path = dict(vars(builtins)), list(sys.path)
    recursion_limit = sys.getrecursionlimit() + OWN_DEPTH
    # Python has had this limit since 3.11, and in late releases of older versions.
    most_digits = getattr(sys, "get_int_max_str_digits", int)()
    while True:
        # Keeps the collector from going through the library after every run.
        gc.freeze()
        sys.setrecursionlimit(recursion_limit)
        _, opening = receive(b"G")
        # `decimal` keeps its precision in the context.
        status = _contextvars.Context().run(Run(opening).play, code)

        builtins.__dict__.update(__import__=real_import, open=real_open)
        # This file relies on them too, so the run may have gone astray.
        if not first_builtins.items() <= builtins.__dict__.items():
            give_up()
        for name in vars(builtins).keys() - first_builtins:
            delattr(builtins, name)
        sys.path[:] = first_path
        if most_digits:
            sys.set_int_max_str_digits(most_digits)
        if reseed := getattr(sys.modules.get("random"), "seed", None):
            reseed()
        if not tw_library.is_unchanged():
            give_up()
        send(b"X", bytes([status]))


try:
    serve()
finally:
    # Reached only if this file fails, which must not pass for a verdict.
    give_up()
