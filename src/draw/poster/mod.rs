//! A board to print and play on.

mod cells;
mod colours;
mod curve;
mod ground;
mod ladder;
mod layout;
mod marks;
mod page;
mod routes;
mod scenery;
mod shape;
mod sketch;
mod snake;
mod words;

use std::collections::BTreeMap;

use serde::Serialize;

use super::picture::element::{Element, Spot, document, group};
use super::picture::sheet::FONT_FAMILY;
use crate::board::{JumpKind, Square};
use crate::order::inserted;
use crate::rules::Game;
use layout::{Layout, SIDE};
pub(crate) use page::poster;
use routes::Route;

/// The printable board without its title and rules, and where everything on it is.
#[derive(Serialize)]
pub(crate) struct Artwork {
    pub svg: String,
    pub width: f64,
    pub height: f64,
    /// The left, top, width and height of each square from 0.
    pub squares: Vec<[f64; 4]>,
    /// Points along each jump from its start to its end, by its start.
    pub routes: BTreeMap<Square, Vec<Spot>>,
    /// Whether it has only the squares, and a line for each jump.
    pub is_sketch: bool,
}

pub(crate) fn artwork(game: &Game) -> Artwork {
    let layout = Layout::new(game.board().grid(), true);
    let (width, height) = layout.size();
    let is_sketch = sketch::is_needed(game.board());
    let (layers, routes) =
        if is_sketch { sketch::draw(game, &layout) } else { draw(game, &layout) };
    let document = document()
        .set("viewBox", format!("0 0 {width} {height}"))
        .set("font-family", FONT_FAMILY)
        .add(scenery::backdrop((width, height), layout.grid_end().1 - SIDE / 2.0));
    let document = layers.into_iter().fold(document, Element::add);
    let rounded = |&(x, y): &Spot| (x.round(), y.round());
    let points = |route: &Route| (route.jump.from, route.curve.spots.iter().map(rounded).collect());
    Artwork {
        svg: document.to_string(),
        width,
        height,
        squares: game.board().squares().map(|square| layout.place(square)).collect(),
        routes: inserted(routes.iter().map(points)),
        is_sketch,
    }
}

/// The layers from the bottom up, and the routes that the jumps took.
fn draw(game: &Game, layout: &Layout) -> ([Element; 3], Vec<Route>) {
    let (routes, ground) = routes::find(game, layout);
    let mut jumps = group().set("class", "jumps").set("stroke-linejoin", "round");
    for Route { jump, curve } in &routes {
        let drawing = match jump.kind() {
            JumpKind::Chute => snake::snake(jump.from, curve),
            JumpKind::Ladder => {
                ladder::ladder(curve, layout.grid.cell(jump.from).1 == layout.grid.cell(jump.to).1)
            }
        };
        jumps.push(drawing.set("class", "jump").set("data-from", jump.from.number()));
    }
    ([cells::cells(game, layout), jumps, marks::marks(game, layout, ground)], routes)
}
