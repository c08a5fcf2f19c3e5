//! The size of a board whose file does not give one.

use crate::board::{Grid, Square};
use crate::error::Error;
use crate::message::Phrase;
use crate::order::Order;

/// How many of the smallest grids that fit are offered.
const OFFERED: usize = 4;
const TIMES: [&str; 3] = ["x", "×", "by"];
/// `60 x 90 cm` is the paper, and `2x, 5x` and `7x8 times` are tables to learn.
const NOT_SQUARES: [&str; 8] = ["cm", "mm", "inch", "inches", "px", "x", "×", "times"];

/// Sizes such as 61 and 99 are more often one too many or too few than meant.
pub(super) fn is_usual(squares: u32) -> bool {
    squares.is_multiple_of(10) || squares.isqrt().pow(2) == squares
}

/// A refusal for this cause that asks for the size, and offers grids that hold `highest`.
pub(super) fn in_doubt(cause: String, highest: Square) -> Error {
    let hint = Phrase::from("give the number of squares with ").option("size");
    let mut error = Error::board(cause).with_hint(hint).about("size").on_square(highest);
    error.message.choices = grids_that_hold(highest.number());
    error
}

/// Each `6x8`, `6 by 8`, `6 rows of 8`, `48 squares` or `48-square` in a text.
pub(super) fn in_words(text: &str) -> Vec<Grid> {
    let text = text.to_lowercase();
    // A line may hold thousands of jumps.
    if !TIMES.iter().chain(&["square", "rows"]).any(|word| text.contains(word)) {
        return Vec::new();
    }
    let mut spaced = String::new();
    let mut last = ' ';
    let mut text = text.replace(",000", "000").replace("\" x", " inch x");
    // Elsewhere it is the common word, as in "6x8 in colour".
    if let Some(before) = text.trim_end_matches([' ', '.', ')']).strip_suffix("in") {
        text = format!("{before}inch");
    }
    for c in text.chars() {
        // A decimal point stays in its number, so that 8.5x11 is no size.
        let is_point = c == '.' && last.is_ascii_digit();
        if !is_point && last != '.' && c.is_ascii_digit() != last.is_ascii_digit() {
            spaced.push(' ');
        }
        last = if c.is_alphanumeric() || c == '×' || is_point { c } else { ' ' };
        spaced.push(last);
    }
    let words = spaced.split_whitespace().map(|word| word.trim_end_matches('.'));
    let words: Vec<&str> = ["", ""].into_iter().chain(words).chain([""]).collect();
    let is_times = |word: &str| TIMES.contains(&word);
    let size = |words: &[&str]| match *words {
        [rows, "rows", "of", columns, "" | "squares"]
        | [rows, "rows", _, columns, "columns"]
        | [columns, "columns", _, rows, "rows"]
        | [rows, "rows", columns, "columns", _]
        | [columns, "columns", rows, "rows", _] => {
            Grid::new(rows.parse().ok()?, columns.parse().ok()?).ok()
        }
        [_, rows, times, columns, unit] if is_times(times) && !NOT_SQUARES.contains(&unit) => {
            Grid::new(rows.parse().ok()?, columns.parse().ok()?).ok()
        }
        // In "6x8 squares" and "6 rows of 8 squares", the 8 is a side.
        [first, before, squares, "squares" | "square", _]
            if !is_times(before) && [first, before] != ["rows", "of"] =>
        {
            Grid::with_squares(squares.parse().ok()?).ok()
        }
        _ => None,
    };
    words.windows(5).filter_map(size).collect()
}

/// The smallest grids that are nearly square, and the usual one.
fn grids_that_hold(highest: u32) -> Vec<String> {
    let side = highest.isqrt().max(2);
    let mut grids = Vec::new();
    for rows in side - 1..=side + 2 {
        grids.extend((rows..=rows + 2).filter_map(|columns| Grid::new(rows, columns).ok()));
    }
    grids.retain(|grid| grid.squares() >= highest);
    grids.order_by_key(|grid| grid.squares());
    grids.truncate(OFFERED);
    let usual = Grid::new(10, 10).ok();
    grids.extend(usual.filter(|usual| usual.squares() >= highest && !grids.contains(usual)));
    grids.iter().map(|grid| format!("{}x{}", grid.rows(), grid.columns())).collect()
}

#[test]
fn the_smallest_grids_that_fit_are_offered() {
    assert_eq!(grids_that_hold(46), ["6x8", "7x7", "7x8", "7x9", "10x10"]);
    assert_eq!(grids_that_hold(90), ["9x10", "9x11", "10x10", "10x11"]);
}
