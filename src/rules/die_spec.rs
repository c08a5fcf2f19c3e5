//! Reads `d15`, `2d6`, `1,2,3,5,7`, `1:0.32,2:1/3,3:2` and `1,2,back 2:2`.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use dashu_ratio::RBig;

use super::Face;
use crate::board::{LONGEST_FRACTION, Roll, decimal};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::inserted;
use crate::plain_text::quoted;

/// The count and the sides of `2d6`. `None` for a list of faces.
pub(super) fn dice(spec: &str) -> Result<Option<(usize, usize)>> {
    match spec.split_once(['d', 'D']) {
        Some((count, sides))
            if !spec.contains([',', ':']) && !count.contains(char::is_alphabetic) =>
        {
            let count = if count.trim().is_empty() { 1 } else { whole(count, spec)? };
            Ok(Some((count, whole(sides, spec)?)))
        }
        _ => Ok(None),
    }
}

/// The faces in rising order, with positive whole weights in lowest terms.
pub(super) fn faces(spec: &str, dice: Option<(usize, usize)>) -> Result<Vec<Face>> {
    in_lowest_terms(match dice {
        Some((count, sides)) => sum_of_dice(count, sides)?,
        None => listed_faces(spec)?,
    })
}

/// In lower case, with spaces only between the words of a face.
pub(super) fn tidied(spec: &str) -> String {
    let tidy = |part: &str| match part.parse::<Roll>() {
        Ok(face) if face.pips().is_none() => face.to_string(),
        _ => part.split_whitespace().collect::<String>().to_lowercase(),
    };
    let item = |item: &str| item.split(':').map(tidy).collect::<Vec<_>>().join(":");
    spec.split(',').map(item).collect::<Vec<_>>().join(",")
}

fn not_a_die(spec: &str) -> Error {
    Error::rules(format!(
        "{} is not a die; write d6, 2d6, faces like 1,2,3,back 2 or weights like 1:0.5,2:1/4,3:1/4",
        quoted(spec)
    ))
}

fn digits(text: &str) -> Option<&str> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
}

fn whole(text: &str, spec: &str) -> Result<usize> {
    if text.trim().strip_prefix('-').and_then(digits).is_some() {
        return Err(Error::rules(format!(
            "a die cannot have the negative number {}",
            quoted(text)
        )));
    }
    Ok(digits(text).ok_or_else(|| not_a_die(spec))?.parse().unwrap_or(usize::MAX))
}

fn sum_of_dice(count: usize, sides: usize) -> Result<BTreeMap<usize, RBig>> {
    if count == 0 || sides == 0 {
        return Err(Error::rules("a roll needs at least one die with at least one side"));
    }
    limits::FACES.check(count.saturating_mul(sides - 1).saturating_add(1))?;
    limits::LARGEST_FACE.check(count.saturating_mul(sides))?;
    limits::WEIGHT.check_estimate((sides as f64).powf(count as f64))?;
    // `ways[extra]` counts the ways to roll `extra` more than all ones.
    let mut ways = vec![1_u64];
    for _ in 0..count {
        let spread =
            |extra: usize| ways.iter().take(extra + 1).skip((extra + 1).saturating_sub(sides));
        ways = (0..ways.len() + sides - 1).map(|extra| spread(extra).sum()).collect();
    }
    Ok(inserted((count..).zip(ways.into_iter().map(RBig::from))))
}

fn one_face(text: &str, spec: &str) -> Result<Roll> {
    if !text.trim_start().starts_with(char::is_alphabetic) {
        let number = whole(text, spec)?;
        return limits::LARGEST_FACE.check(number).map(|()| Roll::Number(number as u32));
    }
    match text.parse() {
        Ok(Roll::Doubles) => Err(Error::rules(
            "`doubles` is not a face; use two dice, such as 2d6, and name doubles in a rule",
        )),
        // One word is more likely a slip in the whole die than in a face.
        Err(_) if !spec.trim().contains([',', ' ']) => Err(not_a_die(spec)),
        face => face,
    }
}

fn listed_faces(spec: &str) -> Result<BTreeMap<usize, RBig>> {
    let mut weights: BTreeMap<usize, RBig> = BTreeMap::new();
    for item in spec.split(',') {
        let (face, weight) = item.split_once(':').unwrap_or((item, "1"));
        let face = one_face(face, spec)?;
        let total = weights.entry(face.code() as usize).or_default();
        *total += fraction(weight, face)?;
        limits::WEIGHT.check_estimate(total.denominator().to_f64().value().sqrt().sqrt())?;
        limits::FACES.check(weights.len())?;
    }
    Ok(weights)
}

fn fraction(text: &str, face: Roll) -> Result<RBig> {
    let refuse =
        |fault: &str| Error::rules(format!("the weight {} of face {face} {fault}", quoted(text)));
    if text.contains('-') && !text.contains(['e', 'E']) {
        return Err(refuse("is negative"));
    }
    if text.len() > LONGEST_FRACTION {
        return Err(limits::WEIGHT.refusal());
    }
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    match (decimal(top), decimal(bottom)) {
        (Some(_), Some(bottom)) if bottom.is_zero() => Err(refuse("divides by zero")),
        (Some(top), Some(bottom)) => Ok(top / bottom),
        _ => Err(refuse("is not a number like 2, 0.32 or 1/3")),
    }
}

fn in_lowest_terms(mut weights: BTreeMap<usize, RBig>) -> Result<Vec<Face>> {
    weights.retain(|_, weight| !weight.is_zero());
    let Some(first) = weights.values().next().cloned() else {
        return Err(Error::rules("the die's weights are all zero, so no face can come up"));
    };
    // The least common denominator of the ratios to one weight is that weight in lowest terms.
    let mut scale = UBig::ONE;
    for weight in weights.values_mut() {
        *weight /= &first;
        scale = &scale / (&scale).gcd(weight.denominator()) * weight.denominator();
        limits::WEIGHT.check_estimate(scale.to_f64().value())?;
    }
    let scale = RBig::from(scale);
    let whole_weights: Vec<f64> = weights.values().map(|w| (w * &scale).to_f64().value()).collect();
    limits::WEIGHT.check_estimate(whole_weights.iter().sum())?;
    // Whole numbers within the limit are exact in a double.
    let face = |(&roll, weight): (&usize, f64)| Face { roll: roll as u32, weight: weight as u64 };
    Ok(weights.keys().zip(whole_weights).map(face).collect())
}
