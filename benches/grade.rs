//! Grades a class of 30 and one of 300, and fails if time grows faster than the class or if
//! memory does not stay flat. Both are ratios within one run, so no machine is too slow for it.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::Result;

const SMALL: usize = 30;
const LARGE: usize = 300;
const GAMES: &str = "40";
/// Each ten students hand in these programs from the sample class: nine right and one wrong.
const MIX: [(&str, usize); 3] =
    [("student-01/memory.py", 5), ("student-01/rps.py", 4), ("student-07/rps.py", 1)];
/// The growth in time that is allowed above the growth of the class, for noise.
const TIME_SLACK: f64 = 1.25;
const MOST_MEMORY_GROWTH: f64 = 1.5;

struct Cost {
    seconds: f64,
    /// Turnwise's own peak, without the programs that it runs. Only Linux tells it.
    megabytes: Option<f64>,
}

fn main() -> Result<ExitCode> {
    if !common::is_wanted() {
        return Ok(ExitCode::SUCCESS);
    }
    let (small, large) = (measure(SMALL)?, measure(LARGE)?);
    let class_growth = LARGE as f64 / SMALL as f64;
    let time_growth = large.seconds / small.seconds;
    println!("{class_growth} times the submissions: {time_growth:.1} times the time");
    let mut holds = time_growth <= class_growth * TIME_SLACK;
    if let Some((large, small)) = large.megabytes.zip(small.megabytes) {
        println!("{class_growth} times the submissions: {:.2} times the memory", large / small);
        holds &= large / small <= MOST_MEMORY_GROWTH;
    }
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Grades a new class with an empty cache, and writes every report.
fn measure(students: usize) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    make_class(&folder.path().join("class"), students)?;
    let start = Instant::now();
    let child = Command::new(common::TURNWISE)
        .args(["grade", "class", "--games", GAMES, "--no-locate"])
        .args(["--html", "class.html", "--csv", "class.csv", "--junit", "class.xml"])
        .current_dir(folder.path())
        .env("TURNWISE_HOME", folder.path().join("home"))
        .stdout(Stdio::null())
        .spawn()?;
    let megabytes = common::peak_megabytes(child)?;
    let seconds = start.elapsed().as_secs_f64();

    let scores = fs::read_to_string(folder.path().join("class.csv"))?;
    let verdicts = [",Accepted,", ",Wrong answer,"].map(|verdict| scores.matches(verdict).count());
    assert_eq!(verdicts, [students * 9 / 10, students / 10], "the class was not graded rightly");
    let memory = megabytes.map(|megabytes| format!(", {megabytes:.1} MB")).unwrap_or_default();
    println!("{students:>3} submissions: {seconds:.1} s{memory}");
    Ok(Cost { seconds, megabytes })
}

fn make_class(class: &Path, students: usize) -> Result<()> {
    let samples = common::repo("examples/class");
    let programs = MIX.iter().flat_map(|&(program, share)| std::iter::repeat_n(program, share));
    fs::create_dir(class)?;
    for (student, program) in programs.cycle().take(students).enumerate() {
        let source = fs::read_to_string(samples.join(program))?;
        // No two files are alike, so that no cache can stand in for the work.
        fs::write(
            class.join(format!("student-{student:03}.py")),
            format!("{source}# {student}\n"),
        )?;
    }
    Ok(())
}
