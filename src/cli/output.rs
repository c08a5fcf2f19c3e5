//! Results to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use clap::{Args, ValueEnum};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::flag_names::with_flags;
use crate::cli::progress;
use crate::{Style, Warning};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct FormatArg {
    /// Text for people, or JSON for programs
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl FormatArg {
    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    pub fn print(
        &self,
        text: impl FnOnce(Style) -> String,
        json: impl FnOnce() -> String,
    ) -> Outcome {
        print(if self.is_json() { json() + "\n" } else { text(style_of(&io::stdout())) })
    }
}

/// Colour only on a terminal, and not under `NO_COLOR`.
pub fn style_of(stream: &impl RawStream) -> Style {
    if AutoStream::choice(stream) == ColorChoice::Never { Style::Plain } else { Style::Ansi }
}

pub fn print(content: impl AsRef<[u8]>) -> Outcome {
    progress::clear();
    let mut stdout = AutoStream::always(io::stdout().lock());
    stdout.write_all(content.as_ref()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Input(format!("cannot write to standard output: {error}")),
        }
    })
}

/// There is nowhere left to report a failure to write here.
pub fn remark(text: &str) {
    progress::clear();
    _ = anstream::stderr().write_all(text.as_bytes());
}

fn labelled(label: &str, colour: AnsiColor, message: &dyn Display) {
    let look = colour.on_default().bold();
    let message = with_flags(&message.to_string());
    remark(&format!("{look}{label}:{look:#} {message}\n"));
}

pub fn error(message: &str) {
    labelled("error", AnsiColor::Red, &message);
}

pub fn warning(message: &dyn Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

/// The warnings of a result that are not its game's, which have been shown already.
pub fn further_warnings(warnings: &[Warning], game: &crate::Game) {
    self::warnings(warnings.get(game.warnings().len()..).unwrap_or_default());
}

pub fn warnings(warnings: &[Warning]) {
    for message in warnings {
        warning(message);
    }
}
