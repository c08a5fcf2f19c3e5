//! A square's number, and lists and ranges of squares as they are typed.

use std::fmt;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::quoted;

/// A square, numbered from 1 to the goal. Square 0 is off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Square(u32);

impl Square {
    /// Square 0, where pieces wait to enter.
    pub const OFF_BOARD: Self = Self(0);

    /// The square with this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The square's number.
    pub const fn number(self) -> u32 {
        self.0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a list such as `3,10..13`. Each reader has its own way with one `number`.
pub(crate) fn read_squares(text: &str, number: fn(&str) -> Result<Square>) -> Result<Vec<Square>> {
    let mut squares = Vec::new();
    for item in text.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let first = number(first.trim())?;
        let last = number(last.trim())?;
        if last < first {
            return Err(Error::board(format!(
                "the range {} runs backward; write {last}..{first}",
                quoted(item.trim())
            )));
        }
        limits::LISTED_SQUARES.check(squares.len().saturating_add(last.index() - first.index()))?;
        squares.extend((first.number()..=last.number()).map(Square::new));
    }
    Ok(squares)
}
