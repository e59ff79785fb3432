//! Ways to read from a person, which fail on a judge. Those of JavaScript are in
//! `staging/node_environment.rs`, and those of C in `visual_studio.rs`.

use crate::check::{Language, Source, Warning};
use crate::exercise::SourceFile;
use crate::program::parse;
use crate::syntax::{Node, line_at};

struct KeyboardUse {
    language: Language,
    /// A class or a module, a dot, and a member.
    name: &'static str,
    /// With one of these in the file, its author may have allowed for a judge.
    precautions: &'static [&'static str],
    /// Completes "read them with …".
    remedy: &'static str,
}

const USES: &[KeyboardUse] = &[
    KeyboardUse {
        language: Language::CSharp,
        name: "Console.ReadKey",
        precautions: &["IsInputRedirected", "#if"],
        remedy: "`Console.ReadLine()`. If the call only keeps the window open, remove it",
    },
    KeyboardUse {
        language: Language::Java,
        name: "System.console",
        precautions: &["= null"],
        remedy: "`new Scanner(System.in)`",
    },
    KeyboardUse {
        language: Language::Java,
        name: "JOptionPane.showInputDialog",
        precautions: &[],
        remedy: "`new Scanner(System.in)`",
    },
    KeyboardUse {
        language: Language::Python,
        name: "msvcrt.getch",
        precautions: &["ImportError", "isatty"],
        remedy: "`input()`",
    },
];

pub fn warning(source: &Source) -> Option<Warning> {
    let mut uses = USES.iter().filter(|it| Some(it.language) == source.language);
    uses.find_map(|it| source.files.iter().find_map(|file| it.warning(file)))
}

impl KeyboardUse {
    fn warning(&self, file: &SourceFile) -> Option<Warning> {
        let Self { name, remedy, .. } = self;
        let holds = |text: &&str| file.text.contains(text);
        if !holds(name) || self.precautions.iter().any(holds) {
            return None;
        }
        // By its tokens, so that neither a comment nor a string counts.
        let tree = parse(self.language, &file.text);
        let tokens: Vec<Node> = tree.root().tokens().collect();
        let (owner, member) = name.split_once('.')?;
        let is_use = |three: &&[Node]| three.iter().map(|it| it.text()).eq([owner, ".", member]);
        let line = line_at(&file.text, tokens.windows(3).find(is_use)?[0].range().start);
        let message = format!(
            "`{name}` on line {line} of {} needs a keyboard, and a judge has none. It sends its \
             lines to standard input: read them with {remedy}.",
            file.name,
        );
        Some(Warning::new("needs-keyboard", message))
    }
}
