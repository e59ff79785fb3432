//! The whole report on a wrong program, with the search for its faulty line, beside the check of a
//! right one, and beside building and starting each mutant on its own. Arguments choose among the
//! languages, such as `-- java`.

mod common;

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use common::plain::build_plainly;
use common::{ReportTimes, TURNWISE, medians, repo, seconds};

const RUNS: usize = 3;

/// An old text and the new one.
type Slip = (&'static str, &'static str);

const TYPO: Slip = ("Try again!", "Try agian!");
const MIDDLE: Slip = ("/ 2", "/ 3");

struct Subject {
    language: &'static str,
    file: &'static str,
    comparison: Slip,
    clause: Slip,
    /// One that no small change undoes, so that the search tries all it can.
    beyond_repair: Slip,
}

const SUBJECTS: [Subject; 7] = [
    Subject {
        language: "python",
        file: "plain.py",
        comparison: (">= len", "> len"),
        clause: ("first == second or ", ""),
        beyond_repair: ("f\"-{moves}a\"", "line.upper()"),
    },
    Subject {
        language: "javascript",
        file: "function.js",
        comparison: (">= board", "> board"),
        clause: ("first === second || ", ""),
        beyond_repair: ("`-${moves}a`", "line.toUpperCase()"),
    },
    Subject {
        language: "java",
        file: "MemoryGame.java",
        comparison: (">= board", "> board"),
        clause: ("first == second || ", ""),
        beyond_repair: ("\"-\" + moves + \"a\"", "line.toUpperCase()"),
    },
    Subject {
        language: "csharp",
        file: "Program.cs",
        comparison: (">= board", "> board"),
        clause: ("indexes[0] == indexes[1] || ", ""),
        beyond_repair: ("$\"-{moves}a\"", "line.ToUpper()"),
    },
    Subject {
        language: "c",
        file: "arrays.c",
        comparison: (">= size", "> size"),
        clause: ("first == second || ", ""),
        beyond_repair: ("\"-%da\", moves", "\"%s\", \"penalty\""),
    },
    Subject {
        language: "cpp",
        file: "vector.cpp",
        comparison: (">= size", "> size"),
        clause: ("first == second || ", ""),
        beyond_repair: ("\"-\" + std::to_string(moves) + \"a\"", "word"),
    },
    Subject {
        language: "rust",
        file: "vector.rs",
        comparison: (">= board", "> board"),
        clause: ("first == second || ", ""),
        beyond_repair: ("format!(\"-{moves}a\")", "line.to_uppercase()"),
    },
];

fn main() -> Result<ExitCode> {
    if !common::is_wanted() {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = tempfile::tempdir()?;
    let mut all = ReportTimes::default();
    for subject in SUBJECTS.iter().filter(|subject| common::is_chosen(subject.language)) {
        Bench { subject, folder: folder.path(), saves: Cell::new(0) }.measure(&mut all)?;
    }
    println!("all: {all}");
    Ok(if all.meets_goals() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct Bench<'a> {
    subject: &'a Subject,
    folder: &'a Path,
    saves: Cell<usize>,
}

impl Bench<'_> {
    fn measure(&self, all: &mut ReportTimes) -> Result<()> {
        let Subject { language, comparison, clause, beyond_repair, .. } = *self.subject;
        // Once beforehand, for what a machine builds only once, such as the worker.
        self.check(&[])?;
        let [baseline, right, wrong @ ..] = medians(
            RUNS,
            [
                &|| self.build_and_start(),
                &|| self.check(&[]),
                &|| self.check(&[comparison]),
                &|| self.check(&[clause]),
                &|| self.check(&[MIDDLE]),
                &|| self.check(&[comparison, TYPO]),
                &|| self.check(&[beyond_repair]),
            ],
        )?;
        let ratios = wrong.map(|time| time / right);
        let mut own = ReportTimes::default();
        for (index, ratio) in ratios.into_iter().enumerate() {
            [&mut own, all].into_iter().for_each(|it| it.add(index + 1 < ratios.len(), ratio));
        }
        println!(
            "{language}: right {right:.2} s; wrong {ratios:.1?}×; {own}a mutant on its own \
             {baseline:.3} s, so 1,000 take {:.0}×",
            1000.0 * baseline / right,
        );
        Ok(())
    }

    /// The program after `slips`, as a text that has never been built.
    fn save(&self, slips: &[Slip]) -> Result<PathBuf> {
        let Subject { language, file, .. } = self.subject;
        let mut source = fs::read_to_string(repo("tests/programs/memory").join(file))?;
        for (old, new) in slips {
            ensure!(source.contains(old), "{file} lacks {old:?}");
            source = source.replace(old, new);
        }
        self.saves.set(self.saves.get() + 1);
        source += &"\n".repeat(self.saves.get());
        let folder = self.folder.join(language);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(file), source)?;
        Ok(folder.join(file))
    }

    fn check(&self, slips: &[Slip]) -> Result<f64> {
        let report = self.folder.join("report.txt");
        let mut check = Command::new(TURNWISE);
        check.arg("check").arg(self.save(slips)?).env("TURNWISE_HOME", self.folder);
        let time = seconds(check.stdout(File::create(&report)?), i32::from(!slips.is_empty()))?;
        // A search that gave up early would look fast.
        let report = fs::read_to_string(report)?;
        let has_repair = !slips.is_empty() && slips != [self.subject.beyond_repair];
        ensure!(report.contains("Look at line") == has_repair, "after {slips:?}:\n{report}");
        Ok(time)
    }

    /// The least that one mutant costs without schemata: its own build, and one game.
    fn build_and_start(&self) -> Result<f64> {
        let file = self.save(&[TYPO])?;
        let start = Instant::now();
        let words = build_plainly(self.subject.language, &file)?;
        let build = start.elapsed().as_secs_f64();
        let mut program = Command::new(&words[0]);
        program.args(&words[1..]).stdin(File::open(repo("examples/memory-1.in"))?);
        Ok(build + seconds(program.stdout(Stdio::null()), 0)?)
    }
}
