//! `turnwise completions`

use super::console;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  turnwise completions bash > ~/.local/share/bash-completion/completions/turnwise"
)]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut definition: clap::Command) -> anyhow::Result<()> {
        // Into a buffer, since the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "turnwise", &mut script);
        console::print(|out| out.write_all(&script))
    }
}
