//! The values of rules, and their text. A rule that repeats has its values parted by `;`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::Die;
use crate::board::{Roll, Square, read_squares};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{listed, quoted};
use crate::values::serialize_as_text;

/// An enum that is read and written as one word for each variant. The first is the default.
macro_rules! rule_choice {
    ($(#[$doc:meta])* $name:ident, $key:literal,
     $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            #[default]
            $($(#[$variant_doc])* $variant),+
        }

        impl $name {
            pub(super) const WORDS: &[&str] = &[$($word),+];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word),+ })
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match text.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(Error::rules(format!(
                        "{} must be {}, not {}", $key, listed(Self::WORDS, "or"), quoted(text)
                    ))),
                }
            }
        }

        serialize_as_text!($name);
    };
}

rule_choice! {
    /// What a roll past the goal does.
    Overshoot, "overshoot",
    /// The piece stays where it is.
    Stay = "stay",
    /// The piece counts the rest of the roll backwards from the goal.
    Bounce = "bounce",
    /// The piece wins.
    Win = "win",
    /// The track is a ring, and the piece goes on from square 1.
    Wrap = "wrap",
}

rule_choice! {
    /// What happens when a jump ends on the start of another.
    Chaining, "chain",
    /// The piece stops there.
    Once = "once",
    /// The piece takes that jump too.
    Follow = "follow",
}

rule_choice! {
    /// What the third roll-again roll of one turn does.
    ThreeInARow, "three-in-a-row",
    /// It is played like any other.
    Play = "play",
    /// The turn ends with the piece where it is.
    Void = "void",
    /// The turn ends with the piece back where the turn began.
    Undo = "undo",
    /// The turn ends with the piece back on the start square.
    Restart = "restart",
}

rule_choice! {
    /// What happens when a piece ends a roll where another stands.
    OnMeet, "on-meet",
    /// Nothing.
    Share = "share",
    /// The others go back to the start.
    Bump = "bump",
    /// The others go to where the roll began.
    Swap = "swap",
    /// The piece that moved goes back to where the roll began.
    Block = "block",
}

pub(crate) fn read_square(text: &str) -> Result<Square> {
    let refusal = |_| Error::rules(format!("{} is not the number of a square", quoted(text)));
    text.trim().parse().map(Square::new).map_err(refusal)
}

/// Reads `6,1` or `doubles,back 2`. `empty` is the word for no rolls.
pub(crate) fn read_rolls(text: &str, empty: &str) -> Result<Vec<u32>> {
    if text.trim().is_empty() || text.trim().eq_ignore_ascii_case(empty) {
        return Ok(Vec::new());
    }
    let refusal =
        |error: Error| error.with_hint(format!("rolls are listed like 6 or 1,6, or as `{empty}`"));
    text.split(',').map(|roll| roll.parse().map(Roll::code).map_err(refusal)).collect()
}

pub(super) fn read_switch(text: &str) -> Result<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(Error::rules(format!("{} is neither true nor false", quoted(text)))),
    }
}

fn several(text: &str) -> impl Iterator<Item = &str> {
    text.split(';')
        .map(str::trim)
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

pub(super) fn read_dice(text: &str) -> Result<Vec<Die>> {
    limits::DICE.check(several(text).count() + 1)?;
    several(text).map(str::parse).collect()
}

/// Reads `9:26,53`.
pub(super) fn read_openings(text: &str) -> Result<BTreeMap<u32, Vec<Square>>> {
    let mut openings = BTreeMap::new();
    let mut total = 0_usize;
    for item in several(text) {
        let parts = item.split_once(':').map(|(roll, squares)| (roll.trim().parse(), squares));
        let Some((Ok(roll), squares)) = parts else {
            return Err(Error::rules(format!("{} is not an opening like 9:26,53", quoted(item))));
        };
        let squares = read_squares(squares, read_square)?;
        total += squares.len();
        // Only ranges can name more squares than the text has characters.
        limits::LISTED_SQUARES.check(total.saturating_sub(text.len()))?;
        if openings.insert(roll, squares).is_some() {
            return Err(Error::rules(format!(
                "opening names the roll {roll} twice; list its squares together"
            )));
        }
    }
    Ok(openings)
}
