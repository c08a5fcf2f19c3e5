//! A first look into a zipped workbook, for what its parser does not tell: its true size, whether
//! its formulas were worked out, and the merged cells and drawings of an `.ods`.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::limits;
use crate::read::number;

/// Merged cells: the row and column of the first, and the last row.
pub(super) type Merge = ((u32, u32), u32);

pub(super) enum Archive {
    /// A program that writes formulas, but does not work them out, asks for that on opening.
    Xlsx { asks_for_values: bool },
    Ods {
        /// Those of each sheet.
        merges: Vec<Vec<Merge>>,
        /// The sheet from 1, the place and the own text of each cell that a picture or a text box is anchored
        /// to. The parser adds the words of that to the cell's.
        under_drawings: Vec<(usize, (u32, u32), String)>,
    },
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::board(format!("this workbook cannot be read: {cause}"))
}

/// Checks that a zipped workbook stays within the limits, before it is opened in earnest. Each part
/// is really unpacked, since the sizes that an archive states may be false.
pub(super) fn check(bytes: &[u8]) -> Result<Archive> {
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
            kind = Some(check_ods(&content)?);
        } else if name.ends_with("workbook.xml") {
            let asks_for_values = String::from_utf8_lossy(&content).contains("fullCalcOnLoad");
            kind = Some(Archive::Xlsx { asks_for_values });
        }
    }
    kind.ok_or_else(|| Error::board("this is an archive, but not an .xlsx or .ods workbook"))
}

/// An .ods sheet can ask in a few bytes for a row or a cell to be repeated a million times.
fn check_ods(content: &[u8]) -> Result<Archive> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut merges: Vec<Vec<Merge>> = Vec::new();
    let mut under_drawings = Vec::new();
    let mut earlier_sheets = 0.0;
    let mut bytes = 0.0;
    // How far the sheet has got, and how far its values reach.
    let mut row = 0.0_f64;
    let mut column = 0.0_f64;
    let mut height = 0.0_f64;
    let mut width = 0.0_f64;
    let mut row_repeats = 1.0;
    loop {
        let (tag, has_content) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::Eof => return Ok(Archive::Ods { merges, under_drawings }),
            _ => continue,
        };
        match tag.local_name().as_ref() {
            "table" => {
                merges.push(Vec::new());
                earlier_sheets += height * width;
                [row, height, width] = [0.0; 3];
            }
            "table-row" => {
                row_repeats = count(&tag, "-repeated");
                row += row_repeats;
                column = 0.0;
            }
            "table-cell" | "covered-table-cell" => {
                let place = ((row - 1.0) as u32, column as u32);
                let span = count(&tag, "rows-spanned");
                if let Some(merges) = merges.last_mut().filter(|_| span > 1.0) {
                    merges.push((place, (row + span - 2.0) as u32));
                }
                let repeats = count(&tag, "-repeated");
                column += repeats;
                let has_value = has_content || tag.contains("value");
                if !has_value && tag.contains("formula") {
                    return Err(number::not_worked_out().on_line(row as usize));
                }
                if has_value {
                    let values = tag.attributes().flatten().map(|attribute| attribute.value.len());
                    let mut length = values.sum::<usize>() as u64;
                    if has_content {
                        let inside = reader.read_to_end(tag.name()).map_err(damaged)?;
                        length += inside.end - inside.start;
                        let own = text_before_a_drawing(
                            &content[inside.start as usize..inside.end as usize],
                        );
                        let own = own.filter(|_| {
                            tag.contains("type=\"string\"") && !tag.contains("type=\"error\"")
                        });
                        under_drawings.extend(own.map(|text| (merges.len(), place, text)));
                    }
                    height = row;
                    width = width.max(column);
                    bytes += length as f64 * repeats * row_repeats;
                    limits::CELLS.check_estimate(earlier_sheets + height * width)?;
                    limits::UNPACKED_BYTES.check_estimate(bytes)?;
                }
            }
            _ => {}
        }
    }
}

fn text_before_a_drawing(cell: &[u8]) -> Option<String> {
    let after_its_comment = str::from_utf8(cell).ok()?.rsplit("</office:annotation>").next()?;
    let own = after_its_comment.split_once("<draw:")?.0.replace("</text:p>", "</text:p>\n");
    let text: String = own.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    Some(quick_xml::escape::unescape(text.trim()).ok()?.into_owned())
}

/// The number in the attribute whose name ends so, or else 1.
fn count(tag: &BytesStart, ending: &str) -> f64 {
    let mut attributes = tag.attributes().flatten();
    let count = attributes.find(|attribute| attribute.key.as_ref().ends_with(ending));
    count.map_or(1.0, |count| count.value.trim().parse::<u32>().map_or(f64::MAX, f64::from))
}
