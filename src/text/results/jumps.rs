//! The tables of chutes, ladders and special squares.

use crate::analysis::{Analysis, EFFECT_ACCURACY, JumpStats, SpecialStats};
use crate::board::{Jump, JumpKind};
use crate::order::Order;
use crate::plain_text::{grouped, listed, shortened};
use crate::text::actions::in_brief;
use crate::text::numbers::{MISSING, figure, percent, signed};
use crate::text::{Block, Table};

pub const MOST_ROWS: usize = 25;

/// What the columns mean.
const KEY: [&str; 2] = [
    "These tables are for one player alone. Used in: the games that take it at least once. \
     Share: its part of all slides down a chute, or of all climbs up a ladder.",
    "Effect: compare this board with one that lacks only that jump or action. An effect of +2 \
     means that the average game is 2 turns longer with it, and -2 that it is 2 turns shorter.",
];

/// Each has a table. `None` stands for the special squares.
pub const KINDS: [Option<JumpKind>; 3] = [Some(JumpKind::Chute), Some(JumpKind::Ladder), None];

/// The exact figures of a jump or a special square.
pub struct Feature {
    /// "1: 16→6", or "19: miss".
    pub label: String,
    /// As a sentence names it.
    name: String,
    pub uses: f64,
    pub use_probability: f64,
    pub share: Option<f64>,
    pub effect: Option<f64>,
}

impl Feature {
    pub fn all(analysis: &Analysis, kind: Option<JumpKind>) -> Vec<Self> {
        let jump = |stats: &JumpStats| Self {
            label: label(stats.number, stats.jump),
            name: stats.jump.named(),
            uses: stats.expected_uses,
            use_probability: stats.use_probability,
            share: stats.share,
            effect: stats.effect,
        };
        let special = |stats: &SpecialStats| Self {
            label: format!("{}: {}", stats.square, shortened(&in_brief(&stats.action), 26)),
            name: format!("the action on {}", stats.square),
            uses: stats.expected_uses,
            use_probability: stats.use_probability,
            share: None,
            effect: stats.effect,
        };
        match kind {
            Some(kind) => analysis.jumps(kind).iter().map(jump).collect(),
            None => analysis.special.iter().map(special).collect(),
        }
    }

    /// A share leaves out the endless uses of a piece that is trapped.
    pub fn rank(&self) -> f64 {
        self.share.unwrap_or(self.uses)
    }
}

/// The places of the `most` jumps that rank highest, in their own order.
pub fn foremost<T>(jumps: &[T], most: usize, rank: impl Fn(&T) -> f64) -> Vec<usize> {
    let mut places: Vec<usize> = (0..jumps.len()).collect();
    places.order_by(|&a, &b| rank(&jumps[b]).total_cmp(&rank(&jumps[a])));
    places.truncate(most);
    places.order();
    places
}

/// A table that has rows, and a note if it has fewer than `count`.
pub fn with_note(table: Table, count: usize) -> Vec<Block> {
    let shown = table.rows.len();
    let kind = table.headers[0].to_lowercase();
    let all = grouped(count as u64);
    let note = format!("These are the {shown} most used of {all} {kind}s. The JSON has them all.");
    match count {
        0 => Vec::new(),
        _ if count > shown => vec![Block::Table(table), Block::Note(note), Block::Gap],
        _ => vec![Block::Table(table), Block::Gap],
    }
}

pub fn heading(kind: Option<JumpKind>) -> &'static str {
    match kind {
        Some(JumpKind::Chute) => "Chute",
        Some(JumpKind::Ladder) => "Ladder",
        None => "Special square",
    }
}

/// "1: 16→6".
pub fn label(number: usize, jump: Jump) -> String {
    format!("{number}: {jump}")
}

/// The effect, unless it is too small beside the mean for its digits to be right.
pub fn known_effect(analysis: &Analysis, effect: Option<f64>) -> Option<f64> {
    let least = 1e5 * EFFECT_ACCURACY * analysis.turns.mean?.min(f64::MAX);
    effect.map(|effect| if effect.abs() < least { 0.0 } else { effect })
}

pub fn effect_text(analysis: &Analysis, effect: Option<f64>, uses: f64) -> String {
    match known_effect(analysis, effect) {
        None => MISSING.into(),
        Some(0.0) if uses > 0.0 => "≈0".into(),
        Some(effect) => signed(effect, 2),
    }
}

/// Whether a chute shortens the game, or a ladder lengthens it.
pub fn is_surprising(analysis: &Analysis, stats: &JumpStats) -> bool {
    known_effect(analysis, stats.effect).is_some_and(|effect| {
        effect != 0.0 && (effect < 0.0) == (stats.jump.kind() == JumpKind::Chute)
    })
}

fn table(analysis: &Analysis, kind: Option<JumpKind>, most_rows: usize) -> Vec<Block> {
    let all = Feature::all(analysis, kind);
    let places = foremost(&all, most_rows, Feature::rank);
    let shown: Vec<&Feature> = places.iter().map(|&place| &all[place]).collect();
    let labels = shown.iter().map(|feature| [feature.label.clone()]);
    let mut table = Table::new([heading(kind)], labels);
    table.add_column("Uses a game", &|row| figure(shown[row].uses, 4));
    table.add_column("Used in", &|row| percent(shown[row].use_probability, 2));
    if kind.is_some() {
        let share = |row: usize| shown[row].share.map_or(MISSING.into(), |share| percent(share, 2));
        table.add_column("Share", &share);
    }
    table.add_column("Effect", &|row| effect_text(analysis, shown[row].effect, shown[row].uses));
    let bars = shown.iter().map(|feature| feature.use_probability);
    with_note(table.with_bars(2, bars, kind), all.len())
}

/// Of each kind, the most used.
pub fn tables(analysis: &Analysis, most_rows: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    for kind in KINDS {
        blocks.extend(table(analysis, kind, most_rows));
    }
    if !blocks.is_empty() {
        blocks.extend(KEY.map(|note| Block::Note(note.into())));
        let trapped = "Uses and landings are counted only until a piece is trapped.";
        blocks.extend((!analysis.traps.is_empty()).then(|| Block::Note(trapped.into())));
    }
    for kind in JumpKind::BOTH {
        blocks.extend(surprises(analysis, kind).map(Block::Text));
    }
    if analysis.has_effects && analysis.turns.mean.is_some() {
        let all = KINDS.into_iter().flat_map(|kind| Feature::all(analysis, kind));
        let needed = all.filter(|feature| feature.effect.is_none()).take(6);
        let needed = listed(needed.map(|feature| feature.name), "or");
        if !needed.is_empty() {
            let has_choices = analysis.best_play.is_some();
            let or_long =
                if has_choices { ", or be too long to find its quickest play" } else { "" };
            blocks.push(Block::Text(format!("Without {needed}, a game might never end{or_long}.")));
        }
    }
    blocks
}

fn surprises(analysis: &Analysis, kind: JumpKind) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let found: Vec<&JumpStats> =
        analysis.jumps(kind).iter().filter(|stats| is_surprising(analysis, stats)).collect();
    let size = |stats: &&JumpStats| stats.effect.unwrap_or(0.0).abs();
    let (does, verb) =
        if kind == JumpKind::Chute { ("help", "shortens") } else { ("hurt", "lengthens") };
    match &found[..] {
        [] => None,
        [only] => Some(format!(
            "{} {} ({}) {does}s: it {verb} the game by {} turns.",
            heading(Some(kind)),
            only.number,
            only.jump,
            figure(size(only), 2)
        )),
        _ => {
            let named = foremost(&found, MOST_NAMED, size).into_iter().map(|place| {
                let JumpStats { jump, effect, expected_uses, .. } = *found[place];
                format!("{jump} ({})", effect_text(analysis, effect, expected_uses))
            });
            let others =
                (found.len() > MOST_NAMED).then(|| format!("{} more", found.len() - MOST_NAMED));
            Some(format!("{} {kind}s {does}: {}.", found.len(), listed(named.chain(others), "and")))
        }
    }
}
