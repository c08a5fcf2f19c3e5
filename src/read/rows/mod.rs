//! Boards that are written a row at a time: tables, workbooks and typed lists.
//!
//! `sections` cuts the text at its headings. In each, the rows above any header are a typed `list`,
//! and those below it a `table`. A `workbook`'s sheets become such text first.

mod caught;
mod comments;
mod header;
mod list;
mod sections;
mod table;
mod unpacked;
mod workbook;

pub(super) use list::read;
pub(super) use sections::above_any_header;
pub(super) use workbook::{is_workbook, read_workbook, workbook_text};
