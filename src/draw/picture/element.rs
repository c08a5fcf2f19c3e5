//! An element of SVG, and the few shapes that every picture uses.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use quick_xml::escape::{escape, partial_escape};

use super::lettering;

pub type Spot = (f64, f64);

/// Its methods have hundreds of callers, so inlining them would make the crate slow to compile.
#[derive(Clone)]
pub struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
    /// The markup between its tags.
    content: Option<String>,
}

impl Element {
    #[inline(never)]
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), attributes: BTreeMap::new(), content: None }
    }

    #[inline(never)]
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.attributes.insert(name.into(), value.to_string());
        self
    }

    pub fn stroked(self, colour: &str, width: f64) -> Self {
        self.set("stroke", colour).set("stroke-width", width)
    }

    pub fn bold(self) -> Self {
        self.set("font-weight", "bold")
    }

    /// With words for its content, in place of children.
    pub fn saying(self, words: &str) -> Self {
        Self { content: Some(partial_escape(words).into()), ..self }
    }

    #[inline(never)]
    pub fn push(&mut self, child: Self) {
        _ = writeln!(self.content.get_or_insert_with(|| "\n".into()), "{child}");
    }

    #[inline(never)]
    pub fn add(mut self, child: Self) -> Self {
        self.push(child);
        self
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(f, " {name}=\"{}\"", escape(value.as_str()))?;
        }
        match &self.content {
            Some(content) => write!(f, ">{content}</{}>", self.name),
            None => f.write_str("/>"),
        }
    }
}

pub fn document() -> Element {
    Element::new("svg").set("xmlns", "http://www.w3.org/2000/svg")
}

pub fn group() -> Element {
    Element::new("g")
}

fn tidy(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

/// Text whose anchor and direction are those of its group.
pub fn plain_text((x, y): Spot, content: &str) -> Element {
    Element::new("text").saying(&format!("\n{content}\n")).set("x", x).set("y", y)
}

/// `anchor` is `start` for its left end, `middle`, or `end` for its right.
pub fn text(spot: Spot, anchor: &str, content: &str) -> Element {
    directed_text(
        spot,
        anchor,
        content,
        !content.is_ascii() && lettering::is_right_to_left(content),
    )
}

/// As [`text`], for a line that goes the way of its paragraph.
pub fn directed_text((x, y): Spot, anchor: &str, content: &str, is_right_to_left: bool) -> Element {
    let anchor = match anchor {
        "start" if is_right_to_left => "end",
        "end" if is_right_to_left => "start",
        _ => anchor,
    };
    let line = plain_text((tidy(x), tidy(y)), content).set("text-anchor", anchor);
    if is_right_to_left { line.set("direction", "rtl") } else { line }
}

pub fn rectangle((x, y): Spot, (width, height): Spot, fill: &str) -> Element {
    Element::new("rect")
        .set("x", tidy(x))
        .set("y", tidy(y))
        .set("width", tidy(width))
        .set("height", tidy(height))
        .set("fill", fill)
}

pub fn dot((x, y): Spot, radius: f64, fill: &str) -> Element {
    Element::new("circle").set("cx", tidy(x)).set("cy", tidy(y)).set("r", radius).set("fill", fill)
}

/// Path data for one run of straight lines.
pub fn through(spots: &[Spot]) -> String {
    let mut data = String::new();
    for &(x, y) in spots {
        let step = if data.is_empty() { 'M' } else { 'L' };
        _ = write!(data, "{step}{} {}", tidy(x), tidy(y));
    }
    data
}

pub fn path(data: &str) -> Element {
    Element::new("path").set("d", data)
}

pub fn polygon(corners: &[Spot], fill: &str) -> Element {
    path(&(through(corners) + "Z")).set("fill", fill)
}

pub fn segment(from: Spot, to: Spot, colour: &str, width: f64) -> Element {
    stroke(&through(&[from, to]), colour, width)
}

pub fn stroke(data: &str, colour: &str, width: f64) -> Element {
    path(data).set("fill", "none").stroked(colour, width).set("stroke-linejoin", "round")
}

/// The spot that lies `along` a heading of length 1, and `aside` from it.
pub fn stepped((x, y): Spot, (across, down): Spot, (along, aside): Spot) -> Spot {
    (x + across * along - down * aside, y + down * along + across * aside)
}
