//! The one error type.

use std::fmt;

use serde::Serialize;

use crate::board::Square;
use crate::message::{Message, Phrase};
use crate::plain_text::one_line;
use crate::values::serialize_as_text;

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// What was wrong, broadly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The board, or the file that holds it.
    Board,
    /// The die or the house rules.
    Rules,
    /// The question: a roll that the die lacks, no players, an impossible design.
    Request,
    /// The job is past one of the stated limits.
    Limit,
    /// A file, or another part of the system, that could not be used.
    File,
    /// The job was cancelled through its [`Progress`](crate::Progress).
    Cancelled,
}

/// A refusal. Its [`Display`](fmt::Display) form names the cause, and the file and line if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    /// Boxed, since every `Result` is as large as its error.
    pub(crate) message: Box<Message>,
}

impl Error {
    fn new(kind: ErrorKind, text: Phrase) -> Self {
        Self { kind, message: Box::new(Message::new(text)) }
    }

    pub(crate) fn board(text: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Board, text.into())
    }

    pub(crate) fn rules(text: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Rules, text.into())
    }

    pub(crate) fn request(text: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Request, text.into())
    }

    pub(crate) fn limit(text: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Limit, text.into())
    }

    #[cfg(feature = "png")]
    pub(crate) fn file(text: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::File, text.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the job was cancelled".into())
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<Phrase>) -> Self {
        self.message.hint = Some(hint.into());
        self
    }

    /// Names the option or the rule at fault, unless one is named already.
    pub(crate) fn about(mut self, option: &str) -> Self {
        self.message.option.get_or_insert_with(|| option.to_owned());
        self
    }

    pub(crate) fn on_square(mut self, square: Square) -> Self {
        self.message.square.get_or_insert(square);
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.message.line.get_or_insert(line);
        self
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.message.file = Some(one_line(file));
        self
    }

    pub(crate) fn within(mut self, place: &str) -> Self {
        *self.message = self.message.within(place);
        self
    }

    /// What was wrong, broadly.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The option or the rule at fault, by its key in a [request](crate::answer).
    pub fn option(&self) -> Option<&str> {
        self.message.option.as_deref()
    }

    /// The square at fault.
    pub fn square(&self) -> Option<Square> {
        self.message.square
    }

    /// The line of the board file at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.message.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

serialize_as_text!(Error);
