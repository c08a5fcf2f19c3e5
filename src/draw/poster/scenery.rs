//! What is there only to please: sky, hills, flowers, dice, a trophy, a goose and the title's ribbon.

use std::f64::consts::PI;

use super::colours::{GOLD, NAVY, RED, WHITE};
use crate::draw::picture::element::{
    Element, Spot, dot, group, path, polygon, rectangle, stroke, through,
};

const SKY: &str = "#d5f0fd";
const FAR_HILLS: &str = "#c4eba0";
const GRASS: &str = "#9bd96f";
const CORNER: f64 = 16.0;

/// Sky, with hills from about `horizon` down.
pub fn backdrop((width, height): Spot, horizon: f64) -> Element {
    let hills = |top: f64, rise: f64, colour: &str| {
        let foot = height - CORNER;
        let data = format!(
            "M0 {top:.1}Q{:.1} {:.1} {:.1} {top:.1}T{width:.1} {top:.1}V{foot:.1}\
             q0 {CORNER}-{CORNER} {CORNER}H{CORNER}q-{CORNER} 0-{CORNER}-{CORNER}Z",
            width / 4.0,
            top - rise,
            width / 2.0,
        );
        path(&data).set("fill", colour)
    };
    group()
        .set("class", "backdrop")
        .add(rectangle((0.0, 0.0), (width, height), SKY).set("rx", CORNER))
        .add(hills(horizon - 24.0, -36.0, FAR_HILLS))
        .add(hills(horizon, 30.0, GRASS))
}

pub fn star((x, y): Spot, radius: f64) -> Element {
    let corner = |index: u32| {
        let reach = if index.is_multiple_of(2) { radius } else { 0.46 * radius };
        let angle = f64::from(index) * PI / 5.0;
        (x + reach * angle.sin(), y - reach * angle.cos())
    };
    polygon(&Vec::from_iter((0..10).map(corner)), GOLD)
}

pub fn cloud(spot: Spot, scale: f64) -> Element {
    let shape = "M-34 12a12 12 0 0 1 2-24a17 17 0 0 1 31-9a14 14 0 0 1 24 8a12.5 12.5 0 0 1 9 25z";
    placed(spot, scale).add(path(shape).set("fill", WHITE))
}

pub fn sun(spot: Spot) -> Element {
    let ray = |index: u32| {
        let (across, down) = (f64::from(index) * PI / 6.0).sin_cos();
        through(&[(31.0 * across, 31.0 * down), (40.0 * across, 40.0 * down)])
    };
    placed(spot, 1.0)
        .set("stroke-linecap", "round")
        .add(stroke(&String::from_iter((0..12).map(ray)), "#ffab1f", 5.0))
        .add(dot((0.0, 0.0), 25.0, GOLD))
        .add(dot((-8.0, -5.0), 2.8, NAVY))
        .add(dot((8.0, -5.0), 2.8, NAVY))
        .add(stroke("M-11 5Q0 17 11 5", NAVY, 2.4))
}

/// Shows a five, or else a three.
pub fn die(spot: Spot, tilt: i32, is_five: bool) -> Element {
    let body = rectangle((-21.0, -21.0), (42.0, 42.0), WHITE).set("rx", 9);
    let mut die = group().set("transform", format!("rotate({tilt})")).add(body.stroked(NAVY, 2.5));
    let pips = [(0.0, 0.0), (-10.5, 10.5), (10.5, -10.5), (-10.5, -10.5), (10.5, 10.5)];
    for &pip in &pips[..if is_five { 5 } else { 3 }] {
        die.push(dot(pip, 4.0, if is_five { NAVY } else { RED }));
    }
    placed(spot, 1.0).add(die)
}

/// A row of them, standing on the line from `left` to `right`.
pub fn flowers(left: f64, right: f64, ground: f64, height: f64) -> Element {
    const PETALS: [&str; 4] = [WHITE, "#ff7d9c", "#fff3a1", "#a98bf0"];
    const GROWTH: [f64; 3] = [1.0, 0.72, 0.86];
    let count = ((right - left) / (1.5 * height)) as usize;
    let mut row = group();
    for index in 0..count {
        let x = left + (right - left) * (index as f64 + 0.5) / count as f64;
        let leaves = "M0-4Q-14-4-15-16Q-3-16 0-4Q3-20 15-19Q14-6 0-4";
        let mut flower = placed((x, ground), GROWTH[index % GROWTH.len()] * height / 50.0)
            .add(stroke("M0 0V-30", "#2f8f46", 3.0))
            .add(path(leaves).set("fill", "#3fa652"));
        for petal in 0..5 {
            let (across, down) = (f64::from(petal) * 0.4 * PI).sin_cos();
            let spot = (8.5 * across, -35.0 - 8.5 * down);
            flower.push(dot(spot, 6.2, PETALS[index % PETALS.len()]));
        }
        row.push(flower.add(dot((0.0, -35.0), 5.0, "#ffab1f")));
    }
    row
}

pub fn ribbon(middle: Spot, (width, height): Spot) -> Element {
    let half = width / 2.0;
    let foot = height / 2.0;
    let mut ribbon = placed(middle, 1.0);
    for side in [-1.0, 1.0] {
        let at = |x: f64, y: f64| (side * (half + x), y);
        let top = 18.0 - foot;
        let low = foot + 10.0;
        let tail = [at(-26.0, top), at(34.0, top), at(18.0, 14.0), at(34.0, low), at(-26.0, low)];
        let fold = [at(-26.0, foot - 1.0), at(-2.0, foot - 1.0), at(-26.0, low)];
        ribbon.push(polygon(&tail, "#b82535"));
        ribbon.push(polygon(&fold, "#7d1622"));
    }
    let stitches = rectangle((5.0 - half, 5.0 - foot), (width - 10.0, height - 10.0), "none");
    ribbon
        .add(rectangle((-half, -foot), (width, height), RED).set("rx", 6))
        .add(stitches.set("rx", 4).stroked("#ffd9a0", 1.4).set("stroke-dasharray", "6 4"))
}

pub fn trophy(spot: Spot, scale: f64) -> Element {
    const HANDLES: &str = "M-17-17H-27Q-28 0-12 2M17-17H27Q28 0 12 2";
    const CUP: &str = "M-18-24H18V-12Q17 6 4 9V17H-4V9Q-17 6-18-12Z";
    placed(spot, scale)
        .stroked(NAVY, 2.0)
        .set("stroke-linejoin", "round")
        .add(stroke(HANDLES, NAVY, 7.0))
        .add(stroke(HANDLES, GOLD, 3.2))
        .add(path(CUP).set("fill", GOLD))
        .add(rectangle((-14.0, 17.0), (28.0, 8.0), GOLD).set("rx", 2))
        .add(star((0.0, -9.0), 10.0).set("fill", RED).set("stroke", "none"))
}

pub fn goose(spot: Spot) -> Element {
    const BODY: &str =
        "M-19-1Q-9 4 0 0Q5-2 3-9Q1-19 8-19Q14-19 13-12Q9-9 12-3Q19 13-1 14Q-15 14-19-1Z";
    const ORANGE: &str = "#f0751f";
    placed(spot, 0.82)
        .set("stroke-linecap", "round")
        .add(stroke("M-3 13V19H1M4 13V19H8", ORANGE, 2.0))
        .add(path("M12-17L20-13L12-11Z").set("fill", ORANGE))
        .add(stroke(BODY, NAVY, 1.5).set("fill", WHITE))
        .add(stroke("M-9 5Q-2 12 5 5", NAVY, 1.3))
        .add(dot((8.5, -14.5), 1.4, NAVY))
}

/// A group whose origin is at `spot`.
pub fn placed((x, y): Spot, scale: f64) -> Element {
    group().set("transform", format!("translate({x:.1} {y:.1}) scale({scale:.4})"))
}
