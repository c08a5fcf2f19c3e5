//! The colours that squares are painted.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::error::Error;
use crate::plain_text::quoted;
use crate::values::serialize_as_text;

/// CSS's named colours in alphabetical order, each with its red, green and blue.
static NAMED: LazyLock<Vec<(&str, [u8; 3])>> = LazyLock::new(|| {
    let entry = |entry: &'static str| {
        let (name, hex) = entry.split_once('#')?;
        let [_, rgb @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
        Some((name, rgb))
    };
    include_str!("colours.txt").split_whitespace().filter_map(entry).collect()
});

/// One of the colours that CSS names. It is read from its name.
///
/// ```
/// let colour: chutes::Colour = "Tan".parse()?;
/// assert_eq!(colour.to_string(), "tan");
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub(super) u8);

impl Colour {
    pub(super) fn at(place: u32) -> Option<Self> {
        ((place as usize) < NAMED.len()).then_some(Self(place as u8))
    }

    pub(crate) fn name(self) -> &'static str {
        NAMED[usize::from(self.0)].0
    }

    /// Its red, green and blue, thinned with white so that dark ink can be read on any colour.
    pub(crate) fn tint(self) -> [u8; 3] {
        NAMED[usize::from(self.0)].1.map(|part| 255 - (255 - part) / 2)
    }

    /// The tint, for a picture.
    pub(crate) fn fill(self) -> String {
        let [red, green, blue] = self.tint();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase();
        match NAMED.binary_search_by_key(&name.as_str(), |named| named.0) {
            Ok(place) => Ok(Self(place as u8)),
            Err(_) => Err(Error::board(format!(
                "{} is not a colour; use a name from CSS, such as red, gold or skyblue",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

serialize_as_text!(Colour);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_148_names_of_css_are_found() {
        assert_eq!(NAMED.len(), 148);
        for (name, _) in NAMED.iter() {
            assert_eq!(name.parse::<Colour>().unwrap().name(), *name);
        }
        assert_eq!("red".parse::<Colour>().unwrap().fill(), "#ff8080");
    }
}
