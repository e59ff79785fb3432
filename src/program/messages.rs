//! What a student can be told about finding and running a program, whatever its language.

#[derive(Debug, thiserror::Error)]
pub enum Message {
    #[error("exit code {0}")]
    ExitCode(i32),
    #[error("the program started too many threads, or more than {0} processes")]
    TooManyProcesses(usize),
    #[error("{0} (the file is not executable, or you need to write ./ before its name)")]
    NotExecutable(String),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("it is larger than {mebibytes} MiB")]
    TooLarge { mebibytes: u64 },
    #[error("this folder has too many files to search. Give the path of your program's file")]
    FolderTooLarge,
    #[error("there are too many other files near it to search them all")]
    TooManyNeighbours,
    #[error("it needs more than {0} files")]
    NeedsTooManyFiles(usize),
}
