"""Makes the README's picture by playing the real program in tmux.

Usage: cargo build && python3 scripts/play_picture
"""

import argparse
import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import svg

ROOT = Path(__file__).resolve().parents[2]
COLUMNS, ROWS = 80, 24
PATIENCE_SECONDS = 30


class Terminal:
    """A tmux server of its own, with a history of its own."""

    def __init__(self, home: str) -> None:
        self.home = home

    def tmux(self, *arguments: str) -> str:
        command = [
            "tmux",
            "-u",
            "-f",
            os.devnull,
            "-S",
            f"{self.home}/socket",
            *arguments,
        ]
        environment = {**os.environ, "TURNWISE_HOME": self.home, "NO_COLOR": ""}
        return subprocess.check_output(command, env=environment, encoding="utf-8")

    def type(self, text: str) -> None:
        self.tmux("send-keys", "-l", text)

    def wait_for(self, text: str) -> str:
        """The screen without its styles, once it shows `text`."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in (screen := self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{text!r} never appeared on:\n{screen}")
            time.sleep(0.02)
        return screen

    def capture(self, text: str) -> str:
        """The screen with its styles, once it shows `text`."""
        self.wait_for(text)
        return self.tmux("capture-pane", "-p", "-e", "-N")


@contextmanager
def play(binary: Path, arguments: str) -> Iterator[Terminal]:
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal(home)
        size = ["-x", str(COLUMNS), "-y", str(ROWS)]
        terminal.tmux(
            "new-session", "-d", *size, str(binary), "play", *arguments.split()
        )
        try:
            terminal.wait_for("esc quit")
            yield terminal
        finally:
            terminal.tmux("kill-server")


def typing(binary: Path) -> list[str]:
    """An uneven typist with a few slips: the game half-way, and its result."""
    pace = random.Random(3)
    with play(binary, "typing --seed 11") as terminal:
        boxed = re.findall(r"│(.*)│", terminal.wait_for("clock"))
        screens = []
        for number, word in enumerate(re.findall(r"[a-z]+", " ".join(boxed))):
            time.sleep(pace.uniform(0.05, 0.35))
            for position, letter in enumerate(word):
                if (number, position) in {(4, 1), (13, 2), (19, 2)}:
                    terminal.type("q" if letter == "w" else "w")
                    time.sleep(0.3)
                if (number, position) == (13, 3):
                    screens.append(terminal.capture(" ___"))
                terminal.type(letter)
                time.sleep(pace.uniform(0.07, 0.17))
        return [*screens, terminal.capture("Game Clear")]


def memory(binary: Path) -> str:
    with play(binary, "memory --pairs 12 --seed 11") as terminal:
        terminal.type("0 1 2 3 4 5 6 7 8 2 7 6 6 9 ")
        return terminal.capture("moves 7")


def rps(binary: Path) -> str:
    with play(binary, "rps --match 10 --opponent adaptive --seed 11") as terminal:
        terminal.type("rpprssrpsrr")
        return terminal.capture("you: rock")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "target/debug/turnwise")
    parser.add_argument("--out", type=Path, default=ROOT / "docs/images/play.svg")
    options = parser.parse_args()
    binary = options.binary.resolve()
    screens = [*typing(binary), memory(binary), rps(binary)]
    picture = svg.draw([(screen, svg.DARK) for screen in screens], COLUMNS, ROWS)
    options.out.write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
