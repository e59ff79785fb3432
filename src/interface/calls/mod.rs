//! An exercise whose tests are calls of the student's functions and classes.

pub mod transcript;
mod trials;

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::misfit::Misfit;
use crate::language::spec::{CallSupport, LastFile, Parse, lists};
use crate::language::syntax::{Tree, edited};
use crate::language::{Language, Source};
use crate::text::regex;
use transcript::Printing;
use trials::TopLevel;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calls {
    /// The id of the language that the tests are written in, if a reference shows that.
    language: Option<String>,
    /// The names that the tests and the examples' results mention, but for their own variables.
    names: Vec<String>,
    pub printing: Printing,
}

impl Calls {
    /// `tests` holds the text of enough tests to show which names they use.
    pub fn new(tests: &str, reference: Option<(Language, &Tree)>) -> Self {
        let assigned = regex!(r"(?m)^\s*(?:\w+ )?(\w+) *=[^=]").captures_iter(tests);
        let own: Vec<&str> = assigned.map(|found| found.extract::<1>().1[0]).collect();
        // A word in quotes is data.
        let words = regex!(r#""[^"\n]*"|'[^'\n]*'|[^\s!-#%-/:-@\[-^`{-~]+"#).find_iter(tests);
        let is_name = |word: &&str| word.starts_with(|it: char| it.is_alphabetic() || it == '_');
        let names = words.map(|it| it.as_str()).filter(is_name).filter(|it| !own.contains(it));
        let names: Vec<String> = names.sorted().dedup().map(str::to_owned).collect();
        let printing = match reference.and_then(|(it, tree)| Some((support(it)?, tree))) {
            None => Printing::SameAsValue,
            Some((support, tree)) => {
                let reached = TopLevel::of(support, &[tree]).reach(names.iter().map(|it| &**it));
                let prints = reached.iter().any(|name| lists(support.printing_names, name));
                if prints { Printing::Counts } else { Printing::Ignored }
            }
        };
        Self { language: reference.map(|(language, _)| language.id().into()), names, printing }
    }

    /// Whether a test, or the result of an example, has this word.
    pub fn mentions(&self, name: &str) -> bool {
        self.names.iter().any(|it| it == name)
    }

    /// The parts of a program of one file that no test runs.
    pub fn untested(&self, language: Language, tree: &Tree) -> Vec<Range<usize>> {
        support(language)
            .map(|it| TopLevel::of(it, &[tree]).untested(&self.names))
            .unwrap_or_default()
    }

    /// The source without the student's own trials, and with code at its end that runs a test.
    pub fn adapt(&self, source: &Source, parse: Parse) -> Result<Source, Misfit> {
        let language = source.language.ok_or(Misfit::NoSource)?;
        let fits = |it: &Language| self.language.as_ref().is_none_or(|wanted| wanted == it.id());
        let Some(support) = support(language).filter(|_| fits(&language)) else {
            let wanted = languages().filter(fits).map(Language::name).join(" or ");
            return Err(Misfit::WrongLanguage { name: source.name().into(), wanted });
        };
        let loaded = &source.files[..source.cells.max(1)];
        let trees: Vec<Tree> = loaded.iter().map(|file| parse(&file.text)).collect();
        let top_level = TopLevel::of(support, &trees.iter().collect_vec());
        let mut changes = top_level.without_trials(&self.names);

        let (last, name) = (loaded.len() - 1, &loaded[loaded.len() - 1].name);
        let names = top_level.names().unique().collect_vec();
        let label = if source.has_several_files() { name } else { "" };
        let file = LastFile { tree: &trees[last], name, label, names: &names };
        changes[last].extend((support.runner)(&file));
        let mut adapted = source.clone();
        for (file, changes) in adapted.files.iter_mut().zip(changes) {
            file.text = edited(&file.text, changes);
        }
        Ok(adapted)
    }
}

/// Those in which tests can be calls.
pub fn languages() -> impl Iterator<Item = Language> {
    Language::ALL.into_iter().filter(|&language| support(language).is_some())
}

fn support(language: Language) -> Option<&'static CallSupport> {
    language.spec().calls.as_ref()
}
