//! Redraws a picture in black on white, for a copier or for colouring in.

use roxmltree::Node;

use super::element::{Element, document};

const BLACK: &str = "#000";
const WHITE: &str = "#fff";
/// Anything darker is ink, such as a pip or a pupil, and stays filled.
const INK_BRIGHTNESS: f64 = 0.22;
const OUTLINE_WIDTH: f64 = 1.2;

pub fn line_art(svg: &str) -> String {
    let source = roxmltree::Document::parse(svg).expect("our own pictures are sound");
    copied(source.root_element(), document()).to_string() + "\n"
}

/// All but the colours, and the scenery behind the board.
fn copied(from: Node, mut to: Element) -> Element {
    for attribute in from.attributes() {
        if !["fill", "stroke"].contains(&attribute.name()) && !attribute.name().ends_with("opacity")
        {
            to = to.set(attribute.name(), attribute.value());
        }
    }
    for child in from.children().filter(|child| child.attribute("class") != Some("backdrop")) {
        if child.is_element() {
            to.push(redrawn(child));
        } else if let Some(words) = child.text().map(str::trim).filter(|words| !words.is_empty()) {
            to = to.saying(words);
        }
    }
    to
}

fn redrawn(shape: Node) -> Element {
    let inherited = |name: &str| shape.ancestors().find_map(|node| node.attribute(name));
    let has_stroke = inherited("stroke").is_some_and(|stroke| stroke != "none");
    let is_paper = shape.parent_element() == Some(shape.document().root_element());
    let element = copied(shape, Element::new(shape.tag_name().name()));
    match shape.tag_name().name() {
        "g" if is_faint(shape) => element.set("stroke-dasharray", "2 3"),
        "g" | "title" => element,
        "text" => element.set("fill", BLACK).set("stroke", if has_stroke { WHITE } else { "none" }),
        _ if is_paper || shape.attribute("class") == Some("plate") => element.set("fill", WHITE),
        _ => {
            let fill = match inherited("fill").unwrap_or(BLACK) {
                "none" => "none",
                colour if brightness(colour) < INK_BRIGHTNESS => BLACK,
                _ => WHITE,
            };
            let ink = if is_inner_line(shape) { WHITE } else { BLACK };
            let element = element.set("fill", fill).set("stroke", ink);
            if has_stroke { element } else { element.set("stroke-width", OUTLINE_WIDTH) }
        }
    }
}

/// What is faint has a meaning, such as a ladder that is better not climbed, so it becomes dotted.
fn is_faint(group: Node) -> bool {
    let opacity = group.attribute("opacity").or(group.attribute("stroke-opacity"));
    opacity.is_some_and(|opacity| opacity != "1")
}

/// A thinner line along the one before it makes that one hollow, as a ladder's rails are.
fn is_inner_line(shape: Node) -> bool {
    let before = shape.prev_sibling_element().and_then(|before| before.attribute("d"));
    before.is_some() && before == shape.attribute("d")
}

/// From 0 to 1, of `#rgb` or `#rrggbb`.
fn brightness(colour: &str) -> f64 {
    let digits: Vec<u32> = colour.chars().filter_map(|digit| digit.to_digit(16)).collect();
    let leading_digits = digits.iter().step_by((digits.len() / 3).max(1));
    leading_digits
        .zip([0.3, 0.59, 0.11])
        .map(|(&digit, share)| share * f64::from(digit) / 15.0)
        .sum()
}
