//! `.xlsx`, `.xls` and `.ods` workbooks. Each sheet gives the rows that it would be saved as.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::row::{Row, without_gaps};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::inserted;
use crate::read::number::NOT_WORKED_OUT;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// The cells that hold anything, by row and column.
    pub cells: BTreeMap<(u32, u32), String>,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE)
}

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let open = || {
        if bytes.starts_with(OLD_OFFICE) {
            let mut options = XlsOptions::default();
            options.max_cells = limits::CELLS.most as usize;
            let workbook = Xls::new_with_options(Cursor::new(bytes), options);
            return whole_sheets(workbook.map_err(damaged)?);
        }
        match check_archive(bytes)? {
            Archive::Ods => whole_sheets(Ods::new(Cursor::new(bytes)).map_err(damaged)?),
            Archive::Xlsx => streamed_sheets(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
        }
    };
    // The parser is not ours, and a damaged file must not end the program.
    let mut sheets = quietly_caught(open).unwrap_or_else(|| Err(damaged("it is damaged")))?;
    sheets.retain(|sheet| !sheet.cells.is_empty());
    Ok(sheets)
}

/// The one sheet that shows.
pub(super) fn only_sheet(bytes: &[u8]) -> Result<Sheet> {
    let mut shown = sheets(bytes)?.into_iter().filter(|sheet| !sheet.is_hidden);
    let sheet = shown.next();
    if shown.next().is_some() {
        return Err(Error::board("several sheets hold something").with_hint("keep only one"));
    }
    sheet.ok_or_else(|| Error::board("the workbook is empty"))
}

fn whole_sheets<'a, R: Reader<Cursor<&'a [u8]>>>(mut workbook: R) -> Result<Vec<Sheet>>
where
    R::Error: std::fmt::Display,
{
    let mut sheets = Vec::new();
    for calamine::Sheet { name, visible, .. } in workbook.sheets_metadata().to_vec() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let cell =
            |(row, column, value)| ((top + row as u32, left + column as u32), text_of(value));
        let cells = inserted(range.used_cells().map(cell));
        sheets.push(Sheet { name, is_hidden: visible != SheetVisible::Visible, cells });
    }
    Ok(sheets)
}

/// Cell by cell, since a whole sheet with one cell far away would fill the memory.
fn streamed_sheets(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    let mut bytes = 0;
    let all = workbook.sheets_metadata().to_vec();
    for calamine::Sheet { name, visible, .. } in
        all.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut cells = BTreeMap::new();
        let mut formulas = Vec::new();
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            let value = Data::from(cell.value);
            if value == Data::Empty && cell.formula.is_none() {
                continue;
            }
            formulas.extend(cell.formula.map(|_| cell.pos));
            let text = text_of(&value);
            bytes += text.len() + 8;
            limits::UNPACKED_BYTES.check(bytes)?;
            cells.insert(cell.pos, text);
        }
        // A program that writes formulas gives them all no value, or all 0.
        if formulas.iter().all(|place| ["", "0"].contains(&cells[place].as_str())) {
            cells.extend(formulas.into_iter().map(|place| (place, NOT_WORKED_OUT.to_owned())));
        }
        sheets.push(Sheet { name, is_hidden: visible != SheetVisible::Visible, cells });
    }
    Ok(sheets)
}

fn text_of(value: &Data) -> String {
    match value {
        // A spreadsheet turns a typed 4-25 into a date, whose number is no square.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string().trim().to_owned(),
    }
}

impl Sheet {
    pub fn rows(&self) -> Result<Vec<Row>> {
        let width = self.cells.keys().map(|place| place.1 as usize + 1).max().unwrap_or(0);
        let height = self.cells.keys().last().map_or(0, |last| last.0 as usize + 1);
        limits::CELLS.check_estimate(width as f64 * height as f64)?;
        let empty = |line| Row { cells: Vec::new(), delimiter: '\t', line, is_after_gap: false };
        let mut rows: Vec<Row> = (1..=height).map(empty).collect();
        for (&(row, column), text) in &self.cells {
            let cells = &mut rows[row as usize].cells;
            cells.resize(column as usize, String::new());
            cells.push(text.clone());
        }
        Ok(without_gaps(rows))
    }
}

enum Archive {
    Xlsx,
    Ods,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::board(format!("this workbook cannot be read: {cause}"))
}

/// Checks that a zipped workbook stays within the limits, before it is opened in earnest. Each part
/// is really unpacked, since the sizes that an archive states may be false.
fn check_archive(bytes: &[u8]) -> Result<Archive> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut kind = None;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let mut content = Vec::new();
        let room = limits::UNPACKED_BYTES.most + 1 - unpacked as u64;
        unpacked += (&mut part).take(room).read_to_end(&mut content).map_err(damaged)?;
        limits::UNPACKED_BYTES.check(unpacked)?;
        if name == "content.xml" {
            check_repeats(&content)?;
            kind = Some(Archive::Ods);
        } else if name.ends_with("workbook.xml") {
            kind = Some(Archive::Xlsx);
        }
    }
    kind.ok_or_else(|| Error::board("this is an archive, but not an .xlsx or .ods workbook"))
}

/// An .ods sheet can ask in a few bytes for a row or a cell to be repeated a million times.
fn check_repeats(content: &[u8]) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut earlier_sheets = 0.0;
    let mut bytes = 0.0;
    // How far the sheet has got, and how far its values reach.
    let mut row = 0.0_f64;
    let mut column = 0.0_f64;
    let mut height = 0.0_f64;
    let mut width = 0.0_f64;
    let mut row_repeats = 1.0;
    loop {
        let began = reader.buffer_position();
        let (tag, has_content) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.local_name().as_ref() {
            "table" => {
                earlier_sheets += height * width;
                [row, height, width] = [0.0; 3];
            }
            "table-row" => {
                row_repeats = repeats(&tag);
                row += row_repeats;
                column = 0.0;
            }
            "table-cell" | "covered-table-cell" => {
                column += repeats(&tag);
                if has_content || tag.contains("value") || tag.contains("formula") {
                    if has_content {
                        reader.read_to_end(tag.name()).map_err(damaged)?;
                    }
                    height = row;
                    width = width.max(column);
                    bytes +=
                        (reader.buffer_position() - began) as f64 * repeats(&tag) * row_repeats;
                    limits::CELLS.check_estimate(earlier_sheets + height * width)?;
                    limits::UNPACKED_BYTES.check_estimate(bytes)?;
                }
            }
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart) -> f64 {
    let mut attributes = tag.attributes().flatten();
    let count = attributes.find(|attribute| attribute.key.as_ref().ends_with("-repeated"));
    count.map_or(1.0, |count| count.value.trim().parse::<u32>().map_or(f64::MAX, f64::from))
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the work panics. That panic is not printed, and every other goes to the usual hook.
fn quietly_caught<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static HOOK: Once = Once::new();
    // Where a panic cannot be caught, its message is all that there is.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |report| {
                if !IS_CATCHING.get() {
                    usual(report);
                }
            }));
        });
    }
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(work);
    IS_CATCHING.set(false);
    outcome.ok()
}
