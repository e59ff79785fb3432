//! What a student can be told about a Java program.

/// Completes "install …".
pub const INSTALL: &str = "a JDK, version 11 or later, so that `javac` is on PATH";
/// Completes "Read them with …".
pub const READ_A_LINE: &str = "`new Scanner(System.in)`";

pub const NO_MAIN: &str = "no class has a method `public static void main(String[] args)`";
pub const UNREADABLE_CACHE: &str = "it cannot read the name of Turnwise's cache folder. Set the \
    environment variable TURNWISE_HOME to a folder with only English letters in its path";
