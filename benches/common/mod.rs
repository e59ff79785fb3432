//! Whole processes, timed. Every goal is a ratio within one run, so no machine is too slow for it.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

pub mod peers;
pub mod plain;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use anyhow::{Result, ensure};

pub const TURNWISE: &str = env!("CARGO_BIN_EXE_turnwise");

/// `cargo test --all-targets` runs benchmarks too, without the flag.
pub fn is_wanted() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// Whether the arguments ask for `name`. Without any, they ask for all.
pub fn is_chosen(name: &str) -> bool {
    let names: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    names.is_empty() || names.iter().any(|chosen| chosen == name)
}

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs a step that must succeed, and returns what it printed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    Ok(stdout)
}

/// The seconds from start to exit, which must be with `code`.
pub fn seconds(command: &mut Command, code: i32) -> Result<f64> {
    // Each of these slows a rival's start: Cargo's library path, and a site's certificates.
    command.env_remove("LD_LIBRARY_PATH").env_remove("NODE_EXTRA_CA_CERTS");
    let start = Instant::now();
    let status = command.stderr(Stdio::null()).status()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status.code() == Some(code), "{command:?} ended with {status}");
    Ok(seconds)
}

/// The median of each of `measures`. They take turns, so that a busy moment hits all alike.
pub fn medians<const N: usize>(
    runs: usize,
    measures: [&dyn Fn() -> Result<f64>; N],
) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (samples, measure) in samples.iter_mut().zip(measures) {
            samples.push(measure()?);
        }
    }
    Ok(samples.map(median))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Waits for `child` and returns its own peak memory. Only Linux tells it.
pub fn peak_megabytes(mut child: Child) -> Result<Option<f64>> {
    let so_far = |process: u32| {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
    };
    let mut megabytes = None;
    while child.try_wait()?.is_none() {
        megabytes = so_far(child.id()).or(megabytes);
        thread::sleep(Duration::from_millis(2));
    }
    Ok(megabytes)
}

pub fn goal(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// Whole reports on wrong programs, each as a multiple of a right program's check.
#[derive(Default)]
pub struct ReportTimes {
    located: Vec<f64>,
    others: Vec<f64>,
}

impl ReportTimes {
    pub fn add(&mut self, is_located: bool, ratio: f64) {
        if is_located { &mut self.located } else { &mut self.others }.push(ratio);
    }

    /// Each with its name and its goal.
    fn figures(&self) -> Vec<(String, f64, f64)> {
        let mut figures = Vec::new();
        if !self.located.is_empty() {
            figures.push((
                format!("{} located: median", self.located.len()),
                median(self.located.clone()),
                3.0,
            ));
        }
        if let Some(slowest) = self.others.iter().copied().reduce(f64::max) {
            figures.push((
                format!("{} not: median", self.others.len()),
                median(self.others.clone()),
                5.0,
            ));
            figures.push(("slowest".into(), slowest, 10.0));
        }
        figures
    }

    pub fn meets_goals(&self) -> bool {
        self.figures().iter().all(|(_, ratio, most)| ratio <= most)
    }
}

impl fmt::Display for ReportTimes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.figures().iter().try_for_each(|(name, ratio, most)| {
            write!(out, "{name} {ratio:.1}×, goal {most}× {}; ", goal(ratio <= most))
        })
    }
}
