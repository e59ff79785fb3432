//! `turnwise export`

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<std::process::ExitCode> {
        anyhow::bail!("`export` is not built yet")
    }
}
