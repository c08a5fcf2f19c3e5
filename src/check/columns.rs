//! Which column of a file has the turns, and which count the uses of a jump.

use super::rows::{Form, Row, bare, numbers_under, whole};
use super::sentences::{OF_OTHER_TURNS, WORDS_FOR_TURNS, are_alike};
use super::tally::{could_be_jumps, counts_up, is_plainly_a_tally, is_tally_or_log};
use crate::board::{Board, JumpKind, Square};
use crate::error::{Error, Result};
use crate::plain_text::{counted, digit_runs, has_digit, listed, quoted};

/// What a name may add to a word for turns. None comes after one that is a part of it.
const OF_A_COUNT: [&str; 22] = [
    "number", "num", "total", "count", "taken", "needed", "played", "used", "game", "length",
    "finish", "win", "dice", "die", "per", "of", "to", "in", "no", "nb", "n", "s",
];

pub(super) struct Columns {
    pub names: Vec<String>,
    pub turns: usize,
    pub finished: Option<usize>,
    /// Those that number the rows.
    pub numbering: Vec<usize>,
    /// Whether each game's first cell has a number in it, as `Game 3` has and `Longest` has not.
    pub has_numbered_labels: bool,
    /// Those that count uses, each with the square that it is about.
    pub uses: Vec<(usize, Square)>,
    /// Whether a jump that a game did not use has no number there, in place of 0.
    pub has_blank_uses: bool,
    /// The names of those that look like them, but are empty or fit no square of the board.
    pub strangers: Vec<String>,
}

impl Columns {
    /// `sample` has the first games, and `numeric` the columns in which they have numbers.
    pub fn new(
        names: Vec<String>,
        numeric: &[usize],
        sample: &[Row],
        board: &Board,
    ) -> Result<Self> {
        // What stands beyond an empty column, and ends before the games do, is another table.
        let width = width_of_table(&names, numeric, sample);
        let lowered = lowered(&names[..width]);
        let has_names = names.iter().any(|name| !name.is_empty());
        // R and pandas give the rows' names no heading.
        let has_index = has_names && (names[0].is_empty() || lowered[0].starts_with("unnamed"));
        let (uses, mut strangers) = uses_among(&lowered, board);
        let numbers_rows = |&column: &usize| {
            let values = numbers_under(sample, column);
            let is_of_a_jump =
                strangers.contains(&column) || uses.iter().any(|&(used, _)| used == column);
            let counts_games = values.len() == sample.len() && counts_up(&values) && !is_of_a_jump;
            numeric.len() > 1 && ((column == 0 && has_index) || counts_games)
        };
        let numbering: Vec<usize> = numeric.iter().copied().filter(numbers_rows).collect();
        // In "Game 3 finished in 41 turns", that word only follows the game's number.
        let is_a_flag = |column: &usize| !numbering.contains(column) && numeric != [*column];
        let finished = lowered.iter().position(|name| name == "finished").filter(is_a_flag);
        if let Some((column, row)) = finished.zip(sample.first())
            && let Some(cell) =
                row.cells.get(column).filter(|cell| !cell.is_empty() && count(cell).is_none())
        {
            let fault =
                format!("`finished` holds {}; write true or false, or 1 or 0", quoted(cell));
            return Err(Error::board(fault).on_line(row.line));
        }
        let has_counts = |&(column, _): &(usize, Square)| {
            sample.iter().any(|row| row.cells.get(column).and_then(count).is_some())
        };
        let (uses, empty): (Vec<_>, Vec<_>) = uses.into_iter().partition(has_counts);
        strangers.extend(empty.iter().map(|&(column, _)| column));

        let is_other = |column: &usize| {
            numbering.binary_search(column).is_ok()
                || finished == Some(*column)
                || uses.iter().any(|(used, _)| used == column)
        };
        let others: Vec<usize> = numeric.iter().copied().filter(|c| !is_other(c)).collect();
        let named = named_for_turns(&lowered, numeric);
        let is_named = named.is_some();
        let mut candidates = named.unwrap_or(others);
        if let [turns] = candidates[..] {
            let has_more = |&column: &usize| has_more_games(column, turns, &names, width, sample);
            candidates.extend((0..names.len()).filter(|column| !is_other(column)).filter(has_more));
            let lengths = numbers_under(sample, turns);
            let has_starts = |&column: &usize| {
                let is_explained = is_named || names[column].to_lowercase().contains("game");
                !is_explained && could_be_jumps(&numbers_under(sample, column), &lengths)
            };
            candidates.splice(..0, numbering.iter().copied().filter(has_starts));
        }
        let numbered_labels = sample.iter().filter(|row| has_digit(&row.cells[0])).count();
        let has_numbered_labels = 2 * numbered_labels > sample.len();
        let has_a_zero = |row: &Row| {
            uses.iter().any(|&(column, _)| row.cells.get(column).and_then(count) == Some(0))
        };
        let has_blank_uses = !uses.is_empty() && !sample.iter().any(has_a_zero);
        let has_games = |turns: usize| {
            !is_tally_or_log(&lowered, numeric, sample, turns, is_named, has_index)
                && !is_plainly_a_tally(&lowered, turns, sample)
        };
        match candidates[..] {
            [turns] if counts_other_turns(&lowered[turns]) => {
                Err(Error::board(format!("{} is not a game's length", quoted(&names[turns])))
                    .with_hint("give each game's turns, and head them `turns`"))
            }
            [turns] if has_games(turns) => {
                let strangers = strangers.into_iter().map(|column| names[column].clone()).collect();
                Ok(Self {
                    names,
                    turns,
                    finished,
                    numbering,
                    has_numbered_labels,
                    uses,
                    has_blank_uses,
                    strangers,
                })
            }
            [] | [_] => Err(Error::board(
                "this seems to be a tally, a log of each turn, or several lines for each game",
            )
            .with_hint("write one row for each game, and head its turns `turns`")),
            _ => {
                let name = |&column: &usize| match &names[column][..] {
                    "" => format!("column {}", column + 1),
                    name => quoted(name),
                };
                let names = listed(candidates.iter().take(4).map(name), "or");
                Err(Error::board(format!("the turns could be in {names}"))
                    .with_hint("head the right column `turns`, or write one game to a line"))
            }
        }
    }

    /// A program that lacks a chute writes `chute_1` to `chute_9` for a board with ten.
    pub fn of_another_board(&self, board: &Board) -> Option<Error> {
        JumpKind::BOTH.into_iter().find_map(|kind| {
            let columns = numbered_columns(&lowered(&self.strangers), Some(kind));
            let (theirs, ours) = (columns.len(), board.jumps_of(kind).count());
            let are_places = columns.iter().all(|column| column.1 as usize <= theirs);
            let fault = format!(
                "the turns fit, but the file has columns for {}, and the board has {ours}",
                counted(theirs as u64, &kind.to_string())
            );
            let hint = "if its jumps are right, name each column by its start, like `snake_16`";
            let is_another_count = are_places && theirs != ours && 2 * theirs > ours;
            is_another_count.then(|| Error::board(fault).with_hint(hint))
        })
    }

    /// Whether the game came to its end. `None` if its cell says neither.
    pub fn is_finished(&self, row: &Row) -> Option<bool> {
        let Some(column) = self.finished else { return Some(true) };
        count(row.cells.get(column)?).filter(|&count| count <= 1).map(|count| count == 1)
    }
}

fn width_of_table(names: &[String], numeric: &[usize], sample: &[Row]) -> usize {
    let is_blank =
        |row: &Row, column: usize| row.cells.get(column).is_none_or(|cell| bare(cell).is_empty());
    let is_a_gap = |&column: &usize| {
        names[column].is_empty() && sample.iter().all(|row| is_blank(row, column))
    };
    (numeric.last().map_or(0, |last| last + 1)..names.len()).find(is_a_gap).unwrap_or(names.len())
}

/// Whether a column seems to go on with the turns, though it may have gaps.
fn has_more_games(
    column: usize,
    turns: usize,
    names: &[String],
    width: usize,
    sample: &[Row],
) -> bool {
    if column == turns || names[turns].is_empty() {
        return false;
    }
    let name = |column: usize| names.get(column).map_or("", String::as_str);
    let beside = |column: usize| [name(column.wrapping_sub(1)), name(column + 1)];
    // As `Week 2` is. Beyond the table, `Turns` may also head a tally, but then has other neighbours.
    let is_headed_alike =
        are_alike(name(column), name(turns)) && (column < width || beside(column) == beside(turns));
    // A heading that is merged over several columns stands only in the first.
    let is_under_the_same = column == turns + 1 && name(column).is_empty();
    if !is_headed_alike && !is_under_the_same {
        return false;
    }
    let lengths = numbers_under(sample, column);
    let look_like_games =
        lengths.iter().all(|length| length.fract() == 0.0) && !lengths.is_sorted();
    (is_headed_alike && !lengths.is_empty()) || (is_under_the_same && look_like_games)
}

/// Neither `throws` nor `moves` is surer than the other, so they become one word.
fn lowered(names: &[String]) -> Vec<String> {
    names.iter().map(|name| name.to_lowercase().replace("throws", "moves")).collect()
}

/// The names of the columns, or none if the header is only a title.
///
/// Rows are wider than their header if R or pandas gave the rows' names no heading, but also if a
/// decimal comma has cut a number in two.
pub(super) fn names_in_header(
    header: &Row,
    sample: &[Row],
    form: &Form,
    text: &str,
) -> Result<Vec<String>> {
    let names: Vec<String> = header.cells.iter().map(|cell| bare(cell).to_owned()).collect();
    let Some(row) = sample.get(sample.len() / 2) else { return Ok(names) };
    let filled = row.cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
    let width = filled.last().map_or(0, |(column, _)| column + 1);
    let opens_a_list = |cell: &str| cell.trim_start().starts_with(['[', '(']);
    if width <= names.len() || opens_a_list(&row.cells[names.len() - 1]) {
        return Ok(names);
    }
    let line = |row: &Row| text.lines().nth(row.line - 1).unwrap_or_default();
    let turns = match names.len() {
        1 => Some(0),
        all => named_for_turns(&lowered(&names), &Vec::from_iter(0..all)).map(|columns| columns[0]),
    };
    let under_turns = turns.map(|column| numbers_under(sample, column)).unwrap_or_default();
    let heads_turns = !under_turns.is_empty() && !counts_up(&under_turns);
    let is_quoted = line(header).starts_with('"') && line(row).starts_with('"');
    let may_be_cut = matches!(form, Form::Delimited(',')) && !is_quoted;
    let numbers_rows = || {
        let first = numbers_under(sample, 0);
        first.is_empty() || counts_up(&first)
    };
    if width == names.len() + 1
        && (!may_be_cut || (numbers_rows() && turns.is_some() && !heads_turns))
    {
        return Ok([vec![String::new()], names].concat());
    }
    if !heads_turns {
        return Ok(Vec::new());
    }
    let fault = format!("{} has more cells than the header has names", quoted(line(row)));
    let hint = "write one game to a row, head every column, and use no decimal commas";
    Err(Error::board(fault).with_hint(hint).on_line(row.line))
}

pub(super) fn has_turns(names: &[String], numeric: &[usize]) -> bool {
    named_for_turns(&lowered(names), numeric).is_some()
}

/// The columns with the surest name for the turns, if any has one.
fn named_for_turns(names: &[String], numeric: &[usize]) -> Option<Vec<usize>> {
    let is_numeric = |column: usize| numeric.binary_search(&column).is_ok();
    let having = |test: &dyn Fn(usize, &str) -> bool| {
        let columns: Vec<usize> = (0..names.len()).filter(|&at| test(at, &names[at])).collect();
        (!columns.is_empty()).then_some(columns)
    };
    // Where `turns` has no number, it is at fault, but `moves` may well be a list.
    having(&|_, name| name == "turns").or_else(|| {
        WORDS_FOR_TURNS.iter().find_map(|word| {
            having(&|at, name| is_numeric(at) && name == *word)
                .or_else(|| having(&|at, name| is_numeric(at) && is_a_count_of(word, name)))
        })
    })
}

/// `num_turns` and `turns to win` are, but `max_turns`, `turns_missed`, `move to` and `returns` are not.
fn is_a_count_of(word: &str, name: &str) -> bool {
    let mut rest: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let has_word = rest.contains(word) && !rest.ends_with("to");
    for known in [word].iter().chain(&OF_A_COUNT) {
        rest = rest.replacen(known, "", 1);
    }
    has_word && rest.is_empty()
}

/// As `max_turns` and `turns missed` do, but not `turns (max 1000)`.
fn counts_other_turns(name: &str) -> bool {
    let is_a_count = |rest: String| WORDS_FOR_TURNS.iter().any(|word| is_a_count_of(word, &rest));
    let mut others = OF_OTHER_TURNS.iter().filter(|&other| name.contains(other));
    !has_digit(name) && others.any(|other| is_a_count(name.replacen(other, "", 1)))
}

/// A whole number, or a truth value as 1 or 0.
pub(super) fn count(cell: &str) -> Option<u64> {
    let truth = || {
        ["false", "true", "no", "yes"].iter().position(|word| bare(cell).eq_ignore_ascii_case(word))
    };
    whole(cell).or_else(|| truth().map(|truth| truth as u64 % 2))
}

/// The columns that are named for a jump of this kind, or else for a square, each with its first number.
fn numbered_columns(names: &[String], kind: Option<JumpKind>) -> Vec<(usize, u32)> {
    let words: &[&str] = match kind {
        Some(JumpKind::Chute) => &["chute", "snake"],
        Some(JumpKind::Ladder) => &["ladder"],
        None => &["square"],
    };
    let numbered = |(column, name): (usize, &String)| {
        let rest = words.iter().find_map(|word| name.strip_prefix(word))?;
        Some((column, digit_runs(rest).find_map(|digits| digits.parse().ok())?))
    };
    names.iter().enumerate().filter_map(numbered).collect()
}

/// `chute_3` is the third chute, as `simulate` writes it, unless all such numbers are squares where
/// chutes start. `chute_16_6` and `square_16` name their squares.
fn uses_among(names: &[String], board: &Board) -> (Vec<(usize, Square)>, Vec<usize>) {
    let mut uses = Vec::new();
    let mut strangers = Vec::new();
    for kind in [Some(JumpKind::Chute), Some(JumpKind::Ladder), None] {
        let columns = numbered_columns(names, kind);
        let starts: Vec<Square> = match kind {
            Some(kind) => board.jumps_of(kind).map(|(_, jump)| jump.from).collect(),
            None => board.features().to_vec(),
        };
        let by_square = |number: u32| Some(Square::new(number)).filter(|s| starts.contains(s));
        let by_place = |number: u32| kind.and(starts.get(number.checked_sub(1)? as usize)).copied();
        let all = |square_of: &dyn Fn(u32) -> Option<Square>| -> Option<Vec<(usize, Square)>> {
            columns.iter().map(|&(column, number)| Some((column, square_of(number)?))).collect()
        };
        // With one column missing, the numbers of those after it may have closed up.
        let has_each = columns.len() == starts.len();
        match all(&by_square).or_else(|| all(&by_place).filter(|_| has_each)) {
            Some(found) => uses.extend(found),
            None => strangers.extend(columns.iter().map(|&(column, _)| column)),
        }
    }
    (uses, strangers)
}
