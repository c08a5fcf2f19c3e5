//! Simple XML as a tree. Attributes and child elements are both keys, and elements of one name
//! make a list.

use quick_xml::events::Event;

use crate::error::{Error, Result};
use crate::limits;
use crate::order::{Order, in_groups};
use crate::read::tree::{Entry, Lines, Node, Value};
use crate::read::words;

pub fn parse(text: &str) -> Result<Node> {
    check_shape(text)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        Error::board(format!("this is not valid XML: {error}")).on_line(error.pos().row as usize)
    })?;
    let root = document.root_element();
    let tree = node(root, &Lines::of(text))?;
    // The root's name matters only if it says what kind its jumps are.
    let names_a_kind = words::jumps_label(root.tag_name().name()).flatten().is_some();
    Ok(if names_a_kind { Node::labelled(root.tag_name().name(), tree) } else { tree })
}

/// Looks through the text first, since the parser recurses, and compares each attribute with every other.
fn check_shape(xml: &str) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut depth = 0_usize;
    loop {
        let event = reader.read_event();
        if let Ok(Event::Start(tag) | Event::Empty(tag)) = &event {
            limits::ATTRIBUTES.check(tag.attributes().with_checks(false).count())?;
        }
        match event {
            Ok(Event::DocType(declared)) if declared.contains('[') => {
                return Err(Error::board("what a DOCTYPE declares in [ ] is not read")
                    .with_hint("remove it, and write out any entity that it defines"));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(error) => {
                let line = Lines::of(xml).at(reader.error_position() as usize);
                return Err(Error::board(format!("this is not valid XML: {error}")).on_line(line));
            }
        }
        limits::NESTING.check(depth)?;
    }
}

fn node(element: roxmltree::Node, lines: &Lines) -> Result<Node> {
    let line = lines.at(element.range().start);
    let texts =
        element.children().filter(roxmltree::Node::is_text).filter_map(|child| child.text());
    let text = texts.collect::<String>().trim().to_owned();
    let text_entry = |key: &str, text: &str| Entry::new(key, Node::text(text, false, line));
    let mut entries: Vec<Entry> = element
        .attributes()
        .map(|attribute| text_entry(attribute.name(), attribute.value()))
        .collect();

    let mut children = Vec::new();
    for child in element.children().filter(roxmltree::Node::is_element) {
        children.push((child.tag_name().name(), node(child, lines)?));
    }
    for (name, mut nodes) in in_groups(children) {
        let line = nodes[0].line;
        let value = if nodes.len() == 1 { nodes.remove(0).value } else { Value::List(nodes) };
        entries.push(Entry::new(name, Node { value, line }));
    }
    entries.order_by_key(|entry| entry.line);
    if entries.is_empty() {
        return Ok(Node::text(text, false, line));
    }
    if !text.is_empty() {
        entries.push(text_entry("text", &text));
    }
    Ok(Node { value: Value::Map(entries), line })
}
