//! What a student can be told about a JavaScript program.

/// Completes "install …".
pub const INSTALL: &str = "Node.js 18 or later, so that `node` is on PATH";

pub const FUNCTION_WITH_IMPORTS: &str = "your program does not read any input. Turnwise can pass \
    the input to your function, but only if its file has no `import`. Use `require` instead, or \
    put all your code into one file";
