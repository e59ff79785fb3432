"""Accepts a set-up within the limits, followed by exactly the keys that end it."""

import re
import sys

GAME = re.compile(
    r"([1-9][0-9]?|100) ([1-9]|10)\n"
    r"((?:[a-zA-Z]{1,15} (?:1?[0-9]|20)\n)+)"
    r"((?:[a-z]\n)+)"
)


def find_fault(text: str) -> str:
    game = GAME.fullmatch(text)
    if not game:
        return "the layout is wrong, or a value is outside the limits"
    words = [line.split() for line in game[3].lower().splitlines()]
    if len(words) != int(game[1]):
        return "the number of words is not N"
    health, keys = int(game[2]), iter(game[4].split())
    for rest, allowance in words:
        mistypes = 0
        while health and rest and mistypes <= int(allowance):
            key = next(keys, None)
            if key is None:
                return "the keys run out before the game ends"
            if key == rest[0]:
                rest = rest[1:]
            else:
                mistypes += 1
        health -= mistypes > int(allowance)
    return "keys follow the end of the game" if any(keys) else ""


fault = find_fault(sys.stdin.buffer.read().decode("latin-1"))
sys.stderr.write(fault)
sys.exit(43 if fault else 42)
