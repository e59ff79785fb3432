//! `turnwise grade`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use askama::Template;
use itertools::Itertools;

use super::check_flags::{CheckFlags, Setup};
use super::console::{self, FAULT};
use crate::check::{self, Report};
use crate::grade::report::paths::{self, cannot_write};
use crate::grade::report::{csv, gradebook, html, json, junit, terminal, upload, words};
use crate::grade::{self, Class, Costs, Progress, Settings, Task, TextCost, Worksheet};
use crate::process;
use crate::text::{count, escape, is_zip};
use crate::whole_file::backup;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnwise grade download.zip --gradebook marks.csv --feedback pages
  turnwise grade submissions --html report.html
  turnwise grade submissions --game memory --csv scores.csv
  turnwise grade submissions --exercise the-lift
  turnwise grade download.zip --exercise sum --exercise primes \\
      --worksheet Grades.csv --gradebook marks.csv --feedback pages.zip

Exit codes: 0 every program was accepted, 1 some failed, 2 some could not be judged, or another error.")]
pub struct Args {
    /// A learning platform's zip file, or a folder with a file or a folder for each student
    #[arg(value_name = "DIR|ZIP")]
    class: PathBuf,
    /// Write a row for each student, with the mark of their best attempt at each exercise
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Moodle's grading worksheet or Canvas's gradebook export. --gradebook is then a copy of it, filled in
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    worksheet: Option<PathBuf>,
    /// The assignment to fill in, if Canvas's gradebook has several
    #[arg(long, value_name = "TITLE", requires = "worksheet")]
    column: Option<String>,
    /// Write a page for each student, to hand back. In a zip, they are named for upload to the course system
    #[arg(long, value_name = "DIR|ZIP")]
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
    /// The points that each logic mistake takes off a mark, or twice that if no example works
    #[arg(long, value_name = "POINTS", default_value_t = 15, value_parser = points())]
    logic_cost: u8,
    /// The points for syntax mistakes that can be mended
    #[arg(long, value_name = "POINTS", default_value_t = 10, value_parser = points())]
    syntax_cost: u8,
    /// The points for each kind of slip in the printed text, or for one KIND: prompt, label, message, debug-print or pause [default: 5]
    #[arg(long, value_name = "[KIND=]POINTS")]
    text_cost: Vec<TextCost>,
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
        let (worksheet, folder) = (self.worksheet.as_deref(), self.feedback_folder());
        paths::check(&self.class, &self.flags.exercise, worksheet, &reports, folder)?;
        process::end_children_on_interrupt();
        let setups = self.open_exercises()?;
        setups.iter().for_each(Setup::warn_of_a_needless_seed);
        let task = |setup| self.task(setup);
        let mut settings = Settings {
            tasks: setups.iter().map(task).collect::<anyhow::Result<_>>()?,
            locates: !self.flags.no_locate,
            costs: Costs {
                logic: self.logic_cost,
                syntax: self.syntax_cost,
                text: self.text_cost.clone(),
            },
            reports: reports.into_iter().chain(folder).map(Into::into).collect(),
            inputs: self.flags.exercise.iter().chain(&self.worksheet).cloned().collect(),
            worksheet: None,
        };
        check_homework(&settings)?;
        settings.worksheet =
            worksheet.map(|path| self.open_worksheet(path, &settings)).transpose()?;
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
        for teacher_exercise in setups.iter().flat_map(|setup| &setup.teacher_exercise) {
            teacher_exercise.fail_if_faulty().map_err(console::unboxed)?;
        }
        if class.without_program().count() == class.submissions.len() {
            terminal::passed_over(&class.passed_over).iter().for_each(console::tell);
            bail!("no program was found in {}", self.class.display());
        }

        // The run was long, so no way of showing it is given up because another has failed.
        let printed = console::print_unless_closed(match self.json {
            true => json::render(&class, &settings),
            false => terminal::render(&class, &settings, console::report_width()),
        });
        let are_saved = self.save_reports(&class, &settings);
        printed?;
        self.warn_about(&class, &settings);
        if !are_saved || class.not_judged().next().is_some() {
            return Ok(FAULT.into());
        }
        Ok(console::exit_code(class.failed_count() > 0))
    }

    fn open_exercises(&self) -> anyhow::Result<Vec<Setup>> {
        let open = |path: &PathBuf| {
            // A fault names a file in the folder, and every folder has such a file.
            let named =
                |error: anyhow::Error| error.context(format!("in the exercise {}", path.display()));
            self.flags
                .open(Some(path))
                .map_err(|it| if self.flags.exercise.len() > 1 { named(it) } else { it })
        };
        match &self.flags.exercise[..] {
            [] => Ok(vec![self.flags.open(None)?]),
            paths => paths.iter().map(open).collect(),
        }
    }

    fn task<'a>(&self, setup: &'a Setup) -> anyhow::Result<Task<'a>> {
        let (request, mut options) = (setup.request(), setup.options());
        if let Some(teacher_exercise) = &setup.teacher_exercise {
            // A fault of the exercise is told once, and not for each student.
            let _spinner = console::spinner(console::OPENING);
            check::accepted_suite(teacher_exercise, request.seed, request.cases, &[])
                .map_err(console::unboxed)?;
        }
        options.hidden.extend([self.class.clone()].into_iter().chain(self.worksheet.clone()));
        Ok(Task::new(request, options, setup.teacher_exercise.as_ref()))
    }

    fn open_worksheet(&self, path: &Path, settings: &Settings) -> anyhow::Result<Worksheet> {
        // The assignment may have the name of the download, or of its only exercise.
        let download = self.class.file_stem().unwrap_or_default().to_string_lossy();
        let only = settings.tasks[0].teacher_exercise.filter(|_| !settings.is_homework());
        let names: Vec<&str> =
            only.iter().flat_map(|it| [&it.name, it.title()]).chain([&*download]).collect();
        let worksheet = Worksheet::open(path, self.column.as_deref(), &names);
        worksheet.with_context(|| format!("cannot use {} as a worksheet", path.display()))
    }

    fn feedback_zip(&self) -> Option<&Path> {
        self.feedback.as_deref().filter(|path| is_zip(&path.to_string_lossy()) && !path.is_dir())
    }

    fn feedback_folder(&self) -> Option<&Path> {
        self.feedback.as_deref().filter(|_| self.feedback_zip().is_none())
    }

    fn reports(&self) -> impl Iterator<Item = (&Path, Render)> {
        let formats: [(_, Render); 5] = [
            (self.gradebook.as_deref(), gradebook::render),
            (self.feedback_zip(), |class, settings| upload::render(class, settings)),
            (self.html.as_deref(), |class, settings| Ok(html::render(class, settings)?.into())),
            (self.csv.as_deref(), |class, _| Ok(csv::render(class)?)),
            (self.junit.as_deref(), |class, settings| Ok(junit::render(class, settings)?.into())),
        ];
        formats.into_iter().filter_map(|(path, render)| Some((path?, render)))
    }

    /// Whether all were written.
    fn save_reports(&self, class: &Class, settings: &Settings) -> bool {
        let saved = self.reports().map(|(path, render)| save(path, render(class, settings)));
        let mut errors: Vec<_> = saved.filter_map(Result::err).collect();
        errors.extend(
            self.feedback_folder().iter().flat_map(|it| save_feedback(it, class, settings)),
        );
        errors.iter().for_each(console::error);
        errors.is_empty()
    }

    fn warn_about(&self, class: &Class, settings: &Settings) {
        // The table has them already.
        words::shared_differences(class, settings)
            .into_iter()
            .filter(|_| self.json)
            .for_each(console::warn);
        self.feedback_zip()
            .and_then(|_| upload::warning(class))
            .into_iter()
            .for_each(console::warn);
        for task in &settings.tasks {
            let is_its = |report: &&Report| {
                task.request.exercise_named(report.exercise.as_deref()).is_some()
            };
            let passes_some = |report: &&Report| report.cases.failed < report.cases.run;
            let mut passing = class.reports().filter(is_its).filter(passes_some).peekable();
            if passing.peek().is_some() && passing.all(|report| report.secret.is_none()) {
                let which = task
                    .teacher_exercise
                    .filter(|_| settings.is_homework())
                    .map(|it| format!(" for {}", escape(&it.name)));
                console::warn(format_args!(
                    "there were no secret tests{}, so a program that only looks up a handout's answers \
                     gets full marks. Secret tests need the exercise's folder, with a reference and \
                     more inputs than a handout holds",
                    which.unwrap_or_default()
                ));
            }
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

fn check_homework(settings: &Settings) -> anyhow::Result<()> {
    if let Some(name) = settings.exercise_names().into_iter().duplicates().next() {
        bail!(
            "two exercises are called {}; each needs a name of its own, for its column",
            escape(name)
        );
    }
    let (with, without): (Vec<_>, Vec<_>) =
        settings.tasks.iter().partition(|it| it.points().is_some());
    ensure!(grade::usual_points(settings) > 0.0, "no exercise is worth any points");
    for exercise in without.iter().filter_map(|it| it.teacher_exercise).filter(|_| !with.is_empty())
    {
        let (name, points) =
            (escape(&exercise.name), grade::rounded(grade::usual_points(settings)));
        console::warn(format_args!(
            "{name} sets no points, so it is worth {points}, the mean of the others"
        ));
    }
    Ok(())
}

/// A page that cannot be written does not cost the others.
fn save_feedback(folder: &Path, class: &Class, settings: &Settings) -> Vec<anyhow::Error> {
    if let Err(error) = fs::create_dir_all(folder).with_context(|| cannot_write(folder)) {
        return vec![error];
    }
    let pages = html::feedback_pages(class, settings, Some(folder));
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
