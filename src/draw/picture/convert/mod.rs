//! PNG and PDF, both made from the SVG.

mod face;
mod fonts;
mod pdf;
mod pdf_fonts;
mod png;
mod shaper;
mod slices;
mod typeset;

use resvg::usvg::{Options, Resolvers, Tree};
use roxmltree::Document;

use super::Picture;
use crate::error::Result;
use crate::progress::{Progress, Stage};
pub use face::Font;
use fonts::Fonts;
use slices::{not_ours, slices};
use typeset::Typeset;

/// The rest of the progress bar is for packing the file.
const DRAWING: f64 = 0.8;

type AddSlice<'a> = dyn FnMut(&Tree, Option<&Document>, &Typeset) -> Result<()> + 'a;

impl Picture {
    /// The picture, with a font that its PNG and its PDF try before the built-in one and the
    /// machine's own.
    #[must_use]
    pub fn with_font(self, font: Option<Font>) -> Self {
        Self { font, ..self }
    }

    pub(crate) fn has_font(&self) -> bool {
        self.font.is_some()
    }

    /// The picture as a PNG file, at twice its natural size, or less where that would be huge. A
    /// board to print has 300 dots to the inch. The file states its resolution.
    ///
    /// # Errors
    ///
    /// As [`Picture::to_pdf`], and for a picture that has a page of pieces.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.to_png_with(&Progress::default())
    }

    pub(crate) fn to_png_with(&self, progress: &Progress) -> Result<Vec<u8>> {
        self.check_is_one_page()?;
        let stage = progress.stage("Drawing");
        let mut canvas = None;
        draw(&self.svg, &mut self.fonts(), stage, &mut |tree, first, _| {
            if let Some(document) = first {
                canvas = Some(png::Canvas::new(tree, document)?);
            }
            if let Some(canvas) = &mut canvas {
                canvas.draw(tree);
            }
            Ok(())
        })?;
        let canvas = canvas.expect("a picture has a first slice");
        canvas.finish(|packed| stage.report(DRAWING + (1.0 - DRAWING) * packed))
    }

    /// The picture as a vector PDF, with its fonts inside.
    ///
    /// ```
    /// let mut options = chutes::ShowOptions::default();
    /// options.print = Some(chutes::PaperSize::A4);
    /// let board = chutes::show_board(&chutes::Game::builtin("mini")?, &options)?;
    /// assert!(board.to_pdf()?.starts_with(b"%PDF"));
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if it is too large to draw, and
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) for a letter that no font has.
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        self.to_pdf_with(&Progress::default())
    }

    pub(crate) fn to_pdf_with(&self, progress: &Progress) -> Result<Vec<u8>> {
        let mut fonts = self.fonts();
        let mut book = pdf::Book::default();
        for page in self.pages() {
            let stage = progress.stage("Drawing");
            draw(page, &mut fonts, stage, &mut |tree, first, text| {
                if let Some(document) = first {
                    book.begin_page(tree, document);
                }
                book.draw(tree, text);
                Ok(())
            })?;
        }
        book.finish(&fonts.faces)
    }

    fn pages(&self) -> impl Iterator<Item = &str> {
        [self.svg()].into_iter().chain(self.pieces_svg())
    }

    fn fonts(&self) -> Fonts {
        // Markup spells some ASCII letters otherwise, so all of them count.
        let others = self.pages().flat_map(str::chars).filter(|letter| !letter.is_ascii());
        Fonts::new(self.font.as_ref(), (' '..='~').chain(others).collect())
    }
}

/// Gives `add` each slice of a page in turn, and with the first, its document.
fn draw(svg: &str, fonts: &mut Fonts, stage: Stage, add: &mut AddSlice) -> Result<()> {
    let slices = slices(svg)?;
    let mut resolvers = Resolvers::default();
    // resvg would otherwise open any file that an image names.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    for (place, slice) in slices.iter().enumerate() {
        stage.report(DRAWING * place as f64 / slices.len() as f64)?;
        let document = Document::parse(slice).map_err(not_ours)?;
        let text = Typeset::of(&document, fonts)?;
        let tree = Tree::from_str(&text.svg, &Options::default(), &resolvers);
        add(&tree.map_err(not_ours)?, (place == 0).then_some(&document), &text)?;
    }
    stage.report(DRAWING)
}
