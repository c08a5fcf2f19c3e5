//! Draws a picture in pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::survey::Survey;
use crate::error::{Error, Result};

const SCREEN_SCALE: f32 = 2.0;
const PRINT_DOTS_AN_INCH: f32 = 300.0;
const SVG_UNITS_AN_INCH: f32 = 96.0;
const MOST_PIXELS: f32 = 4e7;
const LONGEST_SIDE: f32 = 30_000.0;

pub struct Canvas {
    pixels: Pixmap,
    to_pixels: Transform,
    /// For a sheet of paper.
    dots_an_inch: Option<f32>,
}

impl Canvas {
    pub fn new(tree: &Tree, survey: Survey) -> Result<Self> {
        let width = tree.size().width();
        let height = tree.size().height();
        let wanted =
            if survey.is_paper { PRINT_DOTS_AN_INCH / SVG_UNITS_AN_INCH } else { SCREEN_SCALE };
        let scale =
            wanted.min((MOST_PIXELS / width / height).sqrt()).min(LONGEST_SIDE / width.max(height));
        let [columns, rows] = [width, height].map(|side| (side * scale).round().max(1.0));
        Ok(Self {
            pixels: Pixmap::new(columns as u32, rows as u32).ok_or_else(too_large)?,
            to_pixels: Transform::from_scale(columns / width, rows / height),
            dots_an_inch: survey.is_paper.then_some(scale * SVG_UNITS_AN_INCH),
        })
    }

    pub fn draw(&mut self, tree: &Tree) {
        resvg::render(tree, self.to_pixels, &mut self.pixels.as_mut());
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        let mut png = self.pixels.encode_png().map_err(|_| too_large())?;
        if let Some(dots_an_inch) = self.dots_an_inch {
            state_density(&mut png, dots_an_inch);
        }
        Ok(png)
    }
}

fn too_large() -> Error {
    Error::limit("the picture is too large for a PNG; try SVG")
}

/// Adds the chunk that makes a PNG print at its true size.
fn state_density(png: &mut Vec<u8>, dots_an_inch: f32) {
    const END_OF_HEADER: usize = 33;
    const IN_METRES: u8 = 1;
    let dots_a_metre = ((dots_an_inch / 0.0254).round() as u32).to_be_bytes();
    let body = [b"pHYs".as_slice(), &dots_a_metre, &dots_a_metre, &[IN_METRES]].concat();
    let mut checksum = flate2::Crc::new();
    checksum.update(&body);
    let length = (body.len() as u32 - 4).to_be_bytes();
    let chunk = [length.as_slice(), &body, &checksum.sum().to_be_bytes()].concat();
    png.splice(END_OF_HEADER..END_OF_HEADER, chunk);
}
