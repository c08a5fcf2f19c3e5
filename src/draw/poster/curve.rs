//! The line that a jump follows.

use std::fmt::Write;

use crate::draw::picture::element::Spot;

/// At least three spots, from the start to the end.
pub struct Curve {
    pub spots: Vec<Spot>,
}

pub fn distance(from: Spot, to: Spot) -> f64 {
    let across = to.0 - from.0;
    let down = to.1 - from.1;
    (across * across + down * down).sqrt()
}

/// Of length 1.
pub fn direction(from: Spot, to: Spot) -> Spot {
    let length = distance(from, to).max(f64::MIN_POSITIVE);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

pub fn between(from: Spot, to: Spot, part: f64) -> Spot {
    (from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1))
}

impl Curve {
    pub fn length(&self) -> f64 {
        self.spots.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
    }

    pub fn heading(&self, index: usize) -> Spot {
        let next = (index + 1).min(self.spots.len() - 1);
        direction(self.spots[index.saturating_sub(1)], self.spots[next])
    }

    /// A line beside the curve. `offset` gives its distance at each part of the way, from 0 to 1.
    pub fn beside(&self, offset: &dyn Fn(f64) -> f64) -> Vec<Spot> {
        let last = (self.spots.len() - 1) as f64;
        let shifted = |(index, &(x, y)): (usize, &Spot)| {
            let heading = self.heading(index);
            let aside = offset(index as f64 / last);
            (x - heading.1 * aside, y + heading.0 * aside)
        };
        self.spots.iter().enumerate().map(shifted).collect()
    }
}

/// Path data from the first spot to the last, which rounds off every corner between.
pub fn smooth(spots: &[Spot]) -> String {
    let mut data = format!("M{}Q", Tenths(spots[0]));
    for index in 1..spots.len() - 1 {
        let part = if index + 2 == spots.len() { 1.0 } else { 0.5 };
        let end = between(spots[index], spots[index + 1], part);
        _ = write!(data, " {} {}", Tenths(spots[index]), Tenths(end));
    }
    data
}

/// Displays a spot to one decimal, several times quicker than a float would be.
pub struct Tenths(pub Spot);

impl std::fmt::Display for Tenths {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [x, y] = [self.0.0, self.0.1].map(|length| (length * 10.0).round() as u64);
        write!(f, "{}.{} {}.{}", x / 10, x % 10, y / 10, y % 10)
    }
}
