//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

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
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "a positive number of seconds is needed".into())
}

/// `50:0.95` or `50:95%`.
pub fn finish_by(text: &str) -> Parsed<(u64, f64)> {
    let (turn, chance) = text.split_once(':').unwrap_or((text, ""));
    let (chance, scale) =
        chance.strip_suffix('%').map_or((chance, 1.0), |percent| (percent, 100.0));
    let parsed = count(turn).ok().zip(chance.parse::<f64>().ok().map(|chance| chance / scale));
    parsed.ok_or_else(|| "write a turn and a chance, like 50:0.95".into())
}

/// One of these words. `help` may say what each means.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    words: &'static [(&str, T)],
    help: fn(T) -> Option<&'static str>,
) -> impl TypedValueParser<Value = T> {
    let described = |&(word, value): &(&'static str, T)| match help(value) {
        Some(help) => PossibleValue::new(word).help(help),
        None => PossibleValue::new(word),
    };
    PossibleValuesParser::new(words.iter().map(described)).map(|given| {
        words.iter().find(|word| word.0 == given).expect("the parser lets no other through").1
    })
}
