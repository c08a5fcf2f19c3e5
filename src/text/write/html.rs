//! Blocks as a part of an HTML page.

use quick_xml::escape::escape;

use crate::text::document::{Block, Table};

/// Each block begins a line.
pub(crate) fn html(blocks: &[Block]) -> String {
    let paragraph = |class: &str, text: &str| format!("\n<p{class}>{}</p>", escape(text));
    let written = |block: &Block| match block {
        Block::Heading(heading) => format!("\n<h3>{}</h3>", escape(*heading)),
        Block::Lead(text) => paragraph(r#" class="lead""#, text),
        Block::Text(text) => paragraph("", text),
        Block::Note(text) => paragraph(r#" class="note""#, text),
        Block::Item(text) => format!("\n<ul><li>{}</li></ul>", escape(text)),
        Block::Message(words, message) => {
            paragraph(r#" class="note""#, &format!("{words}{message}."))
        }
        Block::Mathematics(text) => paragraph("", &text.replace('$', "")),
        Block::Equation(sides) => paragraph("", &sides.join(" ")),
        Block::Fraction(name, fraction) => paragraph("", &format!("{name}: {fraction}")),
        Block::Table(table) => table.html(),
        Block::Gap => String::new(),
    };
    blocks.iter().map(written).collect()
}

impl Table {
    fn html(&self) -> String {
        let class = if self.is_wide() { r#" class="wide""# } else { "" };
        let mut html = format!("\n<div class=\"table\"><table{class}>\n<thead><tr>");
        for header in self.roomy_headers() {
            html += &format!(r#"<th scope="col">{}</th>"#, escape(header));
        }
        html += "</tr></thead>\n<tbody>";
        for (row, cells) in self.rows.iter().enumerate() {
            html += "\n<tr>";
            for (column, cell) in cells.iter().enumerate() {
                let label = escape(&self.roomy_headers()[column]);
                let bar = self.bar_after(row, column).unwrap_or_default();
                html += &format!(r#"<td data-label="{label}">{}{bar}</td>"#, escape(cell));
            }
            html += "</tr>";
        }
        html + "\n</tbody></table></div>"
    }

    fn bar_after(&self, row: usize, column: usize) -> Option<String> {
        let bars = self.bars.as_ref().filter(|bars| bars.after_column == column)?;
        let kind = bars.kind.map_or(String::new(), |kind| kind.to_string());
        let percent = (bars.lengths.get(row)? * 100.0).round() as u32;
        Some(format!(r#"<span class="bar {kind}"><span style="width:{percent}%"></span></span>"#))
    }

    /// Whether it may not fit on a phone. The first column and the headings can wrap.
    fn is_wide(&self) -> bool {
        const MOST_LETTERS: usize = 36;
        let width = |column: usize| {
            let cells = self.rows.iter().map(|row| row[column].as_str());
            let unbroken = cells.chain(self.roomy_headers()[column].split(' '));
            1 + unbroken.map(|text| text.chars().count()).max().unwrap_or(0)
        };
        (1..self.roomy_headers().len()).map(width).sum::<usize>() > MOST_LETTERS
    }
}
