//! Examples that hold prompts, such as a dialogue pasted from a terminal.

use std::ops::Range;

use super::examples::{ExampleText, normalise_input};
use super::fault::ExerciseFault;
use super::program::{Launcher, TeacherProgram};
use crate::check::{Ending, Limits, Run, RunInput, Start};
use crate::exercise::BoxError;
use crate::interface::prompts::{known_answers, looks_like_a_prompt, separate};
use crate::interface::{Interface, files};
use crate::language::SourceFile;
use crate::language::spec::mark::{PROMPT, READ, READ_ON};
use crate::text::escape_bytes;

/// Each takes one run of the reference to find.
const MOST_TYPED_LINES: usize = 200;

/// A copy of the reference whose output shows where it reads. It is built when it is first run.
pub struct MarkedReference(TeacherProgram);

/// One of its runs.
struct Marked {
    output: Vec<u8>,
    has_exited: bool,
}

impl Marked {
    fn answer(&self, known_answers: &[String]) -> String {
        escape_bytes(&separate(&self.output, known_answers, None).answer)
    }

    fn prompts(&self) -> Vec<String> {
        separate(&self.output, &[], None).prompts
    }

    /// What it has printed between its reads, prompts and all.
    fn pieces(&self) -> impl Iterator<Item = String> {
        let pieces = self.output.split(|byte| [READ, READ_ON].contains(byte));
        pieces.map(|it| String::from_utf8_lossy(it).replace([char::from(PROMPT), '\r'], ""))
    }
}

impl MarkedReference {
    pub fn new(file: &SourceFile, limits: Limits, interface: &Interface, launch: Launcher) -> Self {
        let interface = Interface { ignores_prompts: true, keeps_marks: true, ..interface.clone() };
        Self(TeacherProgram::new(file.clone(), limits, &interface, launch))
    }

    /// Unlike a reply, this has the output of a run that fails for lack of input.
    fn run(&self, input: &str) -> Result<Marked, BoxError> {
        let input = RunInput::of(input, &self.0.interface, None)?;
        let Run { stdout: mut output, ending, .. } = self.0.runner.run_one(input, Start::Warm)?;
        if self.0.interface.has_files {
            output = files::split_answer(&String::from_utf8_lossy(&output)).0.into();
        }
        Ok(Marked { has_exited: ending == Ending::Exited, output })
    }

    /// The first of its prompts for `input` that is plainly one.
    pub fn first_prompt(&self, input: &str) -> Result<Option<String>, BoxError> {
        let prompts = self.run(input)?.prompts();
        Ok(prompts.iter().find(|it| looks_like_a_prompt(it)).or(prompts.first()).cloned())
    }

    /// Whether an example would pass with `prompts = "ignore"`, and has prompts on either side.
    pub fn differs_in_prompts(&self, input: &str, output: &str) -> Result<bool, BoxError> {
        let run = self.run(input)?;
        let prompts = !run.prompts().is_empty();
        let is_echoed = without_echo(input, output).is_some();
        Ok((prompts || is_echoed) && self.fits(&run, input, output)?)
    }

    /// A test's arguments and files, and its standard input.
    fn split<'t>(&self, test: &'t str) -> (&'t str, &'t str) {
        let input = RunInput::of(test, &self.0.interface, None).map_or(0, |it| it.opening.len());
        test.split_at(test.len() - input)
    }

    /// Whether `output` is that of `run`, give or take prompts and typed lines.
    fn fits(&self, run: &Marked, input: &str, output: &str) -> Result<bool, BoxError> {
        let (answer, (setup, input)) = (run.answer(&[]), self.split(input));
        Ok(run.has_exited
            && (same_words(output, &answer)
                || same_words(output, &run.pieces().collect::<String>())
                || without_echo(input, output).is_some_and(|it| same_words(&it, &answer))
                || !run.prompts().is_empty()
                    && self.typed_in(setup, output)?.is_ok_and(|it| same_words(&it, input))))
    }

    /// The lines of a dialogue that were typed. Wherever the reference reads and then does not go
    /// on as the dialogue does, the rest of that line was typed. The error is the input and the
    /// output that came closest.
    fn typed_in(
        &self,
        setup: &str,
        dialogue: &str,
    ) -> Result<Result<String, [String; 2]>, BoxError> {
        let dialogue = format!("{}\n", dialogue.trim_end());
        let (mut typed, mut input) = (Vec::new(), String::new());
        let mut closest = None;
        loop {
            let run = self.run(&format!("{setup}{input}"))?;
            let Alignment { last_read, matched, is_whole } = align(&run, &dialogue, &typed);
            if is_whole && run.has_exited {
                return Ok(Ok(input));
            }
            let closeness = (matched, run.has_exited);
            if closest.as_ref().is_none_or(|(best, _)| closeness > *best) {
                closest = Some((closeness, [input.clone(), run.pieces().collect()]));
            }
            let is_new = |&start: &usize| {
                start < dialogue.len() && typed.last().is_none_or(|it: &Range<_>| start >= it.end)
            };
            let start = last_read.filter(is_new).filter(|_| typed.len() < MOST_TYPED_LINES);
            let Some(start) = start else { return Ok(Err(closest.unwrap_or_default().1)) };
            let line = dialogue[start..].split_inclusive('\n').next().unwrap_or_default();
            typed.push(start..start + line.len());
            // A prompt's last space may be missing from the reference, or from the dialogue.
            let is_after_prompt = start > 0 && !dialogue[..start].ends_with('\n');
            input.extend([if is_after_prompt { line.trim() } else { line.trim_end() }, "\n"]);
        }
    }
}

/// How far a run follows a dialogue.
struct Alignment {
    /// The place in the dialogue of the last read before they part.
    last_read: Option<usize>,
    /// The bytes of output that match.
    matched: usize,
    is_whole: bool,
}

/// `typed` are the places of the lines that the run was given.
fn align(run: &Marked, dialogue: &str, typed: &[Range<usize>]) -> Alignment {
    let mut alignment = Alignment { last_read: None, matched: 0, is_whole: false };
    let (mut at, mut typed) = (0, typed.iter().peekable());
    for (index, piece) in run.pieces().enumerate() {
        if index > 0 {
            while let Some(line) = typed.next_if(|line| line.start == at) {
                at = line.end;
            }
            alignment.last_read = Some(at);
        }
        // Spaces do not survive pasting. Line breaks do, and an empty line may have been typed.
        for letter in piece.chars().filter(|it| ![' ', '\t'].contains(it)) {
            let rest = dialogue[at..].trim_start_matches([' ', '\t']);
            match rest.strip_prefix(letter) {
                Some(rest) => at = dialogue.len() - rest.len(),
                None if letter == '\n' && rest.is_empty() => {}
                None => return alignment,
            }
            alignment.matched += 1;
        }
    }
    Alignment { is_whole: dialogue[at..].trim().is_empty() && typed.peek().is_none(), ..alignment }
}

pub fn is_dialogue(input: &str, output: &str) -> bool {
    without_echo(input, output).is_some()
}

/// The answer in a dialogue that shows every line of `input` after something like a prompt.
fn without_echo(input: &str, dialogue: &str) -> Option<String> {
    let (mut typed, mut marked) = (input.lines().peekable(), String::new());
    let mut previous = "";
    for line in dialogue.lines() {
        let before = typed.peek().and_then(|it| line.trim_end().strip_suffix(it));
        let asks = |before: &&str| match before.trim() {
            "" => looks_like_a_prompt(previous),
            _ => looks_like_a_prompt(before) && !before.ends_with(char::is_alphanumeric),
        };
        match before.filter(asks) {
            Some(prompt) => {
                marked += &format!("{prompt}{}", char::from(READ));
                typed.next();
            }
            None => marked.extend([line, "\n"]),
        }
        previous = line;
    }
    let answer = escape_bytes(&separate(marked.as_bytes(), &[], None).answer);
    (!input.is_empty() && typed.next().is_none() && !answer.trim().is_empty()).then_some(answer)
}

fn same_words(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

/// Adds the `dialogues` to the `examples`, and takes the prompts out of them all. Returns the kinds
/// of line in their answers.
pub fn take_out_prompts(
    examples: &mut Vec<ExampleText>,
    dialogues: Vec<SourceFile>,
    reference: Option<&MarkedReference>,
) -> Result<Vec<String>, BoxError> {
    for SourceFile { name, text } in dialogues {
        let reference =
            reference.ok_or_else(|| ExerciseFault::DialogueWithoutReference(name.clone()))?;
        let input = reference.typed_in("", &text)?.map_err(|closest| {
            let (example, name) = (name.clone(), reference.0.file.name.clone());
            ExerciseFault::ReferenceFailsDialogue { name, example, closest: Box::new(closest) }
        })?;
        examples.push(ExampleText { name, input, output: text });
    }
    let mut runs = Vec::new();
    for (index, example) in examples.iter_mut().enumerate() {
        // With arguments or files, a dialogue is the example's `.out`.
        if let Some(reference) = reference.filter(|it| it.0.interface.has_files)
            && let (setup, "") = reference.split(&example.input)
            && let Ok(typed) = reference.typed_in(setup, &example.output)?
        {
            example.input += &typed;
        }
        let case = normalise_input(None, &example.name, &example.input)?;
        // Nobody has typed a large test, and it is slow to run.
        let may_prompt = example.output.len() < 1 << 16;
        if let Some(reference) = reference.filter(|_| may_prompt) {
            let run = reference.run(case.input())?;
            if same_words(&example.output, &run.answer(&[])) {
                continue;
            }
            if reference.fits(&run, case.input(), &example.output)? {
                example.output = run.answer(&[]);
                runs.push((index, run));
                continue;
            }
        }
        if let Some(answer) = without_echo(case.input(), &example.output) {
            example.output = answer;
        }
    }
    let known = known_answers(examples.iter().map(|it| it.output.as_str()));
    for (index, run) in runs {
        examples[index].output = run.answer(&known);
    }
    Ok(known)
}
