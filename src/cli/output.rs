//! Results to standard output, and everything else to standard error.

use std::io::{self, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::progress;
use crate::message::{Message, as_flag};
use crate::text::{Described, json};
use crate::{Error, Style, Warning};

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

    pub fn print_result(&self, result: &(impl Described + Serialize)) -> Outcome {
        if self.is_json() {
            return print(json(result) + "\n");
        }
        print(result.document().to_text(style_of(&io::stdout())))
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
            _ => Error::file(format!("cannot write to standard output: {error}")).into(),
        }
    })
}

/// There is nowhere left to report a failure to write here.
pub fn remark(text: &str) {
    progress::clear();
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn remark_on(result: &dyn Described) {
    remark(&result.document().to_text(style_of(&io::stderr())));
}

fn labelled(label: &str, colour: AnsiColor, message: &Message) {
    let look = colour.on_default().bold();
    remark(&format!("{look}{label}:{look:#} {}\n", message.spelt(as_flag)));
}

pub fn error(error: &Error) {
    labelled("error", AnsiColor::Red, &error.message);
}

pub fn warning(warning: &Warning) {
    labelled("warning", AnsiColor::Yellow, &warning.0);
}
