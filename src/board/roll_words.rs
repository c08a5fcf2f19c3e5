//! What a die, a spinner or a card can show, and its words. `rules/roll.rs` gives each its effect.

use std::fmt;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Colour, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::Order;
use crate::plain_text::quoted;
use crate::values::{as_text, read_count};

/// What a roll means.
///
/// Everywhere else a roll is a `u32`. An ordinary one is its own number, and any other has a code
/// above the largest number that a face may have. Codes may change between releases, so store the
/// words.
///
/// ```
/// use chutes::Roll;
///
/// let die: chutes::Die = "1,2,back 2:2".parse()?;
/// assert_eq!(die.probability("back 2".parse::<Roll>()?.code()), 0.5);
/// let faces: Vec<Roll> = die.faces().iter().map(|face| Roll::of(face.roll)).collect();
/// assert_eq!(faces, [Roll::Number(1), Roll::Number(2), Roll::Back(2)]);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Roll {
    /// Forward so many squares.
    Number(u32),
    /// Two dice, in either order, in a game where doubles matter: `3+3`.
    Pair(u16, u16),
    /// `back 2`.
    Back(u32),
    /// `to 9`.
    To(Square),
    /// Forward to the first, second or later square of a colour: `next red 2`.
    Next(Colour, u16),
    /// `miss 2`: this turn ends, and so many more pass.
    Miss(u8),
    /// In a rule, any pair of dice that show the same. No die has it as a face.
    Doubles,
}

/// A code has its kind above so many bits, and its amount within them.
const AMOUNT_BITS: u32 = 28;
/// An amount in two parts has the second in so many bits.
const PART_BITS: u32 = 16;

impl Roll {
    /// The roll that a number or a code stands for.
    #[inline]
    pub fn of(code: u32) -> Self {
        let amount = code % (1 << AMOUNT_BITS);
        let first = amount >> PART_BITS;
        let second = amount as u16;
        match code >> AMOUNT_BITS {
            1 => Self::Pair(first as u16, second),
            2 => Self::Back(amount),
            3 => Self::To(Square::new(amount)),
            4 if let Some(colour) = Colour::at(first) => Self::Next(colour, second),
            5 => Self::Miss(amount as u8),
            6 => Self::Doubles,
            _ => Self::Number(code),
        }
    }

    /// The `u32` that stands for it.
    pub fn code(self) -> u32 {
        let both = |first: u32, second: u16| first << PART_BITS | u32::from(second);
        let (kind, amount) = match self {
            Self::Number(number) => (0, number),
            Self::Pair(one, other) => (1, both(one.min(other).into(), one.max(other))),
            Self::Back(squares) => (2, squares),
            Self::To(square) => (3, square.number()),
            Self::Next(colour, count) => (4, both(colour.0.into(), count)),
            Self::Miss(turns) => (5, turns.into()),
            Self::Doubles => (6, 0),
        };
        // An amount too large for any die stays so, and does not become another kind.
        kind << AMOUNT_BITS | amount.min((1 << AMOUNT_BITS) - 1)
    }

    /// Its number, or the sum of its dice.
    #[inline]
    pub fn pips(self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Pair(low, high) => Some(u32::from(low) + u32::from(high)),
            _ => None,
        }
    }

    pub(crate) fn is_double(self) -> bool {
        matches!(self, Self::Pair(low, high) if low == high)
    }

    /// Whether a rule's list, which is in order, names it: as itself, by its sum or as `doubles`.
    #[inline]
    pub(crate) fn is_among(self, names: &[u32]) -> bool {
        let has = |name: Self| names.binary_search(&name.code()).is_ok();
        !names.is_empty()
            && (has(self)
                || self.pips().is_some_and(|sum| has(Self::Number(sum)))
                || (self.is_double() && has(Self::Doubles)))
    }

    /// What a printed board says of this kind of face, if its words are not enough.
    pub(crate) fn explained(self) -> Option<&'static str> {
        Some(match self {
            Self::Number(_) | Self::Pair(..) => "A number moves you forward that many squares.",
            Self::Back(_) => "“Back” moves you back, but never further than 0, off the board.",
            Self::To(_) => "With “To”, you land on that square, even if it is behind you.",
            Self::Next(..) => {
                "“Next” moves you on to the next square of that colour, or with a 2 to the second, and so on."
            }
            Self::Miss(_) => "“Miss” ends your turn, and you miss one more, or as many as it says.",
            Self::Doubles => return None,
        })
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unknown = || {
            Error::rules(format!(
                "{} is not a roll; write a number, back 2, to 9, next red, next red 2 or miss",
                quoted(text.trim())
            ))
        };
        let number = |word: &str, limit: limits::Limit| {
            if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(unknown());
            }
            let number = word.parse().unwrap_or(u32::MAX);
            limit.check(number as usize).map_err(|error| error.within(&quoted(text.trim())))?;
            Ok(number)
        };
        let lower = text.to_lowercase().replace('+', " + ");
        let roll = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["doubles" | "double"] => Self::Doubles,
            ["miss"] => Self::Miss(1),
            ["miss", turns] => Self::Miss(number(turns, limits::MISSED_TURNS)? as u8),
            ["back", squares] => Self::Back(number(squares, limits::LARGEST_FACE)?),
            ["to", square] => Self::To(Square::new(number(square, limits::SQUARES)?)),
            ["next", colour] => Self::Next(colour.parse()?, 1),
            ["next", colour, count] => {
                Self::Next(colour.parse()?, number(count, limits::SQUARES)? as u16)
            }
            [one, "+", other] => {
                let one = number(one, limits::FACES)? as u16;
                let other = number(other, limits::FACES)? as u16;
                Self::Pair(one.min(other), one.max(other))
            }
            [pips] | ["+", pips] => Self::Number(number(pips, limits::LARGEST_FACE)?),
            _ => return Err(unknown()),
        };
        if matches!(roll, Self::Back(0) | Self::Next(_, 0) | Self::Miss(0)) {
            return Err(Error::rules(format!(
                "`{roll}` does nothing; a face that only wastes the turn is 0"
            )));
        }
        Ok(roll)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Number(number) => number.to_string(),
            Self::Pair(low, high) => format!("{low}+{high}"),
            Self::Back(squares) => format!("back {squares}"),
            Self::To(square) => format!("to {square}"),
            Self::Next(colour, 1) => format!("next {colour}"),
            Self::Next(colour, count) => format!("next {colour} {count}"),
            Self::Miss(1) => "miss".into(),
            Self::Miss(turns) => format!("miss {turns}"),
            Self::Doubles => "doubles".into(),
        })
    }
}

/// A number as a number, and any other as its words.
impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match *self {
            Self::Number(number) => serializer.serialize_u32(number),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        let text = as_text(&Value::deserialize(source)?);
        // As any count, a number may be written `4.0`.
        let text = read_count::<u64>(&text).map_or(text, |number| number.to_string());
        text.parse().map_err(D::Error::custom)
    }
}

/// Each roll of a list of codes.
pub(crate) fn rolls_of(codes: &[u32]) -> impl Iterator<Item = Roll> + Clone {
    codes.iter().map(|&code| Roll::of(code))
}

/// The rolls that a rule names, in order. A number that comes twice may be meant as a double, as in `6,6`.
pub(crate) fn each_once(mut codes: Vec<u32>) -> Result<Vec<u32>> {
    codes.order();
    let mut repeats = codes.windows(2).filter(|pair| pair[0] == pair[1]);
    if let Some(roll) = repeats.find_map(|pair| Roll::of(pair[0]).pips()) {
        return Err(Error::rules(format!(
            "the roll {roll} is named twice; name it once, or for two dice name their sum or doubles"
        )));
    }
    codes.dedup();
    Ok(codes)
}

/// For serde's `serialize_with`.
pub(crate) fn as_roll<S: Serializer>(
    code: &u32,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    Roll::of(*code).serialize(serializer)
}

/// The same for a list.
pub(crate) fn as_rolls<S: Serializer>(
    codes: &[u32],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(rolls_of(codes))
}
