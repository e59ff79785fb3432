//! The `turnwise` command.

fn main() -> std::process::ExitCode {
    turnwise::main()
}
