"""Starts Turnwise where pip's folder for programs is not on PATH, as on Windows."""

import signal
import subprocess
import sys
from importlib import metadata

files = metadata.files("turnwise") or []
program = next(file for file in files if file.name in ("turnwise", "turnwise.exe"))
# Ctrl-C reaches the program too, and it is the one that must tidy up.
signal.signal(signal.SIGINT, lambda number, frame: None)
code = subprocess.call([program.locate(), *sys.argv[1:]])
# As a shell reports a program that a signal has ended.
sys.exit(128 - code if code < 0 else code)
