//! Quickest play, in words that a player can use.

use crate::analysis::{Analysis, BestPlay};
use crate::board::Square;
use crate::order::Order;
use crate::plain_text::listed;
use crate::text::game::die_name;
use crate::text::numbers::{figure, percent};
use crate::text::{Block, game};

const MOST_RUNS: usize = 40;
const MOST_LADDERS: usize = 20;

/// Empty in a game without choices.
pub fn advice(analysis: &Analysis) -> Vec<Block> {
    let Some(best) = analysis.best_play.as_ref().filter(|_| analysis.turns.min.is_some()) else {
        return Vec::new();
    };
    [vec![Block::Lead(gain(analysis, best))], what_to_choose(analysis, best)].concat()
}

pub fn what_to_choose(analysis: &Analysis, best: &BestPlay) -> Vec<Block> {
    let choices = dice(analysis).into_iter().chain(ladders(analysis));
    let mut blocks: Vec<Block> = choices.map(Block::Item).collect();
    if analysis.race.is_some() {
        blocks.push(Block::Note(game::ADVICE_IS_FOR_ONE.into()));
    }
    if best.depends_on_the_turn {
        blocks.push(Block::Note("That is for a turn's first roll. Later in a turn some choices differ, and a game that is played shows which.".into()));
    }
    blocks
}

fn gain(analysis: &Analysis, best: &BestPlay) -> String {
    let rules = analysis.game.rules();
    let uses = (!rules.or_die.is_empty()).then(|| format!("uses the {}", die_name(rules, 0)));
    let habit =
        listed(uses.into_iter().chain(rules.optional_ladders.then(|| "climbs".into())), "and");
    let finishes_as_often =
        best.finish_probability_without_choosing >= analysis.finish_probability * (1.0 - 1e-10);
    let is_comparable = best.mean_without_choosing.is_some()
        || (finishes_as_often && analysis.turns.mean.is_none());
    let ending = if analysis.turns.mean.is_none() { " in a game that ends" } else { "" };
    let is_a_race = analysis.race.as_ref().is_some_and(|race| race.win_probability.len() > 1);
    let whose = if is_a_race { "One player's" } else { "These" };
    let unchosen = best.mean_if_finished;
    match analysis.turns.mean_if_finished.filter(|_| is_comparable) {
        Some(mean) if unchosen - mean > 1e-10 * mean => format!(
            "{whose} figures are for quickest play. It saves {} turns{ending}: a player who always {habit} takes {}.",
            figure(unchosen - mean, 2),
            figure(unchosen, 2)
        ),
        Some(_) => {
            format!(
                "{whose} figures are for quickest play. A player who always {habit} is just as quick."
            )
        }
        None => format!(
            "{whose} figures are for quickest play. A player who always {habit} finishes with chance {}.",
            percent(best.finish_probability_without_choosing.min(1.0 - 1e-12), 2)
        ),
    }
}

/// The die that is best most often comes last, as the one for everywhere else.
fn dice(analysis: &Analysis) -> Vec<String> {
    let rules = analysis.game.rules();
    let squares_for = |die: usize| {
        let best = analysis.squares.iter().filter(|stats| stats.best_die == Some(die));
        let matters = |square: &Square| analysis.never_rested_on.binary_search(square).is_err();
        (die, best.map(|stats| stats.square).filter(matters).collect::<Vec<Square>>())
    };
    let mut dice: Vec<_> =
        (0..=rules.or_die.len()).map(squares_for).filter(|die| !die.1.is_empty()).collect();
    dice.order_by_key(|die| die.1.len());
    let Some((usual, _)) = dice.pop() else { return Vec::new() };
    let told = |(die, squares): &(usize, Vec<Square>)| {
        format!("Use the {} on {}.", die_name(rules, *die), game::runs(squares, " to ", MOST_RUNS))
    };
    let place = if dice.is_empty() { "everywhere" } else { "everywhere else" };
    dice.iter().map(told).chain([format!("Use the {} {place}.", die_name(rules, usual))]).collect()
}

fn ladders(analysis: &Analysis) -> Option<String> {
    analysis.ladders.first()?.worth_taking?;
    let declined: Vec<_> =
        analysis.ladders.iter().filter(|stats| stats.worth_taking == Some(false)).collect();
    if declined.is_empty() {
        return Some("Climb every ladder.".into());
    }
    let more =
        (declined.len() > MOST_LADDERS).then(|| format!("{} more", declined.len() - MOST_LADDERS));
    let named = declined.iter().take(MOST_LADDERS).map(|stats| stats.jump.to_string()).chain(more);
    let rest = if declined.len() < analysis.ladders.len() { " Climb the others." } else { "" };
    Some(format!("Do not climb {}.{rest}", listed(named, "or")))
}
