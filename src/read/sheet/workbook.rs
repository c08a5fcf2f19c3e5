//! `.xlsx`, `.xls` and `.ods` workbooks. Each sheet gives the rows that it would be saved as.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};

use super::archive::{self, Archive, Merge, damaged};
use super::row::{Row, without_gaps};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::inserted;
use crate::plain_text::quoted;
use crate::read::number::{self, NOT_WORKED_OUT};

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub cells: Cells,
    /// Whether its whole numbers are known to be shown as they are, and not as `£1.00` or `100%`.
    pub has_plain_numbers: bool,
}

/// The cells that hold anything, by row and column.
type Cells = BTreeMap<(u32, u32), String>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE)
}

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let open = || {
        if bytes.starts_with(OLD_OFFICE) {
            let mut options = XlsOptions::default();
            options.max_cells = limits::CELLS.most as usize;
            let workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)?;
            let merges = (0..).map_while(|sheet| workbook.merge_cells_by_sheet_id(sheet).ok());
            let merges = merges.map(as_merges).collect();
            return whole_sheets(workbook, merges);
        }
        match archive::check(bytes)? {
            Archive::Ods(merges) => {
                whole_sheets(Ods::new(Cursor::new(bytes)).map_err(damaged)?, merges)
            }
            Archive::Xlsx => streamed_sheets(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
        }
    };
    // The parser is not ours, and a damaged file must not end the program.
    let mut sheets = quietly_caught(open).unwrap_or_else(|| Err(damaged("it is damaged")))?;
    sheets.retain(|sheet| !sheet.cells.is_empty());
    Ok(sheets)
}

/// The one sheet that shows.
pub fn only_sheet(bytes: &[u8]) -> Result<Sheet> {
    let mut shown = sheets(bytes)?.into_iter().filter(|sheet| !sheet.is_hidden);
    let sheet = shown.next();
    if shown.next().is_some() {
        return Err(Error::board("several sheets hold something").with_hint("keep only one"));
    }
    sheet.ok_or_else(|| Error::board("the workbook is empty"))
}

fn whole_sheets<'a, R: Reader<Cursor<&'a [u8]>>>(
    mut workbook: R,
    merges: Vec<Vec<Merge>>,
) -> Result<Vec<Sheet>>
where
    R::Error: std::fmt::Display,
{
    let mut sheets = Vec::new();
    let mut bytes = 0;
    let mut merges = merges.into_iter();
    for calamine::Sheet { name, visible, .. } in workbook.sheets_metadata().to_vec() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let cell =
            |(row, column, value)| ((top + row as u32, left + column as u32), text_of(value));
        let mut cells = inserted(range.used_cells().map(cell));
        fill_down(&mut cells, merges.next().unwrap_or_default(), &mut bytes)?;
        let is_hidden = visible != SheetVisible::Visible;
        sheets.push(Sheet { name, is_hidden, cells, has_plain_numbers: false });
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
        drop(reader);
        let is_hidden = visible != SheetVisible::Visible;
        let has_plain_numbers = !is_hidden && check_styles(&mut workbook, &name, &cells)?;
        let merges = workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        fill_down(&mut cells, as_merges(merges), &mut bytes)?;
        sheets.push(Sheet { name, is_hidden, cells, has_plain_numbers });
    }
    Ok(sheets)
}

/// Says whether the numbers have no format. Refuses a line through a cell, which may take it out of
/// the game, or only tick it off.
fn check_styles(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str, cells: &Cells) -> Result<bool> {
    let mut are_plain = true;
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? {
        let Some(text) = cells.get(&(row, column)) else { continue };
        let style = &reader.styles()[style];
        let format = style.number_format.as_ref().map_or("0", |format| &format.format_code);
        are_plain &= ["General", "0", "@"].contains(&format) || !number::is_numeric(text);
        if style.font.as_ref().is_some_and(|font| font.strikethrough) {
            let fault = format!("{} is struck out, on the sheet {}", quoted(text), quoted(name));
            let hint = "delete it, or take the line off it";
            return Err(Error::board(fault).on_line(row as usize + 1).with_hint(hint));
        }
    }
    Ok(are_plain)
}

fn as_merges(regions: Vec<Dimensions>) -> Vec<Merge> {
    regions.into_iter().map(|region| (region.start, region.end.0)).collect()
}

/// A cell that is merged down belongs to each row beside it, and not only to the first.
/// `bytes` counts the text so far.
fn fill_down(cells: &mut Cells, merges: Vec<Merge>, bytes: &mut usize) -> Result<()> {
    for ((top, column), bottom) in merges {
        let Some(text) = cells.get(&(top, column)).cloned() else { continue };
        let below = cells.range((top + 1, 0)..).map(|(place, _)| place.0);
        let rows: Vec<u32> = below.take_while(|&row| row <= bottom).collect();
        *bytes = bytes.saturating_add(rows.len().saturating_mul(text.len() + 8));
        limits::UNPACKED_BYTES.check(*bytes)?;
        cells.extend(rows.into_iter().map(|row| ((row, column), text.clone())));
    }
    Ok(())
}

fn text_of(value: &Data) -> String {
    match value {
        // A spreadsheet turns a typed 4:14 into a time, which still has both numbers.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let minutes = (time.as_f64() * 24.0 * 60.0).round() as u64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        Data::DurationIso(time) => number::digit_runs(time).take(2).collect::<Vec<_>>().join(":"),
        // It turns a typed 4-25 into a date, whose number is no square.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string().trim().to_owned(),
    }
}

impl Sheet {
    pub(super) fn rows(&self) -> Result<Vec<Row>> {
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
