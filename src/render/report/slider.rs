//! The heat map of where a piece stands, with a frame for each place of its slider.

use crate::analysis::{Analysis, Positions};
use crate::error::Result;
use crate::render::content::histogram::round_for;
use crate::render::picture::{Picture, board};
use crate::render::shading::Shading;

const MOST_FRAMES: u64 = 150;
/// Squares times frames, which bounds the size of the page.
const MOST_CELLS: u64 = 150_000;
/// Turns times squares times faces, which bounds the time.
const MOST_STEPS: f64 = 1e9;
const LAST_TURN: f64 = 100_000.0;

pub(super) struct Slider {
    /// The frame that shows without scripts.
    pub picture: Picture,
    pub first_shown: usize,
    pub last: usize,
    /// JSON: for each frame, its title, the top of its scale, and each square's depth and label.
    pub frames: String,
}

impl Slider {
    pub fn new(analysis: &Analysis) -> Result<Self> {
        let game = &analysis.game;
        let squares = game.board().goal().index() + 1;
        let affordable = MOST_STEPS / (squares * game.rules().die.faces().len()) as f64;
        let turns =
            round_for(&analysis.length, 1, 0.99).clamp(20.0, LAST_TURN).min(affordable) as u64;
        let stride = turns.div_ceil((MOST_CELLS / squares as u64).clamp(2, MOST_FRAMES)).max(1);
        let mut shadings = Vec::new();
        Positions::new(game)?.follow(game.rules().start, turns, |turn, chances| {
            if turn % stride == 0 {
                shadings.push(Shading::after(turn, chances()));
            }
        });
        let frame = |shading: &Shading| {
            let depths: Vec<u8> =
                (0..squares).map(|square| (shading.depth(square) * 100.0).round() as u8).collect();
            let labels: Vec<String> = (0..squares).map(|square| shading.label(square)).collect();
            serde_json::json!([shading.title(), shading.ends()[1], depths, labels])
        };
        let frames = serde_json::Value::from_iter(shadings.iter().map(frame))
            .to_string()
            .replace('<', "\\u003c");
        let first_shown = (shadings.len() / 12).max(1).min(shadings.len() - 1);
        Ok(Self {
            picture: board::draw(game, &analysis.traps, Some(&shadings[first_shown])),
            first_shown,
            last: shadings.len() - 1,
            frames,
        })
    }
}
