"""Accepts the files that were exported with it, each of which Turnwise has checked.

To add a test, add it to the exercise's examples and export again.
"""

import hashlib
import sys

DIGESTS = ""

if hashlib.sha256(sys.stdin.buffer.read()).hexdigest() not in DIGESTS.split():
    sys.stderr.write("this is not one of the files that were exported")
    sys.exit(43)
sys.exit(42)
