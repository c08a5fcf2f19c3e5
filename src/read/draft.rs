//! What a reader found, before it is checked against the board's size.

use std::collections::BTreeMap;

use super::size;
use super::words::Setting;
use crate::board::{Action, Colour, Grid, Jump, JumpKind, Special, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::plain_text::quoted;
use crate::rules::Rules;

/// The line of what a caller adds to a board, after it is read.
pub(super) const ADDED: usize = usize::MAX;
pub(super) const AS_A_JUMP: &str = "write a jump a line, like 27 -> 5";

#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub name: Option<String>,
    /// The first line of words above a sheet's jumps.
    pub title: Option<String>,
    pub description: Option<String>,
    pub rules_text: Option<String>,
    pub squares: Option<u32>,
    pub rows: Option<u32>,
    pub columns: Option<u32>,
    pub array_squares: Option<ListedSquares>,
    pub rules: Rules,
    /// Each setting that was given, with its line.
    pub settings: Vec<(Setting, usize)>,
    /// Each with its line.
    pub jumps: Vec<(Jump, usize)>,
    /// Whether the jumps' ends are named as such, as under `from,to`.
    pub names_ends: bool,
    pub special: Vec<(Square, Special, usize)>,
    pub labels: Vec<(Square, String, usize)>,
    pub paint: Vec<(Square, Colour, usize)>,
    /// What was passed over or read in one of two ways, with its line.
    pub notices: BTreeMap<String, (usize, About)>,
    /// The line of the first record with a name of its own, which is passed over with no notice.
    pub first_named_row: Option<usize>,
    /// The first words that were passed over. If there are no jumps, they may be meant as some.
    pub unread: Option<(String, usize)>,
    /// Each size in the title, with its line.
    pub title_sizes: Vec<(Grid, usize)>,
    /// What was passed over and could be the size, with those squares and its line.
    pub size_doubts: Vec<(String, u32, usize)>,
    /// For each kind, the refusal of the first words that read like one, in case the board has none.
    pub jump_doubts: Vec<(JumpKind, Error)>,
    /// `import` reads what other programs wrote, so it has more doubts.
    pub is_import: bool,
    /// The unknown keys with their lines, if they are to be left out and not refused.
    pub left_out: Option<Vec<(usize, String)>>,
}

/// The squares of an array, or of a record for each square.
#[derive(Clone, Copy, Debug)]
pub(super) struct ListedSquares {
    /// 0 or 1.
    pub first: u32,
    pub goal: u32,
    /// That of the goal.
    pub line: usize,
}

pub(super) fn fault(line: usize, message: impl Into<Phrase>) -> Error {
    Error::board(message).on_line(line)
}

/// What a notice tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum About {
    /// A value that is kept, but could have been meant in another way.
    Value,
    /// Something that is left out and says nothing of the game, such as its author.
    Fact,
    /// Words that are left out, and might explain the numbers.
    Remark,
}

pub(super) fn several_boards(evidence: &str) -> Error {
    let cause = format!("{evidence}, so the file seems to hold several boards");
    Error::board(cause).with_hint("give each its own file")
}

pub(super) fn half_a_jump(text: &str) -> Error {
    Error::board(format!("{} is half a jump; give both its start and its end", quoted(text)))
}

pub(super) fn not_squares(what: &str) -> Error {
    Error::board(format!(
        "{what} are not read; give each jump as its start and end squares, like 27,5"
    ))
}

/// Under a name such as "Snakes", jumps that all go up have their ends the other way round.
pub(super) fn check_some_are(kind: JumpKind, jumps: &[(Jump, usize)]) -> Result<()> {
    let are_all_others = jumps.iter().all(|(jump, _)| jump.kind() != kind);
    let first = jumps.first().filter(|_| are_all_others);
    first.map_or(Ok(()), |&(jump, line)| Draft::default().add_jump(jump, Some(kind), line))
}

impl Draft {
    /// Adds a jump that the file calls `kind`, if it calls it anything.
    pub fn add_jump(&mut self, jump: Jump, kind: Option<JumpKind>, line: usize) -> Result<()> {
        if let Some(kind) = kind.filter(|&kind| kind != jump.kind() && jump.from != jump.to) {
            let way = if kind == JumpKind::Chute { "(snake) but goes up" } else { "but goes down" };
            let hint = "write where it starts, then where it ends, and not its length";
            return Err(fault(line, format!("{jump} is listed as a {kind} {way}")).with_hint(hint));
        }
        // Repeats count once, and each square may lead to itself, so the limit itself is applied later.
        let surely_jumps = self.jumps.len().saturating_sub(limits::SQUARES.most as usize) / 4;
        limits::JUMPS.check(surely_jumps).map_err(|error| error.on_line(line))?;
        self.jumps.push((jump, line));
        Ok(())
    }

    pub fn add_special(&mut self, square: u32, special: Special, line: usize) -> Result<()> {
        limits::SPECIAL_SQUARES.check(self.special.len() + 1)?;
        self.special.push((Square::new(square), special, line));
        Ok(())
    }

    /// Under `Snakes`, "27 go back to 5" is one of them. `first` is the first special square there.
    pub fn take_moves_as(&mut self, kind: Option<JumpKind>, first: usize) {
        for (square, special, line) in self.special.split_off(first) {
            match special.only_move() {
                Some(Action::To(to, _)) if Some(Jump { from: square, to }.kind()) == kind => {
                    self.jumps.push((Jump { from: square, to }, line));
                }
                _ => self.special.push((square, special, line)),
            }
        }
    }

    pub fn notice(&mut self, text: String, line: usize, about: About) {
        self.notices.entry(text).or_insert((line, about));
    }

    pub fn has_remarks(&self) -> bool {
        self.notices.values().any(|notice| notice.1 == About::Remark)
    }

    pub fn pass_over(&mut self, text: String, line: usize) {
        self.unread.get_or_insert_with(|| (text.clone(), line));
        self.notice(text, line, About::Remark);
    }

    pub fn take_title_sizes(&mut self, title: &str, line: usize) {
        self.title_sizes.extend(size::in_words(title).into_iter().map(|grid| (grid, line)));
    }

    /// For a size in a name, a note or a comment.
    pub fn doubt_sizes_in(&mut self, text: &str, line: usize) {
        let sizes = size::in_words(text).into_iter();
        self.size_doubts.extend(sizes.map(|grid| (quoted(text), grid.squares(), line)));
    }

    /// For a number that could be the size or a side.
    pub fn doubt_number(&mut self, text: &str, number: u32, line: usize) {
        let squares = if number <= 20 { number * number } else { number };
        self.size_doubts.push((quoted(text), squares, line));
    }

    /// Notes that the file has an entry for every square from `first` to `goal`.
    pub fn list_squares(&mut self, first: u32, goal: u32, line: usize) -> Result<()> {
        let earlier = self.array_squares.replace(ListedSquares { first, goal, line });
        let again = several_boards("every square is listed a second time").on_line(line);
        earlier.map_or(Ok(()), |_| Err(again))
    }

    pub fn check_holds_a_board(&self) -> Result<()> {
        let is_missing = |kind| self.jumps.iter().all(|(jump, _)| jump.kind() != kind);
        if let Some((_, refusal)) = self.jump_doubts.iter().find(|doubt| is_missing(doubt.0)) {
            return Err(refusal.clone());
        }
        let features = self.jumps.len() + self.special.len() + self.labels.len() + self.paint.len();
        let refusal = match &self.unread {
            _ if features > 0 => return Ok(()),
            Some((text, line)) => fault(*line, format!("there are no jumps, and {text}")),
            _ if self.has_size() || self.array_squares.is_some() => return Ok(()),
            _ => Error::board("the file is empty of jumps"),
        };
        Err(refusal.with_hint(AS_A_JUMP))
    }

    /// A list that gives every square in order its destination is an array in all but form.
    pub fn read_as_array_if_complete(&mut self) -> Result<()> {
        let in_order =
            self.jumps.windows(2).all(|pair| pair[0].0.from.index() + 1 == pair[1].0.from.index());
        if let [(first, _), _, _, .., (last, line)] = self.jumps[..]
            && in_order
            && first.from.number() <= 1
            && last.from == last.to
        {
            self.list_squares(first.from.number(), last.to.number(), line)?;
            self.jumps.retain(|(jump, _)| jump.from != jump.to);
        }
        Ok(())
    }

    pub fn has_size(&self) -> bool {
        self.squares.or(self.rows).or(self.columns).is_some()
    }

    /// The size that the file gives, if it gives one.
    pub fn grid(&self) -> Result<Option<Grid>> {
        let Some(stated) = self.stated_grid()? else { return self.grid_in_title() };
        // A number of squares says nothing of the rows, which the title may.
        let has_shape = self.columns.or(self.rows).is_some();
        let gives_shape = |grid: &Grid| !has_shape && grid.squares() == stated.squares();
        Ok(self.title_sizes.iter().map(|size| size.0).find(gives_shape).or(Some(stated)))
    }

    fn grid_in_title(&self) -> Result<Option<Grid>> {
        let Some(&(grid, line)) = self.title_sizes.first() else { return Ok(None) };
        let squares = grid.squares();
        let highest = self.highest_square();
        let mut others = self.title_sizes.iter().map(|size| size.0.squares());
        let doubt = match others.find(|&other| other != squares) {
            Some(other) => format!("the title gives both {squares} and {other} squares"),
            None if highest.number() <= squares => return Ok(Some(grid)),
            None => format!("the title gives {squares} squares, but square {highest} is named"),
        };
        Err(size::in_doubt(doubt, highest).on_line(line))
    }

    /// A file that gives no size has 100 squares, if its highest is in the top row of such a board.
    pub fn assumed_grid(&self) -> Result<Grid> {
        let highest = self.highest_square();
        if !(91..=100).contains(&highest.number()) {
            let cause = format!("no size is given, and the highest square named is {highest}");
            return Err(size::in_doubt(cause, highest));
        }
        // A larger number is a year, or the pixels of a picture.
        let could_be = |squares| squares != 100 && (highest.number()..=400).contains(&squares);
        let doubt = self.size_doubts.iter().find(|doubt| could_be(doubt.1));
        let Some((source, squares, line)) = doubt else { return Grid::new(10, 10) };
        let cause = format!("{source} could make the size {squares}");
        Err(size::in_doubt(cause, highest).on_line(*line))
    }

    /// The highest square that the file names.
    pub fn highest_square(&self) -> Square {
        let mut named = Vec::new();
        named.extend(self.jumps.iter().map(|&(jump, line)| (jump.from.max(jump.to), line)));
        named.extend(self.labels.iter().map(|label| (label.0, label.2)));
        named.extend(self.paint.iter().map(|painted| (painted.0, painted.2)));
        for &(square, ref special, line) in &self.special {
            named.push((square, line));
            for target in special.actions().filter_map(|action| action.target(square)) {
                named.extend(u32::try_from(target).map(|target| (Square::new(target), line)));
            }
        }
        let in_file = named.into_iter().filter(|named| named.1 != ADDED);
        in_file.map(|named| named.0).max().unwrap_or(Square::OFF_BOARD)
    }

    /// The size by a setting or an array.
    pub fn stated_grid(&self) -> Result<Option<Grid>> {
        let sides = self.rows.zip(self.columns);
        let squares = self.squares.filter(|&side| sides != Some((side, side)));
        let given = squares.or(sides.map(|(rows, columns)| rows.saturating_mul(columns)));
        if let Some(ListedSquares { first, goal, line }) = self.array_squares {
            if first == 0 && goal % 10 == 9 && !size::is_usual(goal) && !self.has_size() {
                let all = goal + 1;
                let doubt = format!(
                    "this could be {goal} squares after a start at 0, or {all} that are numbered from 0"
                );
                let hint = format!("number the squares from 1, or give the size as {goal}");
                return Err(fault(line, doubt).with_hint(hint));
            }
            if let Some(given) = given.filter(|&given| given != goal) {
                let doubt =
                    format!("the array has {goal} squares, but the size is given as {given}");
                return Err(fault(line, doubt));
            }
        }
        let line = self.line_of(&[Setting::Squares, Setting::Rows, Setting::Columns]);
        let squares = given.or(self.array_squares.map(|array| array.goal));
        let grid = match squares {
            None if line.is_none() => return Ok(None),
            None => Err(Error::board("give both rows and columns, or the number of squares")),
            Some(squares) => self.shaped(squares).map(Some),
        };
        grid.map_err(|error| line.into_iter().fold(error, Error::on_line))
    }

    fn shaped(&self, squares: u32) -> Result<Grid> {
        let columns = self.columns.or(self.rows.map(|rows| squares.div_ceil(rows.max(1))));
        let Some(columns) = columns else { return Grid::with_squares(squares) };
        let grid = Grid::in_columns(squares, columns)?;
        let Some(rows) = self.rows.filter(|&rows| rows != grid.rows()) else { return Ok(grid) };
        let misfit = format!("{squares} squares do not make {rows} rows of {columns}");
        Err(Error::board(misfit).with_hint("give rows and columns, or squares alone"))
    }

    pub fn line_of(&self, settings: &[Setting]) -> Option<usize> {
        self.settings.iter().find(|(setting, _)| settings.contains(setting)).map(|given| given.1)
    }
}
