//! `turnwise verify`

use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use super::exit_code::FAILED;
use crate::check::DEFAULT_CASES;
use crate::custom::{Fault, Sample};
use crate::folder::{self, Remark, Severity};
use crate::program::{self, Options};
use crate::report::style::{BAD, GOOD, WARNING, paint, wrapping};
use crate::text::{count, escape_lines};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  turnwise verify examples/exercises/second-largest

Exit codes: 0 the exercise is sound, 1 it has a fault, 2 a fault in the call or the machine.")]
pub struct Args {
    /// The exercise's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run its programs unconfined, with all your rights
    #[arg(long)]
    no_sandbox: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        program::end_children_on_interrupt();
        let sample = Sample { seed: self.seed, count: DEFAULT_CASES };
        let options = Options { confine: !self.no_sandbox, ..Options::default() };
        let (mut faults, mut has_notes, mut printed) = (0, false, Ok(()));
        let mut tell = |remark: Remark| {
            faults += usize::from(remark.severity == Severity::Fault);
            has_notes |= remark.severity == Severity::Note;
            if printed.is_ok() {
                printed = console::print_unless_closed(|out| writeln!(out, "{}", shown(&remark)));
            }
        };
        folder::verify(&self.folder, sample, &options, &mut tell).map_err(console::unboxed)?;
        printed?;
        let summary = match faults {
            0 if !has_notes => paint(GOOD, "No fault was found."),
            0 => paint(WARNING, "No fault was found, but read what is marked with `!`."),
            _ => {
                paint(BAD, format!("Found {}. Verify again after mending.", count(faults, "fault")))
            }
        };
        console::print_unless_closed(|out| writeln!(out, "\n{summary}"))?;
        Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
    }
}

fn shown(remark: &Remark) -> String {
    if let Some(Fault::InFile { file, invalid }) = &remark.fault {
        return invalid.render(file);
    }
    let mark = match remark.severity {
        Severity::Good => paint(GOOD, "✓ "),
        Severity::Note => paint(WARNING, "! "),
        Severity::Fault => paint(BAD, "✗ "),
    };
    let options = wrapping(console::report_width()).initial_indent(&mark).subsequent_indent("  ");
    textwrap::fill(&escape_lines(&remark.message), options)
}
