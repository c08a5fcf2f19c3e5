//! Every limit on the size of a job. `docs/limits.md` lists the same figures, and a test holds
//! the two together.

use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::plain_text::grouped;

/// The most that something may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: u64,
    what: &'static str,
    remedy: fn() -> Option<Phrase>,
}

macro_rules! limits {
    ($($(#[$attribute:meta])* $name:ident = $most:expr, $what:expr $(, $remedy:expr)?;)*) => {
        $($(#[$attribute])* pub(crate) const $name: Limit =
            Limit { most: $most, what: $what, remedy: || None $(.or(Some($remedy.into())))? };)*
        #[cfg(test)]
        const ALL: &[Limit] = &[$($name),*];
    };
}

const SIMULATE: &str = "use fewer players, or `simulate` the game";
const SIMPLER: &str = "use fewer squares, long jumps, die faces or roll-again rules";

limits! {
    SQUARES = 50_000, "squares";
    LISTED_SQUARES = 100_000, "squares in the lists of one kind";
    JUMPS = 5_000, "jumps";
    FACES = 1_000, "die faces";
    LARGEST_FACE = 1_000_000, "pips on one face";
    WEIGHT = 1_000_000_000_000_000, "parts in the die's weights", "write the weights with fewer digits";
    CHANCE_PARTS = 1_000_000_000_000_000, "parts in a chance", "write it with fewer digits";
    DICE = 16, "dice to choose from";
    SPECIAL_SQUARES = 5_000, "special squares";
    ACTIONS = 20, "actions on one square";
    MISSED_TURNS = 100, "turns missed at once";
    BEST_PLAY_TURNS = 1_000_000_000, "mean turns under quickest play", "in a longer game, rounding hides which choice is better";
    DUEL_SQUARES = 500, "squares for two players to play to win";
    DUEL_MOVES = 20_000_000, "moves (positions times faces) for two players to play to win";
    DUEL_STEPS = 20_000_000_000, "steps for two players to play to win";
    PLAYERS = 32, "players";
    DRAW_SEARCH = 20_000_000, "places of pieces in the search for a draw", "use fewer players";
    JOINT_CELLS = 200_000_000, "cells for the exact game of pieces that meet";
    JOINT_STEPS = 500_000_000_000, "steps for the exact game of pieces that meet", SIMULATE;
    JOINT_ROUNDS = 1_000_000, "rounds to follow for the exact game of pieces that meet", "shorten the game, or `simulate` it";
    HEAD_START_STEPS = 500_000_000_000, "steps to try every square for a head start", "use fewer players or simpler rules, or ask for the odds from a few squares";
    LONG_RACE_ROLLS = 2_000_000_000, "simulated rolls in long races";
    RACE_TURNS = 200_000_000, "turns in one simulated race of pieces that meet", Phrase::from("cut races off with ").option("max_turns");
    THREADS = 256, "threads";
    FILE_BYTES = 2_000_000, "bytes in a board file";
    GAMES_BYTES = 200_000_000, "bytes in a file of games", "check fewer games";
    SLIP_MOVES = 2_000_000, "moves times jumps, to try the lack of each jump";
    #[cfg_attr(not(feature = "png"), allow(dead_code))]
    FONT_BYTES = 300_000_000, "bytes in a font";
    REQUEST_BYTES = 16_000_000, "bytes in a request";
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    PARSED_BYTES = 100_000_000, "bytes of memory for the server to parse a request", "send fewer values at a time";
    ANSWER_CELLS = 200_000_000, "cells of simulated games in one answer", "play fewer games";
    LINK_BYTES = 500_000, "characters in a link", "save the board as a file instead";
    UNPACKED_BYTES = 30_000_000, "bytes in a workbook, unpacked";
    CELLS = 2_000_000, "cells in a workbook", "remove the rows and columns that are far from the table";
    IMPORTED_NUMBERS = 120_000, "numbers in a file to import";
    NESTING = 16, "levels of nesting";
    ATTRIBUTES = 1_000, "attributes of one XML element";
    MOVES = 3_000_000, "moves (states times faces)", SIMPLER;
    SOLVER_STEPS = 40_000_000_000, "steps of elimination", SIMPLER;
    SOLVER_FRONT = 8_000_000, "cells in the dense front", SIMPLER;
    SOLVER_FACTORS = 20_000_000, "stored factors", SIMPLER;
    THRESHOLDS = 100, "thresholds of each kind";
    EXACT_SQUARES = 2_500, "squares for exact fractions", Phrase::from("leave out ").option("exact");
    EXACT_STEPS = 60_000_000_000, "steps of exact arithmetic", Phrase::from("use smaller thresholds, simpler weights or a smaller board, or leave out ").option("exact");
    SIMULATED_TURNS = 1_000_000_000_000, "simulated turns";
    SIMULATED_ROLLS = 3_000_000_000_000, "simulated rolls", "play fewer games, or let fewer rolls grant another";
    PLAYED_ROLLS = 1_000_000, "rolls in a game played by itself";
    MATRIX_SQUARES = 2_500, "squares in a full matrix, counted again for each turn owed", "export prism, which is sparse";
    MATRIX_STATES = 1_500, "states for the matrix method", "use the sparse method";
    HEAT_STEPS = 20_000_000_000, "steps for a heat map (turns times moves)", "ask for an earlier turn";
    EXACT_MATRIX_STATES = 400, "states in a matrix of fractions", Phrase::from("leave out ").option("exact");
    VARIANTS = 10_000, "variants to compare";
    VARIANT_SQUARES = 20_000_000, "squares in all variants together", "compare fewer at a time";
    BINS = 1_000, "bins";
    SET_BOARDS = 1_000, "boards in a set";
    DESIGN_SQUARES = 1_024, "squares for design";
}

impl Limit {
    pub fn allows(self, amount: f64) -> bool {
        amount <= self.most as f64
    }

    /// Refuses an amount that is past the limit.
    pub fn check(self, amount: usize) -> Result<()> {
        self.check_estimate(amount as f64)
    }

    /// As [`Limit::check`], for an amount that may not fit an integer.
    pub fn check_estimate(self, amount: f64) -> Result<()> {
        if self.allows(amount) { Ok(()) } else { Err(self.refusal()) }
    }

    pub fn refusal(self) -> Error {
        let error = Error::limit(format!("this is past {self}"));
        (self.remedy)().into_iter().fold(error, Error::with_hint)
    }
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the limit of {} {}", grouped(self.most), self.what)
    }
}

/// Refuses no players, and too many.
pub(crate) fn check_players(players: usize) -> Result<()> {
    if players == 0 {
        return Err(Error::request("a game needs at least one player").about("players"));
    }
    PLAYERS.check(players).map_err(|error| error.about("players"))
}

/// An ordinary family meets this limit, so it is told of players and not of cells.
pub(crate) fn check_joint_cells(cells: f64, players: usize) -> Result<()> {
    if JOINT_CELLS.allows(cells) {
        return Ok(());
    }
    let fault = format!("{players} pieces that meet are too many for exact figures on this board");
    Err(Error::limit(fault).with_hint(SIMULATE))
}

/// About how many bins a histogram has.
pub(crate) fn checked_bins(bins: Option<usize>) -> Result<usize> {
    match bins.unwrap_or(50) {
        0 => Err(Error::request("a histogram needs at least one bin").about("bins")),
        bins => BINS.check(bins).map(|()| bins),
    }
}

pub(crate) fn check_seconds_per_turn(seconds: Option<f64>) -> Result<()> {
    match seconds {
        Some(seconds) if !(seconds > 0.0 && seconds.is_finite()) => Err(Error::request(format!(
            "the seconds per turn must be a positive number, not {seconds}"
        ))
        .about("seconds_per_turn")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_state_every_limit() {
        let page = include_str!("../docs/limits.md");
        for limit in ALL {
            let row = format!("| {} | {} |", limit.what, grouped(limit.most));
            assert!(page.contains(&row), "docs/limits.md lacks {row}");
        }
    }
}
