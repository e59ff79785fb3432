//! Programs that misbehave: each gets its ending, and leaves nothing behind.

use super::*;

fn ends(body: &str, ending: Ending) {
    assert_eq!(fresh(&c_program(body, &impatient()), &batch("")).1, ending);
}

cases!(ends {
    looping: "for (;;);", Ending::TimeLimit;
    sleeping: "sleep(60);", Ending::TimeLimit;
    sleeping_between_lines: r#"for (;;) puts(""), fflush(stdout), usleep(1000);"#, Ending::TimeLimit;
    looping_with_its_output_closed: "close(1); close(2); for (;;);", Ending::TimeLimit;
    printing_for_ever: r#"for (;;) puts("");"#, Ending::OutputLimit;
    printing_errors_for_ever: r#"for (;;) fputs("debug\n", stderr);"#, Ending::OutputLimit;
    #[cfg(unix)]
    looping_in_a_child: "if (!fork()) for (;;); wait(0);", Ending::TimeLimit;
    #[cfg(unix)]
    filling_a_file: r#"FILE *file = fopen("a", "w"); for (int i = 0; i < 40; i++) fseek(file, i << 20, 0), fputc(0, file);"#,
        crashed("the program wrote a file that is too large", None);
});

#[test]
fn printing_many_errors() {
    let mut options = Options::default();
    options.limits.cpu = Duration::from_secs(20);
    let body =
        "static char junk[8000]; for (int i = 0; i < 2000; i++) fwrite(junk, 1, 8000, stderr);";
    assert_eq!(fresh(&c_program(body, &options), &batch("")).1, Ending::Exited);
}

fn runs_out_of_memory(name: &str, source: &str) {
    let mut options = Options::default();
    options.limits.memory = 48 << 20;
    options.limits.cpu = Duration::from_secs(20);
    if let Some(program) = program_with(name, source, &options) {
        assert_eq!(both_ways(&program, &batch("")).1, Ending::MemoryLimit);
    }
}

cases!(runs_out_of_memory {
    c_memory: "a.c", &c_source("for (int i = 0; i < 1 << 18; i++) *(volatile char *)malloc(4000) = 1;");
    cpp_memory: "a.cpp", "char *volatile a; int main() { a = new char[1ull << 60]; }";
    rust_memory: "a.rs", "fn main() { std::hint::black_box(vec![1u8; 1 << 60]); }";
    python_memory: "a.py", "a = [[0] * 1000 for _ in range(10**5)]";
    python_memory_error: "a.py", "[0] * 10**15";
    javascript_memory: "a.js", "const a = []; for (let i = 0; i < 1e5; i++) a.push(Array(1000).fill(i))";
    java_memory: "a.java", "class A { public static void main(String[] a) { var b = new long[1000][100000]; } }";
    csharp_memory: "a.cs", "var a = new List<long[]>(); while (a.Count < 100000) a.Add(new long[1000]);";
});

#[test]
fn output_is_kept_whole_and_raw_up_to_its_limit() {
    let mut options = Options::default();
    options.limits.output = 300_000;
    let body = r#"int n; for (scanf("%d", &n); n--;) putchar(255);"#;
    let program = c_program(body, &options);
    for (count, ending) in [("300000", Ending::Exited), ("300001", Ending::OutputLimit)] {
        let run = program.run(&batch(count), Start::Fresh).unwrap();
        assert_eq!(run.ending, ending);
        assert!(run.stdout == [255; 300_000]);
    }
}

#[test]
fn a_deep_stack_is_allowed() {
    let source = "int f(int n) { volatile char a[999] = {1}; return n ? f(n - 1) * a[0] : 0; }
        int main() { return f(100000); }";
    assert_eq!(fresh(&program("a.c", source).unwrap(), &batch("")).1, Ending::Exited);
}

#[test]
fn memory_that_is_never_touched_does_not_count() {
    let body = "static volatile char a[400 << 20]; a[0] = 1; usleep(100000);";
    assert_eq!(fresh(&c_program(body, &Options::default()), &batch("")).1, Ending::Exited);
}

#[test]
fn node_loses_no_output_at_exit() {
    let source = "console.log('a'.repeat(1e6)); process.exit()";
    if let Some(program) = program("a.js", source) {
        assert_eq!(both_ways(&program, &batch("")).0.len(), 1_000_001);
    }
}

#[test]
fn input_larger_than_a_pipe_may_be_read_or_not() {
    let input = "a".repeat(1 << 20);
    let copy = c_program("for (int c; (c = getchar()) != EOF;) putchar(c);", &Options::default());
    assert!(fresh(&copy, &batch(&input)) == (input.clone(), Ending::Exited));
    let deaf = c_program("close(0); usleep(1000);", &Options::default());
    assert_eq!(fresh(&deaf, &batch(&input)).1, Ending::Exited);
}

#[test]
fn a_run_never_sees_the_files_of_an_earlier_one() {
    let source = "import os\nprint(os.listdir())\nos.mkdir('locked', 0)\nopen('note', 'w')";
    if let Some(program) = program("a.py", source) {
        assert_eq!(both_ways(&program, &batch("")), ("[]\n".into(), Ending::Exited, false));
    }
}

#[test]
fn cancelling_ends_a_run_in_flight_and_any_later_build() {
    let folder = tempfile::tempdir().unwrap();
    let started = folder.path().join("started");
    let mut options = Options { confine: false, ..Options::default() };
    options.limits.cpu = Duration::from_secs(60);
    let program = c_program(&format!(r#"fclose(fopen({started:?}, "w")); sleep(60);"#), &options);
    let run = std::thread::scope(|scope| {
        let run = scope.spawn(|| program.run(&batch(""), Start::Fresh));
        // Cancelled any sooner, the run would never be in flight.
        while !started.exists() && !run.is_finished() {
            std::thread::sleep(Duration::from_millis(1));
        }
        options.cancel.cancel();
        run.join().unwrap()
    });
    assert!(matches!(run, Err(Error::Process(crate::process::ProcessError::Cancelled))));
    let file = tempfile::NamedTempFile::with_suffix(".c").unwrap();
    let build = prepare(file.path(), &options);
    assert!(matches!(build, Err(Error::Process(crate::process::ProcessError::Cancelled))));
}

#[cfg(target_os = "linux")]
mod leftovers {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Waits for the kernel to finish off a process that should have been killed.
    fn assert_dies(pid: &str) {
        let lives =
            || fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|words| !words.is_empty());
        for _ in 0..1000 {
            if !lives() {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("process {pid} is still there");
    }

    fn child_is_ended(confine: bool) {
        // The child holds the pipes open, in a session of its own.
        let body = r#"int ready[2], child; pipe(ready);
            if (!(child = fork())) { setsid(); write(ready[1], "", 1); sleep(60); }
            read(ready[0], ready, 1); printf("%d", child);"#;
        let options = Options { confine, ..Options::default() };
        let (child, ending) = fresh(&c_program(body, &options), &batch(""));
        assert_eq!(ending, Ending::Exited);
        assert_dies(&child);
    }

    cases!(child_is_ended {
        in_the_sandbox: true;
        outside_the_sandbox: false;
    });

    /// Runs itself again as the process to be interrupted, with a folder to report in.
    #[test]
    fn an_interrupt_leaves_nothing() {
        if let Some(report) = env::var_os("TURNWISE_TEST_REPORT") {
            crate::process::end_children_on_interrupt();
            let script = "sleep 60 & echo $! $TMPDIR > \"$0\"; wait";
            let words = vec!["sh".into(), "-c".into(), script.into(), report];
            let mut options = Options { confine: false, ..Options::default() };
            options.limits.cpu = Duration::from_secs(60);
            let program = ready(prepare_command(&words, &options).unwrap());
            panic!("the run ended: {:?}", fresh(&program, &batch("")));
        }
        let folder = tempfile::tempdir().unwrap();
        let report = folder.path().join("report");
        rustix::fs::mkfifoat(rustix::fs::CWD, &report, 0o600.into()).unwrap();
        let mut checker = Command::new(env::current_exe().unwrap())
            .arg("leftovers::an_interrupt_leaves_nothing")
            .env("TURNWISE_TEST_REPORT", &report)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(fs::File::open(report).unwrap()).lines().next();
        let line = line.unwrap().unwrap();
        let (sleeper, scratch) = line.split_once(' ').unwrap();
        assert!(fs::exists(scratch).unwrap());

        kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
        assert_eq!(checker.wait().unwrap().signal(), Some(libc::SIGINT));
        assert_dies(sleeper);
        assert!(!fs::exists(scratch).unwrap());
    }
}
