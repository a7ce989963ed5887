//! The `yose` program.

fn main() -> std::process::ExitCode {
    yose::main()
}
