//! The `yose` program.

fn main() -> std::process::ExitCode {
    yose::cli::main()
}
