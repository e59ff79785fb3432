"""The browser's version of this file of the Python worker. python.ts is its other end.

Bytes cross as Latin-1 text, which costs far less than a proxy for each.
"""

from typing import NoReturn

import tw_page  # type: ignore[import-not-found]

# Each look-up on the page's object would make a new proxy.
page_write, page_exchange = tw_page.write, tw_page.exchange
# Output is held back until there is this much, or the program reads or ends.
MOST_HELD = 4096
is_watched = False
held = bytearray()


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
    if number == 2:
        page_write(2, data.decode("latin-1"))
        return
    held.extend(data)
    if is_watched or len(held) > MOST_HELD:
        page_write(1, take_held())


def ask_for_input() -> bytes | None:
    more: str | None = page_exchange(take_held())
    return None if more is None else more.encode()


def take_held() -> str:
    text = held.decode("latin-1")
    held.clear()
    return text
