//! What a heat map shows on each square, for pictures and for the terminal alike.

use crate::analysis::{Heat, HeatMap};
use crate::plain_text::counted;
use crate::rules::Game;
use crate::text::numbers::rounded;
use crate::text::results::simulation::how_choices_are_made;

/// From low to high. Each is darker than the last, so the scale reads in grey too.
const RAMP: [[u8; 3]; 5] =
    [[255, 250, 200], [184, 232, 204], [112, 204, 226], [124, 158, 238], [160, 118, 218]];
pub const BLANK: &str = "#ffffff";
/// The steps of colour above the lowest.
pub const LEVELS: usize = 24;

/// The colour of a level, from 0 to [`LEVELS`].
pub fn colour(level: usize) -> String {
    let steps = LEVELS / (RAMP.len() - 1);
    let below = (level / steps).min(RAMP.len() - 2);
    let past = level - below * steps;
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let [from, to] = [below, below + 1].map(|stop| usize::from(RAMP[stop][channel]));
        (from * (steps - past) + to * past) / steps
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    Blank,
    Endless,
    Of(f64),
}

pub(crate) struct Shading {
    pub heat: Heat,
    stops_at_traps: bool,
    /// For each square from 0.
    figures: Vec<Figure>,
    low: f64,
    high: f64,
}

impl Shading {
    /// The goal is left out of the scale, which it would soon swamp.
    pub fn new(map: &HeatMap) -> Self {
        let heat = map.heat;
        let figure = |value: &Option<f64>| match *value {
            None => Figure::Endless,
            Some(0.0) => Figure::Blank,
            Some(value) => Figure::Of(value),
        };
        let mut figures: Vec<Figure> = map.values.iter().map(figure).collect();
        for square in &map.blank {
            figures[square.index()] = Figure::Blank;
        }
        let scaled = || {
            figures[..figures.len() - 1].iter().filter_map(|figure| match *figure {
                Figure::Of(value) if value.is_finite() => Some(value),
                _ => None,
            })
        };
        let high = scaled().fold(0.0, f64::max);
        let low = if matches!(heat, Heat::After(_)) { 0.0 } else { scaled().fold(high, f64::min) };
        let low = if high - low > 1e-9 * high { low } else { 0.0 };
        Self { heat, stops_at_traps: map.stops_at_traps, figures, low, high }
    }

    pub fn title(&self) -> String {
        match self.heat {
            Heat::Landings if self.stops_at_traps => {
                "Expected landings of one player alone, until home or trapped".into()
            }
            Heat::Landings => "Expected landings of one player alone".into(),
            Heat::TurnsLeft => "Expected turns left for one player alone".into(),
            Heat::After(turns) => {
                format!("Position after {}", counted(turns, "turn"))
            }
        }
    }

    /// What the title leaves unsaid.
    pub fn note(&self, game: &Game) -> String {
        let meaning = match self.heat {
            Heat::Landings => {
                "A landing is an arrival by a roll, before any jump. A visit is a turn that begins on a square, as after a jump or staying put; the squares export has both."
            }
            Heat::TurnsLeft if self.figures.contains(&Figure::Endless) => {
                "No turn begins on a blank square. From ∞, a game may never end."
            }
            Heat::TurnsLeft => "No turn begins on a blank square.",
            // The report's slider rewrites the title, which must stay on one line.
            Heat::After(_) => "For one player alone on the board.",
        };
        let limit = match self.heat {
            Heat::TurnsLeft => game.can_miss_turns().then_some("The piece has no turn to miss."),
            _ => Some("The scale leaves out the goal."),
        };
        let choices = game.rules().allow_choices().then(|| how_choices_are_made(None));
        Vec::from_iter([Some(meaning), limit, choices].into_iter().flatten()).join(" ")
    }

    /// Whether square 0 has a figure worth showing.
    pub fn covers_square_zero(&self) -> bool {
        !self.label(0).is_empty()
    }

    /// From 0 to 1.
    pub fn depth(&self, square: usize) -> f64 {
        let span = (self.high - self.low).max(f64::MIN_POSITIVE);
        match self.figures[square] {
            Figure::Blank => 0.0,
            Figure::Endless => 1.0,
            Figure::Of(value) => ((value - self.low) / span).clamp(0.0, 1.0),
        }
    }

    /// From 0 to [`LEVELS`], unless the square is blank.
    pub fn level(&self, square: usize) -> Option<usize> {
        let level = (self.depth(square) * LEVELS as f64).round() as usize;
        (self.figures[square] != Figure::Blank).then_some(level)
    }

    /// At most six characters, and none on a blank square.
    pub fn label(&self, square: usize) -> String {
        match self.figures[square] {
            Figure::Blank => String::new(),
            Figure::Endless => "∞".into(),
            Figure::Of(value) => self.text(value),
        }
    }

    /// The labels of the two ends of the scale.
    pub fn ends(&self) -> [String; 2] {
        if self.high == 0.0 && self.figures.contains(&Figure::Endless) {
            return ["0".into(), "∞".into()];
        }
        [self.low, self.high].map(|value| self.text(value))
    }

    fn text(&self, value: f64) -> String {
        match (self.heat, value) {
            (_, 0.0) => "0".into(),
            (Heat::After(_), ..0.0005) => "<0.1%".into(),
            (Heat::After(_), 0.999_999_999_999..) => "100%".into(),
            (Heat::After(_), 0.999_499_999_999..) => ">99.9%".into(),
            (Heat::After(_), _) => rounded(100.0 * value, 1) + "%",
            (_, f64::INFINITY) => ">1e308".into(),
            (_, ..0.005) => "<0.01".into(),
            (Heat::Landings, ..10.0) => rounded(value, 2),
            (_, ..100.0) => rounded(value, 1),
            (_, ..1e5) => rounded(value, 0),
            (_, ..1e99) => format!("{value:.1e}"),
            _ => format!("{value:.0e}"),
        }
    }
}
