//! The writers of a [`Document`].

mod columns;
mod html;
mod json;
mod latex;
mod markdown;
pub(super) mod terminal;

pub(crate) use html::html;
pub(super) use json::block_list;
pub(crate) use json::json;

use super::{Document, Style};

/// What [`explain`](crate::explain) writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Markup {
    /// Plain text, 80 columns wide.
    #[default]
    Text,
    /// Markdown, with tables.
    Markdown,
    /// A whole LaTeX document.
    Latex,
}

impl Document {
    pub fn written_in(&self, markup: Markup) -> String {
        match markup {
            Markup::Text => self.to_text(Style::Plain),
            Markup::Markdown => self.to_markdown(),
            Markup::Latex => self.to_latex(),
        }
    }
}
