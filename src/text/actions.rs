//! What special squares do, in the words that boards, keys and the narration all use.

use serde_json::{Value, json};

use super::game::runs;
use crate::board::{Action, Behaviour, Board, Lottery, Special, Square, Then, rolls_of};
use crate::order::{Order, in_groups};
use crate::plain_text::{capitalised, counted, has_leftward_letters, listed};
use crate::rules::Game;

/// Under a diagram, more lotteries or squares than this would crowd out the board.
pub const MOST_NOTED: usize = 12;
/// An ordinary die picks one of so many equal chances.
const ROLLED_FOR: [u64; 3] = [2, 3, 6];

/// Each has a mark of its own on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Miss,
    Again,
    Forward,
    Back,
    To,
    ByChance,
    Repeat,
    Wait,
    Hold,
}

impl Kind {
    pub fn of(special: &Special) -> Self {
        match &special.0 {
            Behaviour::Repeat => Self::Repeat,
            Behaviour::Wait(_) => Self::Wait,
            Behaviour::Hold => Self::Hold,
            Behaviour::OnArrival(lottery) => match lottery.certain_action() {
                None => Self::ByChance,
                Some(Action::Miss(_)) => Self::Miss,
                Some(Action::Again) => Self::Again,
                Some(Action::Forward(..)) => Self::Forward,
                Some(Action::Back(..)) => Self::Back,
                Some(Action::To(..) | Action::ToStart(..)) => Self::To,
            },
        }
    }

    pub fn all_on(board: &Board) -> Vec<Self> {
        let mut kinds: Vec<Self> =
            board.special_squares().map(|(_, special)| Self::of(special)).collect();
        kinds.order();
        kinds.dedup();
        kinds
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Miss => "miss a turn",
            Self::Again => "roll again",
            Self::Forward => "go forward",
            Self::Back => "go back",
            Self::To => "go to a square",
            Self::ByChance => "try your luck",
            Self::Repeat => "move as far again",
            Self::Wait => "wait for the right roll",
            Self::Hold => "wait for help",
        }
    }

    /// For a key, which covers all of a board's squares of this kind.
    pub fn meaning_on(self, board: &Board) -> &'static str {
        let misses_several = |action: Action| matches!(action.then(), Then::Miss(2..));
        if self == Self::Miss && board.actions().any(misses_several) {
            "miss turns"
        } else {
            self.meaning()
        }
    }

    /// The meaning with its rule, for the kinds whose few words are not enough.
    fn explained(self) -> Option<String> {
        let rule = match self {
            Self::Repeat => "move on by the same roll, the way you were going",
            Self::Hold => "you may roll only while another piece is there too",
            _ => return None,
        };
        Some(format!("{}: {rule}", self.meaning()))
    }
}

/// What a player is told to do.
pub fn order(game: &Game, action: Action) -> String {
    if let Some((first, second)) = action.in_two() {
        return format!("{} and {}", order(game, first), order(game, second));
    }
    match action {
        Action::Miss(1) => Kind::Miss.meaning().into(),
        Action::Miss(turns) => format!("miss {}", counted(turns.into(), "turn")),
        Action::Again => Kind::Again.meaning().into(),
        Action::Forward(squares, _) => format!("{} {squares}", Kind::Forward.meaning()),
        Action::Back(squares, _) => format!("{} {squares}", Kind::Back.meaning()),
        Action::To(square, _) if square != game.rules().start => format!("go to {square}"),
        Action::To(..) | Action::ToStart(..) => "go to the start".into(),
    }
}

/// A square's colours by name, so that they can be told in grey, and then its label.
pub fn inscription(board: &Board, square: Square) -> Option<String> {
    let colours: Vec<&str> = board.colours(square).map(|colour| colour.name()).collect();
    match (colours.join(" "), board.label(square)) {
        (colours, label) if colours.is_empty() => label.map(str::to_owned),
        (colours, None) => Some(colours),
        (colours, Some(label)) => Some(format!("{colours}: {label}")),
    }
}

/// Such a wait is too long for its square, and is told in the notes.
pub fn awaits_words(special: &Special) -> bool {
    rolls_of(special.awaited()).any(|roll| roll.pips().is_none())
}

/// Of a `wait` square.
pub fn way_out(rolls: &[u32]) -> String {
    format!("roll {} to leave", listed(rolls_of(rolls), "or"))
}

/// An action as it is typed, except that `wait 2` would read as two turns.
pub fn in_brief(special: &Special) -> String {
    match special.awaited() {
        [] => special.to_string(),
        rolls => way_out(rolls),
    }
}

/// An action without English, for a board in its own language. One of a single word needs only its badge.
pub fn in_signs(special: &Special, start: &str) -> Option<String> {
    let signs = [
        ("to start", if has_leftward_letters(start) { "←start" } else { "→start" }),
        ("forward ", "+"),
        ("back ", "−"),
        ("to ", "→"),
        ("miss", "Zz"),
        ("again", "⚂"),
        ("wait ", ""),
        (" and", ""),
        ("start", start),
    ];
    let typed = Some(special.to_string()).filter(|typed| typed.contains(' '))?;
    Some(signs.iter().fold(typed, |text, (word, sign)| text.replace(word, sign)))
}

/// Short enough to stand on the square.
pub fn caption(game: &Game, special: &Special) -> String {
    let words = match &special.0 {
        Behaviour::Wait(_) if awaits_words(special) => Some("wait here".into()),
        Behaviour::Wait(rolls) => Some(way_out(rolls)),
        Behaviour::OnArrival(lottery) => lottery.certain_action().map(|action| order(game, action)),
        Behaviour::Repeat | Behaviour::Hold => None,
    };
    capitalised(words.as_deref().unwrap_or(Kind::of(special).meaning()))
}

/// What the squares have no room to say. No list in it is longer than `most`.
pub fn notes(game: &Game, most: usize) -> Vec<String> {
    let board = game.board();
    let kinds = Kind::all_on(board).into_iter().filter_map(Kind::explained);
    let mut notes: Vec<String> = kinds.map(|kind| capitalised(&kind) + ".").collect();
    let waiting = board.special_squares().filter(|(_, special)| awaits_words(special));
    let waits = in_groups(waiting.map(|(square, special)| (special.awaited(), square)));
    for (rolls, squares) in waits.iter().take(most) {
        let rolls = listed(rolls_of(rolls), "or");
        notes.push(format!("On {}, wait for {rolls}.", runs(squares, "–", most)));
    }
    let lotteries = in_groups(board.special_squares().filter_map(|(square, special)| {
        match (&special.0, Kind::of(special)) {
            (Behaviour::OnArrival(lottery), Kind::ByChance) => Some((lottery, square)),
            _ => None,
        }
    }));
    for (lottery, squares) in lotteries.iter().take(most) {
        notes.push(format!("On {}, {}.", runs(squares, "–", most), outcomes(game, lottery)));
    }
    let unlisted = waits.len().saturating_sub(most) + lotteries.len().saturating_sub(most);
    if unlisted > 0 {
        notes.push(format!("The board file has {unlisted} more."));
    }
    notes
}

/// How to draw one of so many equal chances at a table, and how many numbers stand for each.
pub(super) fn way_to_draw(out_of: u64) -> (String, u64) {
    if ROLLED_FOR.contains(&out_of) {
        ("roll an ordinary die".into(), 6 / out_of)
    } else {
        (format!("draw a number from 1 to {out_of}"), 1)
    }
}

fn outcomes(game: &Game, lottery: &Lottery) -> String {
    let (how, numbers_each) = way_to_draw(lottery.out_of);
    let mut outcomes = Vec::new();
    let mut first = 1;
    for &(weight, action) in &lottery.actions {
        let last = first + weight * numbers_each - 1;
        let numbers = if last > first { format!("{first}–{last}") } else { first.to_string() };
        outcomes.push(format!("on {numbers}, {}", order(game, action)));
        first = last + 1;
    }
    if first <= lottery.out_of * numbers_each {
        outcomes.push("otherwise stay".into());
    }
    format!("{how}: {}", outcomes.join("; "))
}

/// An example of each kind of action, with its meaning.
pub(crate) fn action_examples() -> Value {
    let examples = [
        "miss",
        "again",
        "forward 3",
        "back 3",
        "to 1",
        "forward 3 and again",
        "1/2 back 3",
        "repeat",
        "wait 6",
        "hold",
    ];
    let explained = |example: &str| {
        let special: Special = example.parse().ok()?;
        let kind = Kind::of(&special);
        let is_in_two = special.actions().any(|action| action.in_two().is_some());
        let meaning = if is_in_two { "a move, and then again or miss" } else { kind.meaning() };
        let meaning = kind.explained().unwrap_or_else(|| meaning.into());
        Some(json!({ "example": example, "meaning": meaning }))
    };
    examples.into_iter().filter_map(explained).collect()
}
