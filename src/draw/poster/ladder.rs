//! A wooden ladder.

use super::curve::{Curve, smooth};
use crate::draw::picture::element::{Element, Spot, group, path, polygon, stepped};

const DARK_WOOD: &str = "#5b3413";
const RAIL: &str = "#d98f3d";
const RUNG: &str = "#f7cd8a";
const HALF_WIDTH: f64 = 12.0;
const RUNG_SPACING: f64 = 21.0;
/// Bounds the time that a very long ladder takes to paint.
const MOST_RUNGS: f64 = 150.0;

/// A ladder within a row has no top to the eye, so an arrow shows which way it goes.
pub fn ladder(curve: &Curve, is_level: bool) -> Element {
    // An arc needs far fewer spots than a snake does.
    let last = curve.spots.len() - 1;
    let sparse =
        |line: &[Spot]| smooth(&Vec::from_iter((0..7).map(|sixth| line[sixth * last / 6])));
    let length = curve.length();
    let spacing = length / (length / RUNG_SPACING).round().clamp(2.0, MOST_RUNGS);
    let middle = sparse(&curve.spots);
    // Rungs are the dashes of a line as wide as the ladder.
    let rungs = |colour: &str, thickness: f64| {
        path(&middle)
            .stroked(colour, 2.0 * HALF_WIDTH)
            .set("stroke-dasharray", format!("{thickness} {:.2}", spacing - thickness))
            .set("stroke-dashoffset", format!("{:.2}", (spacing + thickness) / 2.0))
    };
    let rails = sparse(&curve.beside(&|_| -HALF_WIDTH)) + &sparse(&curve.beside(&|_| HALF_WIDTH));
    let ladder = group()
        .set("fill", "none")
        .add(rungs(DARK_WOOD, 7.5))
        .add(rungs(RUNG, 4.0))
        .add(path(&rails).stroked(DARK_WOOD, 8.5).set("stroke-linecap", "round"))
        .add(path(&rails).stroked(RAIL, 4.8).set("stroke-linecap", "round"));
    if !is_level {
        return ladder;
    }
    let at = |along, aside| stepped(curve.spots[last], curve.heading(last), (along, aside));
    let tip = polygon(&[at(-12.0, -21.0), at(12.0, 0.0), at(-12.0, 21.0)], RAIL);
    ladder.add(tip.stroked(DARK_WOOD, 2.0))
}
