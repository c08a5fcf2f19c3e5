//! What a heat map shows on each square, for pictures and for the terminal alike.

use std::str::FromStr;

use crate::analysis::{Model, Positions, SquareStats, squares_alone};
use crate::error::{Error, Result};
use crate::plain_text::{counted, quoted};
use crate::progress::Progress;
use crate::rules::Game;

/// What to shade the squares by. It is read from `landings`, `turns-left` or `after:T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heat {
    /// The expected landings in a game.
    Landings,
    /// The expected turns left.
    TurnsLeft,
    /// The chance of standing there after this many turns.
    After(u64),
}

impl FromStr for Heat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match (text, text.strip_prefix("after:").and_then(|turns| turns.parse().ok())) {
            ("landings", _) => Ok(Self::Landings),
            ("turns-left", _) => Ok(Self::TurnsLeft),
            (_, Some(turns)) => Ok(Self::After(turns)),
            _ => Err(Error::request(format!(
                "{} is not a heat map; write landings, turns-left or after:10",
                quoted(text)
            ))),
        }
    }
}

/// How a board is drawn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShowOptions {
    /// Shades the squares.
    pub heat: Option<Heat>,
    /// Hears how the work is going.
    pub progress: Progress,
}

pub(super) struct Shading {
    pub heat: Heat,
    /// For each square from 0; `None` is endless.
    values: Vec<Option<f64>>,
    low: f64,
    high: f64,
}

impl Shading {
    pub fn of(game: &Game, options: &ShowOptions) -> Result<Option<Self>> {
        Ok(match options.heat {
            None => None,
            Some(Heat::After(turns)) => Some(Self::after(
                turns,
                Positions::new(game)?.after(game.rules().start, turns, &options.progress)?,
            )),
            Some(heat) => {
                Some(Self::by_square(heat, &squares_alone(&Model::new(game, &options.progress)?)))
            }
        })
    }

    pub fn after(turns: u64, chances: Vec<f64>) -> Self {
        Self::new(Heat::After(turns), chances.into_iter().map(Some).collect())
    }

    pub fn by_square(heat: Heat, squares: &[SquareStats]) -> Self {
        let value = |stats: &SquareStats| {
            if heat == Heat::Landings { Some(stats.expected_landings) } else { stats.turns_left }
        };
        Self::new(heat, squares.iter().map(value).collect())
    }

    /// The goal is left out of the scale, which it would soon swamp.
    fn new(heat: Heat, values: Vec<Option<f64>>) -> Self {
        let scaled = || {
            values[..values.len() - 1].iter().flatten().copied().filter(|value| value.is_finite())
        };
        let high = scaled().fold(0.0, f64::max);
        let low = if heat == Heat::TurnsLeft { scaled().fold(high, f64::min) } else { 0.0 };
        Self { heat, low: if high - low > 1e-9 * high { low } else { 0.0 }, high, values }
    }

    pub fn title(&self) -> String {
        match self.heat {
            Heat::Landings => "Expected landings in a game".into(),
            Heat::TurnsLeft => "Expected turns left".into(),
            Heat::After(turns) => format!("Position after {}", counted(turns, "turn")),
        }
    }

    /// Whether square 0 has a figure worth showing.
    pub fn covers_square_zero(&self, game: &Game) -> bool {
        game.rules().start.number() == 0 && !self.label(0).is_empty()
    }

    /// From 0 to 1.
    pub fn depth(&self, square: usize) -> f64 {
        let span = (self.high - self.low).max(f64::MIN_POSITIVE);
        self.values[square].map_or(1.0, |value| ((value - self.low) / span).clamp(0.0, 1.0))
    }

    /// At most six characters.
    pub fn label(&self, square: usize) -> String {
        match self.values[square] {
            None => "∞".into(),
            Some(0.0) if self.heat != Heat::TurnsLeft => String::new(),
            Some(value) => self.text(value),
        }
    }

    /// The labels of the two ends of the scale.
    pub fn ends(&self) -> [String; 2] {
        [self.low, self.high].map(|value| self.text(value))
    }

    fn text(&self, value: f64) -> String {
        match (self.heat, value) {
            (_, 0.0) => "0".into(),
            (Heat::After(_), ..0.0005) => "<0.1%".into(),
            (Heat::After(_), 0.9995..) => "100%".into(),
            (Heat::After(_), _) => format!("{:.1}%", 100.0 * value),
            (_, f64::INFINITY) => ">1e308".into(),
            (_, ..0.005) => "<0.01".into(),
            (Heat::Landings, ..10.0) => format!("{value:.2}"),
            (_, ..100.0) => format!("{value:.1}"),
            (_, ..1e5) => format!("{value:.0}"),
            (_, ..1e99) => format!("{value:.1e}"),
            _ => format!("{value:.0e}"),
        }
    }
}
