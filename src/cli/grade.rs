//! `turnwise grade`

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("`grade` is not built yet")
    }
}
