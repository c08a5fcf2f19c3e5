//! `.xlsx`, `.xls` and `.ods` workbooks. Each sheet gives the rows that it would be saved as.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Cursor;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use calamine::{
    Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Style, Xls, XlsOptions, Xlsx,
};

use super::archive::{self, Archive, Merge, damaged};
use super::header::field_named;
use super::row::{Row, without_gaps};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{quoted, without_stray_marks};
use crate::read::number::{self, NOT_WORKED_OUT};

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// The cells that hold anything, by row and column.
    pub cells: BTreeMap<(u32, u32), String>,
    /// The texts of those that may show something else, as 1 may be `£1.00` or `100%`, with their lines.
    not_as_shown: BTreeSet<(String, usize)>,
    merges: Vec<Merge>,
}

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
            Archive::Ods { merges, under_drawings } => {
                let mut sheets =
                    whole_sheets(Ods::new(Cursor::new(bytes)).map_err(damaged)?, merges)?;
                for (number, place, text) in under_drawings {
                    if let Some(sheet) = sheets.get_mut(number.wrapping_sub(1)) {
                        sheet.cells.insert(place, text);
                    }
                }
                Ok(sheets)
            }
            Archive::Xlsx { asks_for_values } => {
                streamed_sheets(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, asks_for_values)
            }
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
    let mut merges = merges.into_iter();
    for about in workbook.sheets_metadata().to_vec() {
        let range = workbook.worksheet_range(&about.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Sheet::new(about);
        for (row, column, value) in range.used_cells() {
            let is_as_shown = matches!(value, Data::String(_));
            sheet.add((top + row as u32, left + column as u32), text_of(value), is_as_shown);
        }
        sheet.merges = merges.next().unwrap_or_default();
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Cell by cell, since a whole sheet with one cell far away would fill the memory.
fn streamed_sheets(mut workbook: Xlsx<Cursor<&[u8]>>, asks_for_values: bool) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    let mut bytes = 0;
    let all = workbook.sheets_metadata().to_vec();
    for about in all.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut sheet = Sheet::new(about);
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut formulas = Vec::new();
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            let value = Data::from(cell.value);
            if value == Data::Empty && cell.formula.is_none() {
                continue;
            }
            let text = text_of(&value);
            let lacks_value = value == Data::Empty || (asks_for_values && text == "0");
            formulas.extend(cell.formula.map(|_| (cell.pos, lacks_value)));
            bytes += text.len() + 8;
            limits::UNPACKED_BYTES.check(bytes)?;
            let is_as_shown = matches!(value, Data::String(_)) || is_a_short_number(&text);
            sheet.add(cell.pos, text, is_as_shown);
        }
        drop(reader);
        // A program that writes formulas gives them all no value, or all 0.
        if formulas.iter().all(|&(_, lacks_value)| lacks_value) {
            formulas
                .into_iter()
                .for_each(|(place, _)| sheet.add(place, NOT_WORKED_OUT.into(), false));
        }
        if !sheet.is_hidden {
            read_styles(&mut workbook, &mut sheet)?;
        }
        sheet.merges = as_merges(workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?);
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Notes the numbers that have a format. Refuses a line through a cell, which may take it out of the
/// game, or only tick it off.
fn read_styles(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &mut Sheet) -> Result<()> {
    let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    // Most workbooks have neither, and need not be gone through again.
    if !reader.styles().iter().any(|style| is_struck_out(style) || formats_numbers(style)) {
        return Ok(());
    }
    while let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? {
        let Some(text) = sheet.cells.get(&(row, column)) else { continue };
        let style = &reader.styles()[style];
        if formats_numbers(style) && is_a_short_number(text) {
            sheet.not_as_shown.insert((text.clone(), row as usize + 1));
        }
        if is_struck_out(style) {
            let fault =
                format!("{} is struck out, on the sheet {}", quoted(text), quoted(&sheet.name));
            let hint = "delete it, or take the line off it";
            return Err(Error::board(fault).on_line(row as usize + 1).with_hint(hint));
        }
    }
    Ok(())
}

/// One that a cell with no format shows in full.
fn is_a_short_number(text: &str) -> bool {
    text.len() <= 10 && text.parse::<f64>().is_ok()
}

fn is_struck_out(style: &Style) -> bool {
    style.font.as_ref().is_some_and(|font| font.strikethrough)
}

fn formats_numbers(style: &Style) -> bool {
    let format = style.number_format.as_ref();
    format.is_some_and(|format| !["General", "0", "@"].contains(&format.format_code.as_str()))
}

/// Only those of several rows.
fn as_merges(regions: Vec<Dimensions>) -> Vec<Merge> {
    let tall = regions.into_iter().filter(|region| region.end.0 > region.start.0);
    tall.map(|region| (region.start, region.end.0)).collect()
}

fn text_of(value: &Data) -> String {
    match value {
        // A spreadsheet turns a typed 4-25 into a date, and 4:25 into a time on its first day.
        Data::DurationIso(_) => number::A_TIME.to_owned(),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            number::A_TIME.to_owned()
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        // A spreadsheet shows 15 digits, which hides a formula's rounding.
        Data::Float(value) if value.fract() != 0.0 => {
            format!("{value:.14e}").parse().unwrap_or(*value).to_string()
        }
        other => without_stray_marks(other.to_string().trim()).to_owned(),
    }
}

impl Sheet {
    fn new(about: calamine::Sheet) -> Self {
        let is_hidden = about.visible != SheetVisible::Visible;
        Self { name: about.name, is_hidden, ..Self::default() }
    }

    fn add(&mut self, place: (u32, u32), text: String, is_as_shown: bool) {
        if !is_as_shown {
            self.not_as_shown.insert((text.clone(), place.0 as usize + 1));
        }
        self.cells.insert(place, text);
    }

    /// Refuses words to print that came from a cell which may show something else. `None` is any line.
    pub fn check_is_as_shown(&self, words: &str, line: Option<usize>) -> Result<()> {
        let on = |open_end: usize| (words.to_owned(), line.unwrap_or(open_end));
        if self.not_as_shown.range(on(0)..=on(usize::MAX)).next().is_none() {
            return Ok(());
        }
        let value = match words {
            NOT_WORKED_OUT => return Err(number::not_worked_out()),
            number::A_TIME => "a time".into(),
            _ => quoted(words),
        };
        let hint = "save the sheet as CSV UTF-8, which keeps each cell as it is shown";
        Err(Error::board(format!("a cell holds {value}, and may show something else"))
            .with_hint(hint))
    }

    /// Under a header, a cell that is merged down belongs to each row beside it. Any other is a title
    /// or a note. `bytes` counts the text so far.
    pub(super) fn fill_down(&mut self, bytes: &mut usize) -> Result<()> {
        if self.merges.is_empty() {
            return Ok(());
        }
        let mut header_rows = HashMap::new();
        for (&(row, column), text) in &self.cells {
            if field_named(text).is_some() {
                header_rows.entry(column).or_insert(row);
            }
        }
        for &((top, column), bottom) in &self.merges {
            let has_header = header_rows.get(&column).is_some_and(|&row| row < top);
            let text = self.cells.get(&(top, column)).filter(|_| has_header);
            let Some(text) = text.cloned() else { continue };
            let below = self.cells.range((top + 1, 0)..).map(|(place, _)| place.0);
            let rows: Vec<u32> = below.take_while(|&row| row <= bottom).collect();
            *bytes = bytes.saturating_add(rows.len().saturating_mul(text.len() + 8));
            limits::UNPACKED_BYTES.check(*bytes)?;
            self.cells.extend(rows.into_iter().map(|row| ((row, column), text.clone())));
        }
        Ok(())
    }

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
