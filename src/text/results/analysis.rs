//! The exact answers in sentences and tables.

use super::histogram::quantile_table;
use super::{choices, histogram, jumps, race};
use crate::analysis::{Analysis, JumpFractions, Turns};
use crate::board::{JumpKind, rolls_of};
use crate::plain_text::{capitalised, counted};
use crate::text::numbers::{figure, percent, precise, so_many, wide_percent};
use crate::text::{Block, Described, Document, game};

impl Described for Analysis {
    fn document(&self) -> Document {
        let whose = self.race.as_ref().map(|_| Block::Text(race::ALONE.into()));
        let can_end = self.turns.min.is_some();
        let quantiles = quantile_table(&[("end within turns", self.turns.quantiles)]);
        let features = self.chutes.len().max(self.ladders.len()).max(self.special.len());
        let is_cut = can_end && features > jumps::MOST_ROWS;
        let tables = |most_rows: usize| jumps::tables(self, most_rows);
        Document::default()
            .section("race", race::blocks(self))
            .only_by_name("way_of_play", self.race.as_ref().map_or(Vec::new(), race::way_of_play))
            .section("alone", whose)
            .section("headlines", headlines(self))
            .section("best_play", choices::advice(self))
            .section("game", game::summary(&self.game))
            .only_in_text(histogram::exact(self).map(Block::Table))
            .section("quantiles", can_end.then_some(Block::Table(quantiles)))
            .section("jumps", if can_end { tables(jumps::MOST_ROWS) } else { Vec::new() })
            .only_by_name("uncut_jumps", if is_cut { tables(features) } else { Vec::new() })
            .section("fractions", fractions(self))
    }
}

/// The first block is the answer.
pub fn headlines(analysis: &Analysis) -> Vec<Block> {
    let mut blocks = lone_headlines(analysis);
    let players = analysis.race.as_ref().map_or(1, |race| race.win_probability.len());
    blocks.splice(1..1, game::if_meant_for_several(&analysis.game, players).map(Block::Text));
    let alone = analysis.minutes.filter(|_| analysis.race.is_none());
    blocks.extend(alone.as_ref().and_then(race::minutes_of_a_few).map(Block::Text));
    blocks
}

fn lone_headlines(analysis: &Analysis) -> Vec<Block> {
    let turns = &analysis.turns;
    let wide = analysis.wide;
    let traps = game::no_way_from(&analysis.traps);
    let Some(mean) = wide.mean_if_finished.map(precise) else {
        return vec![
            Block::Lead("This game cannot be finished.".into()),
            Block::Text(format!("Every piece is trapped: {traps}.")),
        ];
    };
    let mut blocks = match wide.std_dev {
        Some(spread) => {
            let spread =
                if spread.fits_f64() { figure(spread.to_f64(), 2) } else { spread.to_string() };
            vec![Block::Lead(format!(
                "A game takes {mean} turns on average (standard deviation {spread})."
            ))]
        }
        None => {
            let chance = if analysis.finish_probability < 1.0 {
                wide_percent(wide.finish_probability)
            } else {
                ">99.99%".into()
            };
            vec![
                Block::Lead(format!(
                    "This game cannot always be finished: the chance of finishing is {chance}."
                )),
                Block::Text(format!("A piece can be trapped: {traps}.")),
                Block::Text(format!("A game that ends takes {mean} turns on average.")),
                Block::Text(
                    "The figures below are of all games, and count a trapped one as endless."
                        .into(),
                ),
            ]
        }
    };
    if let Some(rolls) =
        analysis.rolls.mean.filter(|rolls| rolls.is_finite() && Some(*rolls) != turns.mean)
    {
        let (roll, _) = game::roll_words(analysis.game.rules());
        let reason = if analysis.game.can_miss_turns() {
            format!("a turn is not always one {roll}")
        } else {
            format!("some {roll}s grant another")
        };
        let rolls = precise(rolls.into());
        blocks.push(Block::Text(format!("That is {rolls} {roll}s, since {reason}.")));
    }
    let median =
        turns.median.map(|median| format!("Half of games end within {}.", so_many(median, "turn")));
    let mode = turns.mode.map(|mode| format!("The likeliest length is {}.", so_many(mode, "turn")));
    let middle: Vec<String> = median.into_iter().chain(mode).collect();
    blocks.extend((!middle.is_empty()).then(|| Block::Text(middle.join(" "))));
    blocks.extend(shortest(analysis).map(|shortest| of_an_extreme(analysis, &shortest)));
    let longest = turns.max.map_or("there is no longest game".into(), |max| {
        format!("the longest game is {}", counted(max, "turn"))
    });
    blocks.push(of_an_extreme(analysis, &longest));
    blocks.extend(thresholds(&analysis.turns));
    blocks
}

fn shortest(analysis: &Analysis) -> Option<String> {
    const MOST_ROLLS: usize = 40;
    let min = analysis.turns.min?;
    let chance = analysis.wide.min_probability?;
    let rolls = &analysis.shortest_game.as_ref()?.rolls;
    let shown: Vec<String> =
        rolls_of(rolls).take(MOST_ROLLS).map(|roll| roll.to_string()).collect();
    let joint = if rolls_of(rolls).all(|roll| roll.pips().is_some()) { " " } else { ", " };
    let mut shown = shown.join(joint);
    let (roll, rolling) = game::roll_words(analysis.game.rules());
    if rolls.len() > MOST_ROLLS {
        shown += &format!(" … ({})", counted(rolls.len() as u64, roll));
    }
    let turns = counted(min, "turn");
    let chance = wide_percent(chance);
    Some(format!("the shortest game is {turns} (chance {chance}), as by {rolling} {shown}"))
}

/// Other choices may give a shorter or a longer game.
fn of_an_extreme(analysis: &Analysis, clause: &str) -> Block {
    let condition = if analysis.best_play.is_some() { "with quickest play, " } else { "" };
    Block::Text(capitalised(&format!("{condition}{clause}.")))
}

pub(crate) fn threshold_name(turns: u128, side: &str) -> String {
    let count = u64::try_from(turns)
        .map_or_else(|_| format!("{:e} turns", turns), |turns| counted(turns, "turn"));
    format!("{count} or {side}")
}

fn thresholds(turns: &Turns) -> Vec<Block> {
    let can_be_at_most = |count: u128| turns.min.is_some_and(|min| count >= min.into());
    let can_be_at_least = |count: u128| turns.max.is_none_or(|max| count <= max.into());
    let mut blocks = Vec::new();
    let mut tell = |name: String, chance: f64, can_happen: bool, can_fail: bool| {
        let chance = match chance {
            0.0 if can_happen => "below 1e-307".into(),
            1.0 if can_fail => ">99.99%".into(),
            _ if chance.is_nan() => "not known".into(),
            _ => percent(chance, 2),
        };
        blocks.push(Block::Text(format!("The chance of {name} is {chance}.")));
    };
    for (&count, &chance) in &turns.at_most {
        let can_fail = can_be_at_least(count.saturating_add(1));
        tell(threshold_name(count, "fewer"), chance, can_be_at_most(count), can_fail);
    }
    for (&count, &chance) in &turns.at_least {
        let can_fail = can_be_at_most(count.saturating_sub(1));
        tell(threshold_name(count, "more"), chance, can_be_at_least(count), can_fail);
    }
    blocks
}

fn fractions(analysis: &Analysis) -> Vec<Block> {
    let Some(exact) = &analysis.exact else { return Vec::new() };
    let whose = if analysis.race.is_some() { ", for one player alone" } else { "" };
    let mut blocks = vec![Block::Lead(format!("As fractions in lowest terms{whose}"))];
    let mut tell = |name: &str, fraction: Option<&String>| {
        blocks.extend(fraction.map(|fraction| Block::Fraction(name.into(), fraction.clone())));
    };
    tell("Mean turns", exact.mean.as_ref());
    tell("Variance", exact.variance.as_ref());
    tell("Chance of finishing", Some(&exact.finish_probability));
    tell("Chance of the shortest game", exact.min_probability.as_ref());
    for (side, chances) in [("fewer", &exact.at_most), ("more", &exact.at_least)] {
        for (&turns, chance) in chances {
            tell(&format!("Chance of {}", threshold_name(turns, side)), Some(chance));
        }
    }
    let mut tell_uses = |name: String, fractions: &JumpFractions| {
        tell(&format!("Expected uses of {name}"), Some(&fractions.expected_uses));
        tell(&format!("Chance of using {name}"), Some(&fractions.use_probability));
    };
    for (kind, jumps) in [(JumpKind::Chute, &exact.chutes), (JumpKind::Ladder, &exact.ladders)] {
        for (stats, jump) in analysis.jumps(kind).iter().zip(jumps) {
            tell_uses(format!("{kind} {} ({})", stats.number, stats.jump), jump);
        }
    }
    for (stats, special) in analysis.special.iter().zip(&exact.special) {
        tell_uses(format!("square {}", stats.square), special);
    }
    blocks
}
