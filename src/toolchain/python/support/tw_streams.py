"""The standard streams of a hosted run."""

from __future__ import annotations

import io
import os

from tw_checker import ask_for_input, end_program, give_up, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

NAMES = ("<stdin>", "<stdout>", "<stderr>")


class Descriptors:
    """Descriptors 0, 1 and 2 as one run sees them."""

    def __init__(self, opening: bytes) -> None:
        self.unread = io.BytesIO(opening)
        self.input_ended = False
        self.usable = {0, 1, 2}
        # Set once the run has ended. Whatever the program does then has no effect.
        self.exit_code: int | None = None
        self.tries_to_end = 0

    def end(self, code: int) -> NoReturn:
        if self.exit_code is None:
            self.exit_code = code & 0xFF
        self.tries_to_end += 1
        end_program(self.tries_to_end)

    def read(self, number: int, most: int) -> bytes:
        if self.exit_code is not None:
            self.end(0)
        if number != 0 or number not in self.usable or most <= 0:
            give_up("reads from a file that is not open for it")
        data = self.unread.read(most)
        if data or self.input_ended:
            return data
        more = ask_for_input()
        if more is None:
            self.end(0)
        self.unread = io.BytesIO(more)
        self.input_ended = not more
        return self.unread.read(most)

    def write(self, number: int, data: Any) -> int:  # noqa: ANN401
        data = memoryview(data).tobytes()
        if self.exit_code is None:
            if number == 0 or number not in self.usable:
                give_up("writes to a file that is not open for it")
            write(number, data)
        return len(data)

    def standard_stream(self, number: int) -> io.TextIOWrapper:
        """What `sys.stdin`, `sys.stdout` or `sys.stderr` is at a fresh start."""
        pipe = Pipe(self, number, closefd=False)
        stream = io.TextIOWrapper(
            io.BufferedWriter(pipe) if number else io.BufferedReader(pipe),
            encoding="utf-8",
            errors="backslashreplace" if number == 2 else "surrogateescape",
            newline=None if os.name == "nt" else "\n",
            line_buffering=number == 2,
        )
        stream.mode = "w" if number else "r"  # type: ignore[misc]
        return stream


class Pipe(io.RawIOBase):
    """Stands where a real stream has its `FileIO`."""

    def __init__(self, descriptors: Descriptors, number: int, closefd: bool) -> None:
        self.descriptors = descriptors
        self.number = number
        self.closefd = closefd
        self.name = NAMES[number]

    def fileno(self) -> int:
        return self.number

    def readable(self) -> bool:
        return self.number == 0

    def writable(self) -> bool:
        return self.number != 0

    def readinto(self, buffer: Any) -> int:  # noqa: ANN401
        data = self.descriptors.read(self.number, len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:  # noqa: ANN401
        return self.descriptors.write(self.number, data)

    def close(self) -> None:
        if self.closefd:
            self.descriptors.usable.discard(self.number)
        super().close()
