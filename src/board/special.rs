//! What a special square does, and its text: in its own words, or read from the usual ones.

use std::fmt;
use std::str::FromStr;

use dashu_int::ops::Gcd;
use serde::{Serialize, Serializer};

use super::{Chance, Roll, Square, rolls_of};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::Order;
use crate::plain_text::quoted;

/// What a square does, other than a chute or a ladder.
///
/// It is read from text: `miss [N]`, `again`, `forward N`, `back N`, `to S`, a move and more as
/// in `forward 3 and again`, any of those by chance as in `1/2 to 16, 1/4 miss`, `repeat`, `wait 6[,1]` or `hold`.
///
/// ```
/// let special: chutes::Special = "0.5 go back 3 squares, 1/4 miss a turn".parse()?;
/// assert_eq!(special.to_string(), "1/2 back 3, 1/4 miss");
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Special(pub(crate) Behaviour);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Behaviour {
    OnArrival(Lottery),
    Repeat,
    /// The only rolls that move a piece off the square, in order.
    Wait(Vec<u32>),
    Hold,
}

/// What can happen to a piece that arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Miss(u8),
    Again,
    Forward(u32, Then),
    Back(u32, Then),
    To(Square, Then),
}

/// What becomes of the turn, beside any move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Then {
    Nothing,
    Again,
    Miss(u8),
}

impl Then {
    /// The action that does only this.
    pub fn alone(self) -> Option<Action> {
        match self {
            Self::Nothing => None,
            Self::Again => Some(Action::Again),
            Self::Miss(turns) => Some(Action::Miss(turns)),
        }
    }
}

impl Action {
    pub fn then(self) -> Then {
        match self {
            Self::Miss(turns) => Then::Miss(turns),
            Self::Again => Then::Again,
            Self::Forward(_, then) | Self::Back(_, then) | Self::To(_, then) => then,
        }
    }

    /// If it is a move: that move, followed by `then`.
    pub fn move_and(self, then: Then) -> Option<Self> {
        match self {
            Self::Miss(_) | Self::Again => None,
            Self::Forward(squares, _) => Some(Self::Forward(squares, then)),
            Self::Back(squares, _) => Some(Self::Back(squares, then)),
            Self::To(square, _) => Some(Self::To(square, then)),
        }
    }

    /// If it is a move and more: the move alone, and the rest.
    pub fn in_two(self) -> Option<(Self, Self)> {
        self.move_and(Then::Nothing).zip(self.then().alone())
    }

    /// The number of the square that a move from `from` leads to, which may be off the board.
    pub fn target(self, from: Square) -> Option<i64> {
        let from = i64::from(from.number());
        match self {
            Self::Forward(squares, _) => Some(from + i64::from(squares)),
            Self::Back(squares, _) => Some(from - i64::from(squares)),
            Self::To(square, _) => Some(square.number().into()),
            Self::Miss(_) | Self::Again => None,
        }
    }

    /// As [`Action::target`], on a board that has been checked.
    pub fn destination(self, from: Square) -> Option<Square> {
        self.target(from).map(|target| Square::new(target as u32))
    }
}

/// Actions with whole-number weights. What they leave of `out_of` does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lottery {
    pub actions: Vec<(u64, Action)>,
    pub out_of: u64,
    /// The places of the actions that lead to the start. Until the rules say where that is, they have square 0.
    to_the_start: Vec<usize>,
}

impl Lottery {
    fn new(actions: &[(Chance, Action)], to_the_start: Vec<usize>) -> Result<Self> {
        limits::ACTIONS.check(actions.len())?;
        let mut out_of = 1_u64;
        for (chance, _) in actions {
            let factor = chance.out_of / out_of.gcd(chance.out_of);
            limits::CHANCE_PARTS.check_estimate(out_of as f64 * factor as f64)?;
            out_of *= factor;
        }
        let weighted = |&(chance, action): &(Chance, Action)| {
            (chance.parts * (out_of / chance.out_of), action)
        };
        let actions = actions.iter().map(weighted).collect();
        let lottery = Self { actions, out_of, to_the_start };
        if lottery.actions.iter().any(|action| action.0 == 0) {
            return Err(Error::board("an action with a chance of 0 never happens; leave it out"));
        }
        if lottery.chance_of_any().parts > out_of {
            return Err(Error::board(
                "the chances add up to more than 1; a square does one thing at a time, as in `1/2 miss, 1/2 again`",
            ));
        }
        Ok(lottery)
    }

    /// It is not in lowest terms.
    pub fn chance_of_any(&self) -> Chance {
        Chance { parts: self.actions.iter().map(|action| action.0).sum(), out_of: self.out_of }
    }

    /// The action, if there is one and it is certain.
    pub fn certain_action(&self) -> Option<Action> {
        match self.actions[..] {
            [(weight, action)] if weight == self.out_of => Some(action),
            _ => None,
        }
    }
}

impl Special {
    /// With "back to start" leading to this square.
    pub(crate) fn with_start(mut self, start: Square) -> Self {
        if let Behaviour::OnArrival(lottery) = &mut self.0 {
            for place in lottery.to_the_start.drain(..) {
                if let Action::To(square, _) = &mut lottery.actions[place].1 {
                    *square = start;
                }
            }
        }
        self
    }

    /// The square that it names, if it does nothing but lead there.
    pub(crate) fn only_leads_to(&self) -> Option<Square> {
        let Behaviour::OnArrival(lottery) = &self.0 else { return None };
        let Action::To(square, Then::Nothing) = lottery.certain_action()? else { return None };
        lottery.to_the_start.is_empty().then_some(square)
    }

    /// The rolls that it waits for, if it does.
    pub(crate) fn awaited(&self) -> &[u32] {
        if let Behaviour::Wait(rolls) = &self.0 { rolls } else { &[] }
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        let actions =
            if let Behaviour::OnArrival(lottery) = &self.0 { &lottery.actions[..] } else { &[] };
        actions.iter().map(|action| action.1)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((first, second)) = self.in_two() {
            return write!(f, "{first} and {second}");
        }
        match self {
            Self::Miss(1) => write!(f, "miss"),
            Self::Miss(turns) => write!(f, "miss {turns}"),
            Self::Again => write!(f, "again"),
            Self::Forward(squares, _) => write!(f, "forward {squares}"),
            Self::Back(squares, _) => write!(f, "back {squares}"),
            Self::To(square, _) => write!(f, "to {square}"),
        }
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            Behaviour::Repeat => "repeat".into(),
            Behaviour::Hold => "hold".into(),
            Behaviour::Wait(rolls) => {
                let rolls: Vec<String> = rolls_of(rolls).map(|roll| roll.to_string()).collect();
                format!("wait {}", rolls.join(","))
            }
            Behaviour::OnArrival(Lottery { actions, out_of, .. }) => {
                let told = |&(weight, action): &(u64, Action)| {
                    let common = weight.gcd(*out_of);
                    match (Chance { parts: weight / common, out_of: out_of / common }) {
                        Chance::CERTAIN => action.to_string(),
                        chance => format!("{chance} {action}"),
                    }
                };
                actions.iter().map(told).collect::<Vec<_>>().join(", ")
            }
        })
    }
}

impl Serialize for Special {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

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
                let mut actions = Vec::new();
                let mut to_the_start = Vec::new();
                for part in text.split(',') {
                    if words(part, &[]).iter().any(|word| word == "start" || word == "beginning") {
                        to_the_start.push(actions.len());
                    }
                    actions.push(by_chance(part, text)?);
                }
                Behaviour::OnArrival(Lottery::new(&actions, to_the_start)?)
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
    rolls.order();
    rolls.dedup();
    if rolls == [0] {
        return Err(Error::board("`wait 0` names no roll that moves a piece"));
    }
    Ok(Behaviour::Wait(rolls))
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
            Action::To(Square::OFF_BOARD, Then::Nothing)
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
