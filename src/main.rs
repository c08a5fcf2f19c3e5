//! The `chutes` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(chutes::cli::run(std::env::args_os()))
}
