//! How far a layout is from one that a person would draw. A crossing costs 2.

use nalgebra::Vector2;
use rand::{Rng, RngExt};

use crate::board::{Grid, Jump, Square};

type Spot = Vector2<f64>;

pub(super) struct Taste {
    grid: Grid,
    /// For each jump to be placed. Without these, all would be short, since that avoids crossings.
    meant_lengths: Vec<f64>,
}

impl Taste {
    pub fn new(grid: Grid, jumps: usize, random: &mut impl Rng) -> Self {
        let shortest = 1.4;
        let longest = 0.62 * f64::from(grid.rows());
        let length = |_| shortest + (longest - shortest).max(0.0) * random.random::<f64>().powi(2);
        Self { grid, meant_lengths: (0..jumps).map(length).collect() }
    }

    /// The ugliness of a choice for the jump at `index`. It stops counting once it has enough.
    pub fn among(&self, others: &[Jump], index: usize) -> impl Fn(Jump, f64) -> f64 + use<> {
        let grid = self.grid;
        let meant_length = self.meant_lengths[index];
        let others: Vec<Stroke> = others.iter().map(|&jump| Stroke::new(grid, jump)).collect();
        let spacing = (f64::from(grid.squares()) / (2 * others.len() + 2) as f64).sqrt();
        move |jump, enough| {
            let stroke = Stroke::new(grid, jump);
            let mut ugliness = stroke.awkwardness(meant_length);
            for &other in &others {
                if ugliness >= enough {
                    break;
                }
                ugliness += stroke.clash(other, spacing);
            }
            ugliness
        }
    }
}

#[derive(Clone, Copy)]
struct Stroke {
    from: Spot,
    to: Spot,
}

impl Stroke {
    fn new(grid: Grid, jump: Jump) -> Self {
        let spot =
            |square: Square| Spot::new(grid.cell(square).0.into(), grid.cell(square).1.into());
        Self { from: spot(jump.from), to: spot(jump.to) }
    }

    fn along(self) -> Spot {
        self.to - self.from
    }

    #[inline(always)]
    fn distance_to(self, spot: Spot) -> f64 {
        let part = ((spot - self.from).dot(&self.along()) / self.along().norm_squared().max(1e-9))
            .clamp(0.0, 1.0);
        (self.from + self.along() * part - spot).norm()
    }

    #[inline(always)]
    fn straddles(self, other: Self) -> bool {
        self.along().perp(&(other.from - self.from)) * self.along().perp(&(other.to - self.from))
            < 0.0
    }

    /// Flat strokes look wrong, and so does one far from the length that it was meant to have.
    fn awkwardness(self, meant_length: f64) -> f64 {
        let flatness = self.along().x.abs() / self.along().y.abs().max(1.0);
        0.6 * (flatness - 1.0).max(0.0) + 0.4 * (self.along().norm() - meant_length).abs()
    }

    /// `spacing` is the distance between the ends of jumps that are evenly spread.
    fn clash(self, other: Self, spacing: f64) -> f64 {
        let crosses = self.straddles(other) && other.straddles(self);
        let gaps = [
            self.distance_to(other.from),
            self.distance_to(other.to),
            other.distance_to(self.from),
            other.distance_to(self.to),
        ];
        let brushing: f64 = gaps.iter().map(|gap| (0.8 - gap).max(0.0) * 3.0).sum();
        let nearness = |a: Spot, b: Spot| (1.0 - (a - b).norm() / (1.5 * spacing)).max(0.0).powi(2);
        let ends = [
            (self.from, other.from),
            (self.from, other.to),
            (self.to, other.from),
            (self.to, other.to),
        ];
        let is_same_kind = self.along().y * other.along().y > 0.0;
        let middles = nearness((self.from + self.to) / 3.0, (other.from + other.to) / 3.0)
            * if is_same_kind { 1.5 } else { 0.5 };
        2.0 * f64::from(crosses)
            + brushing
            + ends.iter().map(|&(a, b)| nearness(a, b)).sum::<f64>()
            + middles
    }
}
