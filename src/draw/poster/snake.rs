//! A friendly snake. Its colours and markings follow from its square, so they stay as others move.

use std::fmt::Write;

use super::colours::{RED, WHITE};
use super::curve::{Curve, Tenths, between, distance, smooth};
use crate::board::Square;
use crate::draw::picture::element::{Element, Spot, dot, group, path};

const OUTLINE: &str = "#1d2340";
/// Skin and markings. In grey, each skin is darker than any square, and its markings are lighter.
const SKINS: [(&str, &str); 7] = [
    ("#2fa84f", "#e9f77a"),
    ("#f0751f", "#ffe9a8"),
    ("#8b54d1", "#ffd6f2"),
    ("#e5393f", "#ffe066"),
    ("#2384e0", "#c9f3ff"),
    ("#e0479e", "#fff0c2"),
    ("#0fa3a0", "#fff3a1"),
];
pub const HEAD_RADIUS: f64 = 26.0;
const HALF_WIDTH: f64 = 12.0;
/// Further apart than this, markings would be smears.
const LONGEST_MARKED_STEP: f64 = 45.0;

// The head faces right, with the neck at the origin.
const SKULL: &str =
    "M-20 0C-21-14-9-20 2-19C12-18 17-13 24-10C33-6 33 7 24 12C15 17 4 19-5 18C-14 17-19 10-20 0Z";
const TONGUE: &str = "M26 6Q32 11 37 9M43 4L37 9L44 12";
const SMILE: &str = "M-3 3Q10 14 28 5M-5 5L-1 1M23-4V-3";
const EYES: [Spot; 2] = [(10.0, -16.0), (-3.0, -14.0)];

pub fn snake(from: Square, curve: &Curve) -> Element {
    let (skin, marking) = SKINS[from.index() % SKINS.len()];
    let length = curve.length();
    let mut outline = curve.beside(&|part| half_width(part, length));
    outline.extend(curve.beside(&|part| -half_width(part, length)).into_iter().rev());
    let body = path(&(smooth(&outline) + "Z"));
    let mut snake = group().set("fill", skin).stroked(OUTLINE, 2.2).add(body);
    if length / (curve.spots.len() as f64) < LONGEST_MARKED_STEP {
        let data = markings(from, curve, length);
        snake.push(path(&data).set("fill", marking).set("stroke", "none"));
    }
    snake.add(head(curve))
}

/// A slim neck, a full belly, and a tail that comes to a point.
fn half_width(part: f64, length: f64) -> f64 {
    let tail = (0.6 * length).min(260.0);
    let into_tail = (1.0 - (1.0 - part) * length / tail).max(0.0);
    let neck = (0.8 + part * length / 400.0).min(1.0);
    1.0 + (HALF_WIDTH - 1.0) * neck * (1.0 - into_tail * into_tail)
}

/// Spots, diamonds or chevrons.
fn markings(from: Square, curve: &Curve, length: f64) -> String {
    let last = curve.spots.len() - 1;
    let mut data = String::new();
    let mut ahead = 28.0;
    for (index, pair) in curve.spots.windows(2).enumerate() {
        let step = distance(pair[0], pair[1]);
        while ahead < step {
            let part = ahead / step;
            let half = half_width((index as f64 + part) / last as f64, length) - 1.1;
            if half < 2.5 {
                return data;
            }
            let (x, y) = between(pair[0], pair[1], part);
            let heading = between(curve.heading(index), curve.heading(index + 1), part);
            let at = |along: f64, aside: f64| {
                Tenths((
                    x + half * (heading.0 * along - heading.1 * aside),
                    y + half * (heading.1 * along + heading.0 * aside),
                ))
            };
            let corners: &[Spot] = match from.number() % 3 {
                0 => &[],
                1 => &[(-0.9, 0.0), (0.0, 0.7), (0.9, 0.0), (0.0, -0.7)],
                _ => &[
                    (-0.6, 0.92),
                    (0.0, 0.92),
                    (0.6, 0.0),
                    (0.0, -0.92),
                    (-0.6, -0.92),
                    (0.0, 0.0),
                ],
            };
            if corners.is_empty() {
                let radius = 0.55 * half;
                let left = Tenths((x - radius, y));
                _ = write!(data, "M{left}a1 1 0 0 0 {0:.1} 0a1 1 0 0 0-{0:.1} 0", 2.0 * radius);
            }
            for (corner, &(along, aside)) in corners.iter().enumerate() {
                _ = write!(data, "{}{}", if corner == 0 { 'M' } else { ' ' }, at(along, aside));
            }
            ahead += 1.5 * half + 5.0;
        }
        ahead -= step;
    }
    data
}

/// It stays upright, and looks away from its body.
fn head(curve: &Curve) -> Element {
    let heading = curve.heading(0);
    let facing = if heading.0 > 0.0 { -1 } else { 1 };
    let tilt = (-14.0 * heading.1).round();
    let place = format!(
        "translate({}) scale({facing} 1) rotate({tilt}) translate(-4)",
        Tenths(curve.spots[0])
    );
    let line = |data: &str| path(data).set("fill", "none");
    let mut head = group()
        .set("transform", place)
        .set("stroke-linecap", "round")
        .add(line(TONGUE).stroked(RED, 3.0))
        .add(path(SKULL))
        .add(line(SMILE));
    for (x, y) in EYES {
        head.push(dot((x, y), 7.5, WHITE));
        head.push(dot((x + 1.5, y + 1.0), 2.3, OUTLINE));
    }
    head
}
