//! Grades a class of 30 and one of 300, and fails if time grows faster than the class, if
//! memory does not stay flat, or if identical programs take time. All are ratios within one run, so
//! no machine is too slow for it.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::Result;

const SMALL: usize = 30;
const LARGE: usize = 300;
/// Each ten students hand in these programs from the sample class: seven right and three wrong.
const MIX: [(&str, usize); 5] = [
    ("student-01/memory.py", 4),
    ("student-01/rps.py", 3),
    ("student-02/memory_game.py", 1),
    ("student-05/typing_game.py", 1),
    ("student-07/rps.py", 1),
];
/// The growth in time that is allowed above the growth of the class, for noise.
const TIME_SLACK: f64 = 1.25;
const MOST_GROWTH_FOR_COPIES: f64 = 1.5;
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
    let (small, large) = (measure(SMALL, SMALL)?, measure(LARGE, LARGE)?);
    let class_growth = LARGE as f64 / SMALL as f64;
    let time_growth = large.seconds / small.seconds;
    println!("{class_growth} times the submissions: {time_growth:.1} times the time");
    let mut holds = time_growth <= class_growth * TIME_SLACK;
    if let Some((large, small)) = large.megabytes.zip(small.megabytes) {
        println!("{class_growth} times the submissions: {:.2} times the memory", large / small);
        holds &= large / small <= MOST_MEMORY_GROWTH;
    }
    let copies_growth = measure(LARGE, SMALL)?.seconds / small.seconds;
    println!("{class_growth} copies of each submission: {copies_growth:.2} times the time");
    holds &= copies_growth <= MOST_GROWTH_FOR_COPIES;
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Grades a new class with an empty cache, and writes every report.
fn measure(students: usize, different: usize) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    make_class(&folder.path().join("class"), students, different)?;
    let start = Instant::now();
    let child = Command::new(common::TURNWISE)
        .args(["grade", "class", "--gradebook", "marks.csv", "--feedback", "pages"])
        .args(["--html", "class.html", "--csv", "class.csv", "--junit", "class.xml"])
        .current_dir(folder.path())
        .env("TURNWISE_HOME", folder.path().join("home"))
        .stdout(Stdio::null())
        .spawn()?;
    let megabytes = common::peak_megabytes(child)?;
    let seconds = start.elapsed().as_secs_f64();

    let scores = fs::read_to_string(folder.path().join("class.csv"))?;
    let page = fs::read_to_string(folder.path().join("class.html"))?;
    // The page lists the source of each wrong program, under its name.
    let counts = [scores.matches(",Accepted,").count(), page.matches(".py</summary>").count()];
    assert_eq!(counts, [students * 7 / 10, students * 3 / 10], "the class was not graded rightly");
    let memory = megabytes.map(|megabytes| format!(", {megabytes:.1} MB")).unwrap_or_default();
    println!("{students:>3} submissions, {different:>3} different: {seconds:.1} s{memory}");
    Ok(Cost { seconds, megabytes })
}

fn make_class(class: &Path, students: usize, different: usize) -> Result<()> {
    let samples = common::repo("examples/class");
    let programs = MIX.iter().flat_map(|&(program, share)| std::iter::repeat_n(program, share));
    fs::create_dir(class)?;
    for (student, program) in programs.cycle().take(students).enumerate() {
        let source = fs::read_to_string(samples.join(program))?;
        // The comment keeps any cache from standing in for the work.
        let source = format!("{source}# {}\n", student % different);
        fs::write(class.join(format!("student-{student:03}.py")), source)?;
    }
    Ok(())
}
