//! Reads a board file for sure, or refuses it. `docs/board-files.md` gives the forms.
//!
//! `format` decides what a file is, before anything is read from it. Then either
//!
//! - `syntax` parses it into a tree, whose keys `schema` reads, or
//! - `sheet` reads it a row at a time: a table, a sheet of a workbook, or a typed list.
//!
//! Both fill a `Draft`, which [`Setup`] changes and then validates. A key or a column that they do
//! not know must satisfy `unknown`. Guessing is left to `import`.

mod actions;
mod builtin;
mod decode;
mod draft;
mod format;
mod frames;
mod import;
mod jump_list;
mod number;
mod record;
mod schema;
mod settings;
mod setup;
mod sheet;
mod size;
mod syntax;
mod tree;
mod typed;
mod unknown;
mod word_list;
mod words;

pub use builtin::builtin_names;
pub(crate) use builtin::describes_a_builtin;
#[cfg(feature = "cli")]
pub(crate) use format::first_remark;
pub use import::{Import, import};
pub use setup::Setup;
pub(crate) use sheet::table_as_text;
pub(crate) use syntax::literal::record_values;
pub(crate) use words::unknown_name;
