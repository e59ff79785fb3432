//! Where Turnwise keeps its files: the platform's usual folders, or both under `TURNWISE_HOME`.

use std::path::PathBuf;
use std::{env, io};

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

/// The folder for what the user would miss, such as the history. It may not exist yet.
pub fn data_dir() -> io::Result<PathBuf> {
    folder("data", |native| native.data_dir())
}

/// The folder for what can be made again, such as builds. It may not exist yet.
pub fn cache_dir() -> io::Result<PathBuf> {
    folder("cache", |native| native.cache_dir())
}

fn folder(name: &str, usual: fn(&dyn BaseStrategy) -> PathBuf) -> io::Result<PathBuf> {
    match env::var_os("TURNWISE_HOME").filter(|home| !home.is_empty()) {
        // Absolute, because judged programs run in another working folder.
        Some(home) => Ok(std::path::absolute(home)?.join(name)),
        None => choose_native_strategy()
            .map(|native| usual(&native).join("turnwise"))
            .map_err(|_| io::Error::other("no home folder was found; set TURNWISE_HOME")),
    }
}
