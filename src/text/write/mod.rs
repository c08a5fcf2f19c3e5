//! The writers of a [`Document`].

mod html;
mod json;
mod latex;
mod markdown;
pub(super) mod terminal;

pub(crate) use html::html;
pub(crate) use json::{block_list, json};

use super::document::Layout;
use super::{Document, Style, Table};

/// Between two columns.
const GAP: usize = 2;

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

/// Fits a table to a page that cannot scroll. It gives the columns of each piece of the table, where
/// the pieces stand one below the other.
fn pieces(table: &Table, widths: &[usize], room: usize) -> Vec<Vec<usize>> {
    let total =
        |columns: &[usize]| columns.iter().map(|&column| GAP + widths[column]).sum::<usize>();
    if table.layout != Layout::Matrix {
        let mut columns: Vec<usize> = (0..widths.len()).collect();
        for spare in &table.spare_columns {
            if total(&columns) > room + GAP {
                columns.retain(|column| column != spare);
            }
        }
        return vec![columns];
    }
    let mut pieces = Vec::new();
    let mut piece = vec![0];
    for (column, width) in widths.iter().enumerate().skip(1) {
        if piece.len() > 1 && total(&piece) + GAP + width > room {
            pieces.push(std::mem::replace(&mut piece, vec![0]));
        }
        piece.push(column);
    }
    pieces.push(piece);
    pieces
}
