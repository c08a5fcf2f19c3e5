//! The ways that exact and simulated lengths are both summed up.

use serde::{Serialize, Serializer};

/// The levels at which quantiles are given.
pub(crate) const LEVELS: [f64; 7] = [0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99];
pub(crate) const DEFAULT_AT_MOST: u128 = 10;
pub(crate) const DEFAULT_AT_LEAST: u128 = 100;

/// The quantiles at 0.05, 0.25, 0.5, 0.75, 0.9, 0.95 and 0.99.
///
/// The quantile at `q` is the smallest `t` with P(turns ≤ `t`) ≥ `q`. It is a double because it
/// can exceed any integer, and `None` if that share of games never ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantiles([Option<f64>; 7]);

impl Quantiles {
    pub(crate) fn new(quantile: impl FnMut(f64) -> Option<f64>) -> Self {
        Self(LEVELS.map(quantile))
    }

    /// The quantile at one of the seven levels.
    pub fn get(&self, level: f64) -> Option<f64> {
        self.iter().find(|&(known, _)| known == level)?.1
    }

    /// Each level with its quantile.
    pub fn iter(&self) -> impl Iterator<Item = (f64, Option<f64>)> + use<> {
        LEVELS.into_iter().zip(self.0)
    }
}

impl Serialize for Quantiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.iter().map(|(level, turns)| (level.to_string(), turns.map(Whole))))
    }
}

/// How long a game lasts, in rounds, turns or minutes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// `None` if a game may never end.
    pub mean: Option<f64>,
    /// The quantile at 0.5.
    #[serde(serialize_with = "whole")]
    pub median: Option<f64>,
    /// Seven quantiles.
    pub quantiles: Quantiles,
}

impl Summary {
    pub(crate) fn new(mean: Option<f64>, quantiles: Quantiles) -> Self {
        Self { mean, median: quantiles.get(0.5), quantiles }
    }

    pub(crate) fn scaled(&self, factor: f64) -> Self {
        let quantiles = Quantiles::new(|level| Some(self.quantiles.get(level)? * factor));
        Self::new(self.mean.map(|mean| mean * factor), quantiles)
    }
}

/// Written as an integer wherever a double holds one exactly.
struct Whole(f64);

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0 <= (1_u64 << f64::MANTISSA_DIGITS) as f64 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

pub(crate) fn whole<S: Serializer>(turns: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    turns.map(Whole).serialize(serializer)
}
