//! Whole numbers as people write them.

use crate::error::{Error, Result};
use crate::plain_text::{digit_runs, is_digits, quoted};

/// Stands for a formula in a workbook that no spreadsheet has worked out.
pub(super) const NOT_WORKED_OUT: &str = "#FORMULA!";
/// Stands for a time in a workbook, which keeps one as a part of its first day.
pub(super) const A_TIME: &str = "1899-12-31";
const SPREADSHEET_ERRORS: [&str; 8] =
    [NOT_WORKED_OUT, "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// `Jan-38`, `25-Apr` or `2026-04-25`, which a spreadsheet makes of a jump typed as `1-38` or `4-25`.
fn is_a_date(text: &str) -> bool {
    let is_a_month = |word: &str| {
        let word = word.trim_end_matches('.');
        (3..=4).contains(&word.chars().count()) && word.chars().all(char::is_alphabetic)
    };
    match text.split(['-', '/']).collect::<Vec<_>>()[..] {
        [month, day] | [day, month] if is_a_month(month) => is_digits(day),
        [day, month, year] => {
            is_digits(day) && (is_digits(month) || is_a_month(month)) && is_digits(year)
        }
        _ => false,
    }
}

/// A date with its year, which no one would take for a jump that they had typed.
pub(super) fn is_a_whole_date(text: &str) -> bool {
    is_a_date(text) && digit_runs(text).count() == 3
}

/// `12-03`, with a day and a month in either order, or a school year.
pub(super) fn could_be_a_date(text: &str) -> bool {
    let text = text.trim_matches('"');
    let numbers: Vec<Option<u8>> = text.split('-').map(|part| part.parse().ok()).collect();
    matches!(numbers[..], [Some(..=12), Some(..=31)] | [Some(..=31), Some(..=12)])
        || (numbers.len() == 2 && could_be_a_year(text))
}

/// `2026`, or `2026-27`.
pub(super) fn could_be_a_year(text: &str) -> bool {
    text.split('-').next().is_some_and(|year| matches!(year.parse(), Ok(1900..2100)))
}

pub(super) fn not_worked_out() -> Error {
    Error::board(
        "a formula here has never been worked out; open the file in a spreadsheet, and save it",
    )
}

/// What a spreadsheet has made of a square, if it has made something else of it.
pub(super) fn damage(text: &str) -> Option<Error> {
    let message = match text {
        NOT_WORKED_OUT => return Some(not_worked_out()),
        A_TIME => {
            "a cell holds a time, where a square should be; a spreadsheet makes one of `4:25`, so give each square its own cell"
                .into()
        }
        _ if is_spreadsheet_error(text) => {
            format!("{} is a spreadsheet's error, where a square should be", quoted(text))
        }
        _ if is_a_date(text) => format!(
            "{} is a date, where a square should be; a spreadsheet makes one of `4-25`, so give each square its own cell",
            quoted(text)
        ),
        _ => return None,
    };
    Some(Error::board(message))
}

/// The value of a text that is meant as a number, without its sign.
fn magnitude(text: &str) -> Option<f64> {
    if is_digits(text) {
        return text.parse().ok();
    }
    let unsigned = text.trim().trim_start_matches(['-', '+', '−']);
    let is_plain = unsigned.starts_with(|c: char| c.is_ascii_digit()) && !unsigned.ends_with(',');
    is_plain.then(|| unsigned.replace(',', ".").parse().ok())?
}

/// Whether the text is meant as a number, even if not one that [`whole`] takes.
pub(super) fn is_numeric(text: &str) -> bool {
    magnitude(text).is_some()
}

/// Reads `16`, `16.`, `16.0`, `16,0` and `1.6E+01`.
pub(super) fn whole(text: &str) -> Result<u32> {
    let text = text.trim();
    let (units, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let fault = match magnitude(text) {
        None if let Some(damage) = damage(text) => return Err(damage),
        Some(_) if text.starts_with(['-', '+', '−']) => {
            "has a sign, as an offset would; write the number of the square itself"
        }
        Some(_) if (decimals.len() == 3 && is_digits(decimals)) || units == "000" => {
            "could be decimals or thousands; write it with digits alone"
        }
        Some(value) if value > u32::MAX.into() => "is too large",
        Some(value) if value.fract() == 0.0 => return Ok(value as u32),
        _ => "is not a whole number",
    };
    Err(Error::board(format!("{} {fault}", quoted(text))))
}
