//! Where a result goes.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::Picture;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{input, output, progress, replace};

pub const PICTURES: &[&str] = &["svg", "png", "pdf"];

/// Where a result goes: a file, or standard output.
pub struct Destination {
    path: Option<PathBuf>,
    extension: String,
}

impl Destination {
    /// Checks what can be checked before the work is done.
    pub fn new(path: Option<&Path>, extensions: &[&str]) -> Outcome<Self> {
        let Some(path) = path.filter(|path| *path != "-") else {
            return Ok(Self { path: None, extension: String::new() });
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !extensions.contains(&extension.as_str()) {
            return Err(Failure::Usage(format!(
                "{path:?} has no known extension; use .{}",
                extensions.join(" or .")
            )));
        }
        replace::check(path).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: Some(path.to_owned()), extension })
    }

    /// For any result but a board, which may replace the file that it came from.
    pub fn not_over(self, input: Option<&Path>) -> Outcome<Self> {
        match self.path.as_deref().zip(input) {
            Some((path, input)) if input::is_same_file(input, path) => {
                Err(Failure::Input(format!(
                    "{path:?} is the board that is being read, and would be lost; write to another file"
                )))
            }
            _ => Ok(self),
        }
    }

    /// For a result that no one would want to see as text.
    pub fn not_the_terminal(self, example: &str) -> Outcome<Self> {
        if self.path.is_none() && io::stdout().is_terminal() {
            return Err(Failure::Usage(format!("name a file to write, as in -o {example}")));
        }
        Ok(self)
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Outcome {
        let Some(path) = &self.path else { return output::print(content) };
        replace::replace(path, &|file| file.write_all(content.as_ref()))
            .map_err(|error| unwritable(path, &error))
    }

    /// Writes to the file, if there is one.
    pub fn stream(&self, content: replace::Content) -> Outcome {
        let Some(path) = &self.path else { return Ok(()) };
        replace::replace(path, content).map_err(|error| unwritable(path, &error))
    }

    pub fn write_picture(&self, picture: &Picture) -> Outcome {
        let bytes = match self.extension.as_str() {
            "png" => picture.to_png_with(&progress::callback())?,
            "pdf" => picture.to_pdf_with(&progress::callback())?,
            _ => return self.write(picture.svg()),
        };
        output::warnings(&picture.font_warnings());
        self.write(bytes)
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Input(format!("cannot write {path:?}: {error}"))
}
