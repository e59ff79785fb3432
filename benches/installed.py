"""Times an installed Turnwise on Python programs, beside a bare loop.

It is for Windows, whose worker cannot fork. It fails if the goal is missed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

PROGRAMS = Path(__file__).resolve().parent.parent / "tests" / "programs"
RUNS = 3
GAMES = 640
# The bare loop costs the same for each game, so a sample gives its rate.
SAMPLE = 64
GOAL = 5


def run(command: list[str], stdin: bytes = b"", code: int = 0) -> bytes:
    finished = subprocess.run(command, input=stdin, capture_output=True)
    if finished.returncode != code:
        sys.exit(f"{finished}")
    return finished.stdout


def median_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def check_time(file: Path, text: str, game: str, code: int) -> float:
    file.write_text(text)
    command = ["turnwise", "check", str(file), f"--game={game}", "--no-locate"]
    # Once beforehand, for the build.
    run(command, code=code)
    return median_time(lambda: run(command, code=code))


def main(folder: Path) -> None:
    os.environ["TURNWISE_HOME"] = str(folder)
    file = folder / "game.py"
    memory = (PROGRAMS / "memory" / "plain.py").read_text()
    typing = (PROGRAMS / "typing" / "plain.py").read_text()

    right = check_time(file, memory, "memory", 0)
    games = [run(["turnwise", "gen", "memory", f"--seed={n}"]) for n in range(SAMPLE)]
    sample = median_time(lambda: [run([sys.executable, str(file)], it) for it in games])
    loop = sample * GAMES / SAMPLE
    print(f"bare loop: {loop:.1f} s for {GAMES} games")
    print(
        f"right program: {right:.2f} s, {loop / right:.1f} times as fast (goal {GOAL})"
    )

    for name, text, game in [
        ("wrong program", memory.replace(">= len", "> len"), "memory"),
        ("stalled dialogue", typing.replace(", flush=True", ""), "typing"),
        ("reads all, then crashes", "import sys\nsys.stdin.read()\n[][0]", "typing"),
    ]:
        wrong = check_time(file, text, game, 1)
        print(f"{name}: {wrong:.2f} s, {wrong / right:.1f} times the right program's")
    if loop / right < GOAL:
        sys.exit("the goal was missed")


with tempfile.TemporaryDirectory() as name:
    main(Path(name))
