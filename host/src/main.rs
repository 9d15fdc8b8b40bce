//! The `castle` command.

fn main() -> std::process::ExitCode {
    castle_cli::main()
}
