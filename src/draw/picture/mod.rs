//! Pictures: SVG, and PNG and PDF drawn from it.

mod arrows;
mod board;
#[cfg(feature = "png")]
mod convert;
pub(super) mod element;
pub(super) mod fitting;
pub(super) mod icons;
pub(super) mod lettering;
mod line_art;
pub(super) mod overview;
pub(super) mod sheet;

pub(crate) use board::board_picture;
#[cfg(feature = "png")]
pub use convert::Font;

use crate::error::{Error, Result};

/// A drawing of a board or a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    svg: String,
    pieces: Option<String>,
    #[cfg(feature = "png")]
    font: Option<Font>,
}

impl Picture {
    pub(crate) fn of_pages(svg: String, pieces: Option<String>) -> Self {
        Self {
            svg,
            pieces,
            #[cfg(feature = "png")]
            font: None,
        }
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The page of pieces to cut out, as an SVG document, if the picture has one.
    pub fn pieces_svg(&self) -> Option<&str> {
        self.pieces.as_deref()
    }

    pub(crate) fn in_lines(self) -> Self {
        let pieces = self.pieces_svg().map(line_art::line_art);
        Self::of_pages(line_art::line_art(&self.svg), pieces)
    }

    /// For a kind of file that holds one page.
    pub(crate) fn check_is_one_page(&self) -> Result<()> {
        let fault = "the pieces are a second page, which only a PDF can hold";
        self.pieces.as_ref().map_or(Ok(()), |_| Err(Error::request(fault).about("pieces")))
    }
}
