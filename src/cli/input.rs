//! Files that are read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::cli::{output, progress};
use crate::command::{Context, GameOptions};
use crate::{Error, Result, Setup, limits};

pub fn context(game: &GameOptions) -> Context<'static> {
    Context {
        files: Some(&read),
        hear: &output::warning,
        ..Context::new(game.clone(), progress::callback())
    }
}

/// The files that the game is read from, which no answer may replace.
pub fn files_of(game: &GameOptions) -> Vec<&Path> {
    game.file().into_iter().chain(game.word_file()).collect()
}

/// A file's bytes, and its name for messages. `-` is standard input.
fn read(path: &Path) -> Result<(Vec<u8>, String)> {
    read_up_to(path, Setup::MAX_FILE_BYTES)
}

pub fn read_games(path: &Path) -> Result<(Vec<u8>, String)> {
    read_up_to(path, limits::GAMES_BYTES.most)
}

/// One byte past `limit` is enough for the library to refuse the file.
fn read_up_to(path: &Path, limit: u64) -> Result<(Vec<u8>, String)> {
    let is_piped = path == "-";
    let name = if is_piped { "standard input".into() } else { path.to_string_lossy().into_owned() };
    if is_piped && io::stdin().is_terminal() {
        output::remark("Type or paste the file, then press Ctrl-D.\n");
    }
    let mut bytes = Vec::new();
    let most = limit + 1;
    let read = if is_piped {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    read.map_err(|error| Error::file(format!("cannot read {name:?}: {error}")))?;
    Ok((bytes, name))
}
