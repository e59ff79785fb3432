//! Reads what only an exercise of calls has: its doctests, and the names that its tests use.

use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

use super::layout::{
    DOCTEST_ENDINGS, EXAMPLES, INPUT_ENDINGS, OUTPUT_ENDINGS, is_clutter, name_of,
};
use crate::exercise::{BoxError, random};
use crate::input_format::Description;
use crate::interface::files::TestSetup;
use crate::interface::{Calls, calls};
use crate::language::Language;
use crate::program::read_source;
use crate::teacher_exercise::settings::Prompts;
use crate::teacher_exercise::{ExampleText, ExerciseFault, Parts, doctests};
use crate::toolchain::parse;

/// So many random tests show which names the tests use.
const SAMPLED_TESTS: usize = 200;

/// Completes `parts`, if its settings ask for calls.
pub fn add(folder: &Path, parts: &mut Parts) -> Result<(), BoxError> {
    if !parts.settings.calls {
        if parts.settings.error_messages {
            return Err(ExerciseFault::ErrorMessagesWithoutCalls.into());
        }
        return Ok(());
    }
    let conflicts = [
        (parts.driver.is_some(), "a driver"),
        (parts.settings.prompts == Prompts::Ignore, "`prompts = \"ignore\"`"),
    ];
    if let Some((_, other)) = conflicts.into_iter().find(|&(is_used, _)| is_used) {
        return Err(ExerciseFault::NotWithCalls(other).into());
    }
    let mut tree = None;
    if let Some(file) = &parts.reference {
        let language =
            calls::languages().find(|&it| file.language() == Some(it)).ok_or_else(|| {
                let languages = calls::languages().map(Language::name).join(" or ");
                ExerciseFault::CallsInOtherLanguage { name: file.name.clone(), languages }
            })?;
        tree = Some((language, parse(language, &file.text)));
        parts.examples.extend(examples_in(&file.name, &file.text));
    }
    let examples = WalkDir::new(folder.join(EXAMPLES)).sort_by_file_name().into_iter().flatten();
    for path in examples.map(|entry| entry.into_path()).filter(|path| may_hold_doctests(path)) {
        let name = format!("{EXAMPLES}/{}", name_of(&path));
        parts.examples.extend(examples_in(&name, &read_source(&path)?));
    }

    // A fault in the description is reported when the exercise is put together.
    let description = parts.description.iter().flat_map(|text| Description::parse(text));
    let inputs =
        parts.examples.iter().map(|it| it.input.clone()).chain(description.flat_map(sample));
    let code = |test: String| match TestSetup::split(&test, None) {
        Ok((_, code)) if parts.has_files => code.to_owned(),
        _ => test,
    };
    let errors = parts.examples.iter().flat_map(|it| doctests::error_names(&it.output));
    let tests = inputs.map(code).chain(errors).join("\n");
    parts.calls = Some(Calls::new(&tests, tree.as_ref().map(|(language, tree)| (*language, tree))));
    Ok(())
}

fn sample(description: Description) -> Vec<String> {
    let mut rng = random::seeded(0);
    (0..SAMPLED_TESTS).filter_map(|_| description.random(&mut rng, &[])).collect()
}

fn may_hold_doctests(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_half_of_a_pair = ends_in(&INPUT_ENDINGS) || ends_in(&OUTPUT_ENDINGS);
    path.is_file() && !is_clutter(path) && ends_in(&DOCTEST_ENDINGS) && !is_half_of_a_pair
}

fn examples_in(name: &str, text: &str) -> Vec<ExampleText> {
    let example = |(input, output): (String, String)| {
        let name = format!("`{}` in {name}", input.lines().next().unwrap_or_default());
        ExampleText { name, input, output }
    };
    doctests::find(text).into_iter().map(example).collect()
}
