"""Accepts a first sign, a number of rounds from 1 to 10, and that many signs."""

import re
import sys

GAME = re.compile(r"[025]\n([1-9]|10)\n([025](?: [025])*)\n")


def find_fault(text: str) -> str:
    game = GAME.fullmatch(text)
    if not game:
        return "the layout is wrong, or a value is outside the limits"
    if len(game[2].split()) != int(game[1]):
        return "the number of signs is not N"
    return ""


fault = find_fault(sys.stdin.buffer.read().decode("latin-1"))
sys.stderr.write(fault)
sys.exit(43 if fault else 42)
