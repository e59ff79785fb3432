"""Uses an installed Turnwise as a student and a teacher would, on any system.

Run it with the Python that has the wheel. It needs `turnwise` and `node` on PATH.
"""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
WINDOWS = os.name == "nt"
# Only so that a test that has gone wrong ends.
DEADLINE = 300
BOUND = (">= len", "> len")


def program(name, *edits):
    text = (REPOSITORY / "tests/programs" / name).read_text("utf-8")
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def wait_for(condition):
    deadline = time.monotonic() + DEADLINE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Installed(unittest.TestCase):
    def setUp(self):
        # Everything lies under a name that no Western code page can spell.
        self.folder = Path(tempfile.mkdtemp(prefix="Иван Петров ")).resolve()
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.addCleanup(os.chdir, REPOSITORY)
        os.chdir(self.folder)
        self.temporary = self.folder / "temp"
        self.temporary.mkdir()
        os.environ["TURNWISE_HOME"] = str(self.folder / "home")
        for name in ("TMPDIR", "TEMP", "TMP"):
            os.environ[name] = str(self.temporary)

    def save(self, name, text):
        """As Notepad has long saved it."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        return str(Path(name))

    def turnwise(self, *arguments, code=0, command=("turnwise",), stdin=b""):
        run = subprocess.run(
            [*command, *arguments], input=stdin, capture_output=True, timeout=DEADLINE
        )
        self.assertEqual(run.returncode, code, run)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return run.stdout.decode()

    def failure(self, *arguments):
        report = json.loads(self.turnwise("check", "--json", *arguments, code=1))
        lines = [(it["file"], it["line"], it["evidence"]) for it in report["locations"]]
        return report["failures"][0], lines

    def test_run_plays_the_published_examples(self):
        examples = sorted((REPOSITORY / "examples").glob("*.in"))
        self.assertEqual(len(examples), 9)
        for example in examples:
            game = example.name.split("-")[0]
            expected = example.with_suffix(".out").read_text("utf-8")
            self.assertEqual(self.turnwise("run", game, str(example)), expected)
            typed = example.read_bytes().replace(b"\n", b"\r\n")
            self.assertEqual(self.turnwise("run", game, stdin=typed), expected)

    def test_python_starts_it_as_a_module(self):
        command = (sys.executable, "-m", "turnwise")
        wrong = self.save("game.py", program("memory/plain.py", BOUND))
        said = self.turnwise("check", wrong, "--no-locate", code=1, command=command)
        self.assertIn("Likely mistake", said)

    def test_right_programs_pass_byte_for_byte(self):
        for name in ("memory/plain.py", "typing/plain.py", "typing/events.js"):
            path = self.save("игра" + Path(name).suffix, program(name))
            self.assertIn("all 640 games", self.turnwise("check", path, "--exact"))

    def test_the_mistake_is_named_and_its_line_found(self):
        for name, edit in [
            ("memory/plain.py", BOUND),
            ("memory/function.js", (">= board", "> board")),
        ]:
            text = program(name, edit)
            line = text[: text.index(edit[1])].count("\n") + 1
            path = self.save("игра" + Path(name).suffix, text)
            failure, lines = self.failure(path)
            self.assertEqual(failure["mistakes"], ["index-equals-length"])
            self.assertEqual(lines[0], (path, line, "repair"))

    def test_a_project_in_several_files(self):
        self.save("проект/game.py", program("projects/python/game.py"))
        rules = program("projects/python/logic/rules.py", ("i > 1", "i > 2"))
        self.save("проект/logic/rules.py", rules)
        _, lines = self.failure("проект")
        self.assertEqual(lines[0], ("logic/rules.py", 5, "repair"))

    def test_a_dialogue_without_a_flush_is_idle(self):
        path = self.save("a.py", program("typing/plain.py", (", flush=True", "")))
        self.assertEqual(self.failure(path)[0]["verdict"], "idle")

    def test_reading_all_input_and_then_crashing_gets_a_verdict(self):
        for name, text in [
            ("a.py", "import sys\nsys.stdin.read()\n[][0]\n"),
            ("a.js", "require('fs').readFileSync(0)\n\nmissing\n"),
        ]:
            failure, lines = self.failure(self.save(name, text), "--game=typing")
            self.assertEqual(failure["verdict"], "runtime_error")
            self.assertEqual(lines[0], (name, 3, "crash"))

    def test_a_teacher_makes_an_exercise_and_hands_it_out(self):
        self.turnwise("new", "задача")
        self.turnwise("verify", "задача")
        export = ("export", "--exercise", "задача", "--format")
        self.turnwise(*export, "turnwise", "--out", "handout.json")
        wrong = "задача/mistakes/starts-at-zero.py"
        for exercise in ("задача", "handout.json"):
            failure, _ = self.failure(wrong, "--exercise", exercise, "--no-locate")
            self.assertEqual(failure["input"], "1\n-1\n")

        self.turnwise(*export, "icpc", "--out", "package")
        answers = [path.read_bytes() for path in Path("package").rglob("*.ans")]
        self.assertTrue(answers and not any(b"\r" in answer for answer in answers))

    def test_a_download_is_graded(self):
        with zipfile.ZipFile("class.zip", "w") as download:
            download.writestr("Мария/game.py", program("memory/plain.py"))
            download.writestr("Bo/game.js", program("memory/function.js"))
            download.writestr("Cy/game.py", program("memory/plain.py", BOUND))
        reports = ("--gradebook", "marks.csv", "--feedback", "pages")
        self.turnwise("grade", "class.zip", "--no-sandbox", *reports, code=1)
        with open("marks.csv", encoding="utf-8-sig", newline="") as file:
            marks = {row["name"]: int(row["memory"]) for row in csv.DictReader(file)}
        self.assertEqual((marks["Мария"], marks["Bo"]), (100, 100))
        self.assertLess(marks["Cy"], 100)
        self.assertEqual(len(list(Path("pages").glob("*.html"))), 3)

    def test_watch_follows_a_save(self):
        path = self.save("game.py", program("memory/plain.py", BOUND))
        command = ["turnwise", "check", path, "--watch", "--no-locate"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as watcher:
            lines = []
            threading.Thread(target=lines.extend, args=[watcher.stdout]).start()
            try:
                wait_for(lambda: any(b"Watching" in line for line in lines))
                self.save(path, program("memory/plain.py"))
                wait_for(lambda: any(b"Accepted" in line for line in lines))
            finally:
                watcher.kill()
        self.assertIn("✓ Fixed: an index equal", b"".join(lines).decode())

    def test_ctrl_c_leaves_nothing_behind(self):
        pulse = self.folder / "pulse"
        beat = f"open({str(pulse)!r}, 'a').write('.'); time.sleep(0.02)"
        self.save("game.py", f"import time\nwhile True: {beat}\n")
        # In a console of its own, so that the key reaches nothing else.
        run = subprocess.run(
            [sys.executable, __file__, "--press-ctrl-c"],
            capture_output=True,
            timeout=DEADLINE,
            start_new_session=True,
            creationflags=subprocess.CREATE_NO_WINDOW if WINDOWS else 0,
        )
        self.assertEqual((run.returncode, run.stdout, run.stderr), (0, b"", b""))
        self.assertEqual(list(self.temporary.iterdir()), [])
        beats = pulse.read_text()
        time.sleep(1)
        self.assertEqual(pulse.read_text(), beats)


def press_ctrl_c():
    signal.signal(signal.SIGINT, lambda number, frame: None)
    flags = ["--game=rps", "--no-sandbox", "--time-limit=600"]
    with subprocess.Popen(["turnwise", "check", "game.py", *flags]) as check:
        wait_for(Path("pulse").exists)
        os.kill(0, signal.CTRL_C_EVENT if WINDOWS else signal.SIGINT)
    # No exit code of a verdict.
    assert check.returncode not in (0, 1), check.returncode


if sys.argv[1:] == ["--press-ctrl-c"]:
    press_ctrl_c()
else:
    unittest.main(verbosity=2)
