//! Everything that only a JavaScript student can be told.

use crate::language::{Place, Warning};
use crate::text::{elide, escape};

// Why the page cannot run a program. Each completes "because it …".
pub const CALLS_IMPORT: &str = "calls `import()`";
pub const HAS_EXPORT: &str = "uses `export`";
pub const USES_IMPORT_META: &str = "uses `import.meta`";

const HOW_TO_READ: &str = "A judge sends the input to standard input. Read it with the `readline` \
    module, which is part of Node.js.";
const ONE_FUNCTION: &str =
    "SoftUni's judge expects the file to contain one function and nothing else.";

pub fn sample_calls() -> Warning {
    let message = "The file calls its own function. Turnwise skipped those calls, but a judge \
        expects only the function. Remove the calls before you submit.";
    Warning::new("sample-calls", message)
}

/// `name` is a function, variable or class.
pub fn declaration_outside(name: &str, line: usize) -> Warning {
    let message = format!(
        "`{name}` on line {line} is outside the function that gets the input. {ONE_FUNCTION} \
         Move `{name}` into that function before you submit."
    );
    Warning::new("code-outside-function", message)
}

/// `start` is how the statement begins.
pub fn statement_outside(start: &str, line: usize) -> Warning {
    let start = elide(start, 30);
    let message = format!(
        "`{start}` on line {line} does not work on the judge. {ONE_FUNCTION} Before you submit, \
         leave only the function, like this: `function solve(input) {{ … }}`."
    );
    Warning::new("code-outside-function", message)
}

pub fn process_exit(line: usize) -> Warning {
    let message = format!(
        "`process.exit` on line {line} ends your program here. On SoftUni's judge it does nothing, \
         and your function keeps running. Use `return` instead."
    );
    Warning::new("process-exit", message)
}

pub fn package(name: &str, place: Place, reads_keyboard: bool) -> Warning {
    let other_advice =
        "Write your program without it. If it is your own file, put `./` before its name.";
    let (name, advice) = (escape(name), if reads_keyboard { HOW_TO_READ } else { other_advice });
    let message = format!(
        "`{name}` on {place} is not a part of Node.js. A judge does not get the packages in \
         node_modules, so Turnwise does not use them either. {advice}"
    );
    Warning::new("outside-package", message)
}

pub fn browser_prompt(place: Place) -> Warning {
    let message = format!(
        "`prompt` on {place} is a browser's function, and Node.js does not have it. {HOW_TO_READ}"
    );
    Warning::new("needs-keyboard", message)
}
