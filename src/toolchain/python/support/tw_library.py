"""The part of Python's library that a hosted run may use: what keeps no state.

The program gets a stand-in for each module. On anything else, the worker gives up.
"""

from __future__ import annotations

import sys

from tw_checker import give_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Mapping
else:
    ModuleType = type(sys)

# Of these, a program may use every public function, class and constant.
WHOLE = (
    "__future__ abc argparse array ast base64 binascii bisect calendar cmath "
    "collections collections.abc contextlib copy csv dataclasses datetime decimal "
    "difflib enum fractions functools graphlib hashlib heapq itertools json keyword "
    "math numbers operator os.path pprint queue random re statistics string struct "
    "textwrap types typing unicodedata"
).split()
# But these would change it for later runs.
STATEFUL = (
    "calendar.setfirstweekday contextlib.chdir "
    "csv.field_size_limit csv.register_dialect csv.unregister_dialect"
).split()
IN_PART = {
    "io": "BufferedReader BufferedWriter BytesIO IOBase StringIO TextIOWrapper",
    # `reset_logging` undoes what these change.
    "logging": "CRITICAL DEBUG ERROR INFO NOTSET WARNING Formatter StreamHandler "
    "critical debug disable error exception getLogger info log warning",
    "os": "getcwd linesep name sep",
    "sys": "argv byteorder exc_info exit float_info getsizeof intern path "
    "platform set_int_max_str_digits version version_info "
    "stdin stdout stderr __stdin__ __stdout__ __stderr__",
    "time": "monotonic monotonic_ns perf_counter perf_counter_ns sleep time time_ns",
}
REPLACEABLE = ("sys.stdin", "sys.stdout", "sys.stderr")
CONSTANTS = (str, bytes, int, float, complex, tuple, frozenset)

# The attributes of each function and class that runs share, and a copy of them.
shared: dict[int, tuple[Mapping[str, object], dict[str, object]]] = {}


def is_offered(module: str) -> bool:
    return module in WHOLE or module in IN_PART


def is_unchanged() -> bool:
    """Whether no run has changed a function or a class of the library."""
    return all(attributes == copy for attributes, copy in shared.values())


def reset_logging() -> None:
    if logging := sys.modules.get("logging"):
        logging.Logger.manager.loggerDict.clear()
        vars(logging.root).update(vars(logging.RootLogger(logging.WARNING)))
        logging.disable(logging.NOTSET)


def configure_logging(**options: object) -> None:
    if "filename" in options:
        give_up("logs to a file")
    sys.modules["logging"].basicConfig(**options)


def stand_in(module: str, imitations: Mapping[str, object], text: bytes) -> ModuleType:
    """`imitations` have names such as `os.read`. `text` is all of the program's."""
    real = sys.modules[module]

    class StandIn(ModuleType):
        def __getattr__(self, name: str) -> object:
            value = look_up(module, name, imitations, text)
            # The streams can be replaced. All else is looked up once.
            if module != "sys":
                vars(self)[name] = value
            return value

        def __setattr__(self, name: str, value: object) -> None:
            if f"{module}.{name}" not in REPLACEABLE:
                give_up(f"changes `{module}.{name}`")
            setattr(real, name, value)

        def __delattr__(self, name: str) -> None:
            give_up(f"deletes `{module}.{name}`")

        def __dir__(self) -> list[str]:
            return dir(real)

    # As errors name it.
    StandIn.__name__ = "module"
    made = StandIn(real.__name__)
    for name in vars(real).keys() & {"__doc__", "__file__", "__spec__"}:
        vars(made)[name] = vars(real)[name]
    return made


def may_use(module: str, name: str) -> bool:
    if module in IN_PART:
        return name in IN_PART[module].split()
    value = getattr(sys.modules[module], name)
    is_plain = callable(value) or isinstance(value, CONSTANTS) or module == "__future__"
    return is_plain and not name.startswith("_") and f"{module}.{name}" not in STATEFUL


def look_up(
    module: str, name: str, imitations: Mapping[str, object], text: bytes
) -> object:
    real = sys.modules[module]
    full_name = f"{module}.{name}"
    if full_name in imitations:
        return imitations[full_name]
    if name == "__all__":
        public = [it for it in vars(real) if not it.startswith("_")]
        # `import *` need not fail for what the program never mentions.
        names = getattr(real, name, public)
        return [it for it in names if may_use(module, it) or it.encode() in text]
    # If there is no such thing, this raises the error that a fresh process would.
    value = getattr(real, name)
    if is_offered(full_name):
        return stand_in(full_name, imitations, text)
    if not may_use(module, name):
        give_up(f"uses `{full_name}`")
    if module in WHOLE and hasattr(value, "__dict__"):
        # A bound method of `random` has its function's attributes.
        owner = getattr(value, "__func__", value)
        shared.setdefault(id(owner), (vars(owner), dict(vars(owner))))
    return value
