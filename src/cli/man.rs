//! `turnwise man`

use std::fs;
use std::path::PathBuf;

use anyhow::Context;

use super::console;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  turnwise man | man -l -\n  turnwise man --out ~/.local/share/man/man1"
)]
pub struct Args {
    /// Write turnwise.1, turnwise-check.1 and so on into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, definition: clap::Command) -> anyhow::Result<()> {
        match self.out {
            None => console::print(|out| clap_mangen::Man::new(definition).render(out)),
            Some(folder) => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(definition, &folder))
                .with_context(|| format!("cannot write man pages into {}", folder.display())),
        }
    }
}
