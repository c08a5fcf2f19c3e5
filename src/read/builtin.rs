//! The boards that come with the library.

use std::sync::OnceLock;

use super::draft::Draft;
use super::{format, words};
use crate::error::{Error, Result};
use crate::once::get_or_try;

const BOARDS: [(&str, &str); 9] = [
    ("classic", include_str!("../../boards/classic.toml")),
    ("classic-48", include_str!("../../boards/classic-48.toml")),
    ("mini", include_str!("../../boards/mini.toml")),
    ("textbook", include_str!("../../boards/textbook.toml")),
    ("tiny", include_str!("../../boards/tiny.toml")),
    ("goose", include_str!("../../boards/goose.toml")),
    ("hi-ho", include_str!("../../boards/hi-ho.toml")),
    ("candy-land", include_str!("../../boards/candy-land.toml")),
    ("blank", include_str!("../../boards/blank.toml")),
];

/// The names that [`Game::builtin`](crate::Game::builtin) knows.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    BOARDS.into_iter().map(|board| board.0)
}

pub(crate) fn describes_a_builtin(description: &str) -> bool {
    builtin_names().flat_map(draft).any(|board| board.description.as_deref() == Some(description))
}

/// Each is read once, since a sweep may ask for it thousands of times.
pub(super) fn draft(name: &str) -> Result<&'static Draft> {
    static READ: [OnceLock<Draft>; BOARDS.len()] = [const { OnceLock::new() }; BOARDS.len()];
    let unknown = || Error::board(words::unknown_name("board", name, builtin_names()));
    let is_meant = |known: &str| known.eq_ignore_ascii_case(name);
    let place = builtin_names().position(is_meant).ok_or_else(unknown)?;
    get_or_try(&READ[place], || {
        format::read(Draft::default(), BOARDS[place].1.as_bytes(), "built-in.toml")
    })
}
