//! Markdown in which the user's text stays text.

use super::terminal::equation;
use crate::message::as_flag;
use crate::text::document::{Block, Document, Table};

impl Document {
    pub fn to_markdown(&self) -> String {
        let mut paragraphs =
            Vec::from_iter(self.title.iter().map(|title| format!("# {}", escaped(title))));
        let mut headings = 0;
        for block in &self.blocks() {
            paragraphs.push(match block {
                Block::Gap => continue,
                Block::Heading(heading) => {
                    headings += 1;
                    format!("## {headings}. {heading}")
                }
                Block::Lead(text) => format!("**{}**", escaped(text)),
                Block::Text(text) | Block::Note(text) => escaped(text),
                Block::Item(text) => format!("- {}", escaped(text)),
                Block::Message(words, message) => {
                    escaped(&format!("{words}{}.", message.spelt(as_flag)))
                }
                Block::Mathematics(text) => text.replace('$', "*"),
                Block::Equation(sides) => equation(sides),
                Block::Fraction(name, fraction) => format!("- {}: {fraction}", escaped(name)),
                Block::Table(table) => table_text(table),
            });
        }
        paragraphs.join("\n\n") + "\n"
    }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>|#&~$!@".contains(c) { format!("\\{c}") } else { c.into() };
    let mut text: String = text.chars().map(escape).collect();
    // A name such as `3. Blatt` would begin a list.
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if [". ", ") ", "- ", "+ "].iter().any(|mark| rest.starts_with(mark)) {
        text.insert(text.len() - rest.len(), '\\');
    }
    text
}

fn table_text(table: &Table) -> String {
    let line = |cells: &Vec<String>| {
        format!("| {} |", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let mut lines: Vec<String> = table.lines().map(line).collect();
    lines.insert(1, format!("| --- |{}", " ---: |".repeat(table.headers.len() - 1)));
    lines.join("\n")
}
