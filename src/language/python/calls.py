# Runs the lines of a test, after the student's file. interface/calls/transcript.rs
# describes what it prints.
def tw_calls(program: "dict[str, object]", label: str) -> None:
    import builtins
    import sys

    def say(kind: str, text: str) -> None:
        for line in text.split("\n"):
            sys.stdout.write(f"\5{kind}{line}\n")

    def plain(value: object, depth: int = 0) -> object:
        """A Counter or a named tuple is equal to a plain one, so it is shown as one."""
        if depth == 20:
            return value
        if isinstance(value, dict):
            return {key: plain(item, depth + 1) for key, item in value.items()}
        if type(value) is list:
            return [plain(item, depth + 1) for item in value]
        if isinstance(value, tuple):
            return tuple(plain(item, depth + 1) for item in value)
        return value

    def watched(name: str, function: object) -> object:
        """The same function, but it tells when it changes a list, a dict or a set."""

        def call(*values: object, **named: object) -> object:
            kept = [it for it in values if type(it) in (list, dict, set)]
            before = repr(kept)
            result = function(*values, **named)  # type: ignore[operator]
            if repr(kept) != before:
                say("?", f"changes {name}")
            return result

        call.__name__, call.__doc__ = name, function.__doc__
        return call

    def tell(error: BaseException) -> None:
        line, trace = 0, error.__traceback__
        is_in_the_test = True
        while trace:
            frame = trace.tb_frame
            is_in_the_test &= frame.f_globals is scope or frame.f_globals is globals()
            if frame.f_code.co_filename == file and frame.f_globals is program:
                line = trace.tb_lineno
            trace = trace.tb_next
        message = " ".join(str(error).split())
        if line:
            say("?", f"at {line} {label}")
        elif is_in_the_test and isinstance(error, (NameError, AttributeError)):
            owner = getattr(error, "obj", None)
            if isinstance(error, NameError) or type(owner).__module__ == "__main__":
                say("?", "missing")
        elif is_in_the_test and isinstance(error, TypeError) and " argument" in message:
            if message.partition("(")[0].partition(".")[0] in names:
                say("?", "parameters")
        # An error of the program's own class is also one of the class that it extends.
        kinds = [kind.__name__ for kind in type(error).__mro__]
        built_in = next(at for at, kind in enumerate(kinds) if kind in vars(builtins))
        bases = ", ".join(kinds[1 : built_in + 1])
        name = kinds[0] + (bases and f" ({bases})")
        say("=", f"raises {name}" + (message and f": {message}"))

    file = say.__code__.co_filename
    names = program
    if label:
        # The functions may be in another of the program's files.
        folder = "".join(file.rpartition("turnwise-source")[:2])
        for module in list(sys.modules.values()):
            if str(getattr(module, "__file__", "")).startswith(folder):
                names = {**vars(module), **names}
    scope: "dict[str, object]" = {}
    for name, value in names.items():
        if type(value) is type(say):
            scope[name] = watched(name, value)
        # A variable named `list` must not hide the type from a test.
        elif name not in vars(builtins) or callable(value):
            scope[name] = value

    statements: "list[str]" = []
    for line in sys.stdin.read().split("\n"):
        if statements and line.startswith((" ", "\t", ")", "]", "}", "else:")):
            statements[-1] += "\n" + line
        elif line:
            statements.append(line)

    for statement in statements:
        say(">", statement.replace("\n", " "))
        try:
            try:
                code = compile(statement, "<test>", "eval")
            except SyntaxError:
                code = compile(statement, "<test>", "exec")
            value = eval(code, scope)
            if value is not None:
                say("=", repr(plain(value)))
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            tell(error)
