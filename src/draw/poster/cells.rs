//! The frame, the squares and the walls between the rows.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::colours::WHITE;
use super::layout::{FRAME, Layout, ORIGIN};
use super::scenery;
use crate::board::{Colour, Square};
use crate::draw::picture::element::{Element, group, rectangle, stroke};
use crate::draw::picture::icons;
use crate::rules::Game;
use crate::text::actions::Kind;

const FRAME_COLOUR: &str = "#2b59b5";
/// Odd squares are pale and even ones bright, which makes a chequer in grey too.
const PALE: &str = "#fffaea";
pub const BRIGHT: [&str; 5] = ["#ffd95e", "#9adcf7", "#ffb8c6", "#b6e88c", "#d3c0f9"];
pub const START_GREEN: &str = "#1d8a45";

pub fn cells(game: &Game, layout: &Layout) -> Element {
    let (right, bottom) = layout.grid_end();
    let frame = rectangle(
        (ORIGIN.0 - FRAME, ORIGIN.1 - FRAME),
        (right - ORIGIN.0 + 2.0 * FRAME, bottom - ORIGIN.1 + 2.0 * FRAME),
        FRAME_COLOUR,
    );
    let mut group = group().set("class", "cells").add(frame.set("rx", 18));
    let mut by_colour: BTreeMap<String, String> = BTreeMap::new();
    for square in game.board().squares().skip(1) {
        let [left, top, width, height] = layout.place(square);
        let paint = game.board().colours(square).next().map(Colour::fill);
        let data =
            by_colour.entry(paint.unwrap_or_else(|| colour(game, square).into())).or_default();
        _ = write!(data, "M{left} {top}h{width}v{height}h-{width}z");
    }
    for (colour, data) in by_colour {
        group.push(stroke(&data, FRAME_COLOUR, 1.2).set("fill", colour));
    }
    group.push(walls(layout));
    for (square, special) in game.board().special_squares() {
        let [left, top, width, height] = layout.place(square);
        let border = rectangle((left + 4.5, top + 5.5), (width - 9.0, height - 11.0), "none");
        let colour = icons::colours(Kind::of(special)).0;
        group.push(border.set("rx", 9).stroked(colour, 2.5));
    }
    for square in game.board().goal().number() + 1..=layout.grid.rows() * layout.grid.columns() {
        group.push(scenery::star(layout.within(Square::new(square), (0.5, 0.5)), 18.0));
    }
    if layout.has_pad {
        group.push(pad(game, layout));
    }
    group
}

fn colour(game: &Game, square: Square) -> &'static str {
    match game.board().special(square) {
        // Any other fill would pass for paint.
        _ if game.board().paint().len() > 0 => PALE,
        _ if square == game.board().goal() => "#ff9c8a",
        Some(special) => icons::colours(Kind::of(special)).1,
        None if square == game.rules().start => "#7ddc8f",
        None if square.number() % 2 == 1 => PALE,
        None => {
            let (column, row) = game.board().grid().cell(square);
            BRIGHT[(column + 2 * row) as usize % BRIGHT.len()]
        }
    }
}

/// Each leaves a gap where the path climbs to the next row.
fn walls(layout: &Layout) -> Element {
    let right = layout.grid_end().0;
    let mut data = String::new();
    for (square, _) in layout.turns() {
        let [left, top, width, _] = layout.place(square);
        let (from, to) = if left > ORIGIN.0 { (ORIGIN.0, left) } else { (left + width, right) };
        _ = write!(data, "M{from} {top}H{to}");
    }
    stroke(&data, FRAME_COLOUR, 5.0).set("stroke-linecap", "round")
}

fn pad(game: &Game, layout: &Layout) -> Element {
    let [left, top, width, height] = layout.place(Square::OFF_BOARD);
    let colour = if game.rules().start == Square::OFF_BOARD { START_GREEN } else { FRAME_COLOUR };
    rectangle((left, top), (width, height), colour).set("rx", 24).stroked(WHITE, 5.0)
}
