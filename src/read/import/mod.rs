//! Guesses the board in a program, a snippet or a notebook. Nothing else guesses.
//!
//! `guess` finds each `list` of jumps in a `program`. All else must give the `size` or satisfy
//! `leftovers`. Whether or not a file needed guessing, `meaning` then asks if its numbers could be
//! meant in another way.

mod guess;
mod leftovers;
mod list;
mod meaning;
mod program;
mod size;

use serde_json::Value;

use super::draft::Draft;
use super::syntax::tokens::Slashes;
use super::words::Setting;
use super::{Setup, decode, format, sheet};
use crate::board::Grid;
use crate::error::{Error, Result};
use crate::plain_text::quoted;
use crate::rules::Game;
use guess::{Reading, counts, guess};
use program::Program;

/// The answer of [`import`](crate::import()): a guess, and what it rests on. Each note is one line of plain text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The board that was found.
    pub game: Game,
    /// What was found, and on which lines.
    pub found: Vec<String>,
    /// What the file does not say.
    pub assumed: Vec<String>,
    /// Each line that holds numbers and was not used, with its number.
    pub skipped: Vec<(usize, String)>,
}

/// Guesses the board in a whole program, a snippet in any language, or a notebook. A file that
/// [`Setup::read`] takes is read by that, and so is one in its formats, with any unknown keys left
/// out. `size` replaces any that the file gives.
///
/// ```
/// let code = b"if (sq == 3) return 71; if (sq == 8) return 84; if (sq == 95) return 11;";
/// let import = chutes::import(code, "game.c", None)?;
/// assert_eq!(import.game.board().jumps()[2], chutes::Jump::new(95, 11));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Board`](crate::ErrorKind::Board) if no jumps are found or the board is in doubt, and
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too large a file.
pub fn import(bytes: &[u8], file_name: &str, size: Option<Grid>) -> Result<Import> {
    read(bytes, file_name, size).map_err(|error| error.in_file(file_name))
}

fn read(bytes: &[u8], file_name: &str, size: Option<Grid>) -> Result<Import> {
    let is_foreign = format::is_foreign(bytes, file_name)?;
    let text = if sheet::is_workbook(bytes) { String::new() } else { decode::text(bytes)? };
    let (text, slashes) = notebook_code(&text)?.unwrap_or((text, format::slashes_in(file_name)));
    let mut assumed = Vec::new();
    // A program's unknown names may hold anything, so only the guesser may leave them out.
    let left_out = (!is_foreign).then(Vec::new);
    let empty = Draft { is_import: true, left_out, ..Draft::default() };
    let reading = match format::read(empty, bytes, file_name) {
        Err(_) if is_foreign => {
            assumed.push("the standard rules".to_owned());
            guess(&Program::new(&text, slashes)?, size)?
        }
        draft => without_guessing(draft?),
    };
    let draft = &reading.draft;
    // People write our own format by hand, with remarks and without its number.
    let is_our_toml = file_name.to_lowercase().ends_with(".toml") && reading.skipped.is_empty();
    let is_ours = is_our_toml || draft.line_of(&[Setting::Format]).is_some();
    let mut setup = Setup::of(draft.clone(), Some(file_name.to_owned()));
    if let Some(grid) = size {
        setup.set_grid(grid);
    } else if draft.grid()?.is_none() {
        let grid = meaning::assumed_size(draft, &text)?;
        // A file that needed no guessing gets the usual warning instead.
        if !assumed.is_empty() {
            assumed.push(format!("{} squares, since no size was found", grid.squares()));
            setup.set_grid(grid);
        }
    } else if !is_ours {
        meaning::check_size(draft, is_foreign)?;
    }
    let game = setup.build()?;
    if !is_ours && !text.is_empty() {
        meaning::check(&reading, game.board(), &text, is_foreign)?;
    }
    Ok(Import { game, found: reading.found, assumed, skipped: reading.skipped })
}

fn without_guessing(draft: Draft) -> Reading {
    let found = vec![format!("{}, in a form that is read without guessing", counts(&draft))];
    let left_out =
        |(line, key): &(usize, String)| (*line, format!("the unknown key {}", quoted(key)));
    let skipped = draft.left_out.iter().flatten().map(left_out).collect();
    Reading { draft, found, skipped, ..Reading::default() }
}

/// The code cells of a Jupyter notebook, one after another, if the text is one.
fn notebook_code(text: &str) -> Result<Option<(String, Slashes)>> {
    if !text.trim_start().starts_with('{') || !text.contains("\"cell_type\"") {
        return Ok(None);
    }
    let damaged = |error| Error::board(format!("the notebook cannot be read: {error}"));
    let notebook: Value = serde_json::from_str(text).map_err(damaged)?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array().into_iter().flatten() {
        let source: String = match &cell["source"] {
            _ if cell["cell_type"] != "code" => continue,
            Value::Array(pieces) => pieces.iter().filter_map(Value::as_str).collect(),
            whole => whole.as_str().unwrap_or_default().to_owned(),
        };
        code += &format!("{}\n", source.trim_end());
    }
    let names_python =
        |key| notebook["metadata"][key].to_string().to_lowercase().contains("python");
    let is_python = names_python("kernelspec") || names_python("language_info");
    Ok(Some((code, if is_python { Slashes::Divide } else { Slashes::Comment })))
}
