//! What a student can be told about a program in C or C++.

use crate::language::Warning;
use crate::process::messages::{ABORTED, ARITHMETIC_ERROR, SEGMENTATION_FAULT, STACK_OVERFLOW};

/// These complete "install …".
pub const INSTALL_C: &str = "GCC or Clang, so that `gcc` or `clang` is on PATH";
pub const INSTALL_CPP: &str = "GCC or Clang, so that `g++` or `clang++` is on PATH";
/// Visual Studio's compiler accepts code that a judge's rejects.
pub const INSTALL_MINGW: &str = "MinGW-w64, so that `gcc` and `g++` are on PATH. Turnwise cannot \
    use Visual Studio's compiler. It can check the program that Visual Studio built, but then it \
    cannot show you the line with the mistake:\n  turnwise check --game memory -- x64\\Debug\\YourProject.exe";

/// Names that only Visual Studio has, and what to write instead.
pub const OWN_NAMES: &[(&str, &str)] = &[
    ("scanf_s", "Write `scanf`, without the sizes that follow `%s` and `%c`."),
    ("sscanf_s", "Write `sscanf`, without the sizes that follow `%s` and `%c`."),
    ("fscanf_s", "Write `fscanf`, without the sizes that follow `%s` and `%c`."),
    ("printf_s", "Write `printf`."),
    ("fprintf_s", "Write `fprintf`."),
    ("sprintf_s", "Write `snprintf`, with the array's size after the array."),
    ("gets_s", "Write `fgets(line, sizeof line, stdin)`, which also stores the `\\n`."),
    ("strcpy_s", "Write `strcpy`, without the size."),
    ("strncpy_s", "Write `strncpy`, without the size of the target."),
    ("strcat_s", "Write `strcat`, without the size."),
    ("strtok_s", "Write `strtok`, without the last argument."),
    ("memcpy_s", "Write `memcpy`, without the size of the target."),
    ("_strdup", "Write `strdup`."),
    ("_stricmp", "Write `strcasecmp`."),
    ("_itoa", "Write `sprintf(text, \"%d\", number)`."),
    ("_itoa_s", "Write `sprintf(text, \"%d\", number)`."),
    ("_getch", "Remove it. An online judge does not press any keys."),
    ("__int64", "Write `long long`."),
    ("_tmain", "Write `int main()`."),
];

pub const REMOVE_HEADER: &str = "Remove this `#include` and the calls to its functions.";

/// Replaces or explains an error of the compiler or the linker.
#[derive(Debug, thiserror::Error)]
pub enum Rejection<'a> {
    #[error("{file}: there is no function `main`")]
    NoMain { file: &'a str },
    #[error("{file}: there is no function `{name}`")]
    NoFunction { file: &'a str, name: &'a str },
    #[error("{place}: `{name}` is used, but it is never defined")]
    Undefined { place: &'a str, name: &'a str },
    #[error("{file}:{line}: `{name}` comes from Visual Studio. GCC does not have it.\n  {remedy}")]
    VisualStudioName { file: &'a str, line: usize, name: &'a str, remedy: &'a str },
    #[error(
        "So that Visual Studio accepts this change, add this as the first line of the file:\n  \
         #define _CRT_SECURE_NO_WARNINGS"
    )]
    AllowInVisualStudio,
    #[error("{file}: `{header}` exists only on Windows. {REMOVE_HEADER}")]
    WindowsHeader { file: &'a str, header: &'a str },
}

pub fn windows_only(name: &str, file: &str, line: usize, remedy: &str) -> Warning {
    let message = format!(
        "`{name}` on line {line} of {file} exists only on Windows. An online judge that uses Linux \
         cannot compile it. {remedy}"
    );
    Warning::new("windows-only", message)
}

/// The address sanitizer's names for its findings, and our words for them.
pub const FINDINGS: &[(&str, &str)] = &[
    ("stack-overflow", STACK_OVERFLOW),
    ("buffer-overflow", "outside an array"),
    ("buffer-underflow", "outside an array"),
    ("container-overflow", "outside a container"),
    ("use-after-free", "of memory that was freed"),
    ("use-after-", "of a variable that no longer exists"),
    ("double-free", "memory is freed twice"),
    ("negative-size-param", "the length of a range is negative"),
    ("SEGV", SEGMENTATION_FAULT),
    ("FPE", ARITHMETIC_ERROR),
    ("ABRT", ABORTED),
];

/// Why a program crashed.
#[derive(Debug, thiserror::Error)]
pub enum Fault<'a> {
    #[error("uncaught exception of type {0}")]
    Uncaught(&'a str),
    #[error("the program uses an element of an empty container")]
    EmptyContainer,
    #[error("an index is outside its container")]
    BadIndex,
    /// This and the next hold one of the phrases in [`FINDINGS`].
    #[error("a read {0}")]
    Read(&'a str),
    #[error("a write {0}")]
    Write(&'a str),
}
