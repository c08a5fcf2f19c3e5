//! The shapes that a jump can take, and what each costs.

use std::f64::consts::PI;

use super::curve::{Curve, between, direction, distance};
use super::ground::Ground;
use super::snake::HEAD_RADIUS;
use crate::draw::picture::element::Spot;

/// The length of one bend of a snake, and the steps that it needs to look round.
const BEND: f64 = 88.0;
const STEPS_IN_A_BEND: usize = 4;
/// How far a snake swings to each side, as a part of a bend, and what that costs a step.
const SWINGS: [(f64, f64); 4] = [(0.27, 0.0), (-0.27, 0.01), (0.19, 0.6), (-0.19, 0.61)];
/// How far a swerve may push a snake aside, and over how many steps it builds up. A quicker one
/// would dodge more, and look like a kink.
const SWERVES: [f64; 6] = [14.0, -14.0, 28.0, -28.0, 42.0, -42.0];
const SWERVE_STEPS: usize = 7;
/// A jump to the next square would otherwise shrink to a stub.
const SHORTEST: f64 = 110.0;
/// The last stretch of a jump should lie clear, so that the eye can follow it to its square.
const LAST_STRETCH: f64 = 55.0;
const TANGLED_END: f64 = 40.0;

/// One shape to try.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub from: Spot,
    pub to: Spot,
    pub bow: f64,
    pub wave: &'a Wave,
}

/// How far a snake lies to the side at each step, and what that costs a step.
pub struct Wave {
    pub offsets: Vec<f64>,
    pub cost: f64,
}

pub fn waves(length: f64, steps: usize) -> Vec<Wave> {
    let usual = ((length / BEND).round() as usize).clamp(2, steps / STEPS_IN_A_BEND);
    let mut waves = Vec::new();
    for (bends, bends_cost) in [(usual, 0.0), (usual + 1, 0.4), (usual - 1, 0.4)] {
        if bends < 2 {
            continue;
        }
        let bend = (length / bends as f64).min(1.3 * BEND);
        let sine = |step: usize| (PI * (bends * step) as f64 / steps as f64).sin();
        let sines: Vec<f64> = (0..=steps).map(sine).collect();
        waves.extend(SWINGS.map(|(swing, cost)| Wave {
            offsets: sines.iter().map(|sine| sine * swing * bend).collect(),
            cost: cost + bends_cost,
        }));
    }
    waves
}

impl Shape<'_> {
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let heading = direction(self.from, self.to);
        let steps = (self.wave.offsets.len() - 1) as f64;
        self.wave.offsets.iter().enumerate().map(move |(step, offset)| {
            let part = step as f64 / steps;
            let aside = offset + self.bow * 4.0 * part * (1.0 - part);
            let (x, y) = between(self.from, self.to, part);
            (x - heading.1 * aside, y + heading.0 * aside)
        })
    }

    pub fn cost_of_being_short(&self) -> f64 {
        (SHORTEST - distance(self.from, self.to)).max(0.0)
    }

    /// Gives up once the cost has passed `enough`.
    pub fn cost_on(&self, ground: &Ground, floor: f64, enough: f64) -> f64 {
        let mut cost = 0.0;
        let mut before = self.from;
        for spot in self.spots().skip(1) {
            if cost > enough {
                break;
            }
            cost += self.cost_of_step(ground, floor, [before, spot]);
            before = spot;
        }
        cost
    }

    fn cost_of_step(&self, ground: &Ground, floor: f64, [from, to]: [Spot; 2]) -> f64 {
        // A snake pays no toll for its own head.
        let is_near_start = distance(self.from, to) < 2.0 * HEAD_RADIUS;
        let cost = ground.cost(from, to, floor, is_near_start);
        let is_tangled = distance(to, self.to) < LAST_STRETCH && ground.is_covered(to);
        if is_tangled { cost + TANGLED_END } else { cost }
    }

    /// The shape, pushed gently aside wherever that clears something. No one wave can miss
    /// everything along a long snake.
    pub fn swerving(&self, ground: &Ground, floor: f64) -> Curve {
        let heading = direction(self.from, self.to);
        let mut spots: Vec<Spot> = self.spots().collect();
        let last = spots.len() - 1;
        let mut middle = SWERVE_STEPS;
        while middle + SWERVE_STEPS <= last {
            let stretch = &mut spots[middle - SWERVE_STEPS..=middle + SWERVE_STEPS];
            let pushed = |push: f64| -> Vec<Spot> {
                let aside = |step: usize| {
                    let near = 1.0 - step.abs_diff(SWERVE_STEPS) as f64 / SWERVE_STEPS as f64;
                    push * near * near * (3.0 - 2.0 * near)
                };
                let moved = |(step, &(x, y)): (usize, &Spot)| {
                    (x - heading.1 * aside(step), y + heading.0 * aside(step))
                };
                stretch.iter().enumerate().map(moved).collect()
            };
            let cost = |push: f64| {
                let line = pushed(push);
                let steps = line
                    .windows(2)
                    .map(|pair| self.cost_of_step(ground, floor, [pair[0], pair[1]]));
                // The push itself costs too, so a snake swerves only for good reason.
                (steps.sum::<f64>() + push.abs(), push)
            };
            let cheaper =
                |best: (f64, f64), other: (f64, f64)| if other.0 < best.0 { other } else { best };
            let (_, push) = SWERVES.into_iter().map(cost).fold(cost(0.0), cheaper);
            let line = pushed(push);
            stretch.copy_from_slice(&line);
            middle += if push == 0.0 { 2 } else { SWERVE_STEPS / 2 };
        }
        Curve { spots }
    }
}
