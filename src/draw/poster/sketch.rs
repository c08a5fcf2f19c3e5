//! A board that is too large to be drawn in full on a screen: its squares, and a line for each jump.

use super::cells::cells;
use super::curve::Curve;
use super::layout::Layout;
use super::routes::Route;
use crate::board::{Board, JumpKind};
use crate::draw::picture::element::{Element, group, stroke, through};
use crate::rules::Game;

/// Past these, a browser would stall as it laid out the numbers, the snakes and the badges.
const MOST_SQUARES: usize = 1_100;
const MOST_FEATURES: usize = 300;

const CHUTE: &str = "#d9432a";
const LADDER: &str = "#0b6b61";

pub fn is_needed(board: &Board) -> bool {
    board.goal().index() > MOST_SQUARES || board.features().len() > MOST_FEATURES
}

/// The same layers as in the full drawing, with no marks in the last.
pub fn draw(game: &Game, layout: &Layout) -> ([Element; 3], Vec<Route>) {
    let mut jumps = group().set("class", "jumps").set("stroke-linecap", "round");
    let mut routes = Vec::new();
    for &jump in game.board().jumps() {
        let ends = [jump.from, jump.to].map(|square| layout.within(square, (0.5, 0.62)));
        let colour = if jump.kind() == JumpKind::Chute { CHUTE } else { LADDER };
        // A small ring marks the start.
        let data = through(&ends) + &format!("M{} {}m-9 0a9 9 0 1 0 0-.1", ends[0].0, ends[0].1);
        let line = stroke(&data, colour, 8.0);
        jumps.push(line.set("class", "jump").set("data-from", jump.from.number()));
        routes.push(Route { jump, curve: Curve { spots: ends.to_vec() } });
    }
    ([cells(game, layout), jumps, group().set("class", "marks")], routes)
}
