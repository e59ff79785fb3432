//! `turnwise verify`

use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use super::exit_code::FAILED;
use crate::check::DEFAULT_CASES;
use crate::custom::{Fault, Sample};
use crate::folder::{self, Finding, Grade};
use crate::program::{self, Options};
use crate::report::style::{BAD, GOOD, WARNING, paint};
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
        let (mut faults, mut printed) = (0, Ok(()));
        let mut tell = |finding: Finding| {
            faults += usize::from(finding.grade == Grade::Fault);
            if printed.is_ok() {
                printed = console::print_unless_closed(|out| writeln!(out, "{}", shown(&finding)));
            }
        };
        folder::verify(&self.folder, sample, &options, &mut tell).map_err(console::unboxed)?;
        printed?;
        let summary = match faults {
            0 => paint(GOOD, "No fault was found."),
            _ => {
                paint(BAD, format!("Found {}. Verify again after mending.", count(faults, "fault")))
            }
        };
        console::print_unless_closed(|out| writeln!(out, "\n{summary}"))?;
        Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
    }
}

fn shown(finding: &Finding) -> String {
    if let Some(Fault::InFile { file, invalid }) = &finding.fault {
        return invalid.render(file);
    }
    let mark = match finding.grade {
        Grade::Good => paint(GOOD, "✓ "),
        Grade::Note => paint(WARNING, "! "),
        Grade::Fault => paint(BAD, "✗ "),
    };
    let options = textwrap::Options::new(console::report_width())
        .initial_indent(&mark)
        .subsequent_indent("  ")
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&escape_lines(&finding.message), options)
}
