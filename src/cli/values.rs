//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::DesignOptions;
pub(crate) use crate::read::{
    read_count as count, read_jump as jump, read_special as special, read_square as square,
};

type Parsed<T> = Result<T, String>;

/// Wrapped, so that clap takes the list as one value.
#[derive(Clone)]
pub struct Rolls(pub Vec<u32>);

/// `1,4,6`, or `none`.
pub fn rolls(text: &str) -> crate::Result<Rolls> {
    crate::rules::read_rolls(text, "none").map(Rolls)
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    let duration = text.parse().ok().and_then(DesignOptions::time_limit_of);
    duration.ok_or_else(|| "a positive number of seconds is needed".into())
}

/// `50:0.95` or `50:95%`.
pub fn finish_by(text: &str) -> Parsed<(u64, f64)> {
    let (turn, chance) = text.split_once(':').unwrap_or((text, ""));
    let (chance, scale) =
        chance.strip_suffix('%').map_or((chance, 1.0), |percent| (percent, 100.0));
    let parsed = count(turn).ok().zip(chance.parse::<f64>().ok().map(|chance| chance / scale));
    parsed.ok_or_else(|| "write a turn and a chance, like 50:0.95".into())
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    words: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words.iter().map(|word| word.0)).map(|given| {
        words.iter().find(|word| word.0 == given).expect("the parser lets no other through").1
    })
}
