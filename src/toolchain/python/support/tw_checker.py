"""The host's end of the protocol of process/warm/hosted.rs.

A browser has its own version of this file, for the other files to use.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# Output is held back here until there is much of it, or the checker's turn comes.
FRAMES = open(1, "wb", buffering=1 << 16, closefd=False)
CHECKER = open(0, "rb", closefd=False)
MOST_TRIES = 100


class Over(BaseException):
    """Thrown through the program to end it."""


def give_up(reason: str) -> NoReturn:
    """Leave the program to fresh processes. The reason completes "it ..."."""
    os._exit(1)


def end_program(tries: int) -> NoReturn:
    if tries > MOST_TRIES:
        give_up("has a bare `except` in a loop")
    raise Over


def write(number: int, data: bytes) -> None:
    send(b"O" if number == 1 else b"E", data)


def ask_for_input() -> bytes | None:
    """Empty at the end of the input, and None if the run is to stop."""
    send(b"R", b"")
    letter, more = receive(b"I", b"S")
    return more if letter == b"I" else None


def send(letter: bytes, payload: bytes) -> None:
    FRAMES.write(letter + len(payload).to_bytes(4, "big") + payload)


def receive(*letters: bytes) -> tuple[bytes, bytes]:
    """Wait for the next frame, which must have one of `letters`."""
    FRAMES.flush()
    head = CHECKER.read(5)
    if head[:1] not in letters:
        give_up("is out of step with the checker")
    return head[:1], CHECKER.read(int.from_bytes(head[1:], "big"))
