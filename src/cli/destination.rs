//! A file that is about to be written. Every front end's files go through these guards.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use crate::cli::replace::{self, Content};
use crate::command::PictureFormat;
use crate::plain_text::listed;
use crate::read::first_remark;
use crate::{Error, Font, Picture, Progress, Result};

/// A file with a known extension, which can be written, and which is none of the inputs.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("board.toml");
/// chutes::cli::Destination::new(&path, &["toml"], &[])?.write(b"squares = 30")?;
/// assert!(chutes::cli::Destination::new(&path, &["toml"], &[&path]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    extension: String,
}

impl Destination {
    /// The extensions that a picture may be saved under.
    pub const PICTURES: &[&str] = &["svg", "png", "pdf"];

    /// Checks what can be checked before the work is done. An input `-` is standard input.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) for another extension, and
    /// [`ErrorKind::File`](crate::ErrorKind::File) for a file that cannot or must not be written.
    pub fn new(path: &Path, extensions: &[&str], inputs: &[&Path]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !extensions.contains(&extension.as_str()) {
            let hint = format!(
                "use {}",
                listed(extensions.iter().map(|extension| format!(".{extension}")), "or")
            );
            return Err(Error::request(format!("{path:?} has no known extension")).with_hint(hint));
        }
        replace::check(path).map_err(|error| unwritable(path, &error))?;
        let destination = Self { path: path.to_owned(), extension };
        destination.check_is_not(inputs)?;
        Ok(destination)
    }

    pub(super) fn check_is_not(&self, inputs: &[&Path]) -> Result<()> {
        if inputs.iter().any(|input| is_same_file(input, &self.path)) {
            let fault = format!("{:?} is a file that was read, and would be lost", self.path);
            return Err(Error::file(fault).with_hint("write to another file"));
        }
        Ok(())
    }

    /// For a board, which may take the place of the file that it was read from.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`](crate::ErrorKind::File) if it would, and that file holds more than its game.
    pub fn check_may_edit(&self, sources: &[&Path]) -> Result<()> {
        if !sources.iter().any(|source| is_same_file(source, &self.path)) {
            return Ok(());
        }
        let bytes = fs::read(&self.path).map_err(|error| unwritable(&self.path, &error))?;
        let Some(line) = first_remark(&bytes) else { return Ok(()) };
        let fault = Error::file("a comment or an ignored key here would be lost").on_line(line);
        Err(fault.in_file(&self.path.to_string_lossy()).with_hint("write to another file"))
    }

    pub(super) fn picture_format(&self) -> PictureFormat {
        match self.extension.as_str() {
            "png" => PictureFormat::Png,
            "pdf" => PictureFormat::Pdf,
            _ => PictureFormat::Svg,
        }
    }

    /// Writes the file whole, or not at all.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`](crate::ErrorKind::File), with the system's reason.
    pub fn write(&self, content: &[u8]) -> Result<()> {
        self.stream(&|file| file.write_all(content))
    }

    /// Writes a picture from an earlier answer, in the format that the file's name gives. A font
    /// is read here, since it may be larger than any request.
    ///
    /// # Errors
    ///
    /// As [`Picture::to_pdf`] and [`Destination::write`].
    pub fn write_picture(
        &self,
        svg: String,
        pieces: Option<String>,
        font: Option<&Path>,
        progress: &Progress,
    ) -> Result<()> {
        let format = self.picture_format();
        let font = font.filter(|_| format != PictureFormat::Svg).map(Font::open).transpose()?;
        self.write(&format.convert(&Picture::of_pages(svg, pieces).with_font(font), progress)?)
    }

    pub(super) fn stream(&self, content: Content) -> Result<()> {
        replace::replace(&self.path, content).map_err(|error| unwritable(&self.path, &error))
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::file(format!("cannot write {path:?}: {error}"))
}

/// Whether writing to `output` would change `input`, under whatever name or link.
fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    if !output.is_file() || (input != "-" && !input.is_file()) {
        return false;
    }
    let input = if input == "-" { Handle::stdin() } else { Handle::from_path(input) };
    input.is_ok_and(|input| Handle::from_path(output).is_ok_and(|output| output == input))
}
