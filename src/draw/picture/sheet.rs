//! A page that is filled from the top, and the colours that every picture uses.

use textwrap::core::display_width;

use super::Picture;
use super::element::{Element, Spot, directed_text, document, group, rectangle, text};
use super::lettering::{self, REGULAR, is_right_to_left};
use crate::board::JumpKind;
use crate::plain_text::as_title;

pub const INK: &str = "#1f2933";
pub const FAINT_INK: &str = "#52606d";
pub const RULE: &str = "#d5dae0";
// Each colour has one meaning: blue is exact, pale is simulated, and violet a special square.
pub const BLUE: &str = "#1f5fa8";
pub const PALE_BLUE: &str = "#a9cbee";
pub const VIOLET: &str = "#6a3fb5";
pub const FONT_FAMILY: &str = "'DejaVu Sans', Verdana, sans-serif";
pub const MARGIN: f64 = 20.0;
pub const TEXT_SIZE: f64 = 13.0;

pub fn colour_of(kind: JumpKind) -> &'static str {
    match kind {
        JumpKind::Chute => "#d11f1f",
        JumpKind::Ladder => "#12803a",
    }
}

/// A generous guess, since the viewer chooses the font.
pub fn text_width(text: &str, size: f64) -> f64 {
    display_width(text) as f64 * size * 0.62
}

/// Draws one entry's sample in a legend, given its left end. A sample is 30 wide.
pub type Sample = Box<dyn Fn(Spot) -> Element>;

pub struct Sheet {
    pub width: f64,
    /// How far down the page is filled.
    pub bottom: f64,
    title: String,
    content: Element,
}

impl Sheet {
    pub fn new(width: f64, title: &str, notes: &[String]) -> Self {
        let title = &as_title(title);
        let mut sheet =
            Self { width, bottom: MARGIN - 6.0, title: title.to_owned(), content: group() };
        let look = |line: Element| line.bold().set("class", "title");
        sheet.paragraph(title, (18.0, 1.0), is_right_to_left(title), look);
        sheet.bottom += 2.0;
        for note in notes {
            sheet.note(note);
        }
        sheet.bottom += 12.0;
        sheet
    }

    /// In English, whatever names it holds.
    pub fn note(&mut self, note: &str) {
        self.directed_note(note, false);
    }

    pub fn directed_note(&mut self, note: &str, is_right_to_left: bool) {
        self.paragraph(note, (12.0, REGULAR), is_right_to_left, |line| line.set("fill", FAINT_INK));
    }

    /// `spread` is the width of its type over that of bold.
    fn paragraph(
        &mut self,
        content: &str,
        (size, spread): (f64, f64),
        is_right_to_left: bool,
        look: fn(Element) -> Element,
    ) {
        for line in lettering::wrapped(content, spread * size, self.width - 2.0 * MARGIN) {
            self.bottom += size * 1.35;
            let line = directed_text((MARGIN, self.bottom), "start", &line, is_right_to_left);
            self.add(look(line.set("font-size", size)));
        }
    }

    /// Stands in for a drawing that would be empty.
    pub fn say(mut self, message: &str) -> Picture {
        self.bottom += 16.0;
        self.paragraph(message, (15.0, REGULAR), false, |line| line);
        self.bottom += 24.0;
        self.finish()
    }

    pub fn add(&mut self, element: Element) {
        self.content.push(element);
    }

    /// Entries run across the page with equal gaps, or else stand in equal columns.
    pub fn legend(&mut self, entries: Vec<(String, Sample)>) {
        self.spaced_legend(entries, 20.0);
    }

    pub fn spaced_legend(&mut self, entries: Vec<(String, Sample)>, row_height: f64) {
        const TO_LABEL: f64 = 37.0;
        const GAP: f64 = 22.0;
        let width = |entry: &(String, Sample)| {
            TO_LABEL + lettering::width(&entry.0, REGULAR * TEXT_SIZE) + GAP
        };
        let room = self.width - 2.0 * MARGIN + GAP;
        let widest = entries.iter().map(width).fold(GAP, f64::max);
        let is_one_row = entries.iter().map(width).sum::<f64>() <= room;
        let rows =
            if is_one_row { 1 } else { entries.len().div_ceil(((room / widest) as usize).max(1)) };
        for row in entries.chunks(entries.len().div_ceil(rows).max(1)) {
            self.bottom += row_height;
            let mut x = MARGIN;
            for entry @ (label, sample) in row {
                self.add(sample((x, self.bottom - 10.0)));
                self.add(text((x + TO_LABEL, self.bottom - 5.5), "start", label));
                x += if is_one_row { width(entry) } else { widest };
            }
        }
    }

    pub fn finish(self) -> Picture {
        let width = self.width.ceil();
        let height = (self.bottom + MARGIN - 6.0).ceil();
        let content = self
            .content
            .set("font-family", FONT_FAMILY)
            .set("font-size", TEXT_SIZE)
            .set("fill", INK);
        let document = document()
            .set("width", width)
            .set("height", height)
            .set("viewBox", format!("0 0 {width} {height}"))
            .set("role", "img")
            .add(Element::new("title").saying(&self.title))
            .add(rectangle((0.0, 0.0), (width, height), "#ffffff"))
            .add(content);
        Picture::of_pages(document.to_string() + "\n", None)
    }
}
