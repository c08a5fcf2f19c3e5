//! What happened in one roll, in words.

use crate::board::{Action, Roll, Special, Square, Then, rolls_of};
use crate::plain_text::{embedded, listed};
use crate::play::{Loss, Move, Play, Regret};
use crate::rules::{DieKind, Event, Game, Outcome};
use crate::text::actions::order;
use crate::text::game::{die_name, noun};
use crate::text::numbers::{figure, percent};

/// A label may be a question that the player has to answer.
const LONGEST_LABEL: usize = 200;

/// "19", or "19 (Inn)".
pub(super) fn place(game: &Game, square: Square) -> String {
    format!("{square}{}", label(game, square))
}

fn label(game: &Game, square: Square) -> String {
    game.board()
        .label(square)
        .map_or(String::new(), |label| format!(" ({})", embedded(label, LONGEST_LABEL)))
}

/// `played` is the last move of `play`.
pub(super) fn told(play: &Play, played: &Move) -> String {
    let game = play.game();
    let is_blocked = play.meeting.is_some_and(|meeting| meeting.others.is_none());
    let mut here = played.from;
    let mut phrases = Vec::new();
    for &event in &play.events {
        // A block takes back the whole roll, so no turn is lost or gained by it. A miss ends the turn.
        let is_void =
            |action: Action| is_blocked || (action.then() == Then::Again && !play.is_mid_turn());
        let told = match event {
            Event::Acted(action) if is_void(action) => {
                action.move_and(Then::Nothing).map(Event::Acted)
            }
            _ => Some(event),
        };
        phrases.extend(told.and_then(|event| phrase(event, here, played, game)));
        here = match event {
            Event::Jumped(jump) => jump.to,
            Event::Acted(action) => action.destination(here).unwrap_or(here),
            _ => event.landing().unwrap_or(here),
        };
    }
    let landed = play.events.last().and_then(|event| event.landing());
    if landed.is_some_and(|square| game.board().is_repeat(square)) {
        phrases.push("and cannot move as far again".into());
    }
    let awaited = game.board().special(played.to).map_or(&[][..], Special::awaited);
    if played.to != played.from && !awaited.is_empty() {
        let rolls = listed(rolls_of(awaited), "or");
        phrases.push(format!("and must wait there for the {} {rolls}", noun(&game.rules().die)));
    }
    phrases.join(", ")
}

/// `None` if there is nothing to tell. `here` is where the piece is as the event begins.
fn phrase(event: Event, here: Square, played: &Move, game: &Game) -> Option<String> {
    Some(match event {
        Event::Rolled(roll, outcome) => {
            let die = played
                .die
                .map_or(String::new(), |die| format!(" on the {}", die_name(game.rules(), die)));
            let kind = game.rules().die_at(played.die.unwrap_or(0)).kind();
            format!("{}{die}, {}", rolled(kind, roll), outcome_words(outcome, played, game))
        }
        Event::Landed(square) => format!("and goes to {}", place(game, square)),
        Event::Repeated(outcome) => format!("then as far again {}", way(here, outcome, game)),
        Event::Jumped(jump) => {
            let way = if jump.to < jump.from { "down" } else { "up" };
            format!("then {way} a {} to {}", jump.kind(), place(game, jump.to))
        }
        Event::Acted(action) => {
            let (action, more) = match action.in_two() {
                Some((first, second)) => (first, format!(" and {}", order(game, second))),
                None => (action, String::new()),
            };
            let arrival = match (action, action.destination(here)) {
                (Action::To(square, _) | Action::ToStart(square, _), _) => label(game, square),
                (_, Some(square)) => format!(" to {}", place(game, square)),
                (_, None) => String::new(),
            };
            format!("and must {}{arrival}{more}", order(game, action))
        }
        Event::Caught => "where a piece is stuck while it is alone".into(),
        Event::Declined(ladder) => format!("and does not climb to {}", ladder.to),
        Event::Failed(square) => match game.board().jump_from(square) {
            Some(jump) => format!("but the {} does not work this time", jump.kind()),
            None => "where nothing happens this time".into(),
        },
        Event::Passed | Event::Nothing => return None,
    })
}

/// How the roll carries a piece on from a square.
fn way(from: Square, outcome: Outcome, game: &Game) -> String {
    let goal = game.board().goal();
    let to = outcome.landing().unwrap_or(from);
    let end = place(game, to);
    match outcome {
        Outcome::Bounced(_) => format!("past {goal} and back to {end}"),
        Outcome::Wrapped(_) => format!("past {goal} and round to {end}"),
        _ if to < from => format!("back to {end}"),
        _ => format!("to {end}"),
    }
}

/// "rolled 4", or "drew “next red”".
pub(super) fn rolled(kind: DieKind, roll: u32) -> String {
    let (_, verb) = kind.verbs();
    match Roll::of(roll) {
        roll if roll.pips().is_some() => format!("{verb} {roll}"),
        roll => format!("{verb} “{roll}”"),
    }
}

fn outcome_words(outcome: Outcome, played: &Move, game: &Game) -> String {
    let Move { from, to, .. } = *played;
    let goal = game.board().goal();
    match outcome {
        Outcome::Advanced(landed) | Outcome::Sent(landed) if landed == from => {
            format!("and stays on {}", place(game, from))
        }
        Outcome::Advanced(_) | Outcome::Bounced(_) | Outcome::Wrapped(_) | Outcome::Sent(_) => {
            format!("from {from} {}", way(from, outcome, game))
        }
        Outcome::NoneAhead => {
            format!("but too few squares ahead have that colour; stays on {from}")
        }
        Outcome::Missed(turns) => {
            format!("so stays on {from} and must {}", order(game, Action::Miss(turns)))
        }
        Outcome::Overshot => format!("which overshoots {goal}; stays on {from}"),
        Outcome::RolledZero => format!("and stays on {from}"),
        Outcome::NotEntered => "which does not enter; stays off the board".into(),
        Outcome::KeptWaiting => format!("which is not the roll needed; waits on {from}"),
        Outcome::Opened => {
            let pips = Roll::of(played.roll).pips();
            match pips.and_then(|pips| game.rules().opening.get(&pips)) {
                Some(squares) if squares.len() > 1 => {
                    "an opening roll for which lots are drawn".into()
                }
                _ => "an opening roll".into(),
            }
        }
        Outcome::ThirdInARow if to == from => format!("the third in a row; stays on {from}"),
        Outcome::ThirdInARow => format!("the third in a row; sent from {from} to {to}"),
    }
}

/// What a choice cost beside the best.
pub(super) fn cost(Regret { loss, is_of_a_die }: &Regret, players: usize) -> String {
    let choice = if *is_of_a_die { "That die" } else { "That choice at the ladder" };
    let (best, taken) = match *loss {
        Loss::Alone { best, taken } => (best, taken),
        Loss::InADuel { best, taken, .. } if best - taken < 1e-10 => {
            return format!("{choice} was as good as the best.");
        }
        Loss::InADuel { best, taken, can_be_drawn } => {
            let draws = if can_be_drawn { ", counting a draw as half a win" } else { "" };
            let [best, taken] = [best, taken].map(|chance| percent(chance, 2));
            return format!("{choice} cut the chance of winning from {best} to {taken}{draws}.");
        }
    };
    let [best_chance, chance] = [best, taken].map(|value| value.finish.to_f64().min(1.0));
    let turns = taken.mean() - best.mean();
    let choice = if players > 1 {
        format!("For a piece alone, {}", choice.to_lowercase())
    } else {
        choice.into()
    };
    if best_chance - chance > 1e-12 * best_chance {
        format!(
            "{choice} cut the chance of finishing from {} to {}.",
            percent(best_chance, 1),
            percent(chance, 1)
        )
    } else if turns > 1e-10 * best.mean() {
        format!("{choice} cost {} turns on average.", figure(turns, 2))
    } else {
        format!("{choice} was as quick as any.")
    }
}
