//! The shape that TOML, YAML, JSON, XML and pasted code all share, with line numbers.

use super::number;
use super::words::{self, Field};
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A number, word or string.
    Text {
        text: String,
        is_quoted: bool,
    },
    List(Vec<Node>),
    /// In the file's order, with any repeated keys.
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub line: usize,
    pub node: Node,
}

impl Entry {
    /// With its key on the line of its value.
    pub fn new(key: &str, node: Node) -> Self {
        Self { key: key.to_owned(), line: node.line, node }
    }
}

impl Node {
    pub fn text(text: impl Into<String>, is_quoted: bool, line: usize) -> Self {
        Self { value: Value::Text { text: text.into(), is_quoted }, line }
    }

    /// A number from a format that has its own rules for them, so that `4.000` is 4.
    pub fn number(text: &str, line: usize) -> Self {
        let is_plain = |number: &f64| number.abs() < 1e15 && text.contains(['.', 'e', 'E']);
        let plain = text.parse().ok().filter(is_plain).map(|number| number.to_string());
        Self::text(plain.unwrap_or_else(|| text.to_owned()), false, line)
    }

    /// `{key: node}`.
    pub fn labelled(key: &str, node: Self) -> Self {
        Self { line: node.line, value: Value::Map(vec![Entry::new(key, node)]) }
    }

    pub fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text { text, .. } = &self.value { Some(text) } else { None }
    }

    /// The items of a list, or else the one value.
    pub fn one_or_many(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The value of the first key that is this field.
    pub fn field(&self, field: Field) -> Option<&Node> {
        let is_it = |entry: &&Entry| words::field(&entry.key) == Some(field);
        self.entries().iter().find(is_it).map(|entry| &entry.node)
    }

    pub fn is_nothing(&self) -> bool {
        matches!(&self.value, Value::Text { text, is_quoted: false } if ["", "~", "null", "Null", "NULL", "None"].contains(&text.as_str()))
    }

    pub fn is_numeric(&self) -> bool {
        self.as_text().is_some_and(number::is_numeric)
    }

    /// Whether this is a list that begins with a number.
    pub fn is_row(&self) -> bool {
        self.items().first().is_some_and(Self::is_numeric)
    }

    pub fn whole(&self) -> Result<u32> {
        let text =
            self.as_text().ok_or_else(|| self.error("a number is needed here, not a list"))?;
        number::whole(text).map_err(|error| error.on_line(self.line))
    }

    pub fn error(&self, message: &str) -> Error {
        Error::board(message).on_line(self.line)
    }

    /// How many numbers it holds, at any depth.
    pub fn numbers(&self) -> usize {
        match &self.value {
            Value::Text { .. } => self.is_numeric().into(),
            Value::List(items) => items.iter().map(Self::numbers).sum(),
            Value::Map(entries) => entries
                .iter()
                .map(|entry| entry.node.numbers() + usize::from(number::is_numeric(&entry.key)))
                .sum(),
        }
    }

    /// Whether this is a map with some of a jump's fields.
    pub fn is_record(&self) -> bool {
        self.entries()
            .iter()
            .any(|entry| words::field(&entry.key).is_some_and(Field::places_a_jump))
    }

    /// Whether this is one pair or one record, and not a list of jumps.
    pub fn is_one_jump(&self) -> bool {
        let items = self.items();
        let is_pair = items.len() <= 3
            && items.iter().all(|item| item.as_text().is_some())
            && items.iter().filter(|item| item.is_numeric()).count() == 2;
        is_pair || self.is_record()
    }
}

/// Turns places in a text into line numbers.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|found| found.0).collect())
    }

    pub fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}
