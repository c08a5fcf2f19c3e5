//! A board and rules that make sense together.

use serde::Serialize;

use super::{Chaining, RULES, Rules, ThreeInARow};
use crate::board::{Action, Board, Jump, Square};
use crate::error::{Error, Result};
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
    pub fn new(board: Board, mut rules: Rules) -> Result<Self> {
        rules.tidy();
        for rule in RULES {
            (rule.check)(&rules, &board)?;
        }
        let warnings = oddities(&board, &rules);
        let has_again = board
            .special_squares()
            .any(|(_, special)| special.actions().any(|action| action == Action::Again));
        Ok(Self { board, rules, warnings, has_again })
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
    let mut warnings = Warning::first_few(board.jumps().iter().filter(is_chained).map(|jump| {
        let name = jump.named();
        let end = jump.to;
if end.number() + 1 == jump.from.number() {
let from = jump.from;
return format!("{name} goes back one square, onto the start of another jump, and looks like a slip: in an array, square {from} should then hold {from}, not {end}");
}
format!(
            "{name} ends on square {end}, where another jump starts; \
             the piece stops there (with the chain option set to follow, it would go on)"
        )
    }));
    let leaving = board.jumps().iter().filter(|jump| jump.to == Square::OFF_BOARD);
    warnings.extend(Warning::first_few(
        leaving.map(|jump| format!("{} ends on square 0, off the board", jump.named())),
    ));
    if rules.three_in_a_row != ThreeInARow::Play && rules.roll_again.is_empty() {
        warnings.push(Warning::new("three-in-a-row does nothing without roll-again"));
    }
    for face in
        rules.dice().filter_map(|die| die.to_string().parse::<u32>().ok()).filter(|&face| face >= 2)
    {
        warnings.push(Warning::new(format!(
            "the die {face} always rolls {face}; for {face} sides, write d{face}"
        )));
    }
    let is_kept_out = |roll: &&u32| !rules.enter_on.is_empty() && !rules.enter_on.contains(roll);
    warnings.extend(Warning::first_few(rules.opening.keys().filter(is_kept_out).map(|roll| {
        format!("the opening for {roll} does nothing, since enter-on does not allow that roll")
    })));
    let sent_off =
        board.features().iter().any(|&from| board.leads_to(from).any(|to| to == Square::OFF_BOARD));
    for (rule, is_set) in
        [("enter-on", !rules.enter_on.is_empty()), ("opening", !rules.opening.is_empty())]
    {
        if is_set && rules.start != Square::OFF_BOARD && !sent_off {
            warnings.push(Warning::new(format!(
                "{rule} does nothing, since no piece is ever on square 0"
            )));
        }
    }
    warnings
}
