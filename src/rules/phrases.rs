//! The phrases that the rules' sentences share.

use std::cmp::Reverse;

use super::{Die, DieKind, Face, OnMeet, Overshoot, Rules};
use crate::board::{Board, Chance, Roll, Square};
use crate::order::Order;
use crate::plain_text::listed;

/// "1 or 6", unless there are none.
pub fn any_of(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    Some(listed(items, "or")).filter(|list| !list.is_empty())
}

pub fn works_by(kind: &str, chance: Chance) -> Option<String> {
    match chance {
        Chance::CERTAIN => None,
        Chance { parts: 0, .. } => Some(format!("a {kind} never works")),
        _ => Some(format!("a {kind} works with chance {chance}")),
    }
}

/// What a player does with a die.
pub fn verb(die: &Die) -> &'static str {
    die.kind().verbs().0
}

/// A die as the thing that a player picks up.
pub fn in_hand(die: &Die) -> String {
    let faces = || die.faces().iter().map(|face| (Roll::of(face.roll), face.weight));
    let total = die.total_weight();
    let shares = || listed(faces().map(|(roll, weight)| format!("{weight} marked {roll}")), "and");
    let kind = die.kind();
    let (thing, parts) = if kind == DieKind::Die { ("die", "sides") } else { ("spinner", "parts") };
    match die.sum_of() {
        Some((1, sides)) => format!("one {sides}-sided die"),
        Some((count, sides)) => format!("{count} dice with {sides} sides"),
        None if kind == DieKind::Cards => {
            format!("one of {total} cards, which is then put back ({})", deck(die))
        }
        None if total <= 12.max(die.faces().len() as u64) => {
            let sides = faces().flat_map(|(roll, weight)| vec![roll; weight as usize]);
            format!("a {thing} marked {}", listed(sides, "and"))
        }
        // No one would mark so many sides.
        None if total > 100 => {
            let weights = die.to_string().replace(',', ", ");
            format!("a weighted {thing}, with the faces and weights {weights}")
        }
        None => format!("a {thing} with {total} {parts} ({})", shares()),
    }
}

/// The commonest cards first.
fn deck(die: &Die) -> String {
    let mut faces = die.faces().to_vec();
    faces.order_by_key(|face| Reverse(face.weight));
    let told = |alike: &[Face]| {
        let names = listed(alike.iter().map(|face| Roll::of(face.roll)), "and");
        format!("{} {}of {names}", alike[0].weight, if alike.len() > 1 { "each " } else { "" })
    };
    faces.chunk_by(|one, other| one.weight == other.weight).map(told).collect::<Vec<_>>().join("; ")
}

/// Whether anything can take a piece back to this square, or behind it.
pub fn can_go_back_to(rules: &Rules, board: &Board, square: Square) -> bool {
    let goes_back = |roll: Roll| match roll {
        Roll::Back(_) => true,
        Roll::To(to) => to <= square,
        _ => false,
    };
    board.ends().any(|to| to <= square)
        || rules.shown().any(goes_back)
        || (matches!(rules.overshoot, Overshoot::Wrap | Overshoot::Bounce)
            && square != Square::OFF_BOARD)
}

/// Whether a piece is ever on square 0, without which the rules for leaving it do nothing.
pub fn is_ever_off(rules: &Rules, board: &Board) -> bool {
    rules.start == Square::OFF_BOARD || can_go_back_to(rules, board, Square::OFF_BOARD)
}

/// Where pieces can come together in this game without meeting, as `Crowd::meeting` has it.
pub fn safe_places(rules: &Rules, board: &Board) -> Vec<String> {
    let holds =
        board.special_squares().map(|(square, _)| square).filter(|&square| board.is_hold(square));
    let mut places = Vec::from_iter(any_of(holds).map(|holds| format!("on {holds}")));
    // A bump on the start would change nothing, so it needs no exception.
    if rules.on_meet == OnMeet::Swap && can_go_back_to(rules, board, rules.start) {
        places.push("on the start".into());
    }
    let is_apart = rules.on_meet != OnMeet::Block && rules.start != Square::OFF_BOARD;
    if is_apart && can_go_back_to(rules, board, Square::OFF_BOARD) {
        places.push("off the board".into());
    }
    places
}
