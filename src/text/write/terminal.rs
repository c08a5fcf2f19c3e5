//! Wrapped lines and aligned tables.

use anstyle::Style as Look;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::{GAP, pieces};
use crate::message::as_flag;
use crate::text::document::{Block, Document, Layout, Table};
use crate::text::style::{BOLD, DIM, PLAIN, Style, colour_of};

pub const WIDTH: usize = 80;

impl Document {
    /// As the terminal shows it. Options are named as flags.
    pub fn to_text(&self, style: Style) -> String {
        let mut blocks = Vec::from_iter(self.title.clone().map(Block::Lead));
        blocks.extend(self.blocks());
        page(&blocks, style)
    }
}

pub fn page(blocks: &[Block], style: Style) -> String {
    let painted = |(line, look): (String, Look)| style.paint(look, &line) + "\n";
    lines(blocks, WIDTH, style).into_iter().map(painted).collect()
}

/// Each line with its look. Only the bars of a table are painted already.
pub fn lines(blocks: &[Block], width: usize, style: Style) -> Vec<(String, Look)> {
    let options = || Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
    let fill = |text: &str| textwrap::fill(text, options());
    let mut lines: Vec<(String, Look)> = Vec::new();
    let mut headings = 0;
    let mut wants_gap = false;
    let mut is_introduced = true;
    for block in blocks {
        let (text, look) = match block {
            Block::Gap => {
                wants_gap = true;
                continue;
            }
            Block::Heading(heading) => {
                wants_gap = true;
                headings += 1;
                (format!("{headings}. {heading}"), BOLD)
            }
            Block::Lead(text) => (fill(text), BOLD),
            Block::Text(text) => (fill(text), PLAIN),
            Block::Note(text) => (fill(text), DIM),
            Block::Item(text) => {
                let indented = options().initial_indent("  ").subsequent_indent("    ");
                (textwrap::fill(text, indented), PLAIN)
            }
            Block::Message(words, message) => {
                (fill(&format!("{words}{}.", message.spelt(as_flag))), PLAIN)
            }
            Block::Mathematics(text) => (fill(&unbreakable(text)).replace('\u{a0}', " "), PLAIN),
            Block::Equation(sides) => (equation(sides), PLAIN),
            Block::Fraction(name, fraction) => (fraction_text(name, fraction), PLAIN),
            Block::Table(table) => (table_text(table, style), PLAIN),
        };
        if wants_gap && !is_introduced {
            lines.push((String::new(), PLAIN));
        }
        lines.extend(text.split('\n').map(|line| (line.to_owned(), look)));
        is_introduced = text.ends_with(':');
        wants_gap = matches!(
            block,
            Block::Equation(_) | Block::Table(Table { layout: Layout::Matrix, .. })
        );
    }
    lines
}

/// Keeps each piece of mathematics on one line.
fn unbreakable(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 { piece.replace(' ', "\u{a0}") } else { piece.into() }
    };
    text.split('$').enumerate().map(piece).collect()
}

/// On one line if it fits, and otherwise a side to a line.
pub(super) fn equation(sides: &[String]) -> String {
    let first = format!("    {} ", sides[0]);
    let line = first.clone() + &sides[1..].join(" ");
    if display_width(&line) <= WIDTH {
        return line;
    }
    let margin = " ".repeat(display_width(&first));
    let hanging = margin.clone() + "  ";
    let side = |(index, side): (usize, &String)| {
        let indent = if index == 0 { &first } else { &margin };
        textwrap::fill(side, Options::new(WIDTH).initial_indent(indent).subsequent_indent(&hanging))
    };
    sides[1..].iter().enumerate().map(side).collect::<Vec<_>>().join("\n")
}

fn fraction_text(name: &str, fraction: &str) -> String {
    let short = format!("{name}: {fraction}");
    if display_width(&short) <= WIDTH {
        return short;
    }
    let mut text = format!("{name}:");
    for (part, mut margin) in fraction.split('/').zip(["    ", "  / "]) {
        for digits in part.as_bytes().chunks(WIDTH - margin.len()) {
            text += &format!("\n{margin}{}", String::from_utf8_lossy(digits));
            margin = "    ";
        }
    }
    text
}

pub fn bar(length: f64, cells: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (length * cells as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

fn table_text(table: &Table, style: Style) -> String {
    let widths = table.widths(display_width);
    let piece = |columns: &Vec<usize>| table_piece(table, columns, &widths, style);
    pieces(table, &widths, WIDTH).iter().map(piece).collect::<Vec<_>>().join("\n\n")
}

fn table_piece(table: &Table, columns: &[usize], widths: &[usize], style: Style) -> String {
    let taken: usize = columns.iter().map(|&column| GAP + widths[column]).sum();
    let is_of_jumps = table.bars.as_ref().is_some_and(|bars| bars.kind.is_some());
    let bar_cells = (WIDTH + 1).saturating_sub(taken).min(if is_of_jumps { 16 } else { 48 });
    let line = |(index, cells): (usize, &Vec<String>)| {
        let mut line = String::new();
        for &column in columns {
            if column > 0 || table.layout == Layout::Matrix {
                line += &" ".repeat(GAP);
            }
            let cell = cells[column].as_str();
            let padding = " ".repeat(widths[column] - display_width(cell));
            line.extend(if table.is_set_left(column) {
                [cell, &padding]
            } else {
                [&padding, cell]
            });
            if let Some(bars) = table.bars.as_ref().filter(|bars| bars.after_column == column) {
                let length = index.checked_sub(1).and_then(|row| bars.lengths.get(row));
                let bar = bar(length.copied().unwrap_or(0.0), bar_cells);
                let padding = " ".repeat(bar_cells - display_width(&bar));
                line += &format!(" {}{padding}", style.paint(colour_of(bars.kind), &bar));
            }
        }
        style.paint(if index == 0 { BOLD } else { PLAIN }, line.trim_end())
    };
    table.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}
