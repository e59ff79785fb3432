//! A warm run is what a fresh one would be, whether a worker can make it or has to decline.

use super::*;

fn agrees(name: &str, source: &str, expected: &str, in_worker: bool) {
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
        "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs, __name__, input())", "1 __main__ one\n", cfg!(unix);
    python_descriptors: "a.py",
        "import os\nout = open(1, 'w', closefd=False)\nout.write(os.read(0, 4).decode() + open(0).read())", "one\ntwo\n", cfg!(unix);
    python_threads_and_exit_hooks: "a.py",
        "import atexit, sys, threading, time\natexit.register(print, 'last')
threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()\nsys.exit()", "late\nlast\n", cfg!(unix);
    python_unflushed_at_a_hard_exit: "a.py", "import os\nprint('lost')\nos._exit(0)", "", true;
    python_replaced_output: "a.py",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('é')", "é\n", true;
    python_deep_recursion: "a.py", "f = lambda n: n and f(n - 1)\nprint(f(997))", "0\n", true;
    python_with_a_child: "a.py", "import os\nos.system('exit')", "", false;

    javascript_globals: "a.js",
        "runs = (global.runs ?? 0) + 1; Array.seen ??= 0; console.log(runs, ++Array.seen, [1, 'a'])", "1 1 [ 1, 'a' ]\n", true;
    javascript_changed_prototypes: "a.js",
        "Object.prototype.size = function () { return this.length }; console.log(require('fs').readFileSync(0).size())", "8\n", false;
    javascript_changed_buffer: "a.js", "Buffer.runs = (Buffer.runs ?? 0) + 1; console.log(Buffer.runs)", "1\n", false;
    javascript_kinds_of_shared_objects: "a.js", "class Mine extends Array {}
         const bytes = require('fs').readFileSync(0);
         console.log([bytes instanceof Uint8Array, bytes instanceof Buffer, bytes instanceof Object,
           process.argv instanceof Array, new Mine() instanceof Array, bytes instanceof Array,
           process.argv instanceof Mine, [] instanceof Mine, 1 instanceof Object].map(Number).join(''))",
        "111110000\n", true;
    javascript_own_prototypes: "a.js",
        "Array.prototype.runs = ([].runs ?? 0) + 1; console.log([].runs, [].constructor.name, eval('1 + 1'))", "1 Array 2\n", true;
    javascript_prototype_of_buffer: "a.js",
        "const B = Buffer; B.prototype.runs = (B.prototype.runs ?? 0) + 1; console.log(B.alloc(1).runs)", "1\n", false;
    javascript_ticks_before_promises: "a.js",
        "Promise.resolve().then(() => console.log(2)); process.nextTick(() => console.log(1))", "1\n2\n", false;
    javascript_promises_among_stream_events: "a.js",
        "const say = (word) => { console.log(word); Promise.resolve().then(() => console.log('then', word)) };
         const lines = require('readline').createInterface({ input: process.stdin });
         process.stdin.on('end', () => say('end')); lines.on('line', say).on('close', () => say('close')); say('start')",
        "start\nthen start\none\ntwo\nthen one\nthen two\nclose\nend\nthen close\nthen end\n", true;
    javascript_lines_lost_between_questions: "a.mjs",
        "import { createInterface } from 'readline/promises'; const lines = createInterface({ input: process.stdin });
         lines.question('').then((line) => { console.log(line); lines.question('').then(console.log) })", "one\n", true;
    javascript_immediate_after_input: "a.js",
        "process.stdin.on('data', () => setImmediate(() => {})).on('end', () => console.log(1))", "1\n", false;
    javascript_destroyed_output: "a.js", "console.log(1); process.stdout.destroy(); console.log(2)", "1\n2\n", false;
    javascript_callback_of_a_write: "a.js", "process.stdout.write('1', () => process.exit()); console.log(2)", "12\n", false;
    javascript_input_read_on_demand: "a.js",
        "process.stdin.on('readable', () => process.stdout.write(`${process.stdin.read() ?? ''}`))", "one\ntwo\n", false;
    javascript_destroyed_input: "a.js",
        "process.stdin.on('data', () => { console.log(1); process.stdin.destroy() }).on('end', () => console.log(2))", "1\n", true;
    javascript_changed_modules: "a.js",
        "const util = require('util'); util.runs = (util.runs ?? 0) + 1; console.log(util.runs)", "1\n", false;
    javascript_exit_that_is_caught: "a.js",
        "try { console.log(1); process.exit(0) } catch { console.log(2) } finally { console.log(3) }", "1\n", true;
    javascript_work_queued_at_exit: "a.js",
        "Promise.resolve().then(() => console.log(2)); console.log(1); process.exit()", "1\n", true;
    javascript_exit_hook: "a.js", "process.on('exit', () => console.log(2)); console.log(1)", "1\n2\n", false;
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

/// Runs itself again with the newest Java first on the `PATH`.
#[test]
fn java_25_gets_a_worker() {
    let Some(newest) = env::var_os("TURNWISE_TEST_NEWEST") else {
        return skip("this needs Java 25 in TURNWISE_TEST_NEWEST");
    };
    if env::var_os("PATH") != Some(newest.clone()) {
        let mut again = std::process::Command::new(env::current_exe().unwrap());
        let run = again.arg("java_25_gets_a_worker").env("PATH", newest).output().unwrap();
        let said = String::from_utf8_lossy(&run.stdout);
        return assert!(run.status.success() && said.contains("1 passed"), "{said}");
    }
    let compact = "int runs; void main() { IO.print(++runs); IO.println(IO.readln(\"? \")); }";
    agrees("a.java", compact, "1? one\n", true);
    let in_a_class =
        "class A { static void main(String[] a) { System.out.println(IO.readln()); } }";
    agrees("a.java", in_a_class, "one\n", true);
    let two_mains = "void main() { IO.println(1); } void main(String[] a) { IO.println(2); }";
    agrees("a.java", two_mains, "2\n", false);
}

fn misses_a_module(name: &str, source: &str, message: &str, line: Option<usize>) {
    if let Some(program) = program(name, source) {
        assert_eq!(both_ways(&program, &batch("")), (String::new(), crashed(message, line), true));
    }
}

cases!(misses_a_module {
    required_package: "a.js", "\nrequire('not-there')", "Error: Cannot find module 'not-there'", Some(2);
    required_file: "a.js", "require('./rule')", "Error: Cannot find module './rule'", Some(1);
    imported_package: "a.js", "import a from 'not-there'",
        "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'not-there'", None;
});
