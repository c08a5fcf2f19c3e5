//! Things worth saying that do not stop the work.

use std::fmt;

use crate::board::Square;
use crate::message::{Message, Phrase};
use crate::plain_text::one_line;
use crate::values::serialize_as_text;

/// Something that was assumed, ignored or out of range. Its [`Display`](fmt::Display) form says what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) Message);

impl Warning {
    pub(crate) fn new(text: impl Into<Phrase>) -> Self {
        Self(Message::new(text))
    }

    pub(crate) fn with_hint(self, hint: impl Into<Phrase>) -> Self {
        Self(Message { hint: Some(hint.into()), ..self.0 })
    }

    pub(crate) fn about(self, option: &'static str) -> Self {
        Self(Message { option: Some(option.into()), ..self.0 })
    }

    pub(crate) fn on_square(self, square: Square) -> Self {
        Self(Message { square: Some(square), ..self.0 })
    }

    pub(crate) fn within(self, place: &str) -> Self {
        Self(self.0.within(place))
    }

    pub(crate) fn in_file(self, file: Option<&str>, line: Option<usize>) -> Self {
        Self(Message { file: file.map(one_line), line, ..self.0 })
    }

    /// The option or the rule that it is about, by its key in a [request](crate::answer).
    pub fn option(&self) -> Option<&str> {
        self.0.option.as_deref()
    }

    /// The square that it is about.
    pub fn square(&self) -> Option<Square> {
        self.0.square
    }

    /// The line of the board file that it is about, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The first few of many like warnings, and a count of the rest.
    pub(crate) fn first_few(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        const SHOWN: usize = 8;
        let mut all = all.into_iter();
        let mut warnings: Vec<Self> = all.by_ref().take(SHOWN).collect();
        match all.count() {
            0 => {}
            more => warnings.push(Self::new(format!("and {more} more like that"))),
        }
        warnings
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

serialize_as_text!(Warning);
