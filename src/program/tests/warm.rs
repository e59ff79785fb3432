//! A warm run is what a fresh one would be, whether a worker can make it or has to decline.

use super::*;

fn agrees(name: &str, source: &str, expected: &str, in_worker: bool) {
    let in_worker = in_worker && (cfg!(unix) || !name.ends_with(".py"));
    if let Some(program) = program(name, source) {
        let outcome = both_ways(&program, &batch("one\ntwo\n"));
        assert_eq!(outcome, (expected.into(), Ending::Exited, in_worker));
    }
}

fn java(members: &str, body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;
         class A {{ {members} public static void main(String[] args) throws Exception {{ {body} }} }}"
    )
}

cases!(agrees {
    python_globals_and_modules: "a.py",
        "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs, __name__, input())", "1 __main__ one\n", true;
    python_descriptors: "a.py",
        "import os\nout = open(1, 'w', closefd=False)\nout.write(os.read(0, 4).decode() + open(0).read())", "one\ntwo\n", true;
    python_threads_and_exit_hooks: "a.py",
        "import atexit, sys, threading, time\natexit.register(print, 'last')
threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()\nsys.exit()", "late\nlast\n", true;
    python_unflushed_at_a_hard_exit: "a.py", "import os\nprint('lost')\nos._exit(0)", "", true;
    python_replaced_output: "a.py",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('é')", "é\n", true;
    python_deep_recursion: "a.py", "f = lambda n: n and f(n - 1)\nprint(f(997))", "0\n", true;
    python_with_a_child: "a.py", "import os\nos.system('exit')", "", false;

    javascript_globals_and_prototypes: "a.js",
        "runs = (globalThis.runs ?? 0) + 1; Array.prototype.seen ??= 0; console.log(runs, ++Array.prototype.seen, [1, 'a'])",
        "1 1 [ 1, 'a' ]\n", true;
    javascript_changed_modules: "a.js",
        "const util = require('util'); util.runs = (util.runs ?? 0) + 1; console.log(util.runs)", "1\n", false;
    javascript_exit_that_is_caught: "a.js",
        "try { console.log(1); process.exit(0) } catch { console.log(2) } finally { console.log(3) }", "1\n", true;
    javascript_work_queued_at_exit: "a.js",
        "Promise.resolve().then(() => console.log(2)); setImmediate(() => console.log(3)); console.log(1); process.exit()", "1\n", true;
    javascript_exit_hook: "a.js", "process.on('exit', () => console.log(2)); console.log(1)", "1\n2\n", true;
    javascript_module_with_fs: "a.mjs",
        "import * as fs from 'fs'; import { stdout } from 'process'; stdout.write(fs.readFileSync(0))", "one\ntwo\n", true;
    javascript_readline_with_output: "a.js",
        "const lines = require('readline').createInterface({ input: process.stdin, output: process.stdout });
         lines.question('> ', (line) => { console.log(line); lines.close() })", "> one\n", true;
    javascript_timer: "a.js", "setTimeout(() => console.log(1), 1)", "1\n", false;
    javascript_other_files: "a.js", "console.log(require('fs').existsSync('nothing'))", "false\n", false;

    java_statics_readers_and_exit: "a.java", &java(
        "static int runs; static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));",
        "System.out.println(++runs + in.readLine() + in.ready() + Locale.getDefault()); Locale.setDefault(Locale.GERMANY);
         List.of(1).forEach(x -> System.out.println(x)); in.close(); System.out.write('!');
         try { System.exit(0); } finally { System.out.println(\"never\"); }"), "1onetrueen_US\n1\n", true;
    java_descriptors: "a.java", &java("", "System.out.println(new FileInputStream(FileDescriptor.in).read());"), "111\n", false;
    java_threads: "a.java", &java("", "new Thread(() -> System.out.println(1)).start();"), "1\n", false;
    java_properties: "a.java", &java("",
        "try { System.out.println(System.setProperty(\"a\", \"b\")); } catch (Throwable ignored) {}"), "null\n", false;

    csharp_statics_readers_and_exit: "a.cs",
        "class A { static int runs; static void Main() {
           Console.OutputEncoding = System.Text.Encoding.UTF8;
           Console.WriteLine(++runs + new StreamReader(Console.OpenStandardInput()).ReadLine() + 'é');
           try { Environment.Exit(0); } finally { Console.WriteLine(\"never\"); } } }", "1oneé\n", true;
    csharp_culture_and_streams: "a.cs",
        "using System.Globalization; Console.WriteLine(Console.ReadLine() + 0.5);
         var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone(); culture.NumberFormat.NumberDecimalSeparator = \",\";
         Thread.CurrentThread.CurrentCulture = culture; Console.SetOut(TextWriter.Null);", "one0.5\n", true;
    csharp_threads: "a.cs", "new Thread(() => Console.WriteLine(1)).Start();", "1\n", false;
});

#[test]
fn workers_can_be_turned_off() {
    let options = Options { warm: false, ..Options::default() };
    if let Some(program) = program_with("a.js", "console.log(1)", &options) {
        assert!(!program.run(&batch(""), Start::Warm).unwrap().warm);
    }
}

fn outlasts_a_hang(name: &str, source: &str) {
    let mut options = Options::default();
    options.limits.cpu = Duration::from_secs(1);
    if let Some(program) = program_with(name, source, &options) {
        let hang = program.run(&batch("hang\n"), Start::Warm).unwrap();
        assert_eq!((hang.ending, hang.warm), (Ending::TimeLimit, false));
        let next = program.run(&batch("end\n"), Start::Warm).unwrap();
        assert_eq!((next.ending, next.warm), (Ending::Exited, true));
    }
}

cases!(outlasts_a_hang {
    #[cfg(unix)]
    python_hang: "a.py", "hang = input() == 'hang'\nwhile hang: pass";
    javascript_hang: "a.js", "function f([line]) { while (line == 'hang'); }";
});

#[test]
#[cfg(unix)]
fn after_a_worker_dies_runs_are_fresh() {
    // Only in a worker does the program have a parent that it may signal.
    let source = "import os\nif os.getpgid(0) != os.getpid(): os.kill(0, 9)\nprint(1)";
    if let Some(program) = program("a.py", source) {
        assert_eq!(both_ways(&program, &batch("")), ("1\n".into(), Ending::Exited, false));
    }
}
