//! What lies on each spot of the board, and what it costs a jump to pass over it.

use super::curve::{Curve, distance};
use super::layout::{DIGIT, Layout, NUMBER_INSET, ORIGIN};
use crate::draw::picture::element::Spot;

/// The side of a patch. Smaller ones would steer more finely, and take longer to fill.
const PATCH: f64 = 10.0;
/// Half the width of a snake or a ladder, with a little air.
const HALF_WIDTH: f64 = 16.0;
// The costs of one step, against each other and against the bends of a shape.
const ON_A_NUMBER: f64 = 10.0;
const ALONG_A_JUMP: f64 = 16.0;
pub const OVER_A_MARK: u8 = 12;
pub const OVER_AN_END: u8 = 45;
const OFF_THE_BOARD: f64 = 60.0;

#[derive(Clone, Copy, Default)]
struct Patch {
    toll: u8,
    /// Whether something is drawn on it.
    is_covered: bool,
    /// The heading of the last jump to pass, in hundredths.
    heading: (i8, i8),
}

pub struct Ground {
    layout: Layout,
    /// Half the width and half the height of a number.
    half_number: Spot,
    columns: usize,
    patches: Vec<Patch>,
}

impl Ground {
    pub fn new(layout: &Layout) -> Self {
        let (width, height) = layout.size();
        let columns = (width / PATCH) as usize + 1;
        let rows = (height / PATCH) as usize + 1;
        let size = layout.number_size();
        Self {
            layout: *layout,
            half_number: (layout.digits() * DIGIT.0 * size / 2.0, DIGIT.1 * size / 2.0),
            columns,
            patches: vec![Patch::default(); columns * rows],
        }
    }

    /// Keeps jumps away from words, an arrow, or the end of another jump.
    pub fn keep_clear(&mut self, middle: Spot, radius: f64, toll: u8) {
        self.change_around(middle, radius + HALF_WIDTH, |patch| patch.toll = patch.toll.max(toll));
    }

    pub fn cover(&mut self, middle: Spot, radius: f64) {
        self.change_around(middle, radius, |patch| patch.is_covered = true);
    }

    /// The part of a rectangle that is covered, from 0 to 1.
    pub fn covered(&self, corner: Spot, (width, height): Spot) -> f64 {
        let mut count = 0;
        for across in [0.0, 0.25, 0.5, 0.75, 1.0] {
            for down in [0.0, 0.5, 1.0] {
                let spot = (corner.0 + across * width, corner.1 + down * height);
                count += u32::from(self.is_covered(spot));
            }
        }
        f64::from(count) / 15.0
    }

    pub fn is_covered(&self, spot: Spot) -> bool {
        self.patch(spot).is_covered
    }

    fn patch(&self, (x, y): Spot) -> Patch {
        let place = (y / PATCH) as usize * self.columns + (x / PATCH) as usize;
        self.patches.get(place).copied().unwrap_or_default()
    }

    pub fn lay(&mut self, curve: &Curve) {
        for (index, &spot) in curve.spots.iter().enumerate() {
            let (across, down) = curve.heading(index);
            let heading = ((across * 100.0) as i8, (down * 100.0) as i8);
            self.change_around(spot, 2.0 * HALF_WIDTH, |patch| patch.heading = heading);
            self.cover(spot, HALF_WIDTH);
        }
    }

    /// The cost of one step. To cross a jump squarely is free, so that jumps which only cross do not
    /// reshape each other. `floor` is the lowest that the jump may go.
    pub fn cost(&self, from: Spot, to: Spot, floor: f64, is_near_start: bool) -> f64 {
        let right = self.layout.grid_end().0;
        let margin = (to.0 - ORIGIN.0).min(right - to.0).min(to.1 - ORIGIN.1).min(floor - to.1);
        if margin < HALF_WIDTH {
            return OFF_THE_BOARD * (1.0 + (HALF_WIDTH - margin) / PATCH);
        }
        let patch = self.patch(to);
        let mut cost = ON_A_NUMBER * self.cover_of_number(to);
        if !is_near_start {
            cost += f64::from(patch.toll);
        }
        if patch.heading != (0, 0) {
            let along = (to.0 - from.0) * f64::from(patch.heading.0)
                + (to.1 - from.1) * f64::from(patch.heading.1);
            let cosine = along / 100.0 / distance(from, to).max(1.0);
            cost += ALONG_A_JUMP * (2.0 * cosine * cosine - 1.0).max(0.0);
        }
        cost
    }

    /// From 0, clear of the nearest number, to 1 on top of it.
    fn cover_of_number(&self, (x, y): Spot) -> f64 {
        let gap = |from_edge: f64, half: f64, pitch: f64| {
            let from_middle = from_edge - half;
            let from_nearest = from_middle - (from_middle / pitch + 0.5).floor() * pitch;
            (from_nearest.abs() - half).max(0.0)
        };
        let across = gap(x - ORIGIN.0 - NUMBER_INSET.0, self.half_number.0, self.layout.cell.0);
        let down = gap(y - ORIGIN.1 - NUMBER_INSET.1, self.half_number.1, self.layout.cell.1);
        (1.0 - distance((0.0, 0.0), (across, down)) / HALF_WIDTH).max(0.0)
    }

    fn change_around(&mut self, middle: Spot, radius: f64, change: impl Fn(&mut Patch)) {
        let span = |centre: f64, count: usize| {
            ((centre - radius) / PATCH) as usize
                ..(((centre + radius) / PATCH) as usize + 1).min(count)
        };
        for row in span(middle.1, self.patches.len() / self.columns) {
            for column in span(middle.0, self.columns) {
                let spot = ((column as f64 + 0.5) * PATCH, (row as f64 + 0.5) * PATCH);
                if distance(middle, spot) <= radius {
                    change(&mut self.patches[row * self.columns + column]);
                }
            }
        }
    }
}
