"""Runs a Python program repeatedly, each time in a fork of this interpreter.

The arguments are the file to start, and then the program's own files. The protocol is
described in process/platform/unix/forked.rs. This file imports little, so that a
program finds the interpreter much as it would find a fresh one.
"""

import _socket
import atexit
import gc
import os
import sys

from tw_program import become_main, compiled, exit_code, shut_down

# Slow to import, and with no state that a fork could carry from run to run.
PRELOADABLE = (
    "array bisect collections copy dataclasses decimal enum fractions functools heapq "
    "itertools json math operator random re statistics string threading typing"
)


def receive_run(channel: _socket.socket) -> "tuple[list[int], bytes]":
    """Wait for the next run's three descriptors and its arguments."""
    head, rights, _, _ = channel.recvmsg(4, _socket.CMSG_SPACE(3 * 4))
    if not rights:
        # The last run is over.
        os._exit(0)
    length = int.from_bytes(head, "big")
    arguments = channel.recv(length, _socket.MSG_WAITALL) if length else b""
    return list(memoryview(rights[0][2]).cast("i")), arguments


def serve() -> None:
    """Fork once a run. Returns only in the child, with its streams in place."""
    channel = _socket.socket(fileno=0)
    while True:
        streams, arguments = receive_run(channel)
        child = os.fork()
        if child == 0:
            channel.detach()
            for target, stream in enumerate(streams):
                os.dup2(stream, target)
                os.close(stream)
            sys.argv += arguments.decode().split("\0")[:-1]
            return
        for stream in streams:
            os.close(stream)
        os.write(1, b"%d\n" % child)
        _, status, usage = os.wait4(child, 0)
        cpu = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(1, b"%d %d %d\n" % (status, cpu, usage.ru_maxrss))


def names_in(path: str) -> "tuple[str, ...]":
    try:
        return compiled(path).co_names
    except SyntaxError:
        # It does no harm unless the program imports it.
        return ()


def main() -> None:
    path, *files = sys.argv[1:]
    code = compiled(path)
    others = [file for file in files if file != path]
    names = {*code.co_names, *(name for other in others for name in names_in(other))}
    # A module of the program's own takes precedence over the library's.
    own = {os.path.basename(other)[:-3] for other in others}
    for name in PRELOADABLE.split():
        if name in names and name not in own:
            __import__(name)

    namespace = become_main(path)
    # Makes up for this file's own frames.
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    # Keeps the collector from touching, and so copying, every page in every child.
    gc.freeze()

    serve()
    status = 0
    try:
        exec(code, namespace)
    except BaseException as error:
        status = exit_code(error)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    os._exit(shut_down(namespace, status))


try:
    main()
finally:
    # Reached only if this file fails, which must not pass for a verdict.
    os.killpg(0, 9)
