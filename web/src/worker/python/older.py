"""Refuses what the browser's Python allows, but a judge's Python 3.11 does not."""

import ast
import gc
import io
import sys
import tokenize
from collections.abc import Mapping
from types import CodeType

import tw_library

VERSION = (3, 11)
# What the modules that a program may import have gained since then.
NEWER = {
    "collections.abc": "Buffer",
    "copy": "replace",
    "csv": "QUOTE_NOTNULL QUOTE_STRINGS",
    "decimal": "IEEEContext IEEE_CONTEXT_MAX_BITS",
    "enum": "EnumDict",
    "functools": "Placeholder",
    "heapq": "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max",
    "itertools": "batched",
    "math": "fma sumprod",
    "operator": "is_none is_not_none",
    "os.path": "isdevdrive isjunction splitroot",
    "queue": "ShutDown",
    "random": "binomialvariate",
    "re": "PatternError",
    "statistics": "kde kde_random",
    "typing": "NoDefault ReadOnly TypeAliasType TypeIs evaluate_forward_ref "
    "get_protocol_members is_protocol override",
}

# Whether the run that is under way is held to the older library.
applies = False
real_look_up = tw_library.look_up
real_is_integer = int.is_integer


def compiled(text: str, path: str, code: CodeType) -> CodeType:
    """Return what to run in place of `code`, or raise a `SyntaxError`."""
    # Only a file may start with a byte order mark, and not a string.
    text = text.removeprefix("\ufeff")
    try:
        tree = ast.parse(text, path, feature_version=VERSION)
        check_f_strings(text, path)
    except SyntaxError as error:
        error.add_note("A judge may have Python 3.11, so the page keeps to its rules.")
        raise
    is_lazy = any(
        isinstance(it, ast.ImportFrom)
        and it.module == "__future__"
        and any(alias.name == "annotations" for alias in it.names)
        for it in tree.body
    )
    if is_lazy or not evaluate_annotations(tree):
        return code
    return compile(tree, path, "exec", dont_inherit=True)


def check_f_strings(text: str, path: str) -> None:
    """Before 3.12, an f-string was first read as a plain string."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.FSTRING_END:
            quotes.pop()
        # Those of the f-strings in whose braces this token stands.
        around = quotes[:-1] if token.type == tokenize.FSTRING_MIDDLE else quotes
        if around and (fault := fault_in_braces(token, around)):
            line, column = token.start
            place = (path, line, column + 1, text.split("\n")[line - 1])
            raise SyntaxError(f"f-string: {fault}", place)
        if token.type == tokenize.FSTRING_START:
            quotes.append(token.string.lstrip("fFrR"))


def fault_in_braces(token: tokenize.TokenInfo, quotes: list[str]) -> str | None:
    if token.type == tokenize.COMMENT:
        return "a comment cannot be inside { }"
    if any(quote in token.string for quote in quotes):
        return "use the other kind of quotes inside { }"
    if "\\" in token.string:
        return "a backslash cannot be inside { }"
    if "\n" in token.string and any(len(quote) == 1 for quote in quotes):
        return "a line break cannot be inside { }"
    return None


def evaluate_annotations(tree: ast.Module) -> bool:
    """Add a statement for each annotation that Python evaluated before 3.14.

    Return whether there was any.
    """
    has_any = False
    to_visit: list[tuple[ast.AST, bool]] = [(tree, False)]
    while to_visit:
        node, is_in_function = to_visit.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            is_in_function = not isinstance(node, ast.ClassDef)
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            block = getattr(node, field, [])
            to_visit += [(child, is_in_function) for child in block]
            new = [it for child in block for it in expanded(child, is_in_function)]
            has_any |= len(new) > len(block)
            block[:] = new
    return has_any


def expanded(node: ast.AST, is_in_function: bool) -> list[ast.AST]:
    if isinstance(node, ast.AnnAssign) and not is_in_function:
        return [node, evaluation(node.annotation)]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        parameters = ast.iter_child_nodes(node.args)
        annotations = [it.annotation for it in parameters if isinstance(it, ast.arg)]
        return [*(evaluation(it) for it in [*annotations, node.returns] if it), node]
    return [node]


def evaluation(annotation: ast.expr) -> ast.stmt:
    # In a tuple, since it may have a star, or else pass for a docstring.
    value = ast.copy_location(ast.Tuple([annotation], ast.Load()), annotation)
    return ast.copy_location(ast.Expr(value), annotation)


def look_up(
    module: str, name: str, imitations: Mapping[str, object], text: bytes
) -> object:
    newer = NEWER.get(module, "").split() if applies else []
    if name in newer:
        raise AttributeError(
            f"module '{module}' has no attribute '{name}' in Python 3.11"
        )
    found = real_look_up(module, name, imitations, text)
    if name == "__all__" and isinstance(found, list):
        return [it for it in found if it not in newer]
    return found


def is_integer(number: int) -> object:
    if applies:
        raise AttributeError(
            "'int' object has no attribute 'is_integer' in Python 3.11"
        )
    return real_is_integer.__get__(number)


tw_library.look_up = look_up
# A built-in class takes no assignment, so this reaches for its dictionary.
gc.get_referents(vars(int))[0]["is_integer"] = property(is_integer)
# Or Python may go on using the method that it has already looked up.
sys._clear_internal_caches()
