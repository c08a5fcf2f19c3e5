//! The `chutes` command line.

mod commands;
mod failure;
mod game_args;
mod output;
mod output_file;
mod progress;
mod values;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let outcome = commands::Cli::parse().run();
    progress::clear();
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
