//! The figures for each square.

use serde::Serialize;

use super::model::Model;
use super::range::RangeLog;
use crate::board::Square;
use crate::markov::Wide;

/// The exact figures for one square.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SquareStats {
    /// The square.
    pub square: Square,
    /// The mean times in a game that a roll arrives here, before any jump.
    pub expected_landings: f64,
    /// The mean turns for a piece that begins a turn here; `None` if it may never finish.
    pub turns_left: Option<f64>,
}

pub(super) fn square_stats(model: &Model, flow: &[Wide], log: &mut RangeLog) -> Vec<SquareStats> {
    let layout = &model.layout;
    let landings = layout
        .chain
        .landings(layout.game, &layout.states, flow, |weight| Wide::from(weight as f64));
    let stats = |(square, landings): (Square, Wide)| SquareStats {
        square,
        expected_landings: log.narrow("a square's expected landings", landings),
        turns_left: model
            .mean_from(square.index())
            .map(|mean| log.narrow("a square's turns left", mean)),
    };
    layout.game.board().squares().zip(landings).map(stats).collect()
}

/// The figures for each square from 0, without the rest of an analysis.
pub(crate) fn squares_alone(model: &Model) -> Vec<SquareStats> {
    square_stats(model, &model.flow(), &mut RangeLog::default())
}
