//! Shares the page between the board and the rules.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::draw::PaperSize;
use crate::draw::picture::element::Spot;
use crate::draw::picture::lettering::{REGULAR, is_right_to_left, leading, wrapped};
use crate::draw::poster::layout::{Layout, SIDE};
use crate::draw::poster::words::{cut_short, in_full};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::rules::{Game, is_ever_off};
use crate::text::how_to_play::how_to_play;

/// The short side of any page, in the units that it is drawn in.
const SHORT_SIDE: f64 = 840.0;
/// Home printers cannot reach the edge.
const MARGIN_MM: f64 = 6.5;
const POINT_MM: f64 = 25.4 / 72.0;
pub const HEADER: f64 = 96.0;
pub const INSET: f64 = 10.0;
pub const CARD_INSET: f64 = 16.0;
/// The gap between two rules, over the size of the text.
pub const RULE_GAP: f64 = 0.3;
const TEXT_SIZES: [f64; 4] = [15.5, 14.0, 13.0, 11.5];
/// Type that is a tenth larger is worth squares that are about 3% smaller.
const WORTH_OF_TYPE: f64 = 0.6;
/// How far from square a square may be, to fill the page.
const MOST_STRETCH: f64 = 1.35;
/// Room for a small bead, and a number in six-point type.
const LEAST_SIDE_MM: f64 = 8.0;
/// Room for words in about five-point type.
const LEAST_WORDED_SIDE_MM: f64 = 12.0;

pub struct Plan {
    pub millimetres: Spot,
    pub margin: f64,
    /// The width and height inside the margin.
    pub panel: Spot,
    pub layout: Layout,
    /// From the board's units to the page's.
    pub scale: f64,
    pub text_size: f64,
    /// A line of the rules, over the size of the text.
    pub rule_line: f64,
    pub is_right_to_left: bool,
    /// Rules in the board's own words have no heading of ours.
    pub has_heading: bool,
    /// Each column's rules, as lines.
    pub columns: Vec<Vec<Vec<String>>>,
}

impl Plan {
    pub fn best(game: &Game, paper: PaperSize) -> Result<Self> {
        let board = game.board();
        let is_on_a_sign = |square: Square| square == Square::OFF_BOARD || square == board.goal();
        let has_words = board.special_squares().len() > 0
            || board.labels().any(|(square, _)| !is_on_a_sign(square));
        let (least, purpose) = if has_words {
            (LEAST_WORDED_SIDE_MM, "for their words to be read")
        } else {
            (LEAST_SIDE_MM, "to play on")
        };
        let plan = Self::telling_all(game, paper, least);
        if plan.side_mm() >= least {
            return Ok(plan);
        }
        let would_do =
            |&other: &PaperSize| Self::telling_all(game, other, least).side_mm() >= least;
        let advice = match [PaperSize::A4, PaperSize::A3].into_iter().find(would_do) {
            Some(other) => format!("print it on {}", other.name()).into(),
            None => Phrase::from("no paper is large enough, but the board can be drawn without ")
                .option("print"),
        };
        let name = paper.name();
        let cause = if Self::roomiest(game, paper, &[], least).side_mm() >= least {
            format!("on {name} the rules and long labels leave too little room for the squares")
        } else {
            let side = (plan.side_mm() * 10.0).floor() / 10.0;
            format!("on {name} the squares would be {side} mm wide")
        };
        Err(Error::limit(format!("{cause}, and they need {least} mm {purpose}"))
            .with_hint(advice)
            .about("print"))
    }

    /// The rules end with whatever the squares have no room to say. That makes the squares smaller,
    /// so it goes on until no more is cut.
    fn telling_all(game: &Game, paper: PaperSize, least_mm: f64) -> Self {
        let mut told = BTreeSet::new();
        loop {
            let mut rules = how_to_play(game);
            rules.extend(in_full(game, &told));
            let plan = Self::roomiest(game, paper, &rules, least_mm);
            let count = told.len();
            if plan.side_mm() >= least_mm {
                told.extend(cut_short(game, &plan.layout));
            }
            if told.len() == count {
                return plan;
            }
        }
    }

    /// Upright or on its side, and with the size of type that serves the squares best.
    fn roomiest(game: &Game, paper: PaperSize, rules: &[String], least_mm: f64) -> Self {
        let (short, long) = paper.millimetres();
        let mut plans = Vec::new();
        for sheet in [(long, short), (short, long)] {
            for size in TEXT_SIZES {
                plans.push(Self::new(game, sheet, rules, size));
            }
        }
        let merit = |plan: &Self| {
            let (width, height) = plan.board_size();
            let worth = plan.scale * (width * height).sqrt() * plan.text_size.powf(WORTH_OF_TYPE);
            (plan.side_mm().min(least_mm), worth)
        };
        let by_merit = |one: &Self, other: &Self| {
            let [one, other] = [one, other].map(merit);
            one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1))
        };
        plans.into_iter().max_by(by_merit).expect("there are text sizes to try")
    }

    fn new(game: &Game, millimetres: Spot, rules: &[String], text_size: f64) -> Self {
        let units = SHORT_SIDE / millimetres.0.min(millimetres.1);
        let margin = MARGIN_MM * units;
        let panel = (millimetres.0 * units - 2.0 * margin, millimetres.1 * units - 2.0 * margin);
        let own = game.board().rules_text();
        // A paragraph in one column would leave the others empty.
        let count = rules.len().clamp(1, if panel.0 > panel.1 { 3 } else { 2 });
        let column_width =
            (panel.0 - 2.0 * INSET - CARD_INSET) / count as f64 - CARD_INSET - text_size;
        let lines = |rule: &String| wrapped(rule, REGULAR * text_size, column_width);
        let rule_line = 0.1 + leading(&rules.concat());
        let mut plan = Self {
            millimetres,
            margin,
            panel,
            layout: Layout::new(game.board().grid(), is_ever_off(game.rules(), game.board())),
            scale: 0.0,
            text_size,
            rule_line,
            is_right_to_left: own.is_some_and(is_right_to_left),
            has_heading: own.is_none(),
            columns: in_columns(rules.iter().map(lines).collect(), count, rule_line),
        };
        plan.fill((panel.0 - INSET, panel.1 - HEADER - INSET - plan.card_height()));
        plan
    }

    /// Scales the board until it meets two sides of `room`, and stretches it towards the others.
    fn fill(&mut self, room: Spot) {
        let (width, height) = self.layout.size();
        self.scale = (room.0 / width).min(room.1 / height).max(f64::MIN_POSITIVE);
        let stretched = |spare: f64, count: u32| {
            (SIDE + spare / f64::from(count) + 1e-6).floor().clamp(SIDE, MOST_STRETCH * SIDE)
        };
        self.layout.cell = (
            stretched(room.0 / self.scale - width, self.layout.grid.columns()),
            stretched(room.1 / self.scale - height, self.layout.grid.rows()),
        );
        self.layout.point = self.point() / self.scale;
    }

    /// In the page's units.
    pub fn millimetre(&self) -> f64 {
        self.margin / MARGIN_MM
    }

    pub fn point(&self) -> f64 {
        POINT_MM * self.millimetre()
    }

    fn side_mm(&self) -> f64 {
        SIDE * self.scale / self.millimetre()
    }

    pub fn board_size(&self) -> Spot {
        let (width, height) = self.layout.size();
        (width * self.scale, height * self.scale)
    }

    /// From the top of the card to its first rule.
    pub fn card_top(&self) -> f64 {
        if self.has_heading { 30.0 } else { 7.0 }
    }

    pub fn card_height(&self) -> f64 {
        let depths = self.columns.iter().map(|column| depth(column, self.rule_line));
        self.card_top() + depths.fold(0.0, f64::max) * self.text_size + 9.0
    }
}

/// Over the size of the text.
fn depth(rules: &[Vec<String>], rule_line: f64) -> f64 {
    rules.iter().map(|lines| lines.len() as f64 * rule_line + RULE_GAP).sum()
}

/// Keeps the rules in order and whole, in columns of about the same depth.
fn in_columns(rules: Vec<Vec<String>>, count: usize, rule_line: f64) -> Vec<Vec<Vec<String>>> {
    let share = depth(&rules, rule_line) / count as f64;
    let mut columns = vec![Vec::new(); count];
    let mut above = 0.0;
    for lines in rules {
        let own = depth(std::slice::from_ref(&lines), rule_line);
        columns[(((above + own / 2.0) / share) as usize).min(count - 1)].push(lines);
        above += own;
    }
    columns
}
