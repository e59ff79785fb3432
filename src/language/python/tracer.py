# The tracer, which language/spec/tracing.rs describes. It runs with globals of its
# own, since the program may have a variable named `len` or `list`.
import builtins
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from enum import Enum

output = sys.stdout
counts: "dict[int, int]" = {}
room = 300_000
is_heard = True
SIZED = (str, list, tuple, set, frozenset, deque, dict)
UNREADABLE = "..."


def record(text: str) -> None:
    global room
    room -= len(text) + 2
    if not output.closed:
        output.write(f"\1{text}\2")


def mark(hook: int, mode: int) -> bool:
    global is_heard
    count = counts[hook] = counts.get(hook, 0) + 1
    if mode == 2:
        if count & (count - 1) == 0:
            record(str(hook))
            output.flush()
        return False
    stops = mode == 1
    was_heard, is_heard = is_heard, room > 0 or (count <= 20 and not stops)
    if is_heard or was_heard:
        record(str(hook if is_heard else 0))
    if stops and not is_heard:
        output.flush()
        os._exit(0)
    return is_heard


def joined(
    start: str, items: "Iterable[tuple[str, object]]", end: str
) -> "Iterator[str]":
    yield start
    for index, (label, item) in enumerate(items):
        yield ", " + label if index else label
        yield from pieces(item)
    yield end


def pieces(value: object) -> "Iterable[str]":
    """Lazy, so that a long list, or one that holds itself, costs little."""
    if isinstance(value, (str, bytes)):
        return [repr(value[:101])]
    if isinstance(value, dict):
        return joined(
            "{", ((f"{text_of(key)}: ", it) for key, it in value.items()), "}"
        )
    if isinstance(value, (set, frozenset)):
        return joined("{", (("", it) for it in value), "}") if value else ["set()"]
    if isinstance(value, tuple):
        return joined("(", (("", it) for it in value), ",)" if len(value) == 1 else ")")
    if isinstance(value, (list, deque)):
        return joined("[", (("", it) for it in value), "]")
    if isinstance(value, Enum):
        return [f"{type(value).__name__}.{value.name}"]
    if callable(value) or hasattr(value, "__next__") or isinstance(value, type(os)):
        return [UNREADABLE]
    if hasattr(value, "__dict__") and not isinstance(value, BaseException):
        fields = ((name.split("__")[-1] + "=", it) for name, it in vars(value).items())
        return joined(f"{type(value).__name__}(", fields, ")")
    text = repr(value)
    return [text if text.isprintable() and not text.startswith("<") else UNREADABLE]


def text_of(value: object) -> str:
    text = ""
    for piece in pieces(value):
        text += piece
        if len(text) > 100:
            break
    return text[:110]


def show(hook: int, read: "Callable[[], object]") -> bool:
    try:
        value = read()
        length = len(value) if isinstance(value, SIZED) else -1
        record(f"{hook} {length} {text_of(value)}")
    except Exception:
        pass  # It has no value yet.
    return True


def result(hook: int, value: object) -> object:
    if mark(hook, 0):
        show(hook, lambda: value)
    return value


vars(builtins).update(tw_mark=mark, tw_show=show, tw_result=result)
