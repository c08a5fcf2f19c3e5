//! Reads what a special square does, from its own words or the usual ones.

use std::str::FromStr;

use super::{Action, Behaviour, Lottery, Special, Then};
use crate::board::{Chance, Roll, Square, each_once};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::quoted;

/// Words that change nothing.
const FILLERS: [&str; 24] = [
    "a", "an", "the", "your", "you", "next", "go", "move", "take", "have", "roll", "throw", "spin",
    "square", "squares", "space", "spaces", "step", "steps", "by", "for", "or", "place", "places",
];
const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

impl FromStr for Special {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if has_wrong_unit(text) {
            return Err(not_an_action(text));
        }
        let all = words(text, &[]);
        let behaviour = match &all.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["repeat" | "goose"] => Behaviour::Repeat,
            ["hold"] => Behaviour::Hold,
            ["wait", rolls @ ..] if !rolls.iter().any(|word| word.starts_with("turn")) => {
                wait(text)?
            }
            _ => {
                let actions = text.split(',').map(|part| by_chance(part, text));
                Behaviour::OnArrival(Lottery::new(&actions.collect::<Result<Vec<_>>>()?)?)
            }
        };
        Ok(Self(behaviour))
    }
}

/// Without its last word, "skip 3 squares" would lose turns, and "wait one go" would wait for a 1.
fn has_wrong_unit(text: &str) -> bool {
    const DISTANCES: [&str; 8] =
        ["square", "squares", "space", "spaces", "step", "steps", "place", "places"];
    const TURNS: [&str; 6] = ["go", "goes", "move", "roll", "throw", "spin"];
    const OF_TURNS: [&str; 5] = ["miss", "skip", "lose", "extra", "another"];
    let is_a_count = |word: &String| word == "a" || word.parse::<u32>().is_ok();
    let is_turns = |three: &[String]| {
        three[0] == "wait" && is_a_count(&three[1]) && TURNS.contains(&&*three[2])
    };
    let is_distance =
        |two: &[String]| OF_TURNS.contains(&&*two[0]) && DISTANCES.contains(&&*two[1]);
    let mut uncounted = words(text, &DISTANCES);
    uncounted.retain(|word| !is_a_count(word));
    uncounted.windows(2).any(is_distance)
        || words(text, &[&TURNS[..], &["a"]].concat()).windows(3).any(is_turns)
}

/// `kept` are fillers that have a meaning here.
fn words(text: &str, kept: &[&str]) -> Vec<String> {
    let in_digits = |word: &str| match NUMBERS.iter().position(|&number| number == word) {
        Some(index) => (index + 1).to_string(),
        None => word.to_owned(),
    };
    let text = text.to_lowercase();
    let words = text
        .trim()
        .trim_end_matches(['.', '!'])
        .split(|c: char| c.is_whitespace() || c == ',' || c == '_');
    let matters =
        |word: &&str| !word.is_empty() && (!FILLERS.contains(word) || kept.contains(word));
    words.filter(matters).map(in_digits).collect()
}

fn not_an_action(text: &str) -> Error {
    Error::board(format!(
        "{} is not an action; write miss, again, forward 3, back 3, to 12 or `forward 3 and again`, \
         which can go by chance as in `1/2 to 16, 1/4 miss`, or else repeat, hold, or wait with a roll, as in `wait 6`",
        quoted(text)
    ))
}

fn wait(text: &str) -> Result<Behaviour> {
    let all = words(&text.replace(',', " or "), &["or", "next"]);
    let mut rolls = Vec::new();
    for item in all.split(|word| word == "or" || word == "wait").filter(|item| !item.is_empty()) {
        // Numbers need nothing between them.
        let are_numbers = item.iter().all(|word| word.parse::<u32>().is_ok());
        for roll in if are_numbers { item.to_vec() } else { vec![item.join(" ")] } {
            let roll: Roll = roll.parse().map_err(|error: Error| error.within(&quoted(text)))?;
            rolls.push(roll.code());
        }
    }
    if rolls.is_empty() {
        return Err(not_an_action(text));
    }
    if rolls == [0] {
        return Err(Error::board("`wait 0` names no roll that moves a piece"));
    }
    each_once(rolls).map(Behaviour::Wait)
}

fn by_chance(part: &str, whole: &str) -> Result<(Chance, Action)> {
    let words = words(part, &[]);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    // In "1 back" and "1 back and miss", the number is the squares.
    let has_own_number = words.get(2).is_some_and(|word| !["and", "then"].contains(word));
    match &words[..] {
        [chance, rest @ ..]
            if chance.contains(['/', '.', '%'])
                || ["0", "1"].contains(chance) && has_own_number =>
        {
            Ok((chance.parse()?, deed(rest, whole)?))
        }
        all => Ok((Chance::CERTAIN, deed(all, whole)?)),
    }
}

/// One action, or a move and then `again` or `miss`.
fn deed(words: &[&str], whole: &str) -> Result<Action> {
    let parts = words.split(|word| ["and", "then"].contains(word)).filter(|part| !part.is_empty());
    match parts.map(|part| action(part, whole)).collect::<Result<Vec<_>>>()?[..] {
        [only] => Ok(only),
        [first, second @ (Action::Again | Action::Miss(_))] => {
            first.move_and(second.then()).ok_or_else(|| not_an_action(whole))
        }
        _ => Err(not_an_action(whole)),
    }
}

fn action(words: &[&str], whole: &str) -> Result<Action> {
    let number = |word: &str| word.parse::<u32>().map_err(|_| not_an_action(whole));
    let without_turns =
        ["turn", "turns", "goes"].iter().find_map(|unit| words.strip_suffix(&[*unit]));
    Ok(match *without_turns.unwrap_or(words) {
        ["wait", number] if without_turns.is_none() => {
            return Err(Error::board(format!(
                "{} cannot wait for a roll as well; to lose turns, write `miss {number}`",
                quoted(whole)
            )));
        }
        ["miss" | "skip" | "lose" | "wait"] => Action::Miss(1),
        ["miss" | "skip" | "lose" | "wait", turns] => {
            let turns = number(turns)?;
            limits::MISSED_TURNS.check(turns as usize)?;
            if turns == 0 {
                return Err(Error::board("missing 0 turns does nothing; leave it out"));
            }
            Action::Miss(turns as u8)
        }
        ["again" | "extra" | "another"] | ["play", "again"] => Action::Again,
        ["start", "again" | "over"]
        | ["to" | "goto", "start" | "beginning"]
        | ["back" | "return", "to", "start" | "beginning"] => {
            Action::ToStart(Square::OFF_BOARD, Then::Nothing)
        }
        ["to" | "goto", square] | ["back" | "forward" | "advance" | "return", "to", square] => {
            Action::To(Square::new(number(square)?), Then::Nothing)
        }
        ["forward" | "forwards" | "ahead" | "advance" | "on", squares]
        | [squares, "forward" | "forwards" | "ahead"] => {
            Action::Forward(number(squares)?, Then::Nothing)
        }
        ["back" | "backward" | "backwards", squares]
        | [squares, "back" | "backward" | "backwards"] => {
            Action::Back(number(squares)?, Then::Nothing)
        }
        _ => return Err(not_an_action(whole)),
    })
}
