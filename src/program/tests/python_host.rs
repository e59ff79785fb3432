//! Python's worker for systems that cannot fork. Its runs share one interpreter, and must not show it.

use super::*;

fn hosted() -> Options {
    Options { forks: false, ..Options::default() }
}

fn agrees(source: &str, expected: &str, in_worker: bool) {
    if let Some(program) = program_with("a.py", source, &hosted()) {
        let outcome = both_ways(&program, &batch("one\ntwo\n"));
        assert_eq!(outcome, (expected.into(), Ending::Exited, in_worker));
    }
}

cases!(agrees {
    globals: "runs = globals().get('runs', 0) + 1\nprint(runs, __name__, input('? '))", "? 1 __main__ one\n", true;
    added_builtin: "import builtins\nprint(hasattr(builtins, 'seen'))\nbuiltins.seen = 1", "False\n", true;
    changed_builtin: "import builtins\nprint(len('a'))\nbuiltins.len = 1", "1\n", false;
    default_arguments: "def f(seen=[]):\n    seen.append(1)\n    return seen\nprint(f())", "[1]\n", true;
    the_usual_imports: "from __future__ import annotations\nimport os, os.path, re, collections.abc\nfrom math import *
from collections import *\nfrom typing import List\nfrom itertools import chain
print(floor(pi), Counter('aab').most_common(1), re.sub('a', r'\\g<0>', 'a'), os.path.exists('a'), collections.abc.Sized.__name__)",
        "3 [('a', 2)] a False Sized\n", true;
    classes_from_the_library: "import copy, dataclasses, enum\nclass E(enum.Enum):\n    A = 1
@dataclasses.dataclass\nclass P:\n    x: 'int' = 1\nprint(copy.deepcopy(P()), E.A)", "P(x=1) E.A\n", true;
    all_of_a_module: "from sys import *\nsetrecursionlimit(9999)\nprint(stdin.readline(), end='')", "one\n", true;
    precision: "import decimal\nprint(decimal.getcontext().prec)\ndecimal.getcontext().prec = 3", "28\n", true;
    default_precision: "import decimal\nprint(decimal.getcontext().prec)\ndecimal.DefaultContext.prec = 3", "28\n", false;
    seed: "from random import *\nstate = getstate()\nseed(1)\nprint(state == getstate())", "False\n", true;
    settings: "import sys\nprint(sys.getrecursionlimit(), 'a' in sys.path, len(sys.argv))
sys.setrecursionlimit(50)\nsys.path.append('a')\nsys.argv.append('a')", "1000 False 1\n", true;
    largest_recursion_limit: "import sys\nsys.setrecursionlimit(2**31 - 1)", "", true;
    changed_module: "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs)", "1\n", false;
    changed_class: "from collections import Counter\nCounter.runs = getattr(Counter, 'runs', 0) + 1\nprint(Counter.runs)", "1\n", false;
    module_that_prints_once: "import io, sys\nsys.stdout = said = io.StringIO()\nimport this\nprint(said.tell() > 0, file=sys.__stdout__)", "True\n", false;
    import_in_a_string: "exec('import math\\nmath.pi = math.pi // 2')\nimport math\nprint(math.pi)", "1.0\n", false;
    exit_hook: "import atexit\natexit.register(print, 'last')", "last\n", false;
    thread: "import threading\nthreading.Timer(0.05, print, ['late']).start()", "late\n", false;

    whole_input: "import sys\nprint(sys.stdin.read().split(), sys.stdin.read())", "['one', 'two'] \n", true;
    bytes: "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())", "one\n", true;
    descriptors: "import os\nos.write(1, os.read(0, 4))\nprint(open(0).read())", "one\ntwo\n\n", true;
    closed_input: "open(0).close()\ntry: input()\nexcept OSError: print('closed')", "closed\n", false;
    opened_output: "open(1, 'w', closefd=False).write('1')", "1", false;
    missing_file: "try: open('input.txt')\nexcept FileNotFoundError: print(input())", "one\n", true;
    replaced_streams: "import io, sys\nprint(input())\nsys.stdin = io.StringIO('é')
sys.stdout.flush()\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())", "one\né\n", true;
    reconfigured_output: "import sys\nprint(sys.stdout.encoding)\nsys.stdout.reconfigure(encoding='ascii')", "utf-8\n", true;
    exit_that_closes_input: "print(input())\nquit()", "one\n", true;
    hard_exit: "import os\nprint('kept', flush=True)\ntry: os._exit(0)\nfinally: print('lost', flush=True)", "kept\n", true;
    hard_exit_that_is_caught: "import os\nwhile True:\n    try: os._exit(0)\n    except: pass", "", false;
    deep_recursion: "f = lambda n: n and f(n - 1)\nprint(f(997))", "0\n", true;
});

fn crashes(source: &str, message: &str, line: Option<usize>) {
    if let Some(program) = program_with("a.py", source, &hosted()) {
        let (_, ending, in_worker) = both_ways(&program, &batch(""));
        assert_eq!((ending, in_worker), (crashed(message, line), true));
    }
}

cases!(crashes {
    end_of_input: "\ninput()", "EOFError: EOF when reading a line", Some(2);
    missing_name: "import math\nmath.nothing", "AttributeError: module 'math' has no attribute 'nothing'", Some(2);
    called_module: "import math\nmath[0]", "TypeError: 'module' object is not subscriptable", Some(2);
    endless_recursion: "f = lambda: f()\nf()", "RecursionError: maximum recursion depth exceeded", Some(1);
    negative_exit_code: "exit(-1)", "exit code 255", None;
});

#[test]
fn it_takes_turns_and_is_found_idle() {
    let source = |read: &str| {
        format!(
            "import sys\nlast = 0\nfor _ in range(int(input())):\n    print('?', last)\n    last = int({read}())\nprint('done')"
        )
    };
    let idle = Ending::Idle { heard: 0, woken_by: Wake::AllReplies };
    for (read, ending) in [("input", Ending::Exited), ("sys.stdin.readline", idle)] {
        let Some(program) = program_with("a.py", source(read), &hosted()) else { return };
        assert_eq!(both_ways(&program, &echo(3)), ("? 0\n? 1\n? 2\ndone\n".into(), ending, true));
    }
}

#[test]
fn a_run_that_is_stopped_leaves_the_worker_fit_for_the_next() {
    let source = "input()\nwhile True:\n    print('no')\n    input()";
    if let Some(program) = program_with("a.py", source, &hosted()) {
        assert_eq!(both_ways(&program, &echo(1)), ("no\nno\n".into(), Ending::Stopped, true));
    }
}

fn agrees_in_several_files(files: &[(&str, &str)], cells: usize, expected: &str, in_worker: bool) {
    let file = |&(name, text): &(&str, &str)| SourceFile { name: name.into(), text: text.into() };
    let files = files.iter().map(file).collect();
    let source = Source { language: Some(Language::Python), files, cells };
    match Solution::new(source.clone(), &hosted()).prepare(&source) {
        Err(missing @ Error::MissingToolchain { .. }) => skip(missing),
        prepared => {
            let outcome = both_ways(&ready(prepared.unwrap().program), &batch(""));
            assert_eq!(outcome, (expected.into(), Ending::Exited, in_worker));
        }
    }
}

cases!(agrees_in_several_files {
    own_modules: &[
        ("a.py", "from logic.count import seen\nseen.append(1)\nprint(seen)"),
        ("logic/count.py", "from . import start\nseen = start.seen"),
        ("logic/start.py", "print('loaded')\nseen = []"),
    ], 0, "loaded\n[1]\n", true;
    own_module_that_changes_the_library: &[
        ("a.py", "import b"), ("b.py", "import math\nmath.pi //= 2\nprint(math.pi)"),
    ], 0, "1.0\n", false;
    own_module_that_the_library_takes: &[
        ("a.py", "import collections, keyword"), ("keyword.py", "print('loaded')\niskeyword = len"),
    ], 0, "loaded\n", false;
    notebook: &[("a.ipynb", "import math\nseen = []"), ("a.ipynb", "seen += [math.floor(1.5)]\nprint(seen)")], 2, "[1]\n", true;
});
