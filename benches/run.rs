//! `turnwise run` beside plain C++ solutions, whole process against whole process.

mod common;

use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Result, ensure};
use common::{TURNWISE, goal, medians, output_of, repo, seconds};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

fn main() -> Result<ExitCode> {
    if !common::is_wanted() {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let save =
        |name: &str, input: String| fs::write(folder.join(name), input).map(|()| folder.join(name));
    let cards = save("cards", cleared_board(100_000))?;
    let races = [
        ("rps, 9.6 million ties", "rps/streams.cpp", save("ties", ties(9_600_000))?, 5.0, 7),
        ("memory, 100,000 cards", "memory/vector.cpp", cards.clone(), 200.0, 3),
        ("typing, a million keys", "typing/streams.cpp", save("keys", keys(1_000_000))?, 8.0, 7),
    ];
    let mut all_met = true;
    for (work, source, input, wanted, runs) in races {
        let game = source.split('/').next().unwrap_or_default();
        let plain = compile(source, folder)?;
        let [our_output, their_output] = ["ours", "theirs"].map(|name| folder.join(name));
        let [ours, theirs] = medians(
            runs,
            [&|| time(&mut turnwise(game), &input, &our_output), &|| {
                time(&mut Command::new(&plain), &input, &their_output)
            }],
        )?;
        ensure!(fs::read(our_output)? == fs::read(their_output)?, "{work}: the outputs differ");
        let (ratio, ours, theirs) = (theirs / ours, ours * 1e3, theirs * 1e3);
        println!(
            "{work}: {ours:.2} ms against {theirs:.2} ms, {ratio:.1}× as fast; goal {wanted}× {}",
            goal(ratio >= wanted)
        );
        all_met &= ratio >= wanted;
    }

    let (many, output) = (save("many", cleared_board(1_000_000))?, folder.join("ours"));
    let [small, large] = medians(
        7,
        [&|| time(&mut turnwise("memory"), &cards, &output), &|| {
            time(&mut turnwise("memory"), &many, &output)
        }],
    )?;
    let child = turnwise("memory").arg(&many).stdout(Stdio::null()).spawn()?;
    let (growth, megabytes) = (large / small, common::peak_megabytes(child)?);
    let scales = growth <= 20.0 && megabytes.is_none_or(|megabytes| megabytes < 150.0);
    let memory =
        megabytes.map_or("memory not measured".into(), |megabytes| format!("{megabytes:.0} MB"));
    println!(
        "memory, a million cards: {:.0} ms, {growth:.1}× the time, {memory}; goal 20× and 150 MB {}",
        large * 1e3,
        goal(scales)
    );
    Ok(if all_met && scales { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn turnwise(game: &str) -> Command {
    let mut command = Command::new(TURNWISE);
    command.args(["run", game]);
    command
}

fn time(command: &mut Command, input: &Path, output: &Path) -> Result<f64> {
    seconds(command.stdin(File::open(input)?).stdout(File::create(output)?), 0)
}

fn compile(source: &str, folder: &Path) -> Result<PathBuf> {
    let binary = folder.join("plain");
    output_of(
        Command::new("c++")
            .args(["-O2", "-o"])
            .arg(&binary)
            .arg(repo("tests/programs").join(source)),
    )?;
    Ok(binary)
}

fn ties(rounds: usize) -> String {
    format!("0\n{rounds}\n{}\n", "0 0 5 5 2 2 ".repeat(rounds / 6).trim_end())
}

/// Words of nine letters, with one mistype each.
fn keys(count: usize) -> String {
    let words = count / 10;
    format!(
        "{words} 1\n{}{}",
        "Wordiness 1\n".repeat(words),
        "w\no\nr\nz\nd\ni\nn\ne\ns\ns\n".repeat(words)
    )
}

/// A shuffled board, and the matches that clear it in a random order.
fn cleared_board(cards: usize) -> String {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let mut places = (0..cards).collect::<Vec<_>>();
    places.shuffle(&mut rng);
    let mut board = vec![String::new(); cards];
    for (number, &place) in places.iter().enumerate() {
        board[place] = (number / 2).to_string();
    }
    let mut input = board.join(" ") + "\n";
    // Counts the cards that have left, by blocks, to find each place's index quickly.
    const BLOCK: usize = 1024;
    let (mut has_left, mut left_in_block) = (vec![false; cards], vec![0; cards / BLOCK + 1]);
    for pair in places.chunks(2) {
        let index = |place: usize| {
            let in_own_block =
                has_left[place / BLOCK * BLOCK..place].iter().filter(|&&left| left).count();
            place - left_in_block[..place / BLOCK].iter().sum::<usize>() - in_own_block
        };
        let first = rng.random_range(0..2);
        writeln!(input, "{} {}", index(pair[first]), index(pair[1 - first]))
            .expect("a String takes any write");
        for &place in pair {
            has_left[place] = true;
            left_in_block[place / BLOCK] += 1;
        }
    }
    input + "end\n"
}
