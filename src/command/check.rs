//! `check`.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use super::context::{Command, Context};
use super::held_file::HeldFile;
use super::reply::Reply;
use crate::check::{Check, check};
use crate::error::Result;

/// What reading a file takes, for each of its bytes.
const BYTES_TO_READ_A_BYTE: f64 = 12.0;

#[derive(Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CheckCommand {
    /// Files of one-player games, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    #[serde(skip)]
    pub paths: Vec<PathBuf>,
    /// A request holds the files themselves.
    #[arg(skip)]
    files: Vec<HeldFile>,
}

impl Command for CheckCommand {
    type Answer = Check;

    fn run(&self, context: &mut Context) -> Result<Check> {
        let game = context.game()?;
        let progress = &context.progress;
        let checked = if let Some(read) = context.files {
            let opened = |path: &PathBuf| match read(path) {
                Ok((bytes, name)) => (name, Ok(bytes)),
                Err(error) => (path.to_string_lossy().into_owned(), Err(error)),
            };
            check(&game, self.paths.iter().map(opened), progress)
        } else {
            let held = |file: &HeldFile| {
                let with_room = |bytes: Vec<u8>| {
                    progress.reserve(BYTES_TO_READ_A_BYTE * bytes.len() as f64).map(|()| bytes)
                };
                (file.name_or("games"), file.bytes().and_then(with_room))
            };
            check(&game, self.files.iter().map(held), progress)
        }?;
        context.warn(&checked.warnings);
        Ok(checked)
    }

    fn reply(&self, checked: Check, context: &mut Context) -> Result<Reply> {
        let reply = Reply::of(&checked).with_words(&checked, context.wants_words);
        if !context.wants_words {
            return Ok(reply);
        }
        let picture = if checked.files.len() == 1 { checked.to_picture(0) } else { None };
        Ok(reply.with("svg", &picture.as_ref().map(|picture| picture.svg())))
    }
}
