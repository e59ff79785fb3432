//! What a student can be told about a C# program.

/// Completes "install …".
pub const INSTALL: &str = "the .NET SDK, version 8 or later, so that `dotnet` is on PATH";
/// Completes "Read them with …".
pub const READ_A_LINE: &str =
    "`Console.ReadLine()`. If you only use it to keep the window open, remove it";
