//! What the command line asks of the players, and tells them of their answers.

use super::Commentary;
use crate::board::Roll;
use crate::plain_text::{capitalised, listed, shortened};
use crate::play::{Attempt, Play, Question, Standing};
use crate::rules::{Die, DieKind, verb};
use crate::text::Block;
pub use crate::text::game::die_letter;
use crate::text::game::{die_name, noun, use_of};
use crate::text::write::terminal::page;

pub const YES_OR_NO: &str = "Type y for yes, or n for no.";
pub const NOTHING_TO_TAKE_BACK: &str = "There is nothing to take back yet.";
pub const MOVING: &str = "Here we go…";
pub const HOW_TO_SKIP: &str = "Any key skips.";
/// A longer list of faces would not fit on a line of the screen.
const LONGEST_LIST: usize = 40;

/// Where there is a choice of dice, and this one is in hand.
pub fn no_die_or_roll(die: &Die) -> String {
    format!("That is not a die or a {}.", noun(die))
}

/// `play` still has the move.
pub fn taken_back(play: &Play) -> String {
    let place = play.moves().last().and_then(|played| played.die);
    format!("That {} was taken back.", noun(play.game().rules().die_at(place.unwrap_or(0))))
}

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
    let every_face = listed(die.shown(), "or");
    let rolls = match Roll::of(highest) {
        Roll::Pair(..) => format!("both dice, like {}", Roll::of(faces[faces.len() / 2].roll)),
        Roll::Number(_) if is_a_run => format!("a number from {lowest} to {highest}"),
        Roll::Number(_) => shortened(&every_face, 24),
        _ if every_face.len() <= LONGEST_LIST => every_face,
        last => {
            // A player may type only the colour that a card shows.
            let is_near = |face: &Roll| {
                typed.split(' ').next_back().is_some_and(|word| face.to_string().ends_with(word))
            };
            format!(
                "one like “{}” or “{last}”",
                die.shown().find(is_near).unwrap_or(Roll::of(lowest))
            )
        }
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
        Err(_) => format!("That is not a {}.", noun(die)),
    };
    format!("{fault} Type {rolls}, or just press Enter.")
}

/// What the player at the screen is in the middle of.
#[derive(Default)]
pub struct Entry {
    pub typed: String,
    pub attempt: Attempt,
    pub question: Option<Question>,
    pub hint: Option<String>,
    pub shows_help: bool,
    pub card_page: usize,
}

impl Entry {
    /// The die that is picked, if there is a choice.
    pub fn die(&self, play: &Play) -> Option<usize> {
        self.attempt.die.or(play.best_die())
    }
}

impl Commentary {
    /// What the screen asks, and the keys that answer it if they are not the usual ones.
    pub(crate) fn screen_prompt(&self, play: &Play, entry: &Entry) -> (String, Option<String>) {
        let die = entry.die(play);
        let (prompt, keys) = if entry.shows_help {
            ("How to play".into(), "Enter goes back to the game.")
        } else if play.is_over() {
            let words = if play.winner().is_some() { "Hooray!" } else { "The game is over." };
            (words.into(), "Enter finish   u undo")
        } else if let Some(Question { ladder, best, .. }) = entry.question {
            let advice = if best { "Climbing" } else { "Staying" };
            let aim = play.advice_word();
            let question =
                format!("Climb from {} to {}? {advice} is {aim}.", ladder.from, ladder.to);
            (question, "y climb   n stay   Enter as advised   u undo")
        } else if !entry.typed.is_empty() {
            let (_, did) = play.game().rules().die_at(die.unwrap_or(0)).kind().verbs();
            (
                format!("You {did} {}. Press Enter.", entry.typed),
                "Enter move   Backspace rub out   Esc clear",
            )
        } else {
            return self.your_go(play, die);
        };
        (prompt, Some(keys.into()))
    }

    fn your_go(&self, play: &Play, die: Option<usize>) -> (String, Option<String>) {
        let rules = play.game().rules();
        let verb = verb(rules.die_at(die.unwrap_or(0)));
        let go = match (self.name(play.seat()), play.is_mid_turn()) {
            (Some(name), true) => format!("{name}, {verb} again!"),
            (Some(name), false) => format!("{name}, your go!"),
            (None, true) => format!("{} again!", capitalised(verb)),
            (None, false) => "Your go!".into(),
        };
        let Some((die, best)) = die.zip(play.best_die()) else {
            return (format!("{go} Press Enter to {verb}."), None);
        };
        let best = if die == best { "It".into() } else { format!("The {}", die_name(rules, best)) };
        let aim = play.advice_word();
        let prompt = format!("{go} Press Enter to {}. {best} is {aim}.", use_of(rules, die));
        (prompt, Some(format!("Enter {verb}   Tab other die   u undo   h help   q quit")))
    }

    /// For the ordinary screen, once the game has been put away.
    pub(crate) fn last_words(&self, play: &Play, standing: Option<Standing>) -> String {
        let mut blocks = self.ending(play, standing);
        blocks.push(Block::Note(format!("Seed {}.", play.seed())));
        page(&blocks, self.style)
    }
}
