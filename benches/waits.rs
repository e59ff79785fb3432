//! How long a student waits whose program is too slow, never ends, or cannot use a warm worker.
//! Arguments choose among the files, such as `-- a.py`, or `-- worker` for the last part.

mod common;

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use common::{TURNWISE, goal, median, repo};

const RUNS: usize = 3;
const TIME_LIMIT: f64 = 2.0;
/// In time limits: for the verdict, beyond what a right program's check takes, and for the report.
const GOALS: [f64; 2] = [1.0, 5.0];

const TRIANGLE: [(&str, &str); 4] = [
    ("examples/1.in", "3\n"),
    ("examples/1.out", "6\n"),
    ("input.txt", "{1..10^9}\n"),
    ("reference.py", "n = int(input())\nprint(n * (n + 1) // 2)\n"),
];

/// A file's name and text. `@` stands for the code that works out `total`: right, too slow, and
/// endless for an odd number.
const SLOW: [(&str, &str, [&str; 3]); 3] = [
    (
        "a.py",
        "n = int(input())\ntotal = 0\n@\nprint(total)\n",
        [
            "total = n * (n + 1) // 2",
            "for i in range(1, n + 1):\n    total += i",
            "odd = n % 2\nwhile odd > 0:\n    odd += 1\ntotal = n * (n + 1) // 2",
        ],
    ),
    (
        "a.js",
        "const n = BigInt(require('fs').readFileSync(0, 'utf8'));\nlet total = 0n;\n@\n\
         console.log(String(total));\n",
        [
            "total = (n * (n + 1n)) / 2n;",
            "for (let i = 1n; i <= n; i++) total += i;",
            "for (let odd = n % 2n; odd > 0; ) odd++;\ntotal = (n * (n + 1n)) / 2n;",
        ],
    ),
    (
        "A.java",
        "class A { public static void main(String[] a) {\n\
         long n = new java.util.Scanner(System.in).nextLong(), total = 0;\n@\n\
         System.out.println(total); } }\n",
        [
            "total = n * (n + 1) / 2;",
            "for (long i = 1; i <= n; i++) for (long j = 0; j < i; j++) total++;",
            "for (long odd = n % 2; odd > 0; ) odd++;\ntotal = n * (n + 1) / 2;",
        ],
    ),
];

fn main() -> Result<ExitCode> {
    if !common::is_wanted() {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = tempfile::tempdir()?;
    let bench = Bench { folder: folder.path() };
    for (name, text) in TRIANGLE {
        bench.save(&format!("triangle/{name}"), text)?;
    }
    let mut goals = Vec::new();
    for (name, frame, codes) in SLOW.into_iter().filter(|(name, ..)| common::is_chosen(name)) {
        goals.push(bench.slow(name, codes.map(|code| frame.replace('@', code)))?);
    }
    if common::is_chosen("worker") {
        goals.push(bench.with_and_without_a_worker()?);
    }
    Ok(if goals.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// In seconds.
struct Wait {
    /// Until the first line that tells of a failure, or else of the verdict.
    verdict: f64,
    report: f64,
}

struct Bench<'a> {
    folder: &'a Path,
}

impl Bench<'_> {
    fn slow(&self, name: &str, [right, slow, endless]: [String; 3]) -> Result<bool> {
        let exercise = ["--exercise=triangle"];
        let right = self.check(name, &right, &exercise, "Accepted")?.report;
        let mut is_met = true;
        for (what, text, says) in
            [("too slow", slow, "takes the time"), ("endless", endless, "Look at")]
        {
            let wait = self.check(name, &text, &exercise, says)?;
            let [verdict, report] = [wait.verdict, wait.report].map(|it| it / TIME_LIMIT);
            let goals = [verdict <= GOALS[0] + right / TIME_LIMIT, report <= GOALS[1]];
            println!(
                "{name}, {what}: right {right:.2} s; the verdict after {verdict:.2} time limits, goal {} and a \
                 right check {}; the report after {report:.1}, goal {} {}",
                GOALS[0],
                goal(goals[0]),
                GOALS[1],
                goal(goals[1]),
            );
            is_met &= goals == [true; 2];
        }
        Ok(is_met)
    }

    fn with_and_without_a_worker(&self) -> Result<bool> {
        let plain = fs::read_to_string(repo("tests/programs/memory/function.js"))?;
        let (start, rest) = plain.split_once("{\n").context("no function")?;
        let with = |statement: &str| format!("{start}{{\n{statement}\n{rest}");
        let check = |text: &str, says: &str| self.check("a.js", text, &["--game=memory"], says);
        let warm = check(&plain, "Accepted")?.report;
        let stays = check(&with("if (!([] instanceof Array)) return;"), "Accepted")?.report / warm;
        println!("with `instanceof`: {stays:.2}× a plain check, goal 1.5× {}", goal(stays <= 1.5));

        let fresh = with("setTimeout(() => {});");
        let right = check(&fresh, "Accepted")?.report;
        let wrong = check(&fresh.replace(">= board", "> board"), "Look at")?;
        let [verdict, report] = [wrong.verdict, wrong.report].map(|it| it / right);
        println!(
            "without a worker: right {right:.1} s; the first failure after {verdict:.2}×; the report after \
             {report:.2}×, goal 2× {}",
            goal(report <= 2.0)
        );
        Ok(stays <= 1.5 && report <= 2.0)
    }

    /// The median of some checks, after one that fills the cache. Each report must have `says`.
    fn check(&self, name: &str, text: &str, flags: &[&str], says: &str) -> Result<Wait> {
        let mut waits = Vec::new();
        for run in 0..=RUNS {
            // A text that has never been built.
            let file = self.save(name, &(text.to_owned() + &"\n".repeat(run)))?;
            let (reader, writer) = io::pipe()?;
            let start = Instant::now();
            let mut check = Command::new(TURNWISE);
            check
                .arg("check")
                .arg(file)
                .args(flags)
                .current_dir(self.folder)
                .env("TURNWISE_HOME", self.folder);
            let mut child = check.stderr(writer.try_clone()?).stdout(writer).spawn()?;
            drop(check);
            let (mut verdict, mut report) = (None, String::new());
            for line in BufReader::new(reader).lines() {
                let line = line?;
                verdict = verdict.or(line.starts_with(['✗', '✓']).then(|| start.elapsed()));
                report += &(line + "\n");
            }
            child.wait()?;
            ensure!(report.contains(says), "no `{says}` in:\n{report}");
            waits.push([verdict.context("no verdict")?, start.elapsed()]);
        }
        let of =
            |which: usize| median(waits[1..].iter().map(|it| it[which].as_secs_f64()).collect());
        Ok(Wait { verdict: of(0), report: of(1) })
    }

    fn save(&self, name: &str, text: &str) -> Result<PathBuf> {
        let file = self.folder.join(name);
        fs::create_dir_all(file.parent().unwrap_or(self.folder))?;
        fs::write(&file, text)?;
        Ok(file)
    }
}
