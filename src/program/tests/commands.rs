//! Programs that are given as a command, confined like any other.

use std::path::Path;
use std::process::Command;

use super::*;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn command(words: &[&str]) -> Option<BuiltProgram> {
    let words: Vec<_> = words.iter().map(Into::into).collect();
    match prepare_command(&words, &Options::default()) {
        Err(missing @ Error::CommandNotFound(_)) => {
            skip(missing);
            None
        }
        prepared => Some(ready(prepared.unwrap())),
    }
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn says(words: &[&str], expected: &str) {
    if let Some(program) = command(words) {
        assert_eq!(fresh(&program, &batch("hello\n")), (expected.into(), Ending::Exited));
    }
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn an_interpreter_reads_its_script_and_what_lies_beside_it() {
    let folder = folder_with(&[("-a b.py", "import helper"), ("helper.py", "print(input())")]);
    says(&[PYTHON, name(&folder.path().join("-a b.py"))], "hello\n");
}

#[test]
#[cfg(unix)]
fn a_script_starts_other_tools_through_their_shims() {
    if let Err(missing) = which::which("python3") {
        return skip(format_args!("python3: {missing}"));
    }
    let folder = folder_with(&[("run.sh", "cat | python3 -c 'print(input())' | tr a-z A-Z")]);
    says(&["sh", name(&folder.path().join("run.sh"))], "HELLO\n");
}

#[test]
fn relative_paths_start_in_the_current_folder() {
    let script = "print(open('Cargo.toml').readline(), end='')";
    says(&[PYTHON, "-c", script], "[package]\n");
}

#[test]
fn java_reads_its_class_path() {
    let source = "class Main { public static void main(String[] a) { System.out.print(1); } }";
    let folder = folder_with(&[("Main.java", source)]);
    match Command::new("javac").arg(folder.path().join("Main.java")).status() {
        Ok(_) => says(&["java", "-cp", name(folder.path()), "Main"], "1"),
        Err(missing) => skip(format_args!("javac: {missing}")),
    }
}

#[test]
fn the_trace_of_any_known_language_is_read() {
    if let Some(program) = command(&["node", "-e", "missing"]) {
        let expected = crashed("ReferenceError: missing is not defined", None);
        assert_eq!(fresh(&program, &batch("")).1, expected);
    }
}

#[test]
#[cfg(unix)]
fn an_unconfined_command_gets_the_benefit_of_the_doubt_and_is_still_found_idle() {
    let script = "read turns; read reply; echo '? 0'; echo done";
    let words = vec!["sh".into(), "-c".into(), script.into()];
    let options = Options { confine: false, ..impatient() };
    let program = ready(prepare_command(&words, &options).unwrap());
    assert_eq!(fresh(&program, &echo(1)).1, Ending::Idle { heard: 0, woken_by: Wake::AllReplies });
}

#[test]
fn a_missing_command_is_an_error() {
    let target = ["turnwise-no-such-command".into()];
    let prepared = prepare_command(&target, &Options::default());
    assert!(matches!(prepared, Err(Error::CommandNotFound(_))));
}
