//! A check of a teacher's exercise, with a reference and a student in Python: beside a game's
//! check, beside `oj test`, and with more and larger inputs.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use common::peers::{Peers, python};
use common::{TURNWISE, goal, medians, output_of, repo, seconds};

const RUNS: usize = 5;
const SAMPLES: [&str; 3] = ["second-largest", "shelf", "two-coins"];
/// Ten times the work, with room for noise.
const LINEAR: f64 = 12.5;

fn main() -> Result<ExitCode> {
    if !common::is_wanted() {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = tempfile::tempdir()?;
    let mut goals = Vec::new();
    for name in SAMPLES {
        goals.push(beside_a_game(name, 1.5, folder.path())?);
    }
    goals.push(beside_a_game("bus-card", 1.2, folder.path())?);
    goals.push(beside_oj(folder.path())?);
    goals.push(with_more_inputs()?);
    goals.push(with_larger_inputs(folder.path())?);
    Ok(if goals.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn sample(name: &str) -> PathBuf {
    repo("examples/exercises").join(name)
}

fn check(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(TURNWISE);
    command.arg("check").arg(program).env("TURNWISE_HOME", home).stdout(Stdio::null());
    command
}

/// The reference stands in for a student's right program.
fn check_exercise(exercise: &Path, home: &Path, flags: &[&str]) -> Result<f64> {
    let mut command = check(&exercise.join("reference.py"), home);
    seconds(command.arg("--exercise").arg(exercise).args(flags), 0)
}

fn check_with_empty_cache(exercise: &Path, flags: &[&str]) -> Result<f64> {
    check_exercise(exercise, tempfile::tempdir()?.path(), flags)
}

/// `most` is the goal for a cached check, as a multiple of the game's.
fn beside_a_game(name: &str, most: f64, home: &Path) -> Result<bool> {
    let game = || seconds(&mut check(&repo("tests/programs/memory/plain.py"), home), 0);
    let cached = || check_exercise(&sample(name), home, &[]);
    let first = || check_with_empty_cache(&sample(name), &[]);
    // Once beforehand, to fill the cache.
    medians(1, [&game, &cached])?;
    let [game, cached, first] = medians(RUNS, [&game, &cached, &first])?;
    let is_met = cached <= most * game && first <= 3.0 * game;
    println!(
        "{name}: {cached:.2} s cached and {first:.2} s at first, which is {:.2}× and {:.2}× a \
         game's {game:.2} s; goals {most}× and 3× {}",
        cached / game,
        first / game,
        goal(is_met)
    );
    Ok(is_met)
}

/// A handout lists the tests of a check, so `oj` can be given the very same.
fn beside_oj(folder: &Path) -> Result<bool> {
    let (exercise, handout) = (sample(SAMPLES[0]), folder.join("handout"));
    let mut export = Command::new(TURNWISE);
    export.args(["export", "--format=turnwise", "--exercise"]).arg(&exercise);
    output_of(export.arg("--out").arg(&handout).env("TURNWISE_HOME", folder))?;
    let json: serde_json::Value = serde_json::from_slice(&fs::read(handout.join("handout.json"))?)?;
    let tests = json["tests"].as_array().context("the handout has no tests")?;
    fs::create_dir(folder.join("test"))?;
    for (number, test) in tests.iter().enumerate() {
        for (ending, field) in [("in", "input"), ("out", "output")] {
            let text = test[field].as_str().context("a test is not whole")?;
            fs::write(folder.join(format!("test/{number}.{ending}")), text)?;
        }
    }
    let student = exercise.join("reference.py");
    let (peers, program) = (Peers::install()?, [python()?, student.clone().into()]);
    let ours = || seconds(check(&student, folder).arg("--exercise").arg(folder), 0);
    let [ours, theirs] = medians(3, [&ours, &|| peers.oj_test(folder, &program)])?;
    let is_met = theirs >= 10.0 * ours;
    println!(
        "{} tests: {ours:.2} s, oj {theirs:.2} s; {:.1}× as fast, goal 10× {}",
        tests.len(),
        theirs / ours,
        goal(is_met)
    );
    Ok(is_met)
}

fn with_more_inputs() -> Result<bool> {
    let check = |tests| check_with_empty_cache(&sample(SAMPLES[0]), &["--tests", tests]);
    let times = medians(3, [&|| check("640"), &|| check("6400")])?;
    Ok(report_growth("640 and 6,400 inputs", times))
}

fn with_larger_inputs(folder: &Path) -> Result<bool> {
    let write = |numbers: usize| -> Result<PathBuf> {
        let exercise = folder.join(format!("with-{numbers}"));
        fs::create_dir_all(exercise.join("examples"))?;
        fs::copy(sample(SAMPLES[0]).join("reference.py"), exercise.join("reference.py"))?;
        fs::write(exercise.join("input.txt"), format!("{numbers}\n{{-1000..1000 x {numbers}}}"))?;
        fs::write(exercise.join("examples/1.in"), format!("{numbers}\n{}", "1 ".repeat(numbers)))?;
        fs::write(exercise.join("examples/1.out"), "none")?;
        Ok(exercise)
    };
    let (small, large) = (write(2000)?, write(20_000)?);
    let check = |exercise| check_with_empty_cache(exercise, &[]);
    let times = medians(3, [&|| check(&small), &|| check(&large)])?;
    Ok(report_growth("2,000 and 20,000 numbers in every input", times))
}

fn report_growth(what: &str, [before, after]: [f64; 2]) -> bool {
    let is_met = after <= LINEAR * before;
    println!(
        "{what}: {before:.2} s and {after:.2} s, {:.1}×; goal about 10× {}",
        after / before,
        goal(is_met)
    );
    is_met
}
