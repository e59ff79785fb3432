//! A whole `check`, without the search for the faulty line, beside a bare loop that starts the same program once a game, and beside
//! `oj test` and Hypothesis. Arguments choose among the programs by name, such as `-- java`.

mod common;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use common::peers::Peers;
use common::plain::build_plainly;
use common::{TURNWISE, goal, medians, output_of, repo, seconds};

const RUNS: usize = 3;
/// The bare loop and `oj` cost the same for each game, so a sample gives their rate.
const SAMPLE: usize = 64;

struct Subject {
    name: &'static str,
    file: &'static str,
    goal: f64,
    /// Edits that make a mistake with a model, and one without.
    mistakes: [(&'static str, &'static str); 2],
}

const LARGER_FIRST: (&str, &str) = ("first == second ||", "first >= second ||");
const SUBJECTS: [Subject; 7] = [
    Subject {
        name: "python",
        file: "plain.py",
        goal: 5.0,
        mistakes: [(">= len", "> len"), ("first == second or", "first >= second or")],
    },
    Subject {
        name: "javascript",
        file: "function.js",
        goal: 10.0,
        mistakes: [(">= board", "> board"), ("first === second ||", "first >= second ||")],
    },
    Subject {
        name: "java",
        file: "MemoryGame.java",
        goal: 10.0,
        mistakes: [(">= board", "> board"), LARGER_FIRST],
    },
    Subject {
        name: "csharp",
        file: "Program.cs",
        goal: 10.0,
        mistakes: [
            (">= board", "> board"),
            ("indexes[0] == indexes[1]", "indexes[0] >= indexes[1]"),
        ],
    },
    Subject {
        name: "c",
        file: "arrays.c",
        goal: 1.0,
        mistakes: [(">= size", "> size"), LARGER_FIRST],
    },
    Subject {
        name: "cpp",
        file: "vector.cpp",
        goal: 1.0,
        mistakes: [("first == second ||", ""), LARGER_FIRST],
    },
    Subject {
        name: "rust",
        file: "vector.rs",
        goal: 1.0,
        mistakes: [(">= board", "> board"), LARGER_FIRST],
    },
];

fn main() -> Result<ExitCode> {
    if !common::is_wanted() {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = tempfile::tempdir()?;
    let bench = Bench::new(folder.path())?;
    let mut all_met = true;
    for subject in SUBJECTS.iter().filter(|subject| common::is_chosen(subject.name)) {
        all_met &= bench.measure(subject)?;
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct Bench<'a> {
    folder: &'a Path,
    /// How many games a default check plays, and some of them.
    games: usize,
    sample: Vec<PathBuf>,
    peers: Peers,
}

impl<'a> Bench<'a> {
    fn new(folder: &'a Path) -> Result<Self> {
        let peers = Peers::install()?;

        // A right program that keeps what it is given shows which games a check plays.
        let tests = folder.join("test");
        fs::create_dir(&tests)?;
        let keeper = r#"n=$(printf %05d "$(ls "$1" | wc -l)"); cat >"$1/$n.in"; "$0" run memory "$1/$n.in" | tee "$1/$n.out""#;
        let mut record = Command::new(TURNWISE);
        record.args([
            "check",
            "--json",
            "--game=memory",
            "--jobs=1",
            "--no-sandbox",
            "--",
            "sh",
            "-c",
        ]);
        let report =
            output_of(record.arg(keeper).arg(TURNWISE).arg(&tests).env("TURNWISE_HOME", folder))?;
        let games = serde_json::from_str::<serde_json::Value>(&report)?["games"]["run"]
            .as_u64()
            .context("no count of games")?;
        let mut files =
            fs::read_dir(&tests)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.sort();
        files.drain(2 * SAMPLE..).try_for_each(fs::remove_file)?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
        Ok(Self { folder, games: games as usize, sample: files, peers })
    }

    fn measure(&self, subject: &Subject) -> Result<bool> {
        let source = fs::read_to_string(repo("tests/programs/memory").join(subject.file))?;
        let save = |kind: &str, source: String| -> Result<PathBuf> {
            let folder = self.folder.join(subject.name).join(kind);
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(subject.file), source)?;
            Ok(folder.join(subject.file))
        };
        let [named, unnamed] = subject.mistakes.map(|(old, new)| source.replace(old, new));
        let (named, unnamed, right) =
            (save("named", named)?, save("unnamed", unnamed)?, save("right", source)?);
        let plain = build_plainly(subject.name, &right)?;
        let checks: [&dyn Fn() -> Result<f64>; 3] =
            [&|| self.check(&right, 0), &|| self.check(&named, 1), &|| self.check(&unnamed, 1)];
        // Once beforehand, for the builds.
        medians(1, checks)?;
        let [bare, right, with_model, without] =
            medians(RUNS, [&|| self.bare_loop(&plain), checks[0], checks[1], checks[2]])?;
        let rates = [
            self.games as f64 / right,
            SAMPLE as f64 / bare,
            SAMPLE as f64 / self.peers.oj_test(self.folder, &plain)?,
        ];
        let (speed, wrong) = (rates[0] / rates[1], [with_model / right, without / right]);
        let is_met = [speed >= subject.goal, wrong[0].max(wrong[1]) <= 2.0];
        println!(
            "{}: {right:.2} s; games a second {:.0}, bare loop {:.0}, oj {:.0}; {speed:.1}× the loop, goal {}× {}; \
             wrong programs take {:.2}× and {:.2}×, goal 2× {}",
            subject.name,
            rates[0],
            rates[1],
            rates[2],
            subject.goal,
            goal(is_met[0]),
            wrong[0],
            wrong[1],
            goal(is_met[1]),
        );
        if subject.name == "python" {
            let [theirs_with_model, theirs_without] =
                medians(RUNS, [&|| self.hypothesis(&named), &|| self.hypothesis(&unnamed)])?;
            println!(
                "python, to a minimal failing game: {with_model:.2} s and {without:.2} s; \
                 Hypothesis {theirs_with_model:.2} s and {theirs_without:.2} s"
            );
        }
        Ok(is_met == [true; 2])
    }

    fn check(&self, file: &Path, code: i32) -> Result<f64> {
        seconds(
            Command::new(TURNWISE)
                .args(["check", "--no-locate"])
                .arg(file)
                .env("TURNWISE_HOME", self.folder)
                .stdout(Stdio::null()),
            code,
        )
    }

    fn bare_loop(&self, words: &[OsString]) -> Result<f64> {
        let run = |game| {
            seconds(
                Command::new(&words[0])
                    .args(&words[1..])
                    .stdin(File::open(game)?)
                    .stdout(Stdio::null()),
                0,
            )
        };
        self.sample.iter().map(run).sum()
    }

    fn hypothesis(&self, file: &Path) -> Result<f64> {
        let mut search = self.peers.command("python");
        search.arg(repo("benches/hypothesis_search.py")).arg(TURNWISE).arg(file);
        seconds(search.current_dir(self.folder).stdout(Stdio::null()), 0)
    }
}
