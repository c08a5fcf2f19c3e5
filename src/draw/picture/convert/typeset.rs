//! Sets each line of text: cuts it into runs, shapes them, and gives the SVG renderer their outlines.

use std::fmt::Write;

use roxmltree::{Document, Node};
use textwrap::core::display_width;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

use super::face::is_unseen;
use super::fonts::Fonts;
use super::shaper::{Cluster, Glyph, Shaped, Shapers};
use crate::error::Result;

/// With its number, this is the `id` of a line's outline.
const LINE: &str = "line-";
/// An outline has these of its own, and the rest from its text.
const OWN_ATTRIBUTES: [&str; 3] = ["id", "d", "fill-rule"];

/// Text in one face, one script and one direction.
struct Run {
    text: String,
    face: usize,
    script: Script,
    is_right_to_left: bool,
}

/// A run that has its glyphs and its place.
pub struct Span {
    pub face: usize,
    pub size: f32,
    pub left: f32,
    pub baseline: f32,
    pub clusters: Vec<Cluster>,
}

pub struct Typeset {
    /// It has a path for each line of text.
    pub svg: String,
    lines: Vec<Vec<Span>>,
}

impl Typeset {
    pub fn of(document: &Document, fonts: &mut Fonts) -> Result<Self> {
        let mut lines = Vec::new();
        for line in document.descendants().filter(|node| is_outermost_text(*node)) {
            lines.push((line, runs(line, fonts)?));
        }
        let mut shapers = Shapers::new(&fonts.faces);
        let source = document.input_text();
        let mut set = Self { svg: String::new(), lines: Vec::new() };
        let mut copied = 0;
        for (line, runs) in lines {
            set.svg += &source[copied..line.range().start];
            let spans = spans(line, &runs, &mut shapers);
            let data = outline(&spans, &mut shapers);
            set.add(line, spans, &data);
            copied = line.range().end;
        }
        set.svg += &source[copied..];
        Ok(set)
    }

    fn add(&mut self, line: Node, spans: Vec<Span>, data: &str) {
        _ = write!(self.svg, "<path id='{LINE}{}' fill-rule='nonzero' ", self.lines.len());
        for attribute in line.attributes().filter(|one| !OWN_ATTRIBUTES.contains(&one.name())) {
            _ = write!(self.svg, "{} ", &line.document().input_text()[attribute.range()]);
        }
        _ = write!(self.svg, "d='{data}'/>");
        self.lines.push(spans);
    }

    /// The text, if the path of this `id` is the outline of some.
    pub fn line(&self, id: &str) -> Option<&[Span]> {
        Some(self.lines.get(id.strip_prefix(LINE)?.parse::<usize>().ok()?)?)
    }
}

impl Span {
    pub fn place_of(&self, glyph: &Glyph) -> (f32, f32) {
        (self.left + glyph.x * self.size, self.baseline + glyph.y * self.size)
    }
}

fn outline(spans: &[Span], shapers: &mut Shapers) -> String {
    let mut data = String::new();
    for span in spans {
        for glyph in span.clusters.iter().flat_map(|cluster| &cluster.glyphs) {
            let outline = shapers.of(span.face).outline(glyph.id, span.size);
            if !outline.is_empty() {
                let (x, y) = span.place_of(glyph);
                _ = write!(data, "M{x} {y}{outline}");
            }
        }
    }
    data
}

fn is_outermost_text(node: Node) -> bool {
    node.has_tag_name("text") && !node.ancestors().skip(1).any(|outer| outer.has_tag_name("text"))
}

fn inherited<'a>(line: Node<'a, '_>, name: &str) -> Option<&'a str> {
    line.ancestors().find_map(|node| node.attribute(name))
}

fn is_right_to_left(line: Node) -> bool {
    line.attribute("direction") == Some("rtl")
}

fn spans(line: Node, runs: &[Run], shapers: &mut Shapers) -> Vec<Span> {
    let number = |value: &str| value.parse::<f32>().ok().filter(|number| number.is_finite());
    let own = |name: &str| line.attribute(name).and_then(number);
    let shape = |run: &Run| shapers.of(run.face).shape(&run.text, run.is_right_to_left);
    let shaped: Vec<Shaped> = runs.iter().map(shape).collect();
    let width: f32 = shaped.iter().map(|run| run.width).sum();
    // The line was fitted by a guess at its width, which this font may belie.
    let largest = own("data-room").map_or(f32::MAX, |room| room / width);
    let size = largest.min(inherited(line, "font-size").and_then(number).unwrap_or(12.0));
    let anchor = inherited(line, "text-anchor").unwrap_or("start");
    let part_to_the_left = match (anchor, is_right_to_left(line)) {
        ("middle", _) => 0.5,
        ("end", false) | ("start", true) => 1.0,
        _ => 0.0,
    };
    let mut left = own("x").unwrap_or(0.0) - part_to_the_left * width * size;
    let baseline = own("y").unwrap_or(0.0);
    let mut spans = Vec::new();
    for (run, Shaped { clusters, width }) in runs.iter().zip(shaped) {
        spans.push(Span { face: run.face, size, left, baseline, clusters });
        left += width * size;
    }
    spans
}

/// From left to right, as Unicode's bidirectional algorithm orders them.
fn runs(line: Node, fonts: &mut Fonts) -> Result<Vec<Run>> {
    let words: Vec<&str> = line.text().unwrap_or_default().split_ascii_whitespace().collect();
    let words = words.join(" ");
    let is_bold = inherited(line, "font-weight") == Some("bold");
    if words.is_empty() || (fonts.is_plain(&words) && !is_right_to_left(line)) {
        let face = Fonts::built_in(is_bold);
        return Ok(vec![Run { text: words, face, script: Script::Latin, is_right_to_left: false }]);
    }
    let level = if is_right_to_left(line) { Level::rtl() } else { Level::ltr() };
    let (levels, stretches) =
        ParagraphBidiInfo::new(&words, Some(level)).visual_runs(0..words.len());
    let mut runs = Vec::new();
    for stretch in stretches {
        let is_right_to_left = levels[stretch.start].is_rtl();
        let mut own = in_faces(&words[stretch], is_right_to_left, is_bold, fonts)?;
        if is_right_to_left {
            own.reverse();
        }
        runs.extend(own);
    }
    Ok(runs)
}

fn in_faces(
    text: &str,
    is_right_to_left: bool,
    is_bold: bool,
    fonts: &mut Fonts,
) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for (cluster, script) in clusters(text) {
        let is_shared = matches!(script, Script::Common | Script::Inherited);
        let face = match runs.last() {
            // Spaces, digits and punctuation stay in the face of the words before them.
            Some(run) if is_shared && fonts.faces[run.face].has(&cluster) => run.face,
            _ => fonts.face_for(&cluster, script, is_bold)?,
        };
        match runs.last_mut() {
            Some(run) if run.face == face && (is_shared || run.script == script) => {
                run.text += &cluster;
            }
            _ => runs.push(Run { text: cluster, face, script, is_right_to_left }),
        }
    }
    Ok(runs)
}

/// Each letter with the marks that stand on it, and its script.
fn clusters(text: &str) -> Vec<(String, Script)> {
    let mut clusters: Vec<(String, Script)> = Vec::new();
    for letter in text.chars() {
        let has_no_width = display_width(letter.encode_utf8(&mut [0; 4])) == 0;
        match clusters.last_mut() {
            Some((cluster, _)) if has_no_width && !cluster.chars().all(is_unseen) => {
                cluster.push(letter);
            }
            _ => clusters.push((letter.into(), letter.script())),
        }
    }
    clusters
}
