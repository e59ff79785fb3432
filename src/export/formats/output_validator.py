"""Compares outputs as the exercise says: in any order, roughly or by a checker.

For an ICPC judge:  validator INPUT ANSWER FEEDBACK_DIR < OUTPUT
For oj:             validator --oj INPUT OUTPUT ANSWER
"""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

SETTINGS_JSON = "{}"
SETTINGS = json.loads(SETTINGS_JSON)
NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)*(?:[eE][-+]?[0-9]+)?)")


def units(text: str) -> list[str]:
    """The lines or the words that count."""
    text = unicodedata.normalize("NFC", text)
    if SETTINGS["ignore_case"]:
        text = text.lower()
    if SETTINGS["by_words"]:
        return re.findall(r"[^ \t\r\n]+", text)
    text = text.rstrip(" \t\r\n")
    trim = str.rstrip if SETTINGS["keep_indentation"] else str.strip
    lines = [trim(line, " \t") for line in re.split(r"\r\n?|\n", text)] if text else []
    return [line for line in lines if line or not SETTINGS["any_order"]]


def is_date(number: str) -> bool:
    """Or a version, or anything else with several dots."""
    return number.count(".") > 1


def are_close(expected: str, actual: str) -> bool:
    if expected == actual or not re.search(r"[.eE]", expected + actual):
        return expected == actual
    if is_date(expected) or is_date(actual):
        return False
    size = abs(float(expected))
    allowed = max(SETTINGS["tolerance"], SETTINGS["relative_tolerance"] * size)
    rounding = 4 * sys.float_info.epsilon * (size + allowed)
    gap = abs(float(expected) - float(actual))
    return bool(size < float("inf") and gap <= allowed + rounding)


def are_alike(expected: str, actual: str) -> bool:
    if not SETTINGS["tolerance"] and not SETTINGS["relative_tolerance"]:
        return expected == actual
    # Text and numbers take turns.
    due, found = NUMBER.split(expected), NUMBER.split(actual)
    return due[::2] == found[::2] and all(map(are_close, due[1::2], found[1::2]))


def order(line: str) -> tuple[list[str], list[float]]:
    parts = NUMBER.split(line)
    return parts[::2], [float(number) for number in parts[1::2] if not is_date(number)]


def are_same(expected: list[str], actual: list[str]) -> bool:
    if len(expected) != len(actual):
        return False
    if not SETTINGS["any_order"]:
        return all(map(are_alike, expected, actual))
    # From the end, where a partner is mostly the last line that is left.
    left = sorted(actual, key=order)
    for line in sorted(expected, key=order, reverse=True):
        places = reversed(range(len(left)))
        partner = next((at for at in places if are_alike(line, left[at])), None)
        if partner is None:
            return False
        del left[partner]
    return True


def objection(given: str, expected: str, output: str) -> str:
    """What is wrong, or no text if nothing is."""
    if are_same(units(expected), units(output)):
        return ""
    if not SETTINGS["checker"]:
        return "the output differs from the answer"
    verdict = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", SETTINGS["checker"]],
        input=json.dumps({"input": given, "expected": expected, "output": output}),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout.strip()
    if verdict != "ok" and not verdict.startswith("wrong"):
        sys.exit("the checker printed neither `ok` nor `wrong`")
    return "" if verdict == "ok" else verdict


def text(data: bytes) -> str:
    return data.decode(errors="backslashreplace")


def read(name: str) -> str:
    return text(Path(name).read_bytes())


def main() -> int:
    if sys.argv[1] == "--oj":
        given, output, answer = map(read, sys.argv[2:5])
        why = objection(given, answer, output)
        print(why)
        return 1 if why else 0
    given, answer = map(read, sys.argv[1:3])
    why = objection(given, answer, text(sys.stdin.buffer.read()))
    if why:
        Path(sys.argv[3], "judgemessage.txt").write_text(why + "\n", encoding="utf-8")
    return 43 if why else 42


if __name__ == "__main__":
    sys.exit(main())
