"""Prints the first syntax error in a program's files, without a trace of its own."""

import sys

sys.tracebacklimit = 0
start, *others = sys.argv[1:]
for path in (start, *others):
    with open(path, "rb") as file:
        compile(file.read(), path, "exec")

if others:
    import py_compile

    # Or else every run would compile them again.
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for path in others:
        py_compile.compile(path, invalidation_mode=mode)
