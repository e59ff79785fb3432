"""Accepts an answer that is, to the byte, what the solution beside this file prints."""

import contextlib
import io
import runpy
import sys
from pathlib import Path

answer = sys.stdin.buffer.read()
sys.stdin = io.StringIO(Path(sys.argv[1]).read_text())
with contextlib.redirect_stdout(io.StringIO()) as output:
    runpy.run_path(str(Path(__file__).with_name("solution.py")))
if answer != output.getvalue().encode():
    sys.stderr.write("the solution prints something else")
    sys.exit(43)
sys.exit(42)
