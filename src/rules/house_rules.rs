//! The value of each rule. `table.rs` has a row for each field.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Chaining, Die, OnMeet, Overshoot, ThreeInARow};
use crate::board::{Board, Chance, JumpKind, Roll, Square, as_rolls, rolls_of};
use crate::error::Result;
use crate::order::Order;

/// How the game is played. Start from the default and change what your house does differently.
///
/// ```
/// let mut rules = chutes::Rules::default();
/// rules.overshoot = chutes::Overshoot::Bounce;
/// rules.roll_again = vec![6];
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// Where pieces begin.
    pub start: Square,
    /// What is rolled.
    pub die: Die,
    /// What a roll past the goal does.
    pub overshoot: Overshoot,
    /// Whether a jump that ends on another's start goes on.
    pub chain: Chaining,
    /// Rolls that grant another roll in the same turn. [`Roll::code`] names one that is not a number.
    #[serde(serialize_with = "as_rolls")]
    pub roll_again: Vec<u32>,
    /// What the third such roll in one turn does.
    pub three_in_a_row: ThreeInARow,
    /// The only rolls that move a piece on square 0. Empty means any.
    #[serde(serialize_with = "as_rolls")]
    pub enter_on: Vec<u32>,
    /// The chance that a ladder works. If it fails, the piece stays on its start.
    pub ladder_chance: Chance,
    /// The same for a chute.
    pub chute_chance: Chance,
    /// From square 0, each of these rolls lands on one of its squares, each as likely.
    #[serde(serialize_with = "with_text_keys")]
    pub opening: BTreeMap<u32, Vec<Square>>,
    /// What happens when a piece ends a roll where another stands.
    pub on_meet: OnMeet,
    /// Other dice. The player picks one of these or [`Rules::die`] before each roll.
    pub or_die: Vec<Die>,
    /// Whether the player may decline a ladder, and stay on its start.
    pub optional_ladders: bool,
}

/// TOML has no other keys.
fn with_text_keys<S: Serializer>(
    opening: &BTreeMap<u32, Vec<Square>>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(opening.iter().map(|(roll, squares)| (roll.to_string(), squares)))
}

impl Rules {
    /// Each rule's key and value, in the order of the fields.
    pub(crate) fn values(&self) -> toml::Table {
        toml::Table::try_from(self).expect("rules are words, small numbers and lists of them")
    }

    /// The dice that the player may pick, the first die first.
    pub(crate) fn dice(&self) -> impl Iterator<Item = &Die> {
        [&self.die].into_iter().chain(&self.or_die)
    }

    pub(crate) fn die_at(&self, place: usize) -> &Die {
        place.checked_sub(1).map_or(&self.die, |other| &self.or_die[other])
    }

    /// Whether the player may pick a die, or decline a ladder.
    pub(crate) fn allow_choices(&self) -> bool {
        !self.or_die.is_empty() || self.optional_ladders
    }

    /// The chance that a jump of this kind works.
    pub(crate) fn chance_of(&self, kind: JumpKind) -> Chance {
        match kind {
            JumpKind::Chute => self.chute_chance,
            JumpKind::Ladder => self.ladder_chance,
        }
    }

    /// What each face of each die shows.
    pub(crate) fn shown(&self) -> impl Iterator<Item = Roll> {
        self.dice().flat_map(Die::shown)
    }

    /// The rolls that the rules and the `wait` squares name.
    pub(crate) fn named_rolls<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Roll> {
        let awaited = board.special_squares().map(|(_, special)| special.awaited());
        [&self.roll_again[..], &self.enter_on[..]].into_iter().chain(awaited).flat_map(rolls_of)
    }

    /// Puts lists in order, so that equal rules compare equal, and readies the dice for doubles.
    pub(super) fn tidy(&mut self, board: &Board) -> Result<()> {
        for rolls in [&mut self.roll_again, &mut self.enter_on] {
            rolls.order();
            rolls.dedup();
        }
        self.opening.values_mut().for_each(|squares| squares.order());
        let doubles_matter = self.named_rolls(board).any(|roll| roll == Roll::Doubles);
        for die in [&mut self.die].into_iter().chain(&mut self.or_die) {
            die.show_pairs(doubles_matter).map_err(|error| error.within("doubles").about("die"))?;
        }
        Ok(())
    }
}
