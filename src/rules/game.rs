//! A board and rules that make sense together.

use serde::Serialize;

use super::phrases::is_ever_off;
use super::{Chaining, RULES, Rules, ThreeInARow};
use crate::board::{Board, Jump, Roll, Square, rolls_of};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::warning::Warning;

/// A board with the rules it is played by. Every question starts from one.
///
/// Get one from [`Game::builtin`], from a file through [`Setup`](crate::Setup), or from its parts:
///
/// ```
/// use chutes::{Board, Game, Grid, Jump, Rules};
///
/// let board = Board::new("Small", Grid::new(5, 6)?, [Jump::new(3, 22)])?;
/// let game = Game::new(board, Rules::default())?;
/// assert_eq!(game.board().goal().number(), 30);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Game {
    board: Board,
    rules: Rules,
    #[serde(skip)]
    warnings: Vec<Warning>,
    /// Whether a square can grant another roll.
    #[serde(skip)]
    pub(super) has_again: bool,
}

impl Game {
    /// Joins a board to its rules.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rules`](crate::ErrorKind::Rules) if the rules make no sense on this board.
    pub fn new(mut board: Board, mut rules: Rules) -> Result<Self> {
        board.set_start(rules.start);
        rules.tidy(&board)?;
        for rule in RULES {
            (rule.check)(&rules, &board).map_err(|error| error.about(rule.key))?;
        }
        let warnings = oddities(&board, &rules);
        let has_again = board.has_again();
        Ok(Self { board, rules, warnings, has_again })
    }

    /// Whether a square or a face can cost a turn.
    pub(crate) fn can_miss_turns(&self) -> bool {
        self.board.has_miss() || self.rules.shown().any(|roll| matches!(roll, Roll::Miss(_)))
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What was assumed or ignored in reading the board, and what looks like a slip in it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Whether only the graph can tell that every turn ends.
    pub(super) fn may_have_endless_turns(&self) -> bool {
        self.has_again || rolls_of(&self.rules.roll_again).any(|roll| matches!(roll, Roll::Miss(_)))
    }

    pub(crate) fn after_warnings(mut self, mut earlier: Vec<Warning>) -> Self {
        earlier.append(&mut self.warnings);
        Self { warnings: earlier, ..self }
    }

    /// Refuses a square that is not on the board.
    pub(crate) fn check_square(&self, square: Square) -> Result<()> {
        let goal = self.board.goal();
        if square > goal {
            return Err(Error::request(format!("square {square} is past the goal, {goal}")));
        }
        Ok(())
    }
}

/// What is allowed, but is more often a slip than meant.
fn oddities(board: &Board, rules: &Rules) -> Vec<Warning> {
    let is_chained =
        |jump: &&Jump| rules.chain == Chaining::Once && board.destination(jump.to) != jump.to;
    let mut warnings = Warning::first_few(board.jumps().iter().filter(is_chained).map(chained));
    let leaving = board.jumps().iter().filter(|jump| jump.to == Square::OFF_BOARD);
    warnings.extend(Warning::first_few(leaving.map(|jump| {
        Warning::new(format!("{} ends on square 0, off the board", jump.named()))
            .on_square(jump.from)
    })));
    if rules.three_in_a_row != ThreeInARow::Play && rules.roll_again.is_empty() {
        let text = Phrase::default().option("three_in_a_row").text(" does nothing without ");
        warnings.push(Warning::new(text.option("roll_again")).about("three_in_a_row"));
    }
    if rolls_of(&rules.roll_again).any(|roll| matches!(roll, Roll::Miss(_))) {
        let text = Phrase::from("a miss ends the turn, so it does nothing in ");
        warnings.push(Warning::new(text.option("roll_again")).about("roll_again"));
    }
    for die in rules.dice().map(ToString::to_string) {
        // `1:6` is a range in R and MATLAB.
        let (face, sides) = die.strip_prefix("1:").map_or((&*die, &*die), |sides| ("1", sides));
        if let Ok(sides @ 2..) = sides.parse::<u32>() {
            let text =
                format!("the die {die} always rolls {face}; for {sides} sides, write d{sides}");
            warnings.push(Warning::new(text).about("die"));
        }
    }
    let is_kept_out = |roll: &&u32| {
        let enters = |face: Roll| face.is_among(&[**roll]) && face.is_among(&rules.enter_on);
        !rules.enter_on.is_empty() && !rules.shown().any(enters)
    };
    warnings.extend(Warning::first_few(rules.opening.keys().filter(is_kept_out).map(|roll| {
        let text = Phrase::from(format!("the opening for {roll} does nothing, since "));
        Warning::new(text.option("enter_on").text(" does not allow that roll")).about("opening")
    })));
    for (rule, is_set) in
        [("enter_on", !rules.enter_on.is_empty()), ("opening", !rules.opening.is_empty())]
    {
        if is_set && !is_ever_off(rules, board) {
            let text = Phrase::default()
                .option(rule)
                .text(" does nothing in a game from the start, since no piece is ever on square 0");
            warnings.push(Warning::new(text).about(rule));
        }
    }
    warnings
}

/// For a jump that ends where another starts.
fn chained(jump: &Jump) -> Warning {
    let Jump { from, to } = *jump;
    let name = jump.named();
    let warning = if to.number() + 1 == from.number() {
        Warning::new(format!(
            "{name} goes back one square, onto the start of another jump, and looks like a slip: \
             in an array, square {from} should then hold {from}, not {to}"
        ))
    } else {
        Warning::new(format!(
            "{name} ends on square {to}, where another jump starts, and the piece stops there"
        ))
        .with_hint(Phrase::from("with ").option("chain").text(" set to follow, it would go on"))
    };
    warning.on_square(from)
}
