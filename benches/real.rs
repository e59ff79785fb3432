//! The whole report on real students' wrong programs, beside a right program's check and `oj test`.
//!
//! They are not in the repository. `TURNWISE_BENCH_PROGRAMS` names a folder that has one for each
//! exercise, with `exercise/`, a `right.*` program, and the students' programs in `wrong/`.

mod common;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use common::peers::Peers;
use common::plain::build_plainly;
use common::{ReportTimes, TURNWISE, median, medians, output_of};
use serde_json::Value;

const RUNS: usize = 3;
/// `oj` costs the same for each test, so a sample gives its rate.
const SAMPLE: usize = 32;

fn main() -> Result<ExitCode> {
    let Some(programs) = env::var_os("TURNWISE_BENCH_PROGRAMS").filter(|_| common::is_wanted())
    else {
        println!("skipped: TURNWISE_BENCH_PROGRAMS is not set");
        return Ok(ExitCode::SUCCESS);
    };
    let (folder, peers) = (tempfile::tempdir()?, Peers::install()?);
    let (mut all, mut by_language) = (ReportTimes::default(), BTreeMap::<_, ReportTimes>::new());
    let (mut stopped, mut by_oj) = (Vec::new(), Vec::new());
    for task in entries(programs.as_ref())? {
        let bench = Bench { exercise: task.join("exercise"), folder: folder.path() };
        let is_right = |file: &PathBuf| file.file_stem().is_some_and(|it| it == "right");
        let right = entries(&task)?.into_iter().find(is_right).context("no right program")?;
        // Once beforehand, for the work that is done once for an exercise.
        let (report, _) = bench.check(&right)?;
        ensure!(report["verdict"] == "accepted", "{}: {report}", right.display());
        let [usual] = medians(RUNS, [&|| Ok(bench.check(&right)?.1)])?;
        by_oj.extend(bench.oj(&peers, &right, &report)?.map(|time| time / usual));
        for wrong in entries(&task.join("wrong"))? {
            let (report, time) = bench.check(&wrong)?;
            let has = |list: &str, field: &str, text: &str| {
                let mut items = report[list].as_array().into_iter().flatten();
                items.any(|it| it[field].as_str().is_some_and(|it| it.ends_with(text)))
            };
            if has("failures", "verdict", "_limit") {
                stopped.push(time);
            } else if has("failures", "verdict", "") {
                let is_located = report["locations"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .any(|it| it["evidence"] == "repair");
                let language = by_language.entry(report["language"].to_string()).or_default();
                [language, &mut all].into_iter().for_each(|it| it.add(is_located, time / usual));
            }
        }
    }
    by_language.iter().for_each(|(language, times)| println!("{language}: {times}"));
    println!("all: {all}");
    if let Some(longest) = stopped.iter().copied().reduce(f64::max) {
        println!("{} over a limit: at most {longest:.1} s", stopped.len());
    }
    if !by_oj.is_empty() {
        println!(
            "`oj test` takes {:.1}× a right program's check, on {} exercises",
            median(by_oj.clone()),
            by_oj.len()
        );
    }
    Ok(if all.meets_goals() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

struct Bench<'a> {
    exercise: PathBuf,
    folder: &'a Path,
}

impl Bench<'_> {
    /// A copy of `program` that has never been built.
    fn copy(&self, program: &Path) -> Result<PathBuf> {
        let copies = fs::read_dir(self.folder)?.count();
        let folder = self.folder.join(copies.to_string());
        fs::create_dir(&folder)?;
        let file = folder.join(program.file_name().unwrap_or_default());
        fs::write(&file, [fs::read(program)?, vec![b'\n'; copies + 1]].concat())?;
        Ok(file)
    }

    fn turnwise(&self, command: &str) -> Command {
        let mut turnwise = Command::new(TURNWISE);
        turnwise
            .args([command, "--exercise"])
            .arg(&self.exercise)
            .env("TURNWISE_HOME", self.folder);
        turnwise
    }

    /// The report, and its seconds.
    fn check(&self, program: &Path) -> Result<(Value, f64)> {
        let (file, start) = (self.copy(program)?, Instant::now());
        let output = self.turnwise("check").arg("--json").arg(file).output()?;
        let time = start.elapsed().as_secs_f64();
        let report = serde_json::from_slice(&output.stdout);
        Ok((report.with_context(|| format!("{}: {output:?}", program.display()))?, time))
    }

    /// The seconds that `oj test` needs for as many tests as `report` has. It cannot make calls.
    fn oj(&self, peers: &Peers, right: &Path, report: &Value) -> Result<Option<f64>> {
        let file = self.copy(right)?;
        let (handout, tests) = (file.with_file_name("handout"), file.with_file_name("test"));
        output_of(self.turnwise("export").args(["--format=turnwise", "--out"]).arg(&handout))?;
        let handout: Value = serde_json::from_slice(&fs::read(handout.join("handout.json"))?)?;
        if !handout["interface"].is_null() {
            return Ok(None);
        }
        fs::create_dir(&tests)?;
        let sample = handout["tests"].as_array().context("no tests")?.iter().take(SAMPLE);
        for (number, test) in sample.clone().enumerate() {
            for (field, ending) in [("input", "in"), ("output", "out")] {
                fs::write(
                    tests.join(format!("{number}.{ending}")),
                    test[field].as_str().unwrap_or_default(),
                )?;
            }
        }
        let program = build_plainly(report["language"].as_str().unwrap_or_default(), &file)?;
        let time = peers.oj_test(file.parent().unwrap_or(self.folder), &program)?;
        Ok(report["games"]["run"].as_f64().map(|run| time * run / sample.count() as f64))
    }
}
