//! Where programs cannot be confined, none runs until the teacher says so.

use std::process::Command;

use crate::class::{Class, right};
use crate::common::{self, BINARY, PYTHON, has};

/// The binary on a system that has no sandbox. Linux is made to say that it lacks Landlock.
fn turnwise_without_sandbox(class: &Class) -> Command {
    let mut command = Command::new(if cfg!(target_os = "linux") { "strace" } else { BINARY });
    if cfg!(target_os = "linux") {
        command.args(["-o", "trace", "-e", "inject=landlock_create_ruleset:error=ENOSYS", BINARY]);
    }
    command.current_dir(class.path(".")).env("TURNWISE_HOME", class.path("home"));
    command.args(["grade", "class", "--games", "2"]);
    command
}

#[test]
fn without_a_sandbox_grading_needs_the_flag() {
    if !has(PYTHON) || (cfg!(target_os = "linux") && !has("strace")) {
        return;
    }
    let class = Class::of(&[]);
    let footprint = class.path("ran");
    class.add("a.py", format!("open({footprint:?}, 'w').close()\n{}", right()));

    let refused = common::finish(&mut turnwise_without_sandbox(&class));
    assert_eq!((refused.code, &*refused.stdout), (Some(2), ""));
    assert!(refused.stderr.contains("cannot be confined here: "), "{refused:?}");
    assert!(refused.stderr.contains("--no-sandbox") && !footprint.exists());

    let allowed = common::finish(turnwise_without_sandbox(&class).arg("--no-sandbox"));
    assert_eq!(allowed.code, Some(0), "{allowed:?}");
    assert!(footprint.exists());
}
