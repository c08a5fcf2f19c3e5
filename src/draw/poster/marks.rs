//! What stands on top of the jumps: numbers, words, badges and arrows.

use super::cells::START_GREEN;
use super::colours::{NAVY, RED, WHITE};
use super::ground::Ground;
use super::layout::{DIGIT, FRAME, Layout, NUMBER_INSET, ORIGIN};
use super::scenery::{self, placed};
use super::words::{self, FOOT, has_words};
use crate::board::Square;
use crate::draw::picture::element::{Element, Spot, group, path, plain_text, rectangle};
use crate::draw::picture::fitting::Fitted;
use crate::draw::picture::icons;
use crate::rules::Game;
use crate::text::actions::Kind;

/// How far across its square an arrow may stand, best first.
const ARROW_PLACES: [f64; 4] = [0.76, 0.6, 0.4, 0.2];
/// A number stays in its usual corner while no more than this part of it is touched.
const BEARABLE_COVER: f64 = 0.15;

pub fn marks(game: &Game, layout: &Layout, mut ground: Ground) -> Element {
    let mut group =
        group().set("class", "marks").bold().set("fill", NAVY).set("stroke-linejoin", "round");
    for (below, above) in layout.turns() {
        // The words of the square above, or the badge of this one, would be under a full arrow.
        let is_tight = has_words(game, above) || game.board().special(below).is_some();
        let places = ARROW_PLACES.map(|across| layout.within(below, (across, 0.0)));
        let places = if has_words(game, below) { &places[..2] } else { &places[..] };
        let corners: Vec<Spot> = places.iter().map(|&(x, y)| (x - 11.0, y - 13.0)).collect();
        let spot = places[clearest(&ground, &corners, (22.0, 26.0))];
        ground.cover(spot, if is_tight { 10.0 } else { 18.0 });
        group.push(arrow(spot, is_tight, RED).set("class", "turn"));
    }
    if game.rules().start == Square::OFF_BOARD {
        let first = Square::new(1);
        let (x, y) = layout.within(first, (ARROW_PLACES[0], 1.0));
        group.push(arrow((x, y + FRAME), has_words(game, first), START_GREEN));
    }
    group.push(trophy(game, layout));
    for (square, special) in game.board().special_squares() {
        let [left, top, width, _] = layout.place(square);
        let spot = (left + width - 22.0, top + 23.0);
        group.push(match Kind::of(special) {
            // The Game of the Goose is where such squares come from.
            Kind::Repeat => scenery::goose((spot.0 - 3.0, spot.1 + 2.0)),
            kind => placed(spot, 1.2).add(icons::badge(kind, (0.0, 0.0))),
        });
    }
    if layout.has_pad {
        let middle = layout.within(Square::OFF_BOARD, (0.5, 0.5));
        group.push(in_white(&words::on_pad(game, layout), middle));
    }
    group.add(numbers_and_words(game, layout, &ground)).add(finish_sign(game, layout))
}

/// It is smaller where it stands above the goal's colours.
fn trophy(game: &Game, layout: &Layout) -> Element {
    let goal = game.board().goal();
    if !has_words(game, goal) {
        return scenery::trophy(layout.within(goal, (0.52, 0.65)), 1.0);
    }
    let (x, bottom) = layout.within(goal, (0.76, 1.0));
    let top_of_words = bottom - FOOT - words::on_square(game, goal, layout).extent().1;
    scenery::trophy((x, top_of_words - 18.0), 0.62)
}

/// Which of these top left corners suits something of this size: the first that will do, or else
/// the least covered.
fn clearest(ground: &Ground, corners: &[Spot], size: Spot) -> usize {
    let cover = |place: usize| ground.covered(corners[place], size).max(BEARABLE_COVER);
    if cover(0) == BEARABLE_COVER {
        return 0;
    }
    (0..corners.len()).min_by(|&one, &other| cover(one).total_cmp(&cover(other))).unwrap_or(0)
}

/// A number moves to another corner if a jump must pass through its own.
fn number(game: &Game, layout: &Layout, ground: &Ground, square: Square) -> Element {
    let digits = square.to_string();
    let size = layout.number_size();
    let extent = ((digits.len() as f64 * DIGIT.0 * size).round(), (DIGIT.1 * size).round());
    let [left, top, width, height] = layout.place(square);
    let is_special = game.board().special(square).is_some();
    let inset = if is_special { 2.0 } else { 0.0 };
    let near = (left + NUMBER_INSET.0 + inset, top + NUMBER_INSET.1 + inset);
    let far = (left + width - NUMBER_INSET.0 - extent.0, top + height - NUMBER_INSET.1 - extent.1);
    let top_right = (far.0, near.1);
    let corners: &[Spot] = match square {
        _ if is_special => &[near],
        _ if has_words(game, square) || square == game.board().goal() => &[near, top_right],
        // In the top right, it could be read together with the next square's.
        _ => &[near, (near.0, far.1), top_right, far],
    };
    let (x, y) = corners[clearest(ground, corners, extent)];
    plain_text((x, y + extent.1), &digits)
}

/// Where a jump must pass beneath, a number has a white edge and words have a plate.
fn numbers_and_words(game: &Game, layout: &Layout, ground: &Ground) -> Element {
    let size = layout.number_size();
    let mut group = group().set("font-size", size).stroked(WHITE, 4.5).set("paint-order", "stroke");
    for square in game.board().squares().skip(1) {
        group.push(number(game, layout, ground, square));
        if has_words(game, square) {
            group.push(words_on(game, layout, ground, square));
        }
    }
    group
}

fn words_on(game: &Game, layout: &Layout, ground: &Ground, square: Square) -> Element {
    let fitted = words::on_square(game, square, layout);
    let (middle, bottom) = layout.within(square, (0.5, 1.0));
    let foot = (middle, bottom - FOOT);
    let (width, height) = fitted.extent();
    let plate = (width + 5.0, height + 1.0);
    let corner = (middle - plate.0 / 2.0, foot.1 - height);
    let mut group =
        group().set("class", "words").set("data-square", square.number()).set("stroke", "none");
    if ground.covered(corner, plate) > 0.0 {
        // With no edge, it would look like a gap between two jumps.
        let plate = rectangle(corner, plate, WHITE).set("rx", 6).stroked(NAVY, 0.8);
        group.push(plate.set("class", "framed"));
    }
    // On paint, only the darkest ink can be read.
    let special = game.board().special(square).filter(|_| game.board().paint().len() == 0);
    let action_colour = special.map_or(NAVY, |special| icons::colours(Kind::of(special)).0);
    for (line, is_bold) in fitted.texts(foot) {
        group.push(line.set("fill", if is_bold { action_colour } else { NAVY }));
    }
    group
}

fn arrow(spot: Spot, is_small: bool, colour: &str) -> Element {
    let shape = path("M0-17L14 0H6V14H-6V0H-14Z").set("fill", colour);
    placed(spot, if is_small { 0.66 } else { 1.0 }).add(shape.stroked(WHITE, 2.5))
}

fn in_white(fitted: &Fitted, (x, y): Spot) -> Element {
    let lines = fitted.texts((x, y + fitted.extent().1 / 2.0));
    lines.into_iter().fold(group().set("fill", WHITE), |group, (line, _)| group.add(line))
}

/// The goal is in the top row, so there is always room above it.
fn finish_sign(game: &Game, layout: &Layout) -> Element {
    const CHEQUER: &str = "M0 0h7v7h-7zM7 7h7v7h-7zM0 14h7v7h-7z";
    let right = layout.grid_end().0 + FRAME;
    let left = ORIGIN.0 - FRAME;
    let words = words::on_finish_sign(game, layout);
    let reach = (words.extent().0 / 2.0 + 30.0).max(80.0).round();
    let scale = ((right - left) / (2.0 * reach + 4.0)).min(1.0);
    let half = reach * scale;
    let middle =
        layout.within(game.board().goal(), (0.5, 0.0)).0.max(left + half).min(right - half);
    let flag = |x: f64| {
        placed((x, -33.5), 1.0).add(rectangle((0.0, 0.0), (14.0, 21.0), WHITE)).add(path(CHEQUER))
    };
    let sign = rectangle((-reach, -43.0), (2.0 * reach, 40.0), RED).set("rx", 12);
    placed((middle, ORIGIN.1), scale)
        .add(sign.stroked(WHITE, 3.0))
        .add(flag(10.0 - reach))
        .add(flag(reach - 24.0))
        .add(in_white(&words, (0.0, -23.0)))
}
