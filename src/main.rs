//! The `followspec` command.

fn main() -> std::process::ExitCode {
    followspec_cli::main()
}
