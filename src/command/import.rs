//! `import`.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;
use serde_json::json;

use super::context::{Command, Context};
use super::game_options::read_size;
use super::held_file::file_content;
use super::parsing;
use super::reply::Reply;
use crate::error::Result;
use crate::read::{Import, import};

#[derive(Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImportCommand {
    /// The file, or - for standard input
    #[serde(default = "unnamed")]
    pub file: PathBuf,
    /// A request holds the file's content, as this or as `base64`.
    #[arg(skip)]
    text: Option<String>,
    #[arg(skip)]
    base64: Option<String>,
    /// Squares, or rows x columns [default: as the file says]
    #[arg(long, value_name = "N|RxC")]
    #[serde(default, deserialize_with = "parsing::text")]
    size: Option<String>,
}

fn unnamed() -> PathBuf {
    "board".into()
}

impl Command for ImportCommand {
    type Answer = Import;

    fn run(&self, context: &mut Context) -> Result<Import> {
        let size = self.size.as_deref().map(read_size).transpose()?;
        let (bytes, name) = match context.files {
            Some(read) => read(&self.file)?,
            None => (
                file_content(self.text.as_deref(), self.base64.as_deref())?,
                self.file.to_string_lossy().into_owned(),
            ),
        };
        let import = import(&bytes, &name, size)?;
        context.warn(import.game.warnings());
        Ok(import)
    }

    fn reply(&self, import: Import, context: &mut Context) -> Result<Reply> {
        let mut result = json!(import.game);
        result["found"] = json!(import.found);
        result["assumed"] = json!(import.assumed);
        result["skipped"] = json!(import.skipped);
        Ok(Reply::of(&result).with_words(&import, context.wants_words))
    }
}
