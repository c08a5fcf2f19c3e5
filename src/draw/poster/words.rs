//! The words of each square, and those of the signs at the start and the finish.

use std::collections::BTreeSet;

use super::layout::Layout;
use crate::board::Square;
use crate::draw::picture::element::Spot;
use crate::draw::picture::fitting::{Fitted, Sizes};
use crate::order::in_groups;
use crate::plain_text::run_on;
use crate::rules::Game;
use crate::text::actions::{Kind, caption, in_signs, inscription};
use crate::text::how_to_play::{finish_word, start_word};

/// From the foot of a square to that of its words, which clears the arrow that may stand there.
pub const FOOT: f64 = 10.0;
/// What a child reads with ease, and what anyone can just read.
const EASY_POINTS: f64 = 9.0;
const LEAST_POINTS: f64 = 5.0;
/// On a small square, type of those sizes would leave room for only a few letters.
const LARGEST_EASY_SIZE: f64 = 13.0;

/// What a square says in regular type, and then in bold.
fn words_of(game: &Game, square: Square) -> [String; 2] {
    let board = game.board();
    // The labels of square 0 and the goal are on their signs.
    if square == Square::OFF_BOARD || square == board.goal() {
        let colours: Vec<&str> = board.colours(square).map(|colour| colour.name()).collect();
        return [colours.join(" "), String::new()];
    }
    let action =
        board.special(square).and_then(|special| match (board.rules_text(), board.label(square)) {
            (Some(_), Some(_)) => in_signs(special, start_word(board)),
            // Our rules would give the chances, but the board's own may not.
            (Some(_), None) if Kind::of(special) == Kind::ByChance => Some(special.to_string()),
            _ => Some(caption(game, special)),
        });
    let start = (square == game.rules().start).then(|| start_word(board).to_owned());
    let bold: Vec<String> = start.into_iter().chain(action).collect();
    [inscription(board, square).unwrap_or_default(), bold.join(" ")]
}

pub fn has_words(game: &Game, square: Square) -> bool {
    words_of(game, square).iter().any(|words| !words.is_empty())
}

fn sizes(largest: f64, layout: &Layout) -> Sizes {
    let size = |points: f64| ((points * layout.point * 10.0).ceil() / 10.0).min(LARGEST_EASY_SIZE);
    Sizes { largest, easy: size(EASY_POINTS), least: size(LEAST_POINTS) }
}

/// The lines at the foot of a square.
pub fn on_square(game: &Game, square: Square, layout: &Layout) -> Fitted {
    let board = game.board();
    let [regular, bold] = words_of(game, square);
    // The number and the badge have the top of the square. A jump or the trophy has the middle.
    let is_an_end = board.jumps().iter().any(|jump| jump.from == square || jump.to == square);
    let is_shared = is_an_end || square == board.goal();
    let (above, margin) = if board.special(square).is_some() { (42.0, 7.0) } else { (36.0, 5.0) };
    let above = if is_shared { 0.44 * layout.cell.1 + 12.0 } else { above };
    let room = (layout.cell.0 - 2.0 * margin, layout.cell.1 - above - FOOT);
    Fitted::new(&regular, &bold, room, sizes(19.0, layout))
}

pub fn on_pad(game: &Game, layout: &Layout) -> Fitted {
    let [.., width, height] = layout.place(Square::OFF_BOARD);
    let is_start = game.rules().start == Square::OFF_BOARD;
    let name = if is_start { start_word(game.board()) } else { "0" };
    Fitted::new("", name, (width - 24.0, height - 12.0), sizes(36.0, layout))
}

pub fn on_finish_sign(game: &Game, layout: &Layout) -> Fitted {
    const ROOM: Spot = (200.0, 37.0);
    Fitted::new("", finish_word(game.board()), ROOM, sizes(25.0, layout))
}

/// The squares that have no room for all their words.
pub fn cut_short(game: &Game, layout: &Layout) -> Vec<Square> {
    let board = game.board();
    let is_cut = |&square: &Square| match square {
        Square::OFF_BOARD => on_pad(game, layout).is_cut,
        _ if square == board.goal() && on_finish_sign(game, layout).is_cut => true,
        _ => has_words(game, square) && on_square(game, square, layout).is_cut,
    };
    board.squares().filter(is_cut).collect()
}

/// All that these squares say, for the rules to tell. A list that starts again is told once.
pub fn in_full(game: &Game, squares: &BTreeSet<Square>) -> Vec<String> {
    let board = game.board();
    let told = in_groups(squares.iter().map(|&square| {
        let [_, bold] = words_of(game, square);
        let mut parts = vec![inscription(board, square).unwrap_or_default(), bold];
        parts.retain(|part| !part.is_empty());
        (run_on(&parts.join(" – ")), square)
    }));
    let sentence = |(words, squares): (String, Vec<Square>)| {
        let name = match squares.len() {
            _ if board.rules_text().is_some() => "",
            1 => "Square ",
            _ => "Squares ",
        };
        let numbers: Vec<String> = squares.iter().map(Square::to_string).collect();
        format!("{name}{}: {words}", numbers.join(", "))
    };
    told.into_iter().map(sentence).collect()
}
