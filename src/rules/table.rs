//! Every house rule, once. The flags, the file reader, the file writer and every telling of the
//! rules are made from [`RULES`], and `roll.rs` gives the rules their effect.

use super::checks::{
    any_value, check_chain, check_dice, check_enter_on, check_opening, check_other_dice,
    check_ring, check_roll_again, check_start,
};
use super::phrases::{any_of, in_hand, safe_places, verb, works_by};
use super::values::{read_dice, read_openings, read_rolls, read_square, read_switch};
use super::{Chaining, OnMeet, Overshoot, Rules, ThreeInARow};
use crate::board::{Behaviour, Board, Square, each_once, rolls_of};
use crate::error::Result;

/// What a rule's value looks like, for a front end that has to ask for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Square,
    Die,
    Word(&'static [&'static str]),
    Rolls,
    Chance,
    Switch,
    /// These two are given once for each of their values.
    Dice,
    Openings,
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Rule {
    /// Its name in files and JSON, which is also its field of [`Rules`].
    pub key: &'static str,
    /// Its label in a form.
    pub name: &'static str,
    pub shape: Shape,
    /// The first board format that has it.
    pub format: u32,
    pub help: &'static str,
    /// Sets the rule from its text.
    pub read: fn(&mut Rules, &str) -> Result<()>,
    /// Refuses a value that makes no sense on this board, or beside the other rules.
    pub check: fn(&Rules, &Board) -> Result<()>,
    /// What it asks of the players, unless that goes without saying on this board. It has no capital
    /// and no full stop. A summary and a printed board both use it, so it must suit a child.
    pub sentence: fn(&Rules, &Board) -> Option<String>,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Rule {}

/// In the order of the sentence.
pub(crate) static RULES: &[Rule] = &[
    Rule {
        key: "die",
        name: "Die",
        shape: Shape::Die,
        format: 1,
        help: "d15, 2d6, faces like 1,2,3,5,7, or weights like 1:0.32,2:1/3,3:2; a face may also be back N, to S, miss [N] or next COLOUR [K] [default: d6]",
        read: |rules, text| text.parse().map(|die| rules.die = die),
        check: check_dice,
        sentence: |rules, _| Some(format!("{} {}", verb(&rules.die), in_hand(&rules.die))),
    },
    Rule {
        key: "or_die",
        name: "Other dice",
        shape: Shape::Dice,
        format: 2,
        help: "Another die that the player may pick before each roll (repeatable)",
        read: |rules, text| read_dice(text).map(|dice| rules.or_die = dice),
        check: check_other_dice,
        sentence: |rules, _| {
            let dice = any_of(rules.or_die.iter().map(in_hand))?;
            Some(format!("before each roll, you may pick {dice} instead"))
        },
    },
    Rule {
        key: "start",
        name: "Start on",
        shape: Shape::Square,
        format: 1,
        help: "Where pieces begin [default: 0, off the board]",
        read: |rules, text| read_square(text).map(|square| rules.start = square),
        check: check_start,
        sentence: |rules, _| match rules.start {
            Square::OFF_BOARD => Some("start off the board".into()),
            start => Some(format!("start on {start}")),
        },
    },
    Rule {
        key: "enter_on",
        name: "Rolls to enter",
        shape: Shape::Rolls,
        format: 1,
        help: "The only rolls that move a piece on square 0 [default: any]",
        read: |rules, text| {
            read_rolls(text, "any").and_then(each_once).map(|rolls| rules.enter_on = rolls)
        },
        check: check_enter_on,
        sentence: |rules, _| {
            let rolls = any_of(rolls_of(&rules.enter_on))?;
            Some(match rules.start {
                Square::OFF_BOARD => format!("you must roll {rolls} to enter the board"),
                _ => format!("if you are sent off the board, you must roll {rolls} to come back"),
            })
        },
    },
    Rule {
        key: "overshoot",
        name: "Past the goal",
        shape: Shape::Word(Overshoot::WORDS),
        format: 1,
        help: "What a roll past the goal does [default: stay]",
        read: |rules, text| text.parse().map(|word| rules.overshoot = word),
        check: check_ring,
        sentence: |rules, board| {
            let does = match rules.overshoot {
                Overshoot::Stay => "stays put",
                Overshoot::Bounce => "bounces back by what is left",
                Overshoot::Win => "wins",
                Overshoot::Wrap => "counts on round the board from 1",
            };
            Some(format!("a roll past {} {does}", board.goal()))
        },
    },
    Rule {
        key: "chain",
        name: "Chained jumps",
        shape: Shape::Word(Chaining::WORDS),
        format: 1,
        help: "Whether a jump that ends on another's start goes on [default: once]",
        read: |rules, text| text.parse().map(|word| rules.chain = word),
        check: check_chain,
        sentence: |rules, board| {
            let to_repeat = board.ends().any(|to| board.is_repeat(to));
            let to_another = board.ends().any(|to| {
                board.jump_from(to).is_some()
                    || matches!(board.behaviour(to), Some(Behaviour::OnArrival(_)))
            });
            let to_a_wait = board.ends().any(|to| board.binds(to));
            let does = match rules.chain {
                Chaining::Once if !to_repeat && !to_another => return None,
                Chaining::Once if to_a_wait => "ignore it, unless you must wait there",
                Chaining::Once => "stop there and ignore it",
                Chaining::Follow if to_repeat => "take that too, but do not move as far again",
                Chaining::Follow => "take that too",
            };
            Some(format!("if you are sent to another ladder, chute or special square, {does}"))
        },
    },
    Rule {
        key: "roll_again",
        name: "Roll again on",
        shape: Shape::Rolls,
        format: 1,
        help: "Rolls, or doubles, that grant another roll in the same turn [default: none]",
        read: |rules, text| {
            read_rolls(text, "none").and_then(each_once).map(|rolls| rules.roll_again = rolls)
        },
        check: check_roll_again,
        sentence: |rules, _| {
            Some(format!("if you roll {}, roll again", any_of(rolls_of(&rules.roll_again))?))
        },
    },
    Rule {
        key: "three_in_a_row",
        name: "Three in a row",
        shape: Shape::Word(ThreeInARow::WORDS),
        format: 1,
        help: "What the third such roll in one turn does [default: play]",
        read: |rules, text| text.parse().map(|word| rules.three_in_a_row = word),
        check: any_value,
        sentence: |rules, _| {
            let does = match rules.three_in_a_row {
                ThreeInARow::Play => return None,
                ThreeInARow::Void => "you stay where you are",
                ThreeInARow::Undo => "you go back to where it began",
                ThreeInARow::Restart => "you go back to the start",
            };
            let rolls = any_of(rolls_of(&rules.roll_again))?.replace("doubles", "double");
            Some(format!("a third {rolls} in one turn ends it, and {does}"))
        },
    },
    Rule {
        key: "opening",
        name: "Opening rolls",
        shape: Shape::Openings,
        format: 2,
        help: "From square 0, this roll lands on one of these squares (repeatable)",
        read: |rules, text| read_openings(text).map(|openings| rules.opening = openings),
        check: check_opening,
        sentence: |rules, _| {
            let told = |(roll, squares): (&u32, &Vec<Square>)| {
                let lots = if squares.len() > 1 { " (draw lots)" } else { "" };
                Some(format!("a roll of {roll} lands on {}{lots}", any_of(squares)?))
            };
            let openings: Vec<String> = rules.opening.iter().filter_map(told).collect();
            (!openings.is_empty())
                .then(|| format!("from off the board, {}", openings.join(", and ")))
        },
    },
    Rule {
        key: "optional_ladders",
        name: "Optional ladders",
        shape: Shape::Switch,
        format: 2,
        help: "The player may decline a ladder",
        read: |rules, text| read_switch(text).map(|is_on| rules.optional_ladders = is_on),
        check: any_value,
        sentence: |rules, _| rules.optional_ladders.then(|| "you may choose not to climb".into()),
    },
    Rule {
        key: "ladder_chance",
        name: "Ladder chance",
        shape: Shape::Chance,
        format: 2,
        help: "The chance that a ladder works, as 1/2 or 0.5 [default: 1]",
        read: |rules, text| text.parse().map(|chance| rules.ladder_chance = chance),
        check: any_value,
        sentence: |rules, _| works_by("ladder", rules.ladder_chance),
    },
    Rule {
        key: "chute_chance",
        name: "Chute chance",
        shape: Shape::Chance,
        format: 2,
        help: "The chance that a chute works [default: 1]",
        read: |rules, text| text.parse().map(|chance| rules.chute_chance = chance),
        check: any_value,
        sentence: |rules, _| works_by("chute", rules.chute_chance),
    },
    Rule {
        key: "on_meet",
        name: "When pieces meet",
        shape: Shape::Word(OnMeet::WORDS),
        format: 2,
        help: "What happens when a piece ends a roll on another [default: share]",
        read: |rules, text| text.parse().map(|word| rules.on_meet = word),
        check: any_value,
        sentence: |rules, board| {
            let does = match rules.on_meet {
                OnMeet::Share => return None,
                OnMeet::Bump => "it goes back to the start",
                OnMeet::Swap => "it goes to where you rolled from",
                OnMeet::Block => "go back to where you rolled from",
            };
            let except =
                any_of(safe_places(rules, board)).map(|places| format!(", except {places}"));
            Some(format!("if you end up on another piece, {does}{}", except.unwrap_or_default()))
        },
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::order::Order;

    #[test]
    fn every_field_has_a_row_and_every_row_is_in_the_docs() {
        let fields = serde_json::json!(Rules::default());
        let mut keys: Vec<&str> = RULES.iter().map(|rule| rule.key).collect();
        keys.order();
        assert_eq!(fields.as_object().unwrap().keys().collect::<Vec<_>>(), keys);
        for key in keys {
            let flag = format!("`--{}", key.replace('_', "-"));
            assert!(include_str!("../../docs/rules.md").contains(&flag), "{flag}");
        }
    }
}
