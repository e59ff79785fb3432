"""Finds a minimal failing memory game with Hypothesis: TURNWISE PROGRAM.py."""

import subprocess
import sys

from hypothesis import HealthCheck, find, settings
from hypothesis import strategies as st


@st.composite
def games(draw: st.DrawFn) -> str:
    pairs = draw(st.integers(1, 8))
    cards = draw(st.permutations(sorted("abcdefgh"[:pairs] * 2)))
    index = st.integers(-1, 2 * pairs + 1)
    moves = draw(st.lists(st.tuples(index, index), max_size=20))
    return "\n".join([" ".join(cards), *(f"{a} {b}" for a, b in moves), "end\n"])


def output(command: list[str], game: str) -> str:
    return subprocess.run(
        command, input=game, capture_output=True, text=True, check=False
    ).stdout


def main() -> None:
    turnwise, program = sys.argv[1:]

    def fails(game: str) -> bool:
        return output([sys.executable, program], game) != output(
            [turnwise, "run", "memory"], game
        )

    unhurried = settings(
        database=None,
        deadline=None,
        max_examples=640,
        suppress_health_check=list(HealthCheck),
    )
    print(find(games(), fails, settings=unhurried), end="")


main()
