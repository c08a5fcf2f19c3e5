//! Reads a board file in any of its forms. `docs/board-files.md` gives the grammar.
//!
//! Bytes become text (`decode`). Text becomes a tree (`toml_tree`, `yaml_tree`, `literal`) that
//! `schema` reads, or is read line by line (`lines`). Either way the result is a `Draft`, which
//! [`Setup`] changes and then validates.

mod array;
mod builtin;
mod decode;
mod draft;
mod jump_list;
mod lines;
mod literal;
mod number;
mod record;
mod schema;
mod sections;
mod settings;
mod setup;
mod table;
mod tokens;
mod toml_tree;
mod tree;
mod typed;
mod words;
mod yaml_tree;

pub use builtin::builtin_names;
pub(crate) use settings::FORMAT;
pub use setup::Setup;

use crate::error::Result;
use draft::Draft;

/// `extension` settles the form where it names one; otherwise the text does.
fn read(text: &str, extension: &str) -> Result<Draft> {
    match extension {
        "toml" => schema::read(&toml_tree::parse(text)?),
        "json" => schema::read(&literal::parse(text)?),
        "yaml" | "yml" => schema::read(&yaml_tree::parse(text)?),
        _ => read_by_content(text),
    }
}

fn read_by_content(text: &str) -> Result<Draft> {
    if let Some(tree) = toml_tree::parse(text).ok().filter(toml_tree::holds_values) {
        return schema::read(&tree);
    }
    let yaml = yaml_tree::parse(text).ok();
    if let Some(tree) = yaml.as_ref().filter(|tree| yaml_tree::is_indented(tree, text)) {
        return schema::read(tree);
    }
    if !literal::has_bracketed_numbers(text) {
        return lines::read(text);
    }
    match (literal::parse(text), yaml.filter(tree::Node::has_named_collection)) {
        (Ok(tree), _) | (Err(_), Some(tree)) => schema::read(&tree),
        (Err(error), None) => Err(error),
    }
}
