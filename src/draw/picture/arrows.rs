//! A chute is a wavy arrow from a dot, and a ladder a straight one with rungs, so that the two
//! differ without colour.

use std::f64::consts::{PI, TAU};

use super::element::{Element, Spot, dot, group, polygon, stepped, stroke, through};
use super::sheet::colour_of;
use crate::board::JumpKind;

const STROKE: f64 = 2.0;
const HEAD: f64 = 11.0;
const HALF_RUNG: f64 = 3.5;
const RUNG_SPACING: f64 = 9.0;
const WAVE_LENGTH: f64 = 44.0;
const WAVE_HEIGHT: f64 = 5.0;

pub fn arrow(kind: JumpKind, from: Spot, to: Spot) -> Element {
    drawn(kind, from, to, colour_of(kind), STROKE).set("class", kind.to_string())
}

/// A white edge to lay under an arrow, which then shows on any colour.
pub fn casing(kind: JumpKind, from: Spot, to: Spot) -> Element {
    drawn(kind, from, to, "#ffffff", 2.0 * STROKE).stroked("#ffffff", STROKE)
}

fn drawn(kind: JumpKind, from: Spot, to: Spot, colour: &str, width: f64) -> Element {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let direction = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let at = |along: f64, aside: f64| stepped(from, direction, (along, aside));
    let shaft = length - HEAD;
    let (body, half_head) = match kind {
        JumpKind::Chute => {
            let waves = (shaft / WAVE_LENGTH).round().clamp(1.0, 12.0);
            let steps = waves as u32 * 16;
            // The wave dies away at both ends, so that it meets the head straight on.
            let spot = |step: u32| {
                let part = f64::from(step) / f64::from(steps);
                let fade = (3.0 * (part * PI).sin()).min(1.0);
                at(part * shaft, WAVE_HEIGHT * (part * waves * TAU).sin() * fade)
            };
            (through(&Vec::from_iter((0..=steps).map(spot))), 5.0)
        }
        JumpKind::Ladder => {
            let rungs = (shaft / RUNG_SPACING).round().clamp(1.0, 120.0);
            let rail = |aside: f64| through(&[at(0.0, aside), at(shaft, aside)]);
            let mut body = rail(-HALF_RUNG) + &rail(HALF_RUNG);
            for index in 0..rungs as u32 {
                let along = (f64::from(index) + 0.4) * shaft / rungs;
                body += &through(&[at(along, -HALF_RUNG), at(along, HALF_RUNG)]);
            }
            (body, 7.5)
        }
    };
    let head = polygon(&[at(length, 0.0), at(shaft, -half_head), at(shaft, half_head)], colour);
    let group = group().add(stroke(&body, colour, width)).add(head);
    if kind == JumpKind::Chute { group.add(dot(from, 3.5, colour)) } else { group }
}
