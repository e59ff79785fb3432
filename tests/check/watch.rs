//! `check --watch` follows saves.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::solution::{Solution, source};

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn says_what_was_fixed_and_what_still_fails_and_drops_an_outdated_run() {
    const PROGRAM: &str = "memory/arrays.c";
    let (bound, minus) = ((">= size", "> size"), ("\"-%da\"", "\"%da\""));
    let Some(solution) = Solution::edited(PROGRAM, &[bound, minus]) else { return };
    let mut watcher = Watcher(
        solution
            .command()
            .args(["--watch", "--time-limit=600"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut read_until = |end: &str| {
        Vec::from_iter(lines.by_ref().take_while(|line| !line.contains(end))).join("\n")
    };
    // As many editors do: a new file takes the old one's name.
    let save = |text: String| {
        let draft = solution.folder.path().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &solution.path).unwrap();
    };
    assert_eq!(read_until("Watching").matches("Likely mistake").count(), 2);

    save(source(PROGRAM, &[bound]));
    let text = read_until("Watching");
    assert!(
        text.contains("✓ Fixed: the penalty cards lack")
            && text.contains("✗ Still fails: an index equal"),
        "{text}"
    );

    save("int main(".into());
    assert!(read_until("Watching").contains("Does not compile"));

    save(source(
        PROGRAM,
        &[("char line[1000];", "char line[1000]; for (volatile int i = 0;; i = 0) {}")],
    ));
    read_until("was saved");
    save(source(PROGRAM, &[]));
    let text = read_until("Watching");
    assert!(
        ["Dropped", "✓ Fixed: an index equal", "Accepted"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}
