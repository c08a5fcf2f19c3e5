//! The badge of each kind of special square, and that of a die. Each differs without colour too.

use super::element::{Element, Spot, dot, group, polygon, rectangle, segment, text};
use super::sheet::{INK, text_width};
use crate::text::actions::Kind;

pub const RADIUS: f64 = 11.0;
const WHITE: &str = "#ffffff";
const DIE_COLOURS: [&str; 6] = ["#ffffff", "#bfe0ff", "#ffd3a1", "#d9c8ff", "#bdebc8", "#ffc9de"];

/// The badge's colour, and a tint of it for the square.
pub fn colours(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Miss => ("#6a3fb5", "#e9dffa"),
        Kind::Again => ("#1f5fa8", "#dbeafb"),
        Kind::Forward => ("#12803a", "#d9f2df"),
        Kind::Back => ("#c25e00", "#fde6cd"),
        Kind::To => ("#b3261e", "#fbdedb"),
        Kind::ByChance => ("#b02a80", "#fadff0"),
        Kind::Repeat => ("#0b7b83", "#d6f1f2"),
        Kind::Wait => ("#8a6a00", "#f8efc4"),
        Kind::Hold => ("#3e4c59", "#dde2e7"),
    }
}

pub fn badge(kind: Kind, (x, y): Spot) -> Element {
    let colour = colours(kind).0;
    let disc = group().set("class", "special").add(dot((x, y), RADIUS, colour));
    let at = |across: f64, down: f64| (x + across, y + down);
    let line = |from, to| segment(from, to, WHITE, 2.2).set("stroke-linecap", "round");
    let dash = || line(at(-5.5, 0.0), at(5.5, 0.0));
    let word = |word: &str, size: f64| {
        text((x, y + size * 0.36), "middle", word).set("font-size", size).bold().set("fill", WHITE)
    };
    match kind {
        Kind::Miss => disc.add(word("Zz", 11.0)),
        Kind::ByChance => disc.add(word("?", 16.0)),
        Kind::Repeat => disc.add(word("×2", 11.0)),
        Kind::Forward => disc.add(dash()).add(line(at(0.0, -5.5), at(0.0, 5.5))),
        Kind::Back => disc.add(dash()),
        Kind::To => disc
            .add(line(at(-6.0, 0.0), at(2.0, 0.0)))
            .add(polygon(&[at(1.0, -5.0), at(7.5, 0.0), at(1.0, 5.0)], WHITE)),
        Kind::Wait => {
            disc.add(polygon(&[at(-5.0, -6.5), at(5.0, -6.5), at(-5.0, 6.5), at(5.0, 6.5)], WHITE))
        }
        Kind::Hold => {
            let bar = |across: f64| line(at(across, -6.0), at(across, 6.0));
            disc.add(bar(-4.5)).add(bar(0.0)).add(bar(4.5))
        }
        Kind::Again => {
            let die = rectangle(at(-6.5, -6.5), (13.0, 13.0), WHITE).set("rx", 2.5);
            let pip = |along: f64| dot(at(along, -along), 1.4, colour);
            disc.add(die).add(pip(-3.4)).add(pip(0.0)).add(pip(3.4))
        }
    }
}

/// A tag that names a die, given the middle of its right end.
pub fn die_tag(place: usize, mark: &str, (right, y): Spot) -> Element {
    let width = text_width(mark, 10.0) + 7.0;
    let tag =
        rectangle((right - width, y - 7.0), (width, 14.0), DIE_COLOURS[place % DIE_COLOURS.len()]);
    group()
        .set("class", "best-die")
        .add(tag.set("rx", 4).stroked(INK, 0.6))
        .add(text((right - width / 2.0, y + 3.6), "middle", mark).set("font-size", 10))
}
