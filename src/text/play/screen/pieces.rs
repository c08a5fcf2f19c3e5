//! Each player's colour and letter.

use std::collections::HashSet;

use anstyle::{Ansi256Color, Style as Look};

use super::line::Line;
use crate::text::Style;

const WHITE: u8 = 231;
const BLACK: u8 = 16;

/// A name, and the piece and its letter in the 256-colour palette.
const COLOURS: [(&str, u8, u8); 8] = [
    ("blue", 26, WHITE),
    ("orange", 208, BLACK),
    ("purple", 91, WHITE),
    ("yellow", 220, BLACK),
    ("red", 160, WHITE),
    ("green", 28, WHITE),
    ("pink", 205, BLACK),
    ("brown", 94, WHITE),
];

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";

pub struct Piece {
    pub name: String,
    letter: char,
    colour: usize,
    style: Style,
}

impl Piece {
    /// A player who is named after a colour gets it, and initials serve as letters if they differ.
    pub fn all(names: &[&str], style: Style) -> Vec<Self> {
        let initial = |name: &&str| {
            let first = name.chars().next()?.to_uppercase().next()?;
            let is_narrow = textwrap::core::display_width(&first.to_string()) == 1;
            (first.is_alphabetic() && is_narrow).then_some(first)
        };
        let mut letters: Vec<char> = names.iter().filter_map(initial).collect();
        if letters.iter().collect::<HashSet<_>>().len() < names.len() {
            letters = LETTERS.chars().collect();
        }
        let asked_for =
            |name: &str| COLOURS.iter().position(|colour| colour.0.eq_ignore_ascii_case(name));
        let is_spare = |colour: &usize| names.iter().all(|name| asked_for(name) != Some(*colour));
        let mut spare = (0..COLOURS.len()).filter(is_spare).chain((0..COLOURS.len()).cycle());
        let piece = |(name, letter): (&&str, char)| Self {
            name: (*name).to_owned(),
            letter,
            colour: asked_for(name).or_else(|| spare.next()).unwrap_or(0),
            style,
        };
        names.iter().zip(letters).map(piece).collect()
    }

    fn look(&self) -> Look {
        let (_, fill, ink) = COLOURS[self.colour];
        Ansi256Color(ink).on(Ansi256Color(fill)).bold()
    }

    /// Three columns wide.
    pub fn counter(&self) -> Line {
        let letter = self.letter;
        Line::of(
            if self.style == Style::Plain { format!("[{letter}]") } else { format!(" {letter} ") },
            self.look(),
        )
    }

    /// One column wide, for a crowded square.
    pub fn small_counter(&self) -> Line {
        Line::of(self.letter, self.look())
    }

    pub fn ink(&self) -> Look {
        Ansi256Color(COLOURS[self.colour].1).on_default()
    }
}
