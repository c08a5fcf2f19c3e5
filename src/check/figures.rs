//! The lines of a file of games that may sum them up, and are then no games themselves.

use super::sentences::words;
use crate::plain_text::has_digit;

/// More rows than this, below an empty row, are more games and no summary.
const MOST_FIGURES: usize = 8;
/// An empty row sets figures apart only below so many games.
const RUN: usize = 12;
/// Labelled figures are looked for in so many lines at each end.
const NEAR_AN_END: usize = 50;
const FIGURES: [&str; 31] = [
    "total",
    "sum",
    "count",
    "games",
    "mean",
    "average",
    "avg",
    "median",
    "mode",
    "range",
    "std",
    "deviation",
    "variance",
    "min",
    "minimum",
    "max",
    "maximum",
    "shortest",
    "longest",
    "fewest",
    "most",
    "highest",
    "lowest",
    "quickest",
    "fastest",
    "slowest",
    "best",
    "worst",
    "record",
    "winner",
    "expected",
];
/// What else a figure's label may say.
const FILLERS: [&str; 14] = [
    "turns", "rolls", "moves", "game", "length", "number", "of", "played", "standard", "grand",
    "class", "group", "our", "overall",
];

/// The lines that begin with a label such as `Total`, which one other line has at most.
pub(super) fn labelled(text: &str) -> Vec<usize> {
    let last = text.lines().count();
    let is_near = |&(_, line): &(&str, usize)| line <= NEAR_AN_END || line + NEAR_AN_END > last;
    let lines: Vec<(&str, usize)> = text.lines().zip(1..).filter(is_near).collect();
    let labels: Vec<String> = lines.iter().map(|line| label(line.0)).collect();
    let times = |label: &str| labels.iter().filter(|other| *other == label).count();
    let mut found = Vec::new();
    let mut is_set_apart = false;
    for (&(text, line), label) in lines.iter().zip(&labels) {
        let is_known = |word: &str| FIGURES.contains(&word) || FILLERS.contains(&word);
        let is_a_figure = ["number of pupils", "number of students"].contains(&label.as_str())
            || (words(label).all(is_known) && words(label).any(|word| FIGURES.contains(&word)));
        let could_be_a_pupil = ["max", "min"].contains(&label.as_str())
            && !is_set_apart
            && times("max") != times("min");
        if is_a_figure && times(label) <= 2 && has_digit(text) && !could_be_a_pupil {
            found.push(line);
        }
        is_set_apart = found.last() == Some(&line)
            || (line + 1 == last && label.is_empty() && !has_digit(text));
    }
    found
}

/// The words of a line's first cell that is not empty, up to any number.
fn label(line: &str) -> String {
    // Any other word after a number may be a remark on that game.
    if line.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case("total") {
        return "total".into();
    }
    let mut cells = line
        .trim_start_matches(|c: char| !c.is_alphanumeric())
        .split(|c: char| !c.is_alphabetic() && !" -.".contains(c));
    cells.next().unwrap_or_default().trim_end_matches([' ', '-', '.']).to_lowercase()
}

/// The line where a few rows begin, if an empty one parts them from a long run above.
pub(super) fn set_apart(text: &str) -> Option<usize> {
    let is_filled: Vec<bool> =
        text.lines().map(|line| line.contains(char::is_alphanumeric)).collect();
    let ends_a_run = |lines: &[bool]| lines[..RUN] == [true; RUN] && !lines[RUN];
    let gap = RUN + is_filled.windows(RUN + 1).rposition(ends_a_run)?;
    let below = text.lines().zip(1..).skip(gap).filter(|&(_, line)| is_filled[line - 1]);
    let below: Vec<(&str, usize)> = below.take(MOST_FIGURES + 1).collect();
    let &(first, line) = below.first()?;
    // One number with a name may be that of a pupil who came late.
    let could_be_a_pupil = first.contains(char::is_alphabetic)
        && below.iter().filter(|row| has_digit(row.0)).count() == 1;
    (below.len() <= MOST_FIGURES && !could_be_a_pupil).then_some(line)
}
