//! Builds the traced copy of a program, without the hooks that its compiler rejects.

use std::collections::HashSet;

use super::plan::{Event, Hook, Plan};
use super::writer::{self, LABEL, Mode, Orders};
use crate::check::Runner;
use crate::check::trace::NoTrace;
use crate::exercise::BoxError;
use crate::language::spec::TRACER;
use crate::language::syntax::{Tree, edited};
use crate::language::{FILE_BREAK, Language, error_lines};
use crate::locate::code::Code;
use crate::locate::rebuilder::Rebuilder;

const MOST_BUILDS: usize = 6;
/// A tracer counts the uses of this many hooks.
const MOST_HOOKS: usize = 1 << 16;

pub struct Traced {
    pub plan: Plan,
    pub runner: Box<dyn Runner>,
}

pub fn build(
    program: &dyn Rebuilder,
    language: Language,
    has_calls: bool,
    mode: Mode,
) -> Result<Result<Traced, NoTrace>, BoxError> {
    let (source, spec) = (program.source(), language.spec());
    // The line end keeps the last hook and the tracer apart.
    let parse = |text: &str| program.parse(language, &format!("{text}\n"));
    let trees: Vec<Tree> = source.files.iter().map(|file| parse(&file.text)).collect();
    let Some(codes) = trees.iter().map(|it| Code::read(it, spec)).collect::<Option<Vec<_>>>()
    else {
        return Ok(Err(NoTrace::TooLarge));
    };
    let (mut left_out, mut has_own_types) = (HashSet::new(), mode != Mode::Counting);
    for _ in 0..MOST_BUILDS {
        let tracing = &spec.tracing;
        let orders = Orders { tracing, mode, skips_top_level: has_calls, left_out: &left_out };
        let (mut plan, mut texts, mut adds_types) = (Plan::default(), Vec::new(), false);
        for (file, (tree, code)) in trees.iter().zip(&codes).enumerate() {
            let is_data = source.files[file].is_data();
            let hooks =
                if is_data { Vec::new() } else { writer::hooks(code, file, &orders, &mut plan) };
            let mut changes = Vec::new();
            if file == 0 || !hooks.is_empty() {
                let types = if has_own_types { (tracing.own_types)(tree) } else { Vec::new() };
                adds_types |= !types.is_empty();
                changes = [(tracing.tracer)(tree, file), types, hooks].concat();
            }
            changes
                .iter_mut()
                .for_each(|(_, it)| *it = it.replace(TRACER, &format!("{TRACER}{file}")));
            texts.push(edited(tree.text(), changes));
        }
        if plan.hooks.len() >= MOST_HOOKS {
            return Ok(Err(NoTrace::TooLarge));
        }
        let (text, lines) = without_labels(&texts.join(FILE_BREAK));
        let copy = source.with_text(&text);
        let message = match program.build(&copy)?.program {
            Ok(runner) => return Ok(Ok(Traced { plan, runner })),
            Err(message) => message,
        };
        let errors = error_lines(&copy, &message);
        let blamed = errors.iter().filter_map(|it| blame(&plan, &lines, *it.first()?));
        let (values, sites): (Vec<_>, Vec<_>) = blamed.partition(|it| it.1 != Event::Start);
        // What is surely to blame goes first, since one error can cause others.
        if values.is_empty() && adds_types {
            has_own_types = false;
            continue;
        }
        let count = left_out.len();
        left_out.extend(if values.is_empty() { sites } else { values });
        if left_out.len() == count {
            break;
        }
    }
    Ok(Err(NoTrace::NotBuilt))
}

/// Also gives each hook's line and number, in the order of the text.
fn without_labels(labelled: &str) -> (String, Vec<(usize, usize)>) {
    let (mut text, mut lines, mut line) = (String::new(), Vec::new(), 1);
    for (index, piece) in labelled.split(LABEL).enumerate() {
        match piece.parse().ok().filter(|_| index % 2 == 1) {
            Some(number) => lines.push((line, number)),
            None => text += piece,
        }
        line += piece.matches('\n').count();
    }
    (text, lines)
}

/// What to leave out for an error on `line`: one value, or else the start of a whole site.
fn blame(plan: &Plan, lines: &[(usize, usize)], line: usize) -> Option<Hook> {
    let &(at, number) = lines.iter().rfind(|(at, _)| *at <= line)?;
    let hook = *plan.hooks.get(number.checked_sub(1)?)?;
    let is_one_value = matches!(hook.1, Event::Before(_) | Event::After(_) | Event::Returns);
    Some(if is_one_value && at == line { hook } else { Hook(hook.0, Event::Start) })
}
