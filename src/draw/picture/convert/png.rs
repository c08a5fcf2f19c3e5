//! Draws a picture in pixels.

use std::io::Write;

use png::{ColorType, Encoder, Filter, PixelDimensions, Unit};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;
use roxmltree::Document;

use crate::error::{Error, Result};

const SCREEN_SCALE: f32 = 2.0;
const PRINT_DOTS_AN_INCH: f32 = 300.0;
const SVG_UNITS_AN_INCH: f32 = 96.0;
const MOST_PIXELS: f32 = 4e7;
const LONGEST_SIDE: f32 = 30_000.0;
const CHUNK_BYTES: usize = 1 << 16;

pub struct Canvas {
    pixels: Pixmap,
    to_pixels: Transform,
    dots_an_inch: f32,
}

impl Canvas {
    pub fn new(tree: &Tree, document: &Document) -> Result<Self> {
        let width = tree.size().width();
        let height = tree.size().height();
        let is_paper =
            document.root_element().attribute("width").is_some_and(|width| width.ends_with("mm"));
        let wanted = if is_paper { PRINT_DOTS_AN_INCH / SVG_UNITS_AN_INCH } else { SCREEN_SCALE };
        let scale =
            wanted.min((MOST_PIXELS / width / height).sqrt()).min(LONGEST_SIDE / width.max(height));
        let [columns, rows] = [width, height].map(|side| (side * scale).round().max(1.0));
        Ok(Self {
            pixels: Pixmap::new(columns as u32, rows as u32).ok_or_else(too_large)?,
            to_pixels: Transform::from_scale(columns / width, rows / height),
            dots_an_inch: scale * SVG_UNITS_AN_INCH,
        })
    }

    pub fn draw(&mut self, tree: &Tree) {
        resvg::render(tree, self.to_pixels, &mut self.pixels.as_mut());
    }

    /// `report` is told the part of the rows that is packed.
    pub fn finish(self, report: impl Fn(f64) -> Result<()>) -> Result<Vec<u8>> {
        let (width, height) = (self.pixels.width(), self.pixels.height());
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, width, height);
        encoder.set_color(ColorType::Rgba);
        // Flat colours pack as well by this filter as by trying each on every row.
        encoder.set_filter(Filter::Up);
        encoder.set_pixel_dims(Some(density(self.dots_an_inch)));
        let mut writer = encoder.write_header().map_err(|_| too_large())?;
        let mut stream = writer.stream_writer_with_size(CHUNK_BYTES).map_err(|_| too_large())?;
        let bytes = self.pixels.take_demultiplied();
        for (row, number) in bytes.chunks(bytes.len() / height as usize).zip(1..) {
            stream.write_all(row).map_err(|_| too_large())?;
            report(f64::from(number) / f64::from(height))?;
        }
        stream.finish().and_then(|()| writer.finish()).map_err(|_| too_large())?;
        Ok(file)
    }
}

fn too_large() -> Error {
    Error::limit("the picture is too large for a PNG; try SVG")
}

/// This makes a PNG print at its true size.
fn density(dots_an_inch: f32) -> PixelDimensions {
    let dots_a_metre = (dots_an_inch / 0.0254).round() as u32;
    PixelDimensions { xppu: dots_a_metre, yppu: dots_a_metre, unit: Unit::Meter }
}
