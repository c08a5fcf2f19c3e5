//! What the command line asks of the players, and tells them of their answers.

use super::narration::Narrator;
use crate::board::Roll;
use crate::plain_text::{capitalised, listed, shortened};
use crate::play::{Play, Question};
use crate::rules::{Die, DieKind, verb};
use crate::text::Block;
pub use crate::text::game::die_letter;
use crate::text::game::die_name;
use crate::text::write::terminal::page;

pub const YES_OR_NO: &str = "Type y for yes, or n for no.";
pub const NO_DIE_OR_ROLL: &str = "That is not a die or a roll.";
pub const TAKEN_BACK: &str = "That roll was taken back.";
pub const NOTHING_TO_TAKE_BACK: &str = "There is nothing to take back yet.";

/// For a conversation in lines. `aim` is the [`Play::advice_word`].
pub fn whether_to_climb(aim: &str, Question { ladder, best, .. }: Question) -> String {
    let best = if best { "climbs" } else { "stays" };
    format!("Climb from {} to {}? Enter {best}, which is {aim} (or y, n) ", ladder.from, ladder.to)
}

/// What to tell a player who has typed a roll that is not one of this die's.
pub fn no_such_roll(die: &Die, typed: &str) -> String {
    let faces = die.faces();
    let lowest = faces[0].roll;
    let highest = faces[faces.len() - 1].roll;
    let is_a_run = faces.len() > 2 && (highest - lowest) as usize == faces.len() - 1;
    let rolls = match Roll::of(highest) {
        Roll::Pair(..) => format!("both dice, like {}", Roll::of(faces[faces.len() / 2].roll)),
        Roll::Number(_) if is_a_run => format!("a number from {lowest} to {highest}"),
        Roll::Number(_) => shortened(&listed(die.shown(), "or"), 24),
        _ => shortened(&listed(die.shown(), "or"), 60),
    };
    let fault = match typed.parse::<Roll>() {
        Ok(roll) if die.named(roll.code()).next().is_some() => {
            format!("{roll} is not enough to go on.")
        }
        Ok(roll) => match die.kind() {
            DieKind::Die => format!("This die never rolls {roll}."),
            DieKind::Spinner => format!("This spinner has no “{roll}”."),
            DieKind::Cards => format!("No card says “{roll}”."),
        },
        Err(_) => "That is not a roll.".into(),
    };
    format!("{fault} Type {rolls}, or just press Enter.")
}

/// What the screen is waiting for.
pub enum Awaited<'a> {
    /// With the die that is picked, if there is a choice.
    Roll(Option<usize>),
    /// The player has typed this much of a roll.
    TypedRoll(&'a str),
    Climb(Question),
    EndOfMove,
    EndOfHelp,
    Leaving,
}

impl Narrator {
    /// What the screen asks, and the keys that answer it if they are not the usual ones.
    pub fn screen_prompt(&self, play: &Play, awaited: Awaited) -> (String, Option<&'static str>) {
        let (_, did) = play.game().rules().die.kind().verbs();
        match awaited {
            Awaited::Roll(die) => self.your_go(play, die),
            Awaited::TypedRoll(typed) => {
                (format!("You {did} {typed}. Press Enter."), Some("Enter move   Backspace rub out"))
            }
            Awaited::Climb(Question { ladder, best, .. }) => {
                let advice = if best { "Climbing" } else { "Staying" };
                let aim = play.advice_word();
                let question =
                    format!("Climb from {} to {}? {advice} is {aim}.", ladder.from, ladder.to);
                (question, Some("y climb   n stay   Enter as advised   u undo"))
            }
            Awaited::EndOfMove => ("Here we go…".into(), Some("Any key skips.")),
            Awaited::EndOfHelp => ("How to play".into(), Some("Any key goes back to the game.")),
            Awaited::Leaving => {
                let words = if play.winner().is_some() { "Hooray!" } else { "The game is over." };
                (words.into(), Some("Enter finish   u undo"))
            }
        }
    }

    fn your_go(&self, play: &Play, die: Option<usize>) -> (String, Option<&'static str>) {
        let verb = verb(&play.game().rules().die);
        let go = match (self.name(play.seat()), play.is_mid_turn()) {
            (Some(name), true) => format!("{name}, {verb} again!"),
            (Some(name), false) => format!("{name}, your go!"),
            (None, true) => format!("{} again!", capitalised(verb)),
            (None, false) => "Your go!".into(),
        };
        let Some((die, best)) = die.zip(play.best_die()) else {
            return (format!("{go} Press Enter to {verb}."), None);
        };
        let named = |place: usize| die_name(play.game().rules(), place);
        let best = if die == best { "It".into() } else { format!("The {}", named(best)) };
        let prompt = format!(
            "{go} Press Enter to roll the {}. {best} is {}.",
            named(die),
            play.advice_word()
        );
        (prompt, Some("Enter roll   Tab other die   u undo   h help   q quit"))
    }

    /// As [`Narrator::prompt`], with the dice to choose from.
    pub fn full_prompt(&self, play: &Play) -> String {
        let Some(best) = play.best_die() else { return self.prompt(play) };
        let rules = play.game().rules();
        let dice = (0..=rules.or_die.len())
            .map(|die| format!("{} for the {}", die_letter(die), die_name(rules, die)));
        let dice = listed(dice, "or");
        let dice = Block::Note(format!("Type {dice}; add a roll to use your own, as in `a 3`."));
        let name = self.name(play.seat()).map_or(String::new(), |name| format!("{name}: "));
        let best = die_name(rules, best);
        page(&[dice], self.style)
            + &format!(
                "{name}Press Enter to roll the {best}, which is {} (or q to quit) ",
                play.advice_word()
            )
    }

    /// For the ordinary screen, once the game has been put away.
    pub fn last_words(&self, play: &Play, slower: Option<f64>) -> String {
        let mut blocks = self.ending(play, slower);
        blocks.push(Block::Note(format!("Seed {}.", play.seed())));
        page(&blocks, self.style)
    }
}
