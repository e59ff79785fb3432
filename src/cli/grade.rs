//! `turnwise grade`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use askama::Template;
use indicatif::{ProgressBar, ProgressStyle};

use super::console;
use super::exit_code::{FAILED, FAULT};
use super::judging::Judging;
use crate::check::{self, Report, Request};
use crate::custom::Custom;
use crate::grade::{self, Class, Costs, Progress, Settings};
use crate::program;
use crate::report::class::paths::{Paths, cannot_write};
use crate::report::class::{csv, gradebook, html, json, junit, shared_difference, terminal};
use crate::text::{count, escape};
use crate::whole_file::backup;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnwise grade download.zip --gradebook marks.csv --feedback pages
  turnwise grade submissions --html report.html
  turnwise grade submissions --game memory --csv scores.csv
  turnwise grade submissions --exercise the-lift

Exit codes: 0 every program was accepted, 1 some failed, 2 some could not be judged or another fault.")]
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
    /// The points that each fault of logic takes off a mark
    #[arg(long, value_name = "POINTS", default_value_t = 15, value_parser = points())]
    logic_cost: u8,
    /// The points for each kind of slip in the text: a message, a prompt or a debug print
    #[arg(long, value_name = "POINTS", default_value_t = 5, value_parser = points())]
    text_cost: u8,
    #[command(flatten)]
    judging: Judging,
}

fn points() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..=100)
}

type Render = fn(&Class, &Settings) -> anyhow::Result<Vec<u8>>;

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if !self.judging.no_sandbox
            && let Err(reason) = program::confinement()
        {
            bail!(
                "the submissions cannot be confined here: {reason}\n\
                 To grade them anyway, add --no-sandbox. They can then read and change your files."
            );
        }
        self.check_report_paths()?;
        program::end_children_on_interrupt();
        let setup = self.judging.open()?;
        let settings = Settings {
            request: setup.request(),
            options: setup.options(),
            locates: !self.judging.no_locate,
            costs: Costs { logic: self.logic_cost.into(), text: self.text_cost.into() },
            reports: self
                .reports()
                .map(|(path, _)| path.into())
                .chain(self.feedback.clone())
                .collect(),
        };
        if let Some(custom) = &setup.custom {
            // A fault of the exercise is told once, and not for each student.
            let Request { seed, cases, .. } = settings.request;
            check::accepted_suite(custom, seed, cases, &[]).map_err(console::unboxed)?;
        }
        let bar = console::progress_bar();
        let class = grade::grade(&self.class, &settings, &|progress| show_progress(&bar, progress));
        bar.finish_and_clear();
        let class = class?;
        // A fault that one program's check has met puts every verdict in doubt.
        setup.custom.iter().try_for_each(Custom::fail_if_faulty).map_err(console::unboxed)?;
        if class.without_program().count() == class.submissions.len() {
            terminal::write_passed_over(&mut anstream::stderr(), &class.passed_over)?;
            bail!("no program was found in {}", self.class.display());
        }

        // The run was long, so no way of showing it is given up because another has failed.
        let printed = console::print_unless_closed(|out| match self.json {
            true => out.write_all(json::render(&class).as_bytes()),
            false => terminal::write(out, &class, console::report_width()),
        });
        let are_saved = self.save_reports(&class, &settings);
        printed?;
        self.warn_about(&class);
        Ok(if !are_saved || class.not_judged().next().is_some() {
            ExitCode::from(FAULT)
        } else if class.failed_count() > 0 {
            ExitCode::from(FAILED)
        } else {
            ExitCode::SUCCESS
        })
    }

    fn reports(&self) -> impl Iterator<Item = (&Path, Render)> {
        let formats: [(_, Render); 4] = [
            (&self.gradebook, |class, settings| Ok(gradebook::render(class, settings)?)),
            (&self.html, |class, settings| Ok(html::render(class, settings)?.into())),
            (&self.csv, |class, _| Ok(csv::render(class)?)),
            (&self.junit, |class, settings| {
                Ok(junit::render(class, settings.options.limits)?.into())
            }),
        ];
        formats.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    /// Finds a mistyped path now, and not when the whole class has been judged.
    fn check_report_paths(&self) -> anyhow::Result<()> {
        let paths = Paths {
            class: &self.class,
            exercise: self.judging.exercise.as_deref(),
            reports: self.reports().map(|(path, _)| path).collect(),
            feedback: self.feedback.as_deref(),
        };
        paths.check()
    }

    /// Whether all were written.
    fn save_reports(&self, class: &Class, settings: &Settings) -> bool {
        let mut errors = Vec::new();
        for (path, render) in self.reports() {
            errors.extend(save(path, render(class, settings)).err());
        }
        if let Some(folder) = &self.feedback {
            errors.extend(save_feedback(folder, class, settings));
        }
        errors.iter().for_each(console::error);
        errors.is_empty()
    }

    fn warn_about(&self, class: &Class) {
        // The table has it already.
        shared_difference(class).filter(|_| self.json).into_iter().for_each(console::warn);
        let passes_some = |report: &&Report| report.cases.failed < report.cases.run;
        let mut passing = class.reports().filter(passes_some).peekable();
        if passing.peek().is_some() && passing.all(|report| report.secret.is_none()) {
            console::warn(
                "there were no secret tests, so a program that only looks up a handout's answers \
                 gets full marks. Secret tests need the exercise's folder, with a reference and \
                 more inputs than a handout holds",
            );
        }
        match class.not_judged().count() {
            0 => {}
            number => {
                console::warn(format_args!("{} could not be judged", count(number, "submission")))
            }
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

fn show_progress(bar: &ProgressBar, progress: Progress) {
    match progress {
        Progress::Found(total) => {
            let style = ProgressStyle::with_template("{spinner} Judging {bar:30} {pos}/{len}");
            bar.set_length(total as u64);
            bar.set_style(style.expect("the template is valid"));
        }
        Progress::Judged => bar.inc(1),
    }
}
