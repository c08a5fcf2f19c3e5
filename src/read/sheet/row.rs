//! One row of a sheet, or one line of a typed list.

use crate::error::Error;
use crate::plain_text::quoted;
use crate::read::number;
use crate::read::typed::Line;

#[derive(Clone)]
pub(super) struct Row {
    pub cells: Vec<String>,
    /// What parts the cells.
    pub delimiter: char,
    pub line: usize,
    /// Whether an empty row stands above it.
    pub is_after_gap: bool,
}

impl Row {
    /// The cells from the first that holds anything to the last.
    pub fn whole_text(&self) -> String {
        let joined = self.cells.join(&self.delimiter.to_string());
        joined.trim_matches(|c: char| c.is_whitespace() || ",;|".contains(c)).to_owned()
    }

    /// The same as it was typed, with the spaces that were trimmed from its cells.
    pub fn as_a_phrase(&self) -> String {
        let text = self.whole_text();
        let parts: Vec<&str> =
            text.split(self.delimiter).map(str::trim).filter(|part| !part.is_empty()).collect();
        let mark =
            if self.delimiter.is_whitespace() { "".into() } else { self.delimiter.to_string() };
        parts.join(&format!("{mark} ")).replace(", 000", ",000")
    }

    pub fn text(&self) -> String {
        without_comment(&self.whole_text()).trim().to_owned()
    }

    /// A line of dashes is as good as an empty one.
    pub fn is_empty(&self) -> bool {
        !self.cells.iter().any(|cell| cell.contains(char::is_alphanumeric))
    }

    /// As `Name: ______` and `Name:  Date:` have, on a worksheet.
    pub fn has_a_blank_to_fill(&self) -> bool {
        let text = self.text();
        (text.ends_with(':') && text.to_lowercase().starts_with("name"))
            || ["___", "......", "………"].iter().any(|blank| text.contains(blank))
    }

    pub fn is_comment(&self) -> bool {
        !self.text().contains(char::is_alphanumeric)
    }

    /// What follows the `#` of a comment such as `#12: miss a turn`, where it could mean "number".
    pub fn numbered_comment(&self) -> Option<String> {
        let text = self.whole_text();
        let rest = text.strip_prefix('#').filter(|_| self.is_comment())?;
        rest.starts_with(|c: char| c.is_ascii_digit()).then(|| rest.replace('#', ""))
    }

    /// The empty cells at its start, whether or not the row has been cut into cells.
    pub fn indent(&self) -> usize {
        let joined = self.cells.join(",");
        joined.chars().take_while(|c| ",;\" ".contains(*c)).filter(|c| ",;".contains(*c)).count()
    }

    pub fn has_number(&self) -> bool {
        self.cells.iter().any(|cell| number::is_numeric(cell))
    }

    pub fn quoted(&self) -> String {
        quoted(&self.whole_text().replace('\t', " "))
    }

    pub fn refusal(&self, fault: &str) -> Error {
        Error::board(format!("{} {fault}", self.quoted())).on_line(self.line)
    }
}

/// Leaves out the empty rows, and marks those that follow them.
pub(super) fn without_gaps(rows: Vec<Row>) -> Vec<Row> {
    let mut kept = Vec::new();
    let mut is_after_gap = false;
    for row in rows {
        is_after_gap |= row.is_after_gap || row.is_empty();
        if !row.is_empty() {
            kept.push(Row { is_after_gap: std::mem::take(&mut is_after_gap), ..row });
        }
    }
    kept
}

/// `#` and `//` begin a comment, but "Ladder #1", `#4 to #14`, `#REF!`, `https://` and a column named `#` do not.
pub(super) fn without_comment(line: &str) -> &str {
    let has_number = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    if let Some(("", rest)) = line.split_once('#')
        && rest.split('#').map(has_number).eq([true, true])
        && Line::several(line, 0).iter().all(Line::is_jump)
    {
        return line;
    }
    let begins_comment = |&(index, c): &(usize, char)| {
        let (before, after) = line.split_at(index);
        match c {
            '/' => after.starts_with("//") && !before.ends_with(':'),
            '#' => {
                let is_numbered =
                    has_number(&after[1..]) && before.trim_end().ends_with(char::is_alphabetic);
                !is_numbered
                    && !number::is_spreadsheet_error(after)
                    && !after[1..].starts_with([',', ';', '\t'])
            }
            _ => false,
        }
    };
    line.char_indices().find(begins_comment).map_or(line, |(index, _)| &line[..index])
}
