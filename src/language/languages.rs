//! The one list of languages.

use std::path::Path;

use super::source_file::SourceFile;
use super::spec::{Spec, Vocabulary};

/// Generates everything from one list, so that nothing can miss a language.
macro_rules! languages {
    ($($(#[$cfg:meta])* $variant:ident => $module:ident,)*) => {
        /// A language, as told by a file's extension.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Language {
            $($(#[$cfg])* $variant,)*
        }

        /// Includes the languages that the page leaves out, so that it finds the same mutations.
        pub static VOCABULARIES: &[Vocabulary] = &[$(super::$module::SPEC.vocabulary,)*];

        impl Language {
            pub const ALL: [Self; [$($(#[$cfg])* Language::$variant,)*].len()] =
                [$($(#[$cfg])* Self::$variant,)*];

            pub fn spec(self) -> &'static Spec {
                match self {
                    $($(#[$cfg])* Self::$variant => &super::$module::SPEC,)*
                }
            }
        }
    };
}

// The page leaves out those that it cannot run, to keep its download small.
languages! {
    Python => python,
    JavaScript => javascript,
    #[cfg(feature = "system")] Java => java,
    #[cfg(feature = "system")] CSharp => csharp,
    #[cfg(feature = "system")] C => c,
    #[cfg(feature = "system")] Cpp => cpp,
    #[cfg(feature = "system")] Rust => rust,
}

impl Language {
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|it| it.spec().extensions.contains(&extension.as_str()))
    }

    pub fn id(self) -> &'static str {
        self.spec().id
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }
}

impl SourceFile {
    pub fn language(&self) -> Option<Language> {
        Language::of_path(self.name.as_ref())
    }
}
