//! A game in a few short sentences, for someone who is changing it.

use serde_json::{Value, json};

use super::histogram::curve;
use super::race::{
    half_are_won, how_they_play, minutes_until_all_are_home, minutes_until_won, until_a_win,
    way_home,
};
use crate::analysis::Figures;
use crate::plain_text::capitalised;
use crate::text::game;
use crate::text::numbers::{figure, percent, so_many};

impl Figures {
    /// The figures, with their sentences and their curve.
    pub(crate) fn summary(&self) -> Value {
        let mut all = json!(self);
        all["mean"] = json!(self.rounds().mean);
        all["median"] = json!(self.rounds().median);
        all["sentences"] = json!(sentences(self));
        all["curve"] = curve(&self.curve);
        all
    }
}

/// The first is the answer.
fn sentences(figures: &Figures) -> Vec<String> {
    let players = figures.players();
    let rounds = figures.rounds();
    let (unit, game) = match players {
        1 => ("turn", "A game".to_owned()),
        _ => ("round", format!("With {players} players, a game")),
    };
    let never_won = figures.never_ends();
    let mut sentences = vec![match rounds.mean {
        Some(mean) => {
            format!("{game} takes {} {unit}s on average{}.", figure(mean, 2), until_a_win(players))
        }
        None if never_won >= 1.0 => format!("{game} can never be won."),
        None if never_won > 0.0 => {
            format!("{game} may never end: the chance of that is {}.", percent(never_won, 2))
        }
        None if figures.turns.summary.mean.is_none() => format!("{game} may never end."),
        None => format!("{game} is too long to follow."),
    }];
    if never_won > 0.0 && !figures.traps.is_empty() {
        // Another piece may free one that is held, or bump it away.
        let alone = if figures.game.interacts(players) { " by a piece alone" } else { "" };
        sentences.push(format!("{}{alone}.", capitalised(&game::no_way_from(&figures.traps))));
    }
    sentences.extend(half_are_won(players, &rounds, &|length| so_many(length, unit)));
    if let Some(minutes) = &figures.minutes {
        sentences.extend(minutes_until_won(players, minutes));
        sentences
            .extend(minutes_until_all_are_home(minutes).map(|all| all + way_home(figures.play())));
    }
    if let Some(race) = figures.race.as_ref().filter(|_| figures.edge().is_some()) {
        sentences.push(format!(
            "The first player wins {} of games, and the last {}.",
            percent(race.win_probability[0], 1),
            percent(race.win_probability[players - 1], 1)
        ));
    }
    sentences.extend(how_they_play(figures.play(), players).map(String::from));
    sentences.extend(game::if_choosing_alone(&figures.game, players));
    sentences.extend(game::if_meant_for_several(&figures.game, players));
    sentences
}
