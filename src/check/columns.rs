//! Which column of a file has the turns, and which count the uses of a jump.

use super::rows::{Form, Row, bare, number, whole};
use super::sentences::{WORDS_FOR_TURNS, are_alike, numbers_in, words};
use crate::board::{Board, JumpKind, Square};
use crate::error::{Error, Result};
use crate::plain_text::{has_digit, listed, quoted};

/// In fewer rows, a column may rise by chance.
const ROWS_TO_SHOW_A_RISE: usize = 12;

/// Of two dice.
const HIGHEST_ROLL: f64 = 12.0;
/// Where so many pairs of games should have the same length, none does once in 100,000 files.
const EXPECTED_TWINS: f64 = 12.0;

/// What a name may add to a word for turns. None comes after one that is a part of it.
const OF_A_COUNT: [&str; 22] = [
    "number", "num", "total", "count", "taken", "needed", "played", "used", "game", "length",
    "finish", "win", "dice", "die", "per", "of", "to", "in", "no", "nb", "n", "s",
];

/// These head a tally's counts, perhaps after `number of`.
const WORDS_FOR_A_TALLY: [&str; 14] = [
    "count",
    "counts",
    "freq",
    "frequency",
    "tally",
    "n",
    "games",
    "times",
    "pupils",
    "students",
    "children",
    "percent",
    "percentage",
    "proportion",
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
        let values = |column: usize| numbers_under(sample, column);
        // R and pandas give the rows' names no heading.
        let is_index = |column: usize| {
            column == 0 && has_names && (names[0].is_empty() || lowered[0].starts_with("unnamed"))
        };
        let numbers_rows = |&column: &usize| {
            let values = values(column);
            let counts_games = values.len() == sample.len() && counts_up(&values);
            numeric.len() > 1 && (is_index(column) || counts_games)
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
        let (uses, mut strangers) = uses_among(&lowered, board);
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
        }
        let is_tally_or_log = |turns: usize| {
            let lengths = values(turns);
            let shows_it = |&column: &usize| {
                let other = values(column);
                // A sorted tally's lengths rise as the rows' numbers do, but from the shortest game.
                // As an index they have any order, and their counts fall or come down to 1.
                let could_be_lengths = other.iter().all(|&length| length > 1.0)
                    && if is_index(column) {
                        falls(&lengths) || lengths.contains(&1.0)
                    } else {
                        counts_up(&other)
                    };
                let could_be_counts = are_all_different(&lengths) && falls(&other);
                let repeats_games =
                    lowered[column].starts_with("game") && counts_up_in_runs(&other);
                (could_be_lengths && !is_named) || could_be_counts || repeats_games
            };
            let could_be_the_die = ["roll", "move", "spin"].contains(&lowered[turns].as_str())
                && lengths.iter().all(|&length| length <= HIGHEST_ROLL);
            // Counts by length begin with the lengths that no game can have.
            let are_counts = lengths.starts_with(&[0.0; 2]) && !lengths.is_sorted();
            lengths.len() >= ROWS_TO_SHOW_A_RISE
                && (counts_up(&lengths)
                    || (are_counts && !is_named)
                    || could_be_the_die
                    || (are_all_different(&lengths) && should_repeat(&lengths))
                    || (heads_counts(&lowered[turns])
                        && !is_named
                        && falls(&lengths)
                        && lengths.contains(&1.0))
                    || (numeric.len() > 1 && rises(&lengths))
                    || numeric.iter().filter(|&&column| column != turns).any(shows_it))
        };
        let numbered_labels = sample.iter().filter(|row| has_digit(&row.cells[0])).count();
        let has_numbered_labels = 2 * numbered_labels > sample.len();
        let is_partly_blank = |row: &&Row| {
            let counts = uses.iter().filter_map(|&(column, _)| count(row.cells.get(column)?));
            (1..uses.len()).contains(&counts.count())
        };
        let has_blank_uses = 2 * sample.iter().filter(is_partly_blank).count() > sample.len();
        match candidates[..] {
            [turns] if !is_tally_or_log(turns) && !is_plainly_a_tally(&lowered, turns, sample) => {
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
    let lengths = || numbers_under(sample, column);
    (is_headed_alike && !lengths().is_empty())
        || (is_under_the_same
            && lengths().iter().all(|n| n.fract() == 0.0)
            && !lengths().is_sorted())
}

/// Neither `throws` nor `moves` is surer than the other, so they become one word.
fn lowered(names: &[String]) -> Vec<String> {
    names.iter().map(|name| name.to_lowercase().replace("throws", "moves")).collect()
}

fn numbers_under(rows: &[Row], column: usize) -> Vec<f64> {
    rows.iter().filter_map(|row| number(row.cells.get(column)?)).collect()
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

/// `num_turns` and `turns to win` are, but `max_turns`, `turns_missed` and `returns` are not.
fn is_a_count_of(word: &str, name: &str) -> bool {
    let mut rest: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let has_word = rest.contains(word);
    for known in [word].iter().chain(&OF_A_COUNT) {
        rest = rest.replacen(known, "", 1);
    }
    has_word && rest.is_empty()
}

/// A whole number, or a truth value as 1 or 0.
pub(super) fn count(cell: &str) -> Option<u64> {
    let truth = || {
        ["false", "true", "no", "yes"].iter().position(|word| bare(cell).eq_ignore_ascii_case(word))
    };
    whole(cell).or_else(|| truth().map(|truth| truth as u64 % 2))
}

/// However few its rows: it has bands such as `1 to 20`, or a heading says that it counts games.
fn is_plainly_a_tally(names: &[String], turns: usize, sample: &[Row]) -> bool {
    let cells = |column: usize| sample.iter().filter_map(move |row| row.cells.get(column));
    let has_bands = |column: usize| {
        let ends = |cell| numbers_in(cell).filter_map(number).collect::<Vec<f64>>();
        let bands: Vec<Vec<f64>> = cells(column).map(ends).collect();
        let adjoin = |pair: &&[Vec<f64>]| match (&pair[0][..], &pair[1][..]) {
            (&[low, high], &[next, ..]) => high > low + 1.0 && (high..=high + 1.0).contains(&next),
            _ => false,
        };
        // Beside `turns`, they may be the times of day.
        (column == turns || names[turns] != "turns")
            && bands.len() > 2
            && 2 * bands.windows(2).filter(adjoin).count() > bands.len()
    };
    let counts_each = |counts: usize, column: usize| {
        let numbers: Vec<f64> =
            cells(counts).filter_map(|cell| number(numbers_in(cell).next()?)).collect();
        let lengths = numbers_under(sample, column);
        // Any other first column names the games.
        (counts.min(column) == 0 || names[0].is_empty())
            && heads_counts(&names[counts])
            && (names[counts] == "tally"
                || (numbers.iter().any(|&n| n != numbers[0]) && !counts_up(&numbers)))
            && lengths.len() > 2
            && are_all_different(&lengths)
            && lengths.iter().all(|&length| length > 1.0)
    };
    let mut others = (0..names.len()).filter(|&column| column != turns);
    (0..names.len()).any(has_bands)
        || others.any(|other| counts_each(other, turns) || counts_each(turns, other))
}

/// A pivot table writes `Count of Turns`.
fn heads_counts(name: &str) -> bool {
    let said: Vec<&str> = words(name).collect();
    match said[..] {
        ["count", "of", word] => ["turns", "rolls", "game", "name"].contains(&word),
        [word] | ["number" | "no", "of", word] => WORDS_FOR_A_TALLY.contains(&word),
        _ => name == "%",
    }
}

fn rises(values: &[f64]) -> bool {
    values.is_sorted_by(|earlier, later| earlier < later)
}

/// Though it may stay level on the way.
fn falls(values: &[f64]) -> bool {
    values.is_sorted_by(|earlier, later| earlier >= later) && values.first() != values.last()
}

fn are_all_different(values: &[f64]) -> bool {
    values.iter().enumerate().all(|(place, value)| !values[..place].contains(value))
}

/// Whether so many games in so narrow a range would surely have two of the same length.
fn should_repeat(lengths: &[f64]) -> bool {
    let longest = lengths.iter().copied().fold(1.0, f64::max);
    (lengths.len() as f64).powi(2) / 2.0 > EXPECTED_TWINS * longest
}

/// As 1, 1, 1, 2, 2 does.
fn counts_up_in_runs(values: &[f64]) -> bool {
    let runs = values.chunk_by(|one, next| one == next).count();
    values.is_sorted() && runs > 1 && 2 * runs <= values.len()
}

/// By ones, though it may start again or have gaps.
fn counts_up(values: &[f64]) -> bool {
    let by_one = values.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
    let begins_low = values.first().is_some_and(|&first| first <= 1.0);
    (begins_low && rises(values)) || (by_one > 0 && 5 * by_one >= 4 * (values.len() - 1))
}

/// `chute_3` is the third chute, as `simulate` writes it, unless all such numbers are squares where
/// chutes start. `chute_16_6` and `square_16` name their squares.
fn uses_among(names: &[String], board: &Board) -> (Vec<(usize, Square)>, Vec<usize>) {
    let mut uses = Vec::new();
    let mut strangers = Vec::new();
    let kinds: [(&[&str], Option<JumpKind>); 3] = [
        (&["chute", "snake"], Some(JumpKind::Chute)),
        (&["ladder"], Some(JumpKind::Ladder)),
        (&["square"], None),
    ];
    for (words, kind) in kinds {
        let numbered = |(column, name): (usize, &String)| {
            let rest = words.iter().find_map(|word| name.strip_prefix(word))?;
            let mut numbers =
                rest.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
            Some((column, numbers.next()?))
        };
        let columns: Vec<(usize, u32)> = names.iter().enumerate().filter_map(numbered).collect();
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
