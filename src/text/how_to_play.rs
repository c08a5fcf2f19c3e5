//! The rules for a printed board: each rule's own sentence, among those that every game shares.

use std::collections::BTreeSet;

use super::actions::{self, Kind, way_to_draw};
use crate::board::{Behaviour, Board, Chance, JumpKind, Roll, Square};
use crate::plain_text::{capitalised, run_on, shortened};
use crate::rules::{Chaining, Game, OnMeet, Overshoot, RULES, ThreeInARow, is_ever_off};

/// These have their own places. Any other rule follows the special squares.
const PLACED: [&str; 8] =
    ["start", "die", "or_die", "enter_on", "opening", "ladder_chance", "chute_chance", "overshoot"];

pub(crate) const HOW_TO_FOLD: &str =
    "Cut along the solid line, fold along the dashes, and glue the tabs inside.";
pub(crate) const HOW_TO_SPIN: &str =
    "Hold a paper clip at the centre with a pencil, and flick it. On a line, spin again.";
pub(crate) const WHAT_IS_SPUN: &str =
    "Spinning takes the place of rolling a die or drawing a card.";

pub(crate) fn start_word(board: &Board) -> &str {
    board.label(Square::OFF_BOARD).unwrap_or("START")
}

pub(crate) fn finish_word(board: &Board) -> &str {
    board.label(board.goal()).unwrap_or("FINISH")
}

pub(crate) fn how_to_play(game: &Game) -> Vec<String> {
    let board = game.board();
    if let Some(own) = board.rules_text() {
        return own.lines().map(run_on).filter(|point| !point.is_empty()).collect();
    }
    let mut start = shortened(&run_on(start_word(board)), 40);
    if board.label(Square::OFF_BOARD).is_some() {
        start = format!("“{start}”");
    }
    let said = |key: &str| sentence(game, key).unwrap_or_default();
    let alone = |key: &str| Some(capitalised(&sentence(game, key)?) + ".");
    let faces = faces_explained(game);
    let then = if faces.is_empty() { "move that many squares" } else { "do what it says" };
    let mut points = vec![
        format!("{}: put your pieces on {start}.", capitalised(&said("start"))),
        format!("Take turns to {}, and {then}.", said("die")),
    ];
    points.extend((!faces.is_empty()).then(|| faces.join(" ")));
    points.extend(alone("or_die"));
    if is_ever_off(game.rules(), board) {
        points.extend(["enter_on", "opening"].into_iter().filter_map(alone));
    }
    points.extend(jump(game, JumpKind::Ladder));
    points.extend(jump(game, JumpKind::Chute));
    if board.special_squares().len() > 0 {
        points.push("If you land on a square with a picture, do what it says.".into());
    }
    points.extend(actions::notes(game, usize::MAX));
    let others = RULES.iter().map(|rule| rule.key).filter(|key| !PLACED.contains(key));
    points.extend(others.filter_map(alone));
    points.extend(where_rules_meet(game));
    let overshoot = capitalised(&said("overshoot"));
    points.push(format!("The first to reach {} wins! {overshoot}.", board.goal()));
    points
}

/// What players would have to guess where two of this game's rules both apply.
fn where_rules_meet(game: &Game) -> Option<String> {
    let (board, rules) = (game.board(), game.rules());
    let can_miss = game.can_miss_turns();
    let rolls_again = !rules.roll_again.is_empty();
    let is_said = |key: &str| sentence(game, key).is_some();
    let kinds = Kind::all_on(board);
    let has_face = |is_wanted: fn(Roll) -> bool| rules.shown().any(is_wanted);
    let bounces = rules.overshoot == Overshoot::Bounce;
    let is_start_plain = board.feature(rules.start).is_none() || board.binds(rules.start);
    let may_be_sent_to_a_feature = match rules.on_meet {
        OnMeet::Bump => !is_start_plain,
        OnMeet::Swap => {
            !is_start_plain
                || board.special_squares().any(|(square, _)| !board.binds(square))
                || ["chain", "optional_ladders", "ladder_chance", "chute_chance"]
                    .into_iter()
                    .any(is_said)
        }
        OnMeet::Share | OnMeet::Block => false,
    };
    let may_wait =
        kinds.contains(&Kind::Wait) || (is_said("enter_on") && is_ever_off(rules, board));
    let names_a_roll = rolls_again || may_wait || !rules.opening.is_empty();
    let adds_dice = rules.dice().any(|die| die.sum_of().is_some_and(|(count, _)| count > 1));
    // The same action may then come twice in one roll.
    let acts_twice =
        rules.chain == Chaining::Follow && board.actions().any(|action| action.in_two().is_some());
    let cases = [
        (adds_dice && names_a_roll, "A roll is the total of the dice."),
        (
            is_said("enter_on") && is_ever_off(rules, board),
            "The roll that lets you onto the board is also your move.",
        ),
        (!is_start_plain, "Starting on a square does not count as landing there."),
        (may_be_sent_to_a_feature, "A piece that another sends away ignores its new square."),
        (
            may_be_sent_to_a_feature
                && board.special_squares().any(|(square, _)| board.binds(square)),
            "A square where you must wait holds you however you came to it.",
        ),
        (
            may_wait && has_face(|roll| matches!(roll, Roll::Miss(_))),
            "While you wait for the right roll, “Miss” costs no turns.",
        ),
        (
            rolls_again
                && is_said("on_meet")
                && matches!(rules.three_in_a_row, ThreeInARow::Undo | ThreeInARow::Restart),
            "If a third roll sends you back, you may share that square.",
        ),
        (
            (rolls_again || (acts_twice && board.has_again())) && can_miss,
            "If you must miss a turn, you lose any extra roll too.",
        ),
        (
            (rolls_again || acts_twice) && board.has_again(),
            "One roll never earns more than one extra roll.",
        ),
        (acts_twice && board.has_miss(), "If two squares cost you turns, only the greater counts."),
        (
            can_miss && matches!(rules.on_meet, OnMeet::Bump | OnMeet::Swap),
            "A piece that another sends away has no more turns to miss.",
        ),
        (
            rules.on_meet == OnMeet::Block && (board.has_miss() || board.has_again()),
            "If a piece sends you back, no square costs you a turn or gives you a roll.",
        ),
        (
            kinds.contains(&Kind::Repeat)
                && has_face(|roll| matches!(roll, Roll::To(_) | Roll::Next(..))),
            "Move as far again only after moving so many squares, forward or back.",
        ),
        (
            kinds.contains(&Kind::Repeat) && is_said("chain"),
            "Moving as far again is not being sent: you land on the new square as usual.",
        ),
        (can_repeat_below_one(game), "Never move as far again to below square 1."),
        (
            bounces && rules.shown().any(|roll| roll.pips() > Some(board.goal().number())),
            "A roll that would bounce below 1 stays put.",
        ),
    ];
    let told: Vec<&str> = cases.iter().filter(|case| case.0).map(|case| case.1).collect();
    (!told.is_empty()).then(|| told.join(" "))
}

fn can_repeat_below_one(game: &Game) -> bool {
    let board = game.board();
    let goal = board.goal().number();
    let repeats = |square: u32| board.is_repeat(Square::new(square));
    game.rules().shown().any(|roll| match (roll, roll.pips()) {
        (Roll::Back(squares), _) => (1..goal).take(squares as usize).any(repeats),
        // A piece that bounces gets so low only by repeating all the way down.
        (_, Some(pips)) if game.rules().overshoot == Overshoot::Bounce => {
            let stride = pips as usize;
            (1..goal).take(stride).any(|lowest| (lowest..goal).step_by(stride).all(repeats))
        }
        _ => false,
    })
}

/// The sides of each die that would settle a square's or a jump's chance, as the printed rules tell it.
pub(crate) fn numbers_drawn(game: &Game) -> BTreeSet<u64> {
    let board = game.board();
    let of_jumps = board.jumps().iter().map(|jump| game.rules().chance_of(jump.kind()).out_of);
    let of_squares = board.special_squares().filter_map(|(_, special)| match &special.0 {
        Behaviour::OnArrival(lottery) => Some(lottery.out_of),
        _ => None,
    });
    let parts = of_jumps.chain(of_squares).filter(|&out_of| out_of > 1);
    parts.map(|out_of| out_of * way_to_draw(out_of).1).collect()
}

/// What each kind of face does, unless all are numbers.
fn faces_explained(game: &Game) -> Vec<&'static str> {
    let rules = game.rules();
    if rules.shown().all(|roll| roll.pips().is_some()) {
        return Vec::new();
    }
    let mut sentences = Vec::new();
    for sentence in rules.shown().filter_map(Roll::explained) {
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    if rules.shown().any(|roll| matches!(roll, Roll::Next(..))) {
        sentences.push(match rules.overshoot {
            Overshoot::Win => "If too few squares ahead have the colour, you win.",
            _ => "If too few squares ahead have the colour, stay put.",
        });
    }
    sentences
}

/// A printed board draws each chute as a snake.
fn sentence(game: &Game, key: &str) -> Option<String> {
    let rule = RULES.iter().find(|rule| rule.key == key)?;
    Some((rule.sentence)(game.rules(), game.board())?.replace("chute", "snake"))
}

/// What to do at the start of a jump, if the board has one of that kind.
fn jump(game: &Game, kind: JumpKind) -> Option<String> {
    game.board().jumps_of(kind).next()?;
    let Chance { parts, out_of } = game.rules().chance_of(kind);
    let (place, order) = match kind {
        JumpKind::Ladder => ("at the foot of a ladder", "climb up"),
        JumpKind::Chute => ("on a snake’s head", "slide down"),
    };
    let (how, numbers_each) = way_to_draw(out_of);
    let answer = match sentence(game, &format!("{kind}_chance")) {
        None => order.to_owned(),
        Some(rule) if parts == 0 => rule,
        Some(rule) => format!("{rule}, so {how}: on {} or less, {order}", parts * numbers_each),
    };
    Some(format!("Land {place}? {}.", capitalised(&answer)))
}
