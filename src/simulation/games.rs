//! A unit's games, part way through.

use rand::rngs::Xoshiro256PlusPlus;

use super::dice::{LANES, Rolls, STEPS, Unit};
use super::move_table::Move;
use super::tally::JumpCount;

/// A game's number in its lane is this short so that the usages of a large board stay in the cache.
pub(super) const MOST_GAMES_IN_A_LANE: u16 = 16_384;

#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// Counts down, and so also tells one game from the next.
    pub games_left: u64,
    /// The turns that the lane had ended before the present steps, and before its present game.
    pub turns: u64,
    pub origin: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub count: JumpCount,
    /// For each lane, the last game that used the feature.
    last_games: [u16; LANES],
}

impl Usage {
    /// Counts a lane's game as one that used the feature, unless it is counted already.
    #[inline(always)]
    pub fn note_game(&mut self, lane: usize, game: u64) {
        let game = game as u16;
        let last_game = std::mem::replace(&mut self.last_games[lane], game);
        self.count.games_used += u64::from(last_game != game);
    }
}

pub(super) struct Games {
    pub generator: Xoshiro256PlusPlus,
    pub lanes: [Lane; LANES],
    pub rolls: Rolls,
    /// The move before the present steps, and then the move of each.
    pub moves: [[Move; LANES]; 1 + STEPS],
    /// For each feature, and then one more for the rolls that use none.
    pub usages: Vec<Usage>,
}

impl Games {
    pub fn new(unit: &Unit, start: Move, features: usize) -> Self {
        let lane = |lane| Lane { games_left: unit.games_in_lane(lane), turns: 0, origin: 0 };
        Self {
            generator: unit.generator(),
            lanes: std::array::from_fn(lane),
            rolls: [0; _],
            moves: [[start; LANES]; _],
            usages: vec![Usage::default(); features + 1],
        }
    }

    pub fn under_way(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(|lane| lane.games_left > 0)
    }
}
