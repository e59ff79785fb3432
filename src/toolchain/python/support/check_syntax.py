"""Prints the first syntax error in a program's files, without a trace of its own.

The files after `--` may never be imported, so an error in them is left to the run.
"""

import sys

sys.tracebacklimit = 0
for path in sys.argv[1 : sys.argv.index("--")]:
    with open(path, "rb") as file:
        compile(file.read(), path, "exec")

if others := [path for path in sys.argv[2:] if path != "--"]:
    import py_compile

    # Or else every run would compile them again.
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for path in others:
        py_compile.compile(path, invalidation_mode=mode, quiet=2)
