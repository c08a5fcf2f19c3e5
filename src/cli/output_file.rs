//! `-o`: a file, or else standard output.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::failure::Outcome;
use crate::cli::{output, progress};
use crate::command::PictureFormat;
use crate::{Error, Picture, Result};

#[derive(Args)]
pub struct OutputArg {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArg {
    pub fn open(&self, extensions: &[&str], inputs: &[&Path]) -> Result<OutputFile> {
        let path = self.output.as_deref().filter(|path| *path != "-");
        path.map(|path| Destination::new(path, extensions, inputs)).transpose().map(OutputFile)
    }
}

/// A file that is written beside a summary on standard output.
pub fn second_file(
    path: Option<&Path>,
    extensions: &[&str],
    inputs: &[&Path],
) -> Result<Option<Destination>> {
    if path == Some(Path::new("-")) {
        return Err(Error::request(
            "the summary goes to standard output, so name a file for the rest",
        ));
    }
    path.map(|path| Destination::new(path, extensions, inputs)).transpose()
}

/// `None` is standard output.
pub struct OutputFile(pub Option<Destination>);

impl OutputFile {
    /// For a result that no one would want to see as text.
    pub fn not_the_terminal(self, example: &str) -> Result<Self> {
        if self.0.is_none() && io::stdout().is_terminal() {
            return Err(Error::request(format!("name a file to write, as in -o {example}")));
        }
        Ok(self)
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Outcome {
        match &self.0 {
            Some(file) => Ok(file.write(content.as_ref())?),
            None => output::print(content),
        }
    }

    pub fn write_picture(&self, picture: &Picture) -> Outcome {
        let format = self.0.as_ref().map_or(PictureFormat::Svg, Destination::picture_format);
        self.write(format.convert(picture, &progress::callback())?)
    }
}
