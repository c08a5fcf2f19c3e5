//! An exact probability.

use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::quoted;
use crate::values::serialize_as_text;

/// No number within the limits needs more characters, and longer ones would be slow to read.
pub(crate) const LONGEST_FRACTION: usize = 64;
/// A spreadsheet's 15 digits come so near a fraction of so few parts only if they stand for it.
const PLAINLY_SIMPLE: f64 = 1000.0;

/// A probability as a fraction in lowest terms. The default is 1.
///
/// ```
/// let chance: chutes::Chance = "0.75".parse()?;
/// assert_eq!((chance.to_string(), chance.to_f64()), ("3/4".into(), 0.75));
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    pub(crate) parts: u64,
    pub(crate) out_of: u64,
}

impl Chance {
    pub(crate) const CERTAIN: Self = Self { parts: 1, out_of: 1 };

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        self.parts as f64 / self.out_of as f64
    }
}

impl Default for Chance {
    fn default() -> Self {
        Self::CERTAIN
    }
}

impl FromStr for Chance {
    type Err = Error;

    /// Reads `1/3`, `0.25` or `25%`.
    fn from_str(text: &str) -> Result<Self> {
        let number = text
            .trim()
            .strip_suffix('%')
            .map_or(text.to_owned(), |percent| format!("{percent}/100"));
        let (top, bottom) = number.split_once('/').unwrap_or((&number, "1"));
        let mut fraction = match (decimal(top), decimal(bottom)) {
            (Some(top), Some(bottom)) if top <= bottom && !bottom.is_zero() => top / bottom,
            _ => {
                let text = quoted(text);
                return Err(Error::rules(format!(
                    "{text} is not a chance from 0 to 1, like 1/3 or 0.25"
                )));
            }
        };
        let parts = |fraction: &RBig| fraction.denominator().to_f64().value();
        if top.contains('.') && parts(&fraction) > PLAINLY_SIMPLE {
            let simpler = before_rounding(fraction.clone());
            let is_too_fine = limits::CHANCE_PARTS.check_estimate(parts(&fraction)).is_err();
            if is_too_fine || parts(&simpler) <= PLAINLY_SIMPLE {
                fraction = simpler;
            }
        }
        let out_of = parts(&fraction);
        limits::CHANCE_PARTS.check_estimate(out_of)?;
        // Whole numbers within the limit are exact in a double.
        Ok(Self { parts: fraction.numerator().to_f64().value() as u64, out_of: out_of as u64 })
    }
}

/// A program writes 1/3 as `0.3333333333333333`. What can fail never becomes certain.
fn before_rounding(decimal: RBig) -> RBig {
    let rounding =
        (&decimal / RBig::from(10_u64.pow(14))).min((RBig::ONE - &decimal) / RBig::from(1000));
    RBig::simplest_in(&decimal - &rounding, decimal + rounding)
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.out_of {
            1 => write!(f, "{}", self.parts),
            out_of => write!(f, "{}/{out_of}", self.parts),
        }
    }
}

serialize_as_text!(Chance);

/// The exact value of `2` or `0.32`.
pub(crate) fn decimal(text: &str) -> Option<RBig> {
    let (units, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let digits = format!("{}{decimals}", if decimals.is_empty() { units.trim() } else { units });
    if digits.len() > LONGEST_FRACTION || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scaled: UBig = digits.parse().ok()?;
    Some(RBig::from_parts(scaled.into(), UBig::from(10_u8).pow(decimals.len())))
}
