//! What an error or a warning says, in parts, so that no front end has to search its words.

use std::fmt;

use serde::Serialize;

use crate::board::Square;
use crate::plain_text::one_line;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    Text(String),
    /// By its key in a request, such as `max_turns`.
    Option(&'static str),
}

/// Words on one line, some of which may name an option.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Phrase(Vec<Part>);

/// How a front end names an option, given its key.
pub(crate) type Spelling = fn(&str) -> String;

/// "the max_turns option", which suits any front end.
pub(crate) fn in_words(key: &str) -> String {
    format!("the {key} option")
}

/// `--max-turns`.
pub(crate) fn as_flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

impl Phrase {
    pub fn text(mut self, text: impl AsRef<str>) -> Self {
        self.0.push(Part::Text(one_line(text.as_ref())));
        self
    }

    pub fn option(mut self, key: &'static str) -> Self {
        self.0.push(Part::Option(key));
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn spelt(&self, spelling: Spelling) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Option(key) => spelling(key),
        };
        self.0.iter().map(spell).collect()
    }
}

impl<T: AsRef<str>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self::default().text(text)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Message {
    /// What is the matter.
    pub parts: Phrase,
    /// What to do about it.
    pub hint: Option<Phrase>,
    /// The key of the option or the rule that it is about.
    pub option: Option<String>,
    pub square: Option<Square>,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// Values that the option could take.
    pub choices: Vec<String>,
}

impl Message {
    pub fn new(parts: impl Into<Phrase>) -> Self {
        Self { parts: parts.into(), ..Self::default() }
    }

    /// Puts a few words before it, such as the sheet or the variants that it is about.
    pub fn within(self, place: &str) -> Self {
        Self { parts: Phrase::from(format!("{place}: ")).then(self.parts), ..self }
    }

    pub fn spelt(&self, spelling: Spelling) -> String {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        let hint = self.hint.as_ref().map(|hint| format!("; {}", hint.spelt(spelling)));
        format!("{place}{}{}", self.parts.spelt(spelling), hint.unwrap_or_default())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(in_words))
    }
}
