"""Runs the cells of a notebook from top to bottom. They lie beside this file."""


def _run_cells() -> None:
    import os
    from importlib.machinery import SourceFileLoader

    folder = os.path.dirname(__file__)
    number = 0
    while os.path.exists(path := os.path.join(folder, f"cell-{number}.py")):
        if code := SourceFileLoader("cell", path).get_code("cell"):
            exec(code, globals())
        number += 1


_run_cells()
