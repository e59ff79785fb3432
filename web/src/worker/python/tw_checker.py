"""The browser's version of this file of the Python worker. python.ts is its other end.

Bytes cross as Latin-1 text, which costs far less than a proxy for each.
"""

from typing import NoReturn

import tw_page  # type: ignore[import-not-found]


class Over(BaseException):
    """Thrown through the program to end it."""


def give_up(reason: str) -> NoReturn:
    tw_page.give_up(reason)
    raise Over


def end_program(tries: int) -> NoReturn:
    if tries > 1:
        tw_page.interrupt()
    raise Over


def write(number: int, data: bytes) -> None:
    tw_page.write(number, data.decode("latin-1"))


def ask_for_input() -> bytes | None:
    more: str | None = tw_page.ask_for_input()
    return None if more is None else more.encode()
