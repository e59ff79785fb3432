"""Runs a Python program repeatedly in this one interpreter.

Whatever a run can change is put back after it, or else the worker gives up.
"""

from __future__ import annotations

import _contextvars
import builtins
import gc
import io
import os
import sys

import tw_library
from tw_checker import Over, give_up
from tw_program import become_main, compiled, contents, exit_code, shut_down
from tw_streams import Descriptors, Pipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, Callable

FOLDER = os.path.join(os.getcwd(), "")
WORKER_FOLDER = os.path.dirname(__file__)
# The worker's own frames, which must not count against the program's recursion.
OWN_DEPTH = 6

real_import = builtins.__import__
real_open = builtins.open
FIRST_BUILTINS = dict(vars(builtins))
FIRST_PATH = list(sys.path)
RECURSION_LIMIT = sys.getrecursionlimit() + OWN_DEPTH
# Python has had this limit since 3.11, and in late releases of older versions.
MOST_DIGITS = getattr(sys, "get_int_max_str_digits", int)()


class Program:
    def __init__(self, start: str, files: list[str]) -> None:
        self.start = start
        self.code = compiled(start)
        self.files = {os.path.normpath(path) for path in files}
        self.text = b"".join(map(contents, files))
        # Each name that one of its modules or packages can have.
        self.names = {name for path in self.files for name in path[:-3].split(os.sep)}

    def run(self, opening: bytes, arguments: list[str] | None) -> int:
        """Run it to its end, and return its exit code.

        With `arguments`, it may use its working folder, which the caller then empties.
        """
        # Keeps the collector from going through the library after every run.
        gc.freeze()
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            # `decimal` keeps its precision in the context.
            return _contextvars.Context().run(Run(self, opening, arguments).play)
        finally:
            put_back()

    def is_caller(self) -> bool:
        """Whether it has called our caller. The library gets the real things."""
        file = sys._getframe(2).f_code.co_filename
        return file == "<string>" or os.path.normpath(file) in self.files

    def owns(self, module: ModuleType) -> bool:
        file = getattr(module, "__file__", None)
        if file is None:
            # A folder without `__init__.py`.
            return hasattr(module, "__path__")
        return os.path.normpath(file) in self.files

    def unload(self) -> None:
        if sys.modules.keys().isdisjoint(self.names):
            return
        for name in [it for it in sys.modules if it.partition(".")[0] in self.names]:
            if self.owns(sys.modules[name]):
                del sys.modules[name]


class Run:
    """One run of the program, with its own streams and stand-ins."""

    def __init__(
        self, program: Program, opening: bytes, arguments: list[str] | None
    ) -> None:
        self.program = program
        self.arguments = arguments
        self.descriptors = Descriptors(opening)
        self.stand_ins: dict[str, ModuleType] = {}
        self.imitations: dict[str, object] = {
            "logging.basicConfig": tw_library.configure_logging,
            "os.read": self.descriptors.read,
            "os.write": self.descriptors.write,
            "os._exit": self.descriptors.end,
            # As on a judge, even where this Python has 32 bits.
            "sys.maxsize": 2**63 - 1,
            "sys.getrecursionlimit": lambda: sys.getrecursionlimit() - OWN_DEPTH,
            "sys.setrecursionlimit": set_recursion_limit,
        }
        if arguments is not None:
            self.imitations.update(FILE_FUNCTIONS)

    def import_module(
        self,
        name: str,
        globals: dict[str, object] | None = None,
        locals: dict[str, object] | None = None,
        fromlist: tuple[str, ...] = (),
        level: int = 0,
    ) -> ModuleType:
        package = name.partition(".")[0]
        by_program = self.program.is_caller()
        is_offered = tw_library.is_offered(name) or name == "builtins"
        may_be_own = level > 0 or package in self.program.names
        if by_program and not (is_offered or may_be_own):
            # Editors add such lines by themselves.
            give_up(f"imports `{name}` (if you do not use it, delete that line)")
        module = real_import(name, globals, locals, fromlist, level)
        if self.program.owns(module):
            # The library would keep this run's module for all later ones.
            return module if by_program else give_up(f"has its own `{name}`")
        if not by_program or name == "builtins":
            return module
        if not is_offered:
            give_up(f"imports `{name}`")
        name = name if fromlist else package
        if name not in self.stand_ins:
            self.stand_ins[name] = tw_library.stand_in(
                name, self.imitations, self.program.text
            )
        return self.stand_ins[name]

    def open(self, file: Any, mode: str = "r", *more: Any, **named: Any) -> object:  # noqa: ANN401
        is_missing = isinstance(file, str) and mode == "r" and not os.path.exists(file)
        is_allowed = is_missing or (self.arguments is not None and is_in_folder(file))
        if not self.program.is_caller() or is_allowed:
            return real_open(file, mode, *more, **named)
        if file not in (0, "/dev/stdin") or mode not in ("r", "rb") or more or named:
            give_up("opens a file")
        stream = io.BufferedReader(Pipe(self.descriptors, 0, closefd=file == 0))
        return stream if mode == "rb" else io.TextIOWrapper(stream, encoding="utf-8")

    def play(self) -> int:
        """Run the program to its end, and return its exit code."""
        vars(builtins).update(__import__=self.import_module, open=self.open)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            stream = self.descriptors.standard_stream(number)
            vars(sys).update({name: stream, f"__{name}__": stream})
        namespace = become_main(self.program.start)
        sys.argv += self.arguments or []
        status = 0
        try:
            exec(self.program.code, namespace)
        except Over:
            # As when a process is killed, what it has not flushed is lost.
            self.descriptors.exit_code = self.descriptors.exit_code or 0
        except BaseException as error:
            if isinstance(error, RecursionError) and is_raised_in_worker(error):
                give_up("reads or prints at the limit of its recursion")
            status = exit_code(error)
        self.program.unload()
        status = shut_down(namespace, status)
        if self.descriptors.exit_code is None:
            self.descriptors.exit_code = status
        return self.descriptors.exit_code


def is_in_folder(path: object) -> bool:
    """Whether `path` stays inside the working folder."""
    if not isinstance(path, str):
        return False
    return os.path.join(os.path.abspath(path), "").startswith(FOLDER)


def kept_in_folder(name: str) -> Callable[..., object]:
    """One of `os`'s functions whose plain arguments are all paths."""

    def call(*paths: object, **options: object) -> object:
        if not all(map(is_in_folder, paths)) or options.keys() - {"exist_ok"}:
            give_up(f"uses `os.{name}` for more than the files in its folder")
        return getattr(os, name)(*paths, **options)

    return call


FILE_FUNCTIONS = {
    f"os.{name}": kept_in_folder(name)
    for name in "listdir makedirs mkdir remove rename replace unlink".split()
}


def set_recursion_limit(limit: int) -> None:
    largest = 2**31 - 1
    sys.setrecursionlimit(limit + OWN_DEPTH if limit < largest - OWN_DEPTH else limit)


def is_raised_in_worker(error: BaseException) -> bool:
    """Real streams take no frames, so a fresh process might have gone on."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is None or trace.tb_frame.f_code.co_filename.startswith(WORKER_FOLDER)


def put_back() -> None:
    """Undo what a run may change, and make sure that it has changed nothing else."""
    names = builtins.__dict__
    names.update(__import__=real_import, open=real_open)
    # This file relies on them too, so the run may have gone wrong.
    if not FIRST_BUILTINS.items() <= names.items():
        give_up("changes one of Python's built-in names")
    for name in names.keys() - FIRST_BUILTINS:
        del names[name]
    sys.path[:] = FIRST_PATH
    if MOST_DIGITS:
        sys.set_int_max_str_digits(MOST_DIGITS)
    if reseed := getattr(sys.modules.get("random"), "seed", None):
        reseed()
    tw_library.reset_logging()
    if not tw_library.is_unchanged():
        give_up("changes a class or a function of Python's library")
