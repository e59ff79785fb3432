//! `turnwise verify`

use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::authoring::{self, Remark, Severity};
use crate::check::DEFAULT_CASES;
use crate::process::{self, Options};
use crate::report::style::{BAD, GOOD, WARNING, paint, wrapping};
use crate::teacher_exercise::{Draws, ExerciseFault};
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
        process::end_children_on_interrupt();
        let draws = Draws { seed: self.seed, count: DEFAULT_CASES };
        let options = Options { confine: !self.no_sandbox, ..Options::default() };
        let (mut faults, mut has_notes, mut printed) = (0, false, Ok(()));
        let spinner = console::spinner("Testing the exercise");
        let mut tell = |remark: Remark| {
            faults += usize::from(remark.severity() == Severity::Fault);
            has_notes |= remark.severity() == Severity::Note;
            if printed.is_ok() {
                printed = spinner.suspend(|| console::print_unless_closed(shown(&remark) + "\n"));
            }
        };
        authoring::verify(&self.folder, draws, &options, &mut tell).map_err(console::unboxed)?;
        drop(spinner);
        printed?;
        let found = count(faults, "fault");
        let summary = match faults {
            0 if !has_notes => paint(GOOD, "No fault was found."),
            0 => paint(WARNING, "No fault was found, but read what is marked with `!`."),
            _ => paint(BAD, format!("Found {found}. Fix the exercise, then verify it again.")),
        };
        console::print_unless_closed(format_args!("\n{summary}\n"))?;
        Ok(console::exit_code(faults > 0))
    }
}

fn shown(remark: &Remark) -> String {
    if let Remark::Fault(ExerciseFault::InFile { file, invalid }) = remark {
        return invalid.render(file);
    }
    let mark = match remark.severity() {
        Severity::Good => paint(GOOD, "✓ "),
        Severity::Note => paint(WARNING, "! "),
        Severity::Fault => paint(BAD, "✗ "),
    };
    let options = wrapping(console::report_width()).initial_indent(&mark).subsequent_indent("  ");
    textwrap::fill(&escape_lines(&remark.to_string()), options)
}
