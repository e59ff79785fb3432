//! `turnwise grade`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use askama::Template;

use super::check_flags::CheckFlags;
use super::console::{self, FAULT};
use crate::check::{self, Report, Request};
use crate::grade::report::paths::{self, cannot_write};
use crate::grade::report::{csv, gradebook, html, json, junit, terminal, words};
use crate::grade::{self, Class, Costs, Progress, Settings};
use crate::process;
use crate::text::{count, escape};
use crate::whole_file::backup;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnwise grade download.zip --gradebook marks.csv --feedback pages
  turnwise grade submissions --html report.html
  turnwise grade submissions --game memory --csv scores.csv
  turnwise grade submissions --exercise the-lift

Exit codes: 0 every program was accepted, 1 some failed, 2 some could not be judged, or another error.")]
pub struct Args {
    /// A learning platform's zip file, or a folder with a file or a folder for each student
    #[arg(value_name = "DIR|ZIP")]
    class: PathBuf,
    /// Write a row for each student, with the mark of their best attempt at each exercise
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Write a page for each student, to hand back
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write a page with the mistakes, the scores and each smallest failing input
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row for each submission, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// The points that each logic mistake takes off a mark
    #[arg(long, value_name = "POINTS", default_value_t = 15, value_parser = points())]
    logic_cost: u8,
    /// The points for each kind of mistake in the printed text: a message, a prompt or a debug print
    #[arg(long, value_name = "POINTS", default_value_t = 5, value_parser = points())]
    text_cost: u8,
    #[command(flatten)]
    flags: CheckFlags,
}

fn points() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..=100)
}

type Render = fn(&Class, &Settings) -> anyhow::Result<Vec<u8>>;

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if !self.flags.no_sandbox
            && let Err(reason) = process::confinement()
        {
            bail!(
                "the submissions cannot be confined here: {reason}\n\
                 To grade them anyway, add --no-sandbox. They can then read and change your files."
            );
        }
        // A mistyped path is found now, and not when the whole class has been judged.
        let reports: Vec<&Path> = self.reports().map(|(path, _)| path).collect();
        let (exercise, feedback) = (self.flags.exercise.as_deref(), self.feedback.as_deref());
        paths::check(&self.class, exercise, &reports, feedback)?;
        process::end_children_on_interrupt();
        let setup = self.flags.open()?;
        let settings = Settings {
            request: setup.request(),
            options: setup.options(),
            locates: !self.flags.no_locate,
            costs: Costs { logic: self.logic_cost.into(), text: self.text_cost.into() },
            reports: reports.into_iter().chain(feedback).map(Into::into).collect(),
        };
        if let Some(custom) = &setup.custom {
            // A fault of the exercise is told once, and not for each student.
            let Request { seed, cases, .. } = settings.request;
            let _spinner = console::spinner(console::OPENING);
            check::accepted_suite(custom, seed, cases, &[]).map_err(console::unboxed)?;
        }
        let bar = console::spinner("Reading the submissions");
        let class = grade::grade(&self.class, &settings, &|progress| match progress {
            Progress::Found(total) => {
                console::start_stage(&bar, "{spinner} {msg} {bar:30} {pos}/{len}", "Judging", total)
            }
            Progress::Judged => bar.inc(1),
        });
        bar.finish_and_clear();
        let class = class?;
        // A fault that one program's check has met puts every verdict in doubt.
        if let Some(custom) = &setup.custom {
            custom.fail_if_faulty().map_err(console::unboxed)?;
        }
        if class.without_program().count() == class.submissions.len() {
            terminal::passed_over(&class.passed_over).iter().for_each(console::tell);
            bail!("no program was found in {}", self.class.display());
        }

        // The run was long, so no way of showing it is given up because another has failed.
        let printed = console::print_unless_closed(match self.json {
            true => json::render(&class),
            false => terminal::render(&class, console::report_width()),
        });
        let are_saved = self.save_reports(&class, &settings);
        printed?;
        self.warn_about(&class);
        if !are_saved || class.not_judged().next().is_some() {
            return Ok(FAULT.into());
        }
        Ok(console::exit_code(class.failed_count() > 0))
    }

    fn reports(&self) -> impl Iterator<Item = (&Path, Render)> {
        let formats: [(_, Render); 4] = [
            (&self.gradebook, |class, settings| Ok(gradebook::render(class, settings)?)),
            (&self.html, |class, settings| Ok(html::render(class, settings)?.into())),
            (&self.csv, |class, _| Ok(csv::render(class)?)),
            (&self.junit, |class, settings| Ok(junit::render(class, settings)?.into())),
        ];
        formats.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    /// Whether all were written.
    fn save_reports(&self, class: &Class, settings: &Settings) -> bool {
        let saved = self.reports().map(|(path, render)| save(path, render(class, settings)));
        let mut errors: Vec<_> = saved.filter_map(Result::err).collect();
        errors.extend(self.feedback.iter().flat_map(|it| save_feedback(it, class, settings)));
        errors.iter().for_each(console::error);
        errors.is_empty()
    }

    fn warn_about(&self, class: &Class) {
        // The table has it already.
        words::shared_difference(class).filter(|_| self.json).into_iter().for_each(console::warn);
        let passes_some = |report: &&Report| report.cases.failed < report.cases.run;
        let mut passing = class.reports().filter(passes_some).peekable();
        if passing.peek().is_some() && passing.all(|report| report.secret.is_none()) {
            console::warn(
                "there were no secret tests, so a program that only looks up a handout's answers \
                 gets full marks. Secret tests need the exercise's folder, with a reference and \
                 more inputs than a handout holds",
            );
        }
        if let number @ 1.. = class.not_judged().count() {
            console::warn(format_args!("{} could not be judged", count(number, "submission")));
        }
        // An unpacked download often has one folder around the class.
        if let [first, _, ..] = &class.submissions[..]
            && class.students().count() == 1
            && let Some((inner, _)) = first.origin.path.split_once('/')
            && first.origin.student.id.is_none()
            && self.class.is_dir()
        {
            console::warn(format_args!(
                "all programs count as one student's; if {} holds the class, grade that instead",
                escape(&self.class.join(inner).display().to_string())
            ));
        }
    }
}

/// A page that cannot be written does not cost the others.
fn save_feedback(folder: &Path, class: &Class, settings: &Settings) -> Vec<anyhow::Error> {
    if let Err(error) = fs::create_dir_all(folder).with_context(|| cannot_write(folder)) {
        return vec![error];
    }
    let pages = html::feedback_pages(class, settings, folder);
    let saved = pages.iter().map(|page| {
        save(&folder.join(&page.file_name), page.render().map(Vec::from).map_err(Into::into))
    });
    saved.filter_map(Result::err).collect()
}

fn save(path: &Path, report: anyhow::Result<Vec<u8>>) -> anyhow::Result<()> {
    let saved = report.and_then(|bytes| Ok(backup::replace(path, &bytes)?));
    saved.with_context(|| cannot_write(path))?.into_iter().for_each(console::warn);
    Ok(())
}
