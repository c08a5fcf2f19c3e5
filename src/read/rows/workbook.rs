//! `.xlsx`, `.xls` and `.ods` workbooks. Each sheet is read as the table that it would be saved as.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xls, XlsOptions, Xlsx};

use super::caught::quietly_caught;
use super::list;
use super::unpacked::{self, Archive, damaged};
use crate::board::{Jump, JumpKind};
use crate::error::Result;
use crate::limits;
use crate::plain_text::quoted;
use crate::read::draft::{Draft, several_boards};
use crate::read::words;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

struct Sheet {
    name: String,
    /// The cells that hold anything, by row and column.
    cells: BTreeMap<(u32, u32), String>,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE)
}

/// One sheet may hold all the jumps, or one the chutes and one the ladders. Others may hold settings.
pub fn read_workbook(bytes: &[u8]) -> Result<Draft> {
    let sheets = sheets(bytes)?;
    let mut draft = Draft::default();

    for sheet in &sheets {
        let place = format!("the sheet {}", quoted(&sheet.name));
        let kind = words::jumps_label(&sheet.name).flatten();
        // Each sheet begins afresh, and so may have a title of its own.
        let mut jumps = std::mem::take(&mut draft.jumps);
        let read = list::read_into(&mut draft, &sheet.text()?, kind);
        read.map_err(|error| if sheets.len() > 1 { error.within(&place) } else { error })?;
        let has = |jumps: &[(Jump, usize)], kind: JumpKind| {
            jumps.iter().any(|(jump, _)| jump.kind() == kind)
        };
        if JumpKind::BOTH.into_iter().any(|kind| has(&jumps, kind) && has(&draft.jumps, kind)) {
            return Err(several_boards(&format!("{place} has jumps too")));
        }
        jumps.append(&mut draft.jumps);
        draft.jumps = jumps;
    }
    Ok(draft)
}

/// Every sheet as tab-separated text.
pub fn workbook_text(bytes: &[u8]) -> Result<String> {
    sheets(bytes)?.iter().map(|sheet| Ok(format!("{}\n{}", sheet.name, sheet.text()?))).collect()
}

fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let open = || {
        if bytes.starts_with(OLD_OFFICE) {
            let mut options = XlsOptions::default();
            options.max_cells = limits::CELLS.most as usize;
            return whole_sheets(
                Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)?,
            );
        }
        match unpacked::check(bytes)? {
            Archive::Ods => whole_sheets(Ods::new(Cursor::new(bytes)).map_err(damaged)?),
            Archive::Xlsx => streamed_sheets(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
        }
    };
    // The parser is not ours, and a damaged file must not end the program.
    let mut sheets = quietly_caught(open).unwrap_or_else(|| Err(damaged("it is damaged")))?;
    sheets.retain(|sheet| !sheet.cells.is_empty());
    Ok(sheets)
}

fn whole_sheets<'a, R: Reader<Cursor<&'a [u8]>>>(mut workbook: R) -> Result<Vec<Sheet>>
where
    R::Error: std::fmt::Display,
{
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let cell =
            |(row, column, value)| ((top + row as u32, left + column as u32), text_of(value));
        sheets.push(Sheet { name, cells: range.used_cells().map(cell).collect() });
    }
    Ok(sheets)
}

/// Cell by cell, since a whole sheet with one cell far away would fill the memory.
fn streamed_sheets(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    let mut bytes = 0;
    let all = workbook.sheets_metadata().to_vec();
    for calamine::Sheet { name, .. } in
        all.into_iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
    {
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut cells = BTreeMap::new();
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            let text = match (Data::from(cell.value), cell.formula) {
                // A program wrote the formula, and no spreadsheet has worked it out yet.
                (Data::Empty, Some(_)) => "#N/A".to_owned(),
                (Data::Empty, None) => continue,
                (value, _) => text_of(&value),
            };
            bytes += text.len() + 8;
            limits::UNPACKED_BYTES.check(bytes)?;
            cells.insert(cell.pos, text);
        }
        sheets.push(Sheet { name, cells });
    }
    Ok(sheets)
}

fn text_of(value: &Data) -> String {
    match value {
        // A spreadsheet turns a typed 4-25 into a date, whose number is no square.
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => "#DATE!".into(),
        other => other.to_string().replace(['\n', '\r', '\t'], " "),
    }
}

impl Sheet {
    /// A line for each row, so that messages name the right one.
    fn text(&self) -> Result<String> {
        let columns = || self.cells.keys().map(|place| place.1);
        let left = columns().min().unwrap_or(0);
        let width = columns().max().unwrap_or(0) - left + 1;
        let height = self.cells.keys().last().map_or(0, |last| last.0.saturating_add(1));
        limits::CELLS.check_estimate(f64::from(width) * f64::from(height))?;
        let mut text = String::new();
        for row in 0..height {
            let cell = |column: u32| match self.cells.get(&(row, left + column)) {
                Some(text) if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
                text => text.cloned().unwrap_or_default(),
            };
            text += (0..width).map(cell).collect::<Vec<_>>().join("\t").trim_end_matches('\t');
            text.push('\n');
        }
        limits::FILE_BYTES.check(text.len())?;
        Ok(text)
    }
}
