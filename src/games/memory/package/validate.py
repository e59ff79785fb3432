"""Accepts a board of twins, any number of moves, and a last line of "end"."""

import re
import sys
from collections import Counter

ELEMENT = "[a-zA-Z0-9]+"
INDEX = "(?:0|-?[1-9][0-9]{0,9})"
GAME = re.compile(rf"({ELEMENT}(?: {ELEMENT})*)\n((?:{INDEX} {INDEX}\n)*)end\n")


def find_fault(text: str) -> str:
    game = GAME.fullmatch(text)
    if not game:
        return "the layout is wrong, or an element is not letters and digits"
    if set(Counter(game[1].split()).values()) != {2}:
        return "an element does not appear exactly twice"
    if not all(-(2**31) <= int(index) < 2**31 for index in game[2].split()):
        return "an index does not fit 32 bits"
    return ""


fault = find_fault(sys.stdin.buffer.read().decode("latin-1"))
sys.stderr.write(fault)
sys.exit(43 if fault else 42)
