"""Builds and runs programs for python.ts, with the worker that Windows has too."""

import json
import os
import signal
import sys
import traceback
from types import CodeType

import older
import tw_checker
from tw_checker import Over, page_write, take_held
from tw_run import Program

BUILDS = "/builds/"
TOOL = sys.monitoring.DEBUGGER_ID
EVENTS = sys.monitoring.events

# Each with whether it is held to an older Python. A teacher's checker is not.
programs: dict[int, tuple[Program, bool]] = {}


def build(number: int, text: str, is_teachers: bool) -> tuple[str, int | None] | None:
    """Return the compiler's message and its line, if it has one."""
    path = f"{BUILDS}{number}/solution.py"
    os.makedirs(os.path.dirname(path))
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
    try:
        program = Program(path, [path])
        if not is_teachers:
            program.code = older.compiled(text, path, program.code)
        programs[number] = program, not is_teachers
    except (SyntaxError, MemoryError, RecursionError) as error:
        forget(number)
        message = "".join(traceback.format_exception_only(error))
        line = error.lineno if isinstance(error, SyntaxError) else None
        return message.replace(path, "solution.py").strip(), line
    return None


def forget(number: int) -> None:
    programs.pop(number, None)
    os.remove(f"{BUILDS}{number}/solution.py")
    os.rmdir(f"{BUILDS}{number}")


def run(number: int, opening: str, is_watched: bool, setup: str | None) -> int:
    arguments = None if setup is None else put_files(setup)
    program, older.applies = programs[number]
    tw_checker.is_watched = is_watched
    # The last run may have been interrupted while its last output was handed over.
    sys.monitoring.set_events(TOOL, EVENTS.NO_EVENTS)
    try:
        return program.run(opening.encode(), arguments)
    except Over:
        # The page knows why.
        return 0
    finally:
        sys.monitoring.set_events(TOOL, EVENTS.NO_EVENTS)
        page_write(1, take_held())


def put_files(setup: str) -> list[str]:
    """Fill the working folder, and return the arguments. Each character is one byte."""
    arguments, files = json.loads(setup)
    for name, text in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(text.encode("latin-1"))
    return list(arguments)


def take_files(capacity: int) -> str | None:
    """Empty the working folder, and return its files unless they are too large."""
    files = []
    for folder, inner, names in os.walk(".", topdown=False):
        for path in (f"{folder}/{name}"[2:] for name in names):
            capacity -= os.path.getsize(path)
            if capacity >= 0:
                with open(path, "rb") as file:
                    files.append((path, file.read().decode("latin-1")))
            os.remove(path)
        for name in inner:
            os.rmdir(f"{folder}/{name}")
    return json.dumps(files) if capacity >= 0 else None


def refuse(code: CodeType, *place: int) -> object:
    if code.co_filename.startswith(BUILDS):
        raise Over
    return None


def interrupt(*_: object) -> None:
    """Make every line of the program raise, so that no `except` can keep it going."""
    sys.monitoring.set_events(TOOL, EVENTS.LINE | EVENTS.JUMP)


# Writing out the thousand frames of an endless recursion takes longer than a check.
sys.tracebacklimit = 30
sys.monitoring.use_tool_id(TOOL, "turnwise")
for event in (EVENTS.LINE, EVENTS.JUMP):
    sys.monitoring.register_callback(TOOL, event, refuse)
signal.signal(signal.SIGINT, interrupt)
