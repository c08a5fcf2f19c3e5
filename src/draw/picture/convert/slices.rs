//! Cuts an SVG into smaller ones that, drawn over each other, make the same picture. A large picture
//! can then report its progress, and is never in memory as one tree.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::quoted;

/// Each slice sets up its fonts afresh, so smaller ones would move the bar more often at a price.
const BYTES_IN_A_SLICE: usize = 200_000;
const DEEPEST: usize = 32;
const ELEMENTS: [&str; 6] = ["title", "g", "rect", "circle", "path", "text"];
const EFFECTS: [&str; 4] = ["style", "filter", "mask", "clip-path"];

/// There is at least one. This reader does not recurse, as the later ones do, so it goes first.
pub fn slices(svg: &str) -> Result<Vec<String>> {
    let mut reader = quick_xml::Reader::from_str(svg);
    reader.config_mut().expand_empty_elements = true;
    let mut slices = Vec::new();
    // The tags that are open, and those that were where the slice began.
    let mut open: Vec<&str> = Vec::new();
    let mut reopened = String::new();
    let mut cut = 0;
    loop {
        let before = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(not_ours)?;
        let after = reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => {
                check_is_ours(&tag, open.len())?;
                open.push(&svg[before..after]);
            }
            Event::End(_) => {
                open.pop();
                let Some((_, groups)) = open.split_first() else { continue };
                let is_full = after - cut > BYTES_IN_A_SLICE + reopened.len();
                if is_full && groups.iter().all(|tag| tag.starts_with("<g")) {
                    let closing = "</g>".repeat(groups.len());
                    slices.push(format!("{reopened}{}{closing}</svg>", &svg[cut..after]));
                    reopened = open.concat();
                    cut = after;
                }
            }
            Event::Eof => break,
            _ => {}
        }
    }
    slices.push(reopened + &svg[cut..]);
    Ok(slices)
}

/// An SVG may have come back from a client. Only what pictures are made of gets through, so a PDF
/// never silently leaves something out.
fn check_is_ours(tag: &BytesStart, depth: usize) -> Result<()> {
    if depth == DEEPEST {
        return Err(not_ours("it is nested too deeply"));
    }
    let name = tag.name().into_inner();
    let allowed: &[&str] = if depth == 0 { &["svg"] } else { &ELEMENTS };
    if !allowed.contains(&name) {
        return Err(not_ours(format!("it has the element {}", quoted(name))));
    }
    for (place, attribute) in tag.attributes().with_checks(false).enumerate() {
        limits::ATTRIBUTES.check(place + 1)?;
        let name = attribute.map_err(not_ours)?.key.local_name().into_inner();
        if EFFECTS.contains(&name) {
            return Err(not_ours(format!("it has the attribute {}", quoted(name))));
        }
    }
    Ok(())
}

pub fn not_ours(cause: impl Display) -> Error {
    Error::request(format!("this SVG is not a picture that chutes drew ({cause})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_is_in_one_slice_under_all_its_groups() {
        let shapes: String =
            (0..30_000).map(|x| format!("<rect x='{x}'/><text>{x}</text>")).collect();
        let slices =
            slices(&format!("<svg id='a'><g id='b'><g id='c'>{shapes}</g></g></svg>")).unwrap();
        let mut found = Vec::new();
        for slice in &slices {
            let document = roxmltree::Document::parse(slice).unwrap();
            for shape in document.descendants().filter(|node| node.has_tag_name("rect")) {
                let groups: String =
                    shape.ancestors().filter_map(|node| node.attribute("id")).collect();
                assert_eq!(groups, "cba");
                found.push(shape.attribute("x").unwrap().parse::<u32>().unwrap());
            }
        }
        assert!(slices.len() > 3 && found.into_iter().eq(0..30_000));
    }
}
