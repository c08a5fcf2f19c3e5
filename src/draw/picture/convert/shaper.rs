//! Turns letters into glyphs, and glyphs into outlines.

use std::collections::HashMap;
use std::fmt::Write;

use rustybuzz::{Direction, Script, ShapePlan, UnicodeBuffer};
use ttf_parser::{GlyphId, OutlineBuilder};

use super::face::Face;

/// Glyphs that stand together for some text, such as a letter and its marks.
pub struct Cluster {
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

/// Its place is over the size of the font, from the left end of its run, and `y` grows downward.
pub struct Glyph {
    pub id: u16,
    pub x: f32,
    pub y: f32,
}

/// Text in one face, from left to right.
pub struct Shaped {
    pub clusters: Vec<Cluster>,
    /// Over the size of the font.
    pub width: f32,
}

/// To set up a shaper reads all of a face's layout tables, so only a face that is used gets one.
pub struct Shapers<'a> {
    faces: &'a [Face],
    ready: Vec<Option<Shaper<'a>>>,
}

impl<'a> Shapers<'a> {
    pub fn new(faces: &'a [Face]) -> Self {
        Self { faces, ready: faces.iter().map(|_| None).collect() }
    }

    pub fn of(&mut self, face: usize) -> &mut Shaper<'a> {
        self.ready[face].get_or_insert_with(|| Shaper::new(&self.faces[face]))
    }
}

pub struct Shaper<'a> {
    face: rustybuzz::Face<'a>,
    plans: HashMap<(Direction, Script), ShapePlan>,
    /// By the glyph and the bits of its size.
    outlines: HashMap<(u16, u32), String>,
}

impl<'a> Shaper<'a> {
    fn new(face: &'a Face) -> Self {
        let face = rustybuzz::Face::from_face(face.tables());
        Self { face, plans: HashMap::new(), outlines: HashMap::new() }
    }

    /// The text must be in one script and one direction.
    pub fn shape(&mut self, text: &str, is_right_to_left: bool) -> Shaped {
        let direction =
            if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let plan = (self.plans.entry((direction, script)))
            .or_insert_with(|| ShapePlan::new(&self.face, direction, Some(script), None, &[]));
        let buffer = rustybuzz::shape_with_plan(&self.face, plan, buffer);

        let in_ems = |units: i32| units as f32 / self.face.units_per_em() as f32;
        let mut positions = buffer.glyph_positions().iter();
        let together: Vec<_> =
            buffer.glyph_infos().chunk_by(|one, other| one.cluster == other.cluster).collect();
        let mut shaped = Shaped { clusters: Vec::new(), width: 0.0 };
        for (place, infos) in together.iter().enumerate() {
            let read_next = if is_right_to_left { place.checked_sub(1) } else { Some(place + 1) };
            let next = read_next.and_then(|place| together.get(place));
            let end = next.map_or(text.len(), |next| next[0].cluster as usize);
            let text = text.get(infos[0].cluster as usize..end).unwrap_or_default().to_owned();
            let mut glyphs = Vec::new();
            for (info, position) in infos.iter().zip(&mut positions) {
                let x = shaped.width + in_ems(position.x_offset);
                glyphs.push(Glyph { id: info.glyph_id as u16, x, y: -in_ems(position.y_offset) });
                shaped.width += in_ems(position.x_advance);
            }
            shaped.clusters.push(Cluster { text, glyphs });
        }
        shaped
    }

    /// As the data of an SVG path, relative to where the pen is.
    pub fn outline(&mut self, glyph: u16, size: f32) -> &str {
        self.outlines.entry((glyph, size.to_bits())).or_insert_with(|| {
            let scale = size / self.face.units_per_em() as f32;
            let mut pen = Pen { scale, ..Pen::default() };
            self.face.outline_glyph(GlyphId(glyph), &mut pen);
            pen.data
        })
    }
}

#[derive(Default)]
struct Pen {
    data: String,
    scale: f32,
    at: (f32, f32),
    /// Closing a contour goes back here.
    start: (f32, f32),
}

impl Pen {
    fn step(&mut self, command: char, points: &[(f32, f32)]) {
        self.data.push(command);
        let (from_x, from_y) = self.at;
        for &(x, y) in points {
            let (across, down) = ((x - from_x) * self.scale, (from_y - y) * self.scale);
            _ = write!(self.data, "{across:.4} {down:.4} ");
            self.at = (x, y);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('m', &[(x, y)]);
        self.start = (x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('l', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('c', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.step('z', &[]);
        self.at = self.start;
    }
}
