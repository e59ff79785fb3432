"""Python's worker where it cannot fork.

The arguments are the file to start, and then the program's own files.
"""

import os
import sys

from tw_checker import receive, send
from tw_run import Program

try:
    program = Program(start=sys.argv[1], files=sys.argv[2:])
    while True:
        letter, payload = receive(b"G", b"A")
        if letter == b"A":
            code = program.run(b"", payload.decode().split("\0")[:-1])
        else:
            code = program.run(payload, None)
        send(b"X", bytes([code]))
finally:
    # Reached only if the worker fails, which must not pass for a verdict.
    os._exit(1)
