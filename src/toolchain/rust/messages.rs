//! What a student can be told about a Rust program.

use crate::text::escape;

/// Completes "install …".
pub const INSTALL: &str = "Rust, so that `rustc` is on PATH";

/// Why only Cargo can build the program, and how to check what it builds.
pub fn needs_cargo(game: Option<&str>, executable: Option<&str>) -> String {
    let mut message = format!(
        "it needs Cargo, because it seems to use lib.rs. Go to the folder that has Cargo.toml, and \
         run:\n  cargo build\n  turnwise check --game {} -- target/debug/{}",
        game.unwrap_or("GAME"),
        executable.map_or("NAME".into(), escape),
    );
    if game.is_none() {
        message += "\nGAME is typing, memory or rps. For another exercise, write --exercise DIR \
                    instead of --game GAME.";
    }
    if executable.is_none() {
        message += "\nNAME is the package's name in Cargo.toml.";
    }
    message
}
