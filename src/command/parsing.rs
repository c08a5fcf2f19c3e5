//! How the library's own types are read from a flag's text and from a request's JSON.

use std::collections::BTreeMap;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};
use serde_json::Value;
use serde_path_to_error::Segment;
#[cfg(feature = "png")]
use {
    crate::draw::Font,
    base64::prelude::{BASE64_STANDARD, Engine},
    clap::builder::{PathBufValueParser, TypedValueParser},
};

use crate::analysis::Heat;
use crate::board::{Jump, Square, read_squares};
use crate::draw::PaperSize;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::plain_text::{counted, quoted, shortened};
use crate::values::{as_text, count};

/// The options of a command that has none.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoKeys {}

pub(super) fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(naming_the_key)
}

fn naming_the_key(error: serde_path_to_error::Error<serde_json::Error>) -> Error {
    let mut keys = error.path().iter().filter_map(|segment| match segment {
        // Squares are keys too, but name no option.
        Segment::Map { key } if key.starts_with(char::is_alphabetic) => Some(key),
        _ => None,
    });
    let refusal = Error::request(shortened(&error.inner().to_string(), 400));
    match keys.next_back() {
        Some(key) => refusal.within(&shortened(&error.path().to_string(), 80)).about(key),
        None => refusal,
    }
}

/// For `deserialize_with`, where a number may stand for its digits.
pub(super) fn text<'de, D: Deserializer<'de>>(
    source: D,
) -> std::result::Result<Option<String>, D::Error> {
    Ok(Some(as_text(&Value::deserialize(source)?)))
}

/// Lets a type that is read by `FromStr` be the value of a key. Clap does the same by itself.
macro_rules! by_text {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(source)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

by_text!(Heat, PaperSize);

/// A request holds a font as base64, since it names no file.
#[cfg(feature = "png")]
impl<'de> Deserialize<'de> for Font {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(source)?);
        let bytes = bytes.map_err(|_| D::Error::custom("give the font's file as base64"))?;
        Self::from_bytes(bytes).map_err(D::Error::custom)
    }
}

#[cfg(feature = "png")]
pub(crate) fn font_file() -> impl TypedValueParser<Value = Font> {
    PathBufValueParser::new().try_map(Font::open)
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        count(source).map(Self::new)
    }
}

impl<'de> Deserialize<'de> for Jump {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        match Vec::deserialize(source)?[..] {
            [from, to] => Ok(Self { from, to }),
            _ => Err(D::Error::custom("a jump must be a pair of squares")),
        }
    }
}

pub(super) fn square(text: &str) -> Result<Square> {
    crate::rules::read_square(text).map_err(|error| Error::request(error.to_string()))
}

/// Reads `5,9,10..14`.
pub(super) fn squares(text: &str) -> Result<Vec<Square>> {
    read_squares(text, square)
}

/// One item of a list of squares: `5` or `10..14`. It stays text until the whole list can be counted.
#[derive(Clone)]
pub(super) struct Run(String);

pub(super) fn run(text: &str) -> Result<Run> {
    squares(text).map(|_| Run(text.to_owned()))
}

impl<'de> Deserialize<'de> for Run {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        match Value::deserialize(source)? {
            Value::String(range) if range.contains("..") => Ok(Self(range)),
            one => {
                Square::deserialize(one).map(|one| Self(one.to_string())).map_err(D::Error::custom)
            }
        }
    }
}

pub(super) fn all_of(runs: &[Run]) -> Result<Vec<Square>> {
    let texts: Vec<&str> = runs.iter().map(|run| run.0.as_str()).collect();
    if texts.is_empty() { Ok(Vec::new()) } else { squares(&texts.join(",")) }
}

/// A colour's name, which is checked with the board, and its squares.
pub(super) type Painted = (String, Vec<Run>);

/// Reads `red:1,7,10..14`.
pub(super) fn paint(text: &str) -> Result<Painted> {
    let Some((colour, listed)) = text.split_once(':') else {
        return Err(Error::request(format!(
            "{} is not paint; write it as COLOUR:SQUARES, like red:1,7,13",
            quoted(text)
        )));
    };
    Ok((colour.to_owned(), vec![run(listed)?]))
}

/// For `deserialize_with`. Reads `{"red": [1, 7, "10..14"]}`.
pub(super) fn by_colours<'de, D: Deserializer<'de>>(
    source: D,
) -> std::result::Result<Vec<Painted>, D::Error> {
    Ok(BTreeMap::<String, Vec<Run>>::deserialize(source)?.into_iter().collect())
}

/// Reads `16:6`.
pub(super) fn jump(text: &str) -> Result<Jump> {
    let ends = text.split_once(':').and_then(|(from, to)| square(from).ok().zip(square(to).ok()));
    let refusal = || {
        Error::request(format!("{} is not a jump; write it as FROM:TO, like 16:6", quoted(text)))
    };
    ends.map(|(from, to)| Jump { from, to }).ok_or_else(refusal)
}

/// Some squares, and the text of their action or their label.
pub(super) type OnSquares = (Vec<Square>, String);

/// Reads `5,9,14:repeat`. The action is checked with the board.
pub(super) fn special(text: &str) -> Result<OnSquares> {
    on_squares(text, "a special square; write it as SQUARES:ACTION, like 19:miss")
}

/// Reads `7:Shop: open`.
pub(super) fn label(text: &str) -> Result<OnSquares> {
    on_squares(text, "a label; write it as SQUARE:TEXT, like 7:Shop")
}

fn on_squares(text: &str, form: &str) -> Result<OnSquares> {
    let refusal = || Error::request(format!("{} is not {form}", quoted(text)));
    let (listed, words) = text.split_once(':').ok_or_else(refusal)?;
    Ok((squares(listed)?, words.to_owned()))
}

/// For `deserialize_with`. Reads `{"19": "miss", "5,9": "repeat"}`.
pub(super) fn by_squares<'de, D: Deserializer<'de>>(
    source: D,
) -> std::result::Result<Vec<OnSquares>, D::Error> {
    let mut entries = Vec::new();
    let mut total = 0;
    for (listed, text) in BTreeMap::<String, String>::deserialize(source)? {
        let squares = squares(&listed).map_err(D::Error::custom)?;
        total += squares.len();
        limits::LISTED_SQUARES.check(total).map_err(D::Error::custom)?;
        entries.push((squares, text));
    }
    Ok(entries)
}

/// `0.95`, `95%` or `19/20`.
pub(crate) fn chance(text: &str) -> std::result::Result<f64, String> {
    let percent = text.strip_suffix('%').map(|percent| (percent, "100"));
    let (top, bottom) = percent.or(text.split_once('/')).unwrap_or((text, "1"));
    let parts = top.parse::<f64>().ok().zip(bottom.parse::<f64>().ok());
    parts.map(|(top, bottom)| top / bottom).ok_or("write a chance, like 0.66, 66% or 2/3".into())
}

pub(super) fn given_chance<'de, D: Deserializer<'de>>(
    source: D,
) -> std::result::Result<Option<f64>, D::Error> {
    text(source)?.as_deref().map(chance).transpose().map_err(D::Error::custom)
}

/// Those of `at`, which must be as many as `players` if that is given.
pub(super) fn squares_of_players(at: &[Run], players: Option<usize>) -> Result<Vec<Square>> {
    let at = all_of(at)?;
    let Some(players) = players.filter(|&players| players != at.len()) else { return Ok(at) };
    let squares = counted(at.len() as u64, "square");
    let fault = format!(" has {squares} for {}", counted(players as u64, "player"));
    Err(Error::request(Phrase::default().option("at").text(fault)).about("at"))
}

/// One player's name. A semicolon or another script's comma would make one player of several,
/// and a last comma would add one.
pub(super) fn name(text: &str) -> std::result::Result<String, String> {
    match text.matches(['，', '、', '،', ';', '；']).next() {
        Some(comma) => Err(format!("part the names with `,` in place of `{comma}`")),
        None if text.trim().is_empty() => {
            Err("a name is empty; name each player, with no spare comma".into())
        }
        None => Ok(text.to_owned()),
    }
}
