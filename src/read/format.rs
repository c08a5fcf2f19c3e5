//! Decides a file's format, and hands it to that format's reader.

use std::path::Path;

use super::draft::{Draft, check_some_are};
use super::syntax::tokens::Slashes;
use super::syntax::{literal, toml, xml, yaml};
use super::tree::Entry;
use super::{decode, schema, sheet, words};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::message::Phrase;

enum Format {
    Toml,
    Json,
    Yaml,
    Xml,
    /// Lists and maps pasted from a program.
    Literal,
    /// A table or a typed list.
    Rows,
}

/// `draft` is an empty one, which says whether this is an import.
pub(super) fn read(mut draft: Draft, bytes: &[u8], file_name: &str) -> Result<Draft> {
    limits::FILE_BYTES.check(bytes.len())?;
    if sheet::is_workbook(bytes) {
        sheet::read_workbook(&mut draft, bytes)?;
    } else {
        read_text(&mut draft, &without_fences(decode::text(bytes)?), file_name)?;
    }
    draft.read_as_array_if_complete()?;
    draft.check_holds_a_board()?;
    check_against_name(&draft, file_name)?;
    Ok(draft)
}

/// The first line of a TOML file with something that is no part of its game: a comment, or a key that is ignored.
#[cfg(feature = "cli")]
pub(crate) fn first_remark(bytes: &[u8]) -> Option<usize> {
    let text = decode::text(bytes).ok()?;
    let mut tokens = toml_parser::Source::new(&text).lex();
    let comment = tokens.find(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    let comment = comment.map(|comment| super::tree::Lines::of(&text).at(comment.span().start()));
    let draft = read(Draft::default(), bytes, "board.toml").ok()?;
    let left_out =
        draft.notices.into_values().filter(|notice| notice.1 != super::draft::About::Value);
    left_out.map(|notice| notice.0).chain(draft.first_named_row).chain(comment).min()
}

/// The file's name or its title may give the kind of its jumps.
fn check_against_name(draft: &Draft, file_name: &str) -> Result<()> {
    let stem = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
    let names = format!("{stem} {}", draft.title.as_deref().unwrap_or_default());
    let named = words::jumps_label(&names).flatten().filter(|_| draft.settings.is_empty());
    named.map_or(Ok(()), |kind| check_some_are(kind, &draft.jumps))
}

/// Whether this is a program, a notebook or prose, and not a board file with or without a slip.
pub(super) fn is_foreign(bytes: &[u8], file_name: &str) -> Result<bool> {
    limits::FILE_BYTES.check(bytes.len())?;
    if sheet::is_workbook(bytes) {
        return Ok(false);
    }
    let text = decode::text(bytes)?;
    check_is_no_picture(&text)?;
    let is_data = ["", "txt", "csv", "tsv", "dat", "md"].contains(&extension(file_name).as_str());
    Ok(match by_extension(file_name) {
        _ if text.contains("\"nbformat\"") => true,
        Some(_) => false,
        None => match by_content(&text) {
            Format::Rows => {
                ["=", "{", "(", "return"].iter().any(|mark| text.contains(mark))
                    && !(is_data && sheet::has_header(&text))
            }
            format => !is_data || matches!(format, Format::Literal),
        },
    })
}

/// Points to `import`, where that would guess.
pub(super) fn with_import_hint(error: Error, bytes: &[u8], file_name: &str) -> Error {
    if error.kind() != ErrorKind::Board || is_foreign(bytes, file_name) != Ok(true) {
        return error;
    }
    let own = error.message.hint.clone().map_or_else(Phrase::default, |hint| hint.text("; "));
    error.with_hint(own.text("for a program or a notebook, try `chutes import`, which guesses"))
}

fn read_text(draft: &mut Draft, text: &str, file_name: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::board("the file is empty"));
    }
    check_is_no_picture(text)?;
    for (line, number) in text.lines().zip(1..) {
        draft.doubt_sizes_in(line, number);
    }
    let tree = match by_extension(file_name).unwrap_or_else(|| by_content(text)) {
        Format::Rows => return sheet::read_text(draft, text),
        Format::Toml => toml::parse(text)?,
        Format::Yaml => yaml::parse(text)?,
        Format::Xml => xml::parse(text)?,
        Format::Literal => literal::parse(text, slashes_in(file_name))?,
        Format::Json => literal::parse_json(text)?,
    };
    schema::read(draft, &tree)
}

/// Our pictures and reports look as if they held their boards.
fn check_is_no_picture(text: &str) -> Result<()> {
    let is_a_picture = text.starts_with("<svg") && !text.contains("<script");
    let is_a_report = text.starts_with('<') && text.contains("and Ladders, exactly</title>");
    if is_a_picture || is_a_report {
        let fault = Error::board("a picture or a report cannot be read back");
        return Err(fault.with_hint("open the board's own file, or its link"));
    }
    Ok(())
}

pub(super) fn extension(file_name: &str) -> String {
    Path::new(file_name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn slashes_in(file_name: &str) -> Slashes {
    if ["py", "pyw"].contains(&extension(file_name).as_str()) {
        Slashes::Divide
    } else {
        Slashes::Comment
    }
}

/// `.csv` and `.txt` settle nothing, since people save anything under those names.
fn by_extension(file_name: &str) -> Option<Format> {
    match extension(file_name).as_str() {
        "toml" => Some(Format::Toml),
        "json" => Some(Format::Json),
        "yaml" | "yml" => Some(Format::Yaml),
        "xml" => Some(Format::Xml),
        _ => None,
    }
}

/// The first format that the text can only be meant as.
fn by_content(text: &str) -> Format {
    let opening = text.trim_start();
    if opening.starts_with('<') && text.trim_end().ends_with('>') {
        return Format::Xml;
    }
    if opening.starts_with(['{', '[']) && literal::check_json(text).is_ok() {
        return Format::Json;
    }
    if toml::parse(text).is_ok_and(|tree| toml::holds_values(&tree)) {
        return Format::Toml;
    }
    let yaml = yaml::parse(text).ok();
    if yaml.as_ref().is_some_and(|tree| yaml::is_indented(tree, text)) {
        return Format::Yaml;
    }
    if !literal::has_bracketed_numbers(text) || sheet::has_header(text) {
        return Format::Rows;
    }
    let is_collection = |entry: &Entry| entry.node.as_text().is_none();
    let is_only_yaml = yaml.is_some_and(|tree| tree.entries().iter().any(is_collection));
    if is_only_yaml && literal::parse(text, Slashes::Comment).is_err() {
        Format::Yaml
    } else {
        Format::Literal
    }
}

/// Text copied from a web page or a chat may keep its Markdown fence. In TOML that parses as it
/// stands, a fence can only be part of a string.
pub(super) fn without_fences(text: String) -> String {
    if !text.contains("```") || toml::parse(&text).is_ok() {
        return text;
    }
    let unfenced = |line| if str::starts_with(line, "```") { "\n" } else { line };
    text.split_inclusive('\n').map(unfenced).collect()
}
