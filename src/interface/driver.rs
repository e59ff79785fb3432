//! A teacher's main program, which calls the student's functions. Each toolchain adds it to the
//! build as a file of its own, so that no crash or mutation is ever placed in it.

use std::borrow::Cow;

use super::misfit::Misfit;
use crate::language::spec::{Parse, RENAMED_MAIN};
use crate::language::{Source, SourceFile};
use crate::text::regex;

/// The source with its own main program out of the way.
pub fn adapt<'s>(
    driver: Option<&SourceFile>,
    mut source: Cow<'s, Source>,
    parse: Parse,
) -> Result<Cow<'s, Source>, Misfit> {
    let Some(language) = driver.and_then(SourceFile::language) else { return Ok(source) };
    if source.files.is_empty() {
        return Err(Misfit::NoSource);
    }
    if source.language != Some(language) {
        return Err(Misfit::WrongLanguage {
            name: source.name().into(),
            wanted: language.name().into(),
        });
    }
    if let Some(drivers) = &language.spec().drivers {
        for file in &mut source.to_mut().files {
            file.text = (drivers.without_main)(&parse(&file.text));
        }
    }
    Ok(source)
}

/// A student may keep a copy of the driver beside their file, to try it out.
pub fn drop_copies(driver: &SourceFile, source: &mut Source) {
    let is_copy = |file: &SourceFile| {
        file.name.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(&driver.name))
    };
    let is_own = |file: &SourceFile| !is_copy(file) && file.language() == source.language;
    if let Some(first) = source.files.iter().position(is_own).filter(|_| is_copy(&source.files[0]))
    {
        source.files.swap(0, first);
    }
    if source.files.first().is_some_and(|it| !is_copy(it)) {
        source.files.retain(|file| !is_copy(file));
    }
}

/// One of the same name that calls nothing.
pub fn emptied(driver: &SourceFile) -> Option<SourceFile> {
    let text = driver.language()?.spec().drivers.as_ref()?.empty.into();
    Some(SourceFile { name: driver.name.clone(), text })
}

/// A compiler's message with the student's own name for `main`.
pub fn with_main(message: &str) -> String {
    let name = |word: &regex_lite::Captures| match &word[0] {
        RENAMED_MAIN => "main".to_owned(),
        other => other.to_owned(),
    };
    regex!(r"\btw_\w+").replace_all(message, name).into()
}

/// For a source that compiles alone, and has these `errors` with the driver.
pub fn does_not_fit(source: &Source, driver: &SourceFile, errors: &str) -> String {
    format!(
        "{} compiles alone, but not with {}, the exercise's main program.\n\
         Check the names, parameters and result types of what {1} uses:\n{}",
        source.name(),
        driver.name,
        with_main(errors),
    )
}
