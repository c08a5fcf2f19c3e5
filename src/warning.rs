//! Things worth saying that do not stop the work.

use std::fmt;

use serde::Serialize;

use crate::plain_text;

/// Something that was assumed, ignored or out of range. Its [`Display`](fmt::Display) form says what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning(String);

impl Warning {
    pub(crate) fn new(text: impl AsRef<str>) -> Self {
        Self(plain_text::one_line(text.as_ref()))
    }

    /// The first few of many like warnings, and a count of the rest.
    pub(crate) fn first_few(texts: impl IntoIterator<Item = String>) -> Vec<Self> {
        const SHOWN: usize = 8;
        let mut texts = texts.into_iter();
        let mut warnings: Vec<Self> = texts.by_ref().take(SHOWN).map(Self::new).collect();
        match texts.count() {
            0 => {}
            more => warnings.push(Self::new(format!("and {more} more like that"))),
        }
        warnings
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
