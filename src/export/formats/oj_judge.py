"""A judge for `oj test-reactive` that replays a recorded dialogue.

    oj test-reactive -c 'python3 solution.py' 'python3 judge.py test/sample-001.in'

With no test named it plays the last, which catches the most mistakes.

A test's .out is every line that a right program prints. Its .in is the set-up and
then a reply to each of those lines but the last.
"""

import contextlib
import os
import queue
import sys
import threading
import time
from pathlib import Path

# oj has no time limit and never closes a pipe, so silence is all there is to go by.
PATIENCE_SECONDS = float(os.environ.get("JUDGE_PATIENCE", "10"))
AFTER_GAME_SECONDS = 0.2
AFTER_FAULT_SECONDS = 1.0
LONGEST_LINE = 4096
SPARE_REPLIES = 10_000

printed: queue.Queue[bytes] = queue.Queue(maxsize=100)
ended = threading.Event()


def listen() -> None:
    # Not sys.stdin, whose lock would abort the exit while this thread waits on it.
    stream = os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
    while line := stream.readline(LONGEST_LINE):
        printed.put(line)
    ended.set()
    printed.put(b"")


def receive(seconds: float) -> bytes:
    """The program's next line, or no bytes if none comes in time."""
    try:
        return printed.get(block=not ended.is_set(), timeout=seconds)
    except queue.Empty:
        return b""


def send(text: bytes) -> None:
    # A program that has stopped listening is judged by what it printed.
    with contextlib.suppress(OSError):
        while text:
            text = text[os.write(sys.stdout.fileno(), text) :]


def drain(quiet_seconds: float) -> bytes:
    """Reads until the program is quiet, and gives the first line that is not blank."""
    first = b""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline and (line := receive(quiet_seconds)):
        first = first or line.strip()
    return first


def quote(line: bytes) -> str:
    """Cut short, and with all but printable ASCII escaped."""
    text = line.strip().decode(errors="replace")
    return ascii(text if len(text) <= 80 else text[:80] + "...")


def play(lines: list[bytes], answer: list[bytes]) -> str:
    """Why the program is wrong, or no text if it is right."""
    setup_lines = len(lines) - (len(answer) - 1)
    to_send = [b"".join(lines[:setup_lines]), *lines[setup_lines:]]
    for number, (text, expected) in enumerate(zip(to_send, answer), start=1):
        send(text)
        line = receive(PATIENCE_SECONDS)
        if line.strip() == expected:
            continue
        cause = "the set-up" if number == 1 else f"the reply {quote(text)}"
        silence = (
            f"but nothing came within {PATIENCE_SECONDS:g} s. The program has ended, "
            "or does not end and flush each line before it reads."
        )
        found = f"got {quote(line)}." if line else silence
        return f"Line {number}, after {cause}: expected {quote(expected)}, {found}"
    extra = drain(AFTER_GAME_SECONDS)
    return (
        f"The game was over, but the program printed {quote(extra)}." if extra else ""
    )


def main() -> int:
    named = [Path(argument) for argument in sys.argv[1:]]
    tests = named or sorted(Path(__file__).with_name("test").glob("*.in"))[-1:]
    if len(tests) != 1 or not tests[0].is_file():
        print("Name one test, such as test/sample-001.in.", file=sys.stderr)
        return 2
    test = tests[0]
    lines = test.read_bytes().splitlines(keepends=True)
    threading.Thread(target=listen, daemon=True).start()
    fault = play(lines, test.with_suffix(".out").read_bytes().splitlines())
    print(f"{test.name}: {fault or 'passed'}", file=sys.stderr, flush=True)
    if not fault:
        return 0
    # oj waits for the program to end, so give it replies enough to get there.
    spare = lines[-1] * SPARE_REPLIES
    threading.Thread(target=send, args=[spare], daemon=True).start()
    drain(AFTER_FAULT_SECONDS)
    return 1


if __name__ == "__main__":
    sys.exit(main())
