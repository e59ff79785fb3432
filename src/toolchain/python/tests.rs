use super::build::suits_worker;
use super::notebook;

#[test]
fn a_comment_does_not_keep_python_from_a_worker() {
    assert!(suits_worker("print(1) # the binary system"));
    assert!(!suits_worker("__import__('subprocess')"));
    assert!(!suits_worker("print(f'{os.fork()}')"));
}

#[test]
fn a_notebook_keeps_only_its_python_and_says_what_it_cannot_follow() {
    let cells = |code: &str| {
        let notebook = serde_json::json!({ "cells": [{ "cell_type": "code", "source": code }] });
        notebook::cells("a", &notebook.to_string())
            .map(|cells| cells[0].text.clone())
            .map_err(|error| error.to_string())
    };
    assert_eq!(
        cells("pip install x\nstr.split?\n!ls\nx = 1").unwrap(),
        "# pip install x\n# str.split?\n# !ls\nx = 1"
    );
    for (cell, python) in [
        ("if x:\n  !pip install a \\\n b\ny", "if x:\n  pass  # !pip install a \\\n#  b\ny"),
        ("%time x = 1\nif x:\n\t%time f()\ny = %time f()", "x = 1\nif x:\n\tf()\ny = f()"),
        ("files = !ls\nx = a != b", "# files = !ls\nx = a != b"),
        ("%timeit f()\n%time\n!echo (\n%ls", "# %timeit f()\n# %time\n# !echo (\n# %ls"),
    ] {
        assert_eq!(cells(cell).unwrap(), python);
    }
    for python in ["x = (a  # )\n  %b)", "x = '''\n! Game Over\n? a\n'''", "x = a \\\n%time (1)"] {
        assert_eq!(cells(python).unwrap(), python);
    }
    assert!(cells("%%writefile rules.py\nx = 1").unwrap_err().contains("has `%%writefile`"));
}
