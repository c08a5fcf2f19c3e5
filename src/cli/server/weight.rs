//! About how much memory a request will take once it is parsed, found without keeping any of it.
//!
//! Its length says little: `{"a":0}` is seven bytes as text, and a hundred times that as a map.

use serde_json::Deserializer;

use crate::limits;

/// A value as JSON, and again as an option.
const VALUE: usize = 72;
/// The least that is set aside for a list, and for an object, that is not empty.
const LIST: usize = 144;
const OBJECT: usize = 640;
/// The text of an option may be a list, as in `"5,9,14"`, and is copied into what is made of it.
const ITEM_OF_TEXT: usize = 128;
const COPIES_OF_TEXT: usize = 16;
/// These hold files, which are copied less and have limits of their own.
const FILE_KEYS: [&str; 4] = ["text", "base64", "svg", "link"];
const COPIES_OF_A_FILE: usize = 3;

/// What is not JSON is weighed at least as far as its fault, since parsing it will get as far.
pub fn of(request: &str) -> usize {
    let mut bytes = VALUE;
    let mut rest = request;
    // Whether the last string was one of the `FILE_KEYS`, and the next value is its own.
    let mut is_a_file = false;
    while limits::PARSED_BYTES.allows(bytes as f64)
        && let Some(place) = rest.find(['"', ':', ',', '[', '{'])
    {
        let (mark, after) = rest[place..].split_at(1);
        if mark == "\"" {
            let mut strings = Deserializer::from_str(&rest[place..]).into_iter::<String>();
            let Some(Ok(text)) = strings.next() else { break };
            bytes += of_text(&text, is_a_file);
            is_a_file = FILE_KEYS.contains(&text.as_str());
            rest = &rest[place + strings.byte_offset()..];
            continue;
        }
        // Each of the other marks comes before a key or a value.
        bytes += match mark {
            _ if after.trim_start().starts_with([']', '}']) => 0,
            "[" => LIST + VALUE,
            "{" => OBJECT + VALUE,
            _ => VALUE,
        };
        is_a_file &= mark == ":";
        rest = after;
    }
    bytes
}

fn of_text(text: &str, is_a_file: bool) -> usize {
    if is_a_file {
        return COPIES_OF_A_FILE * text.len();
    }
    COPIES_OF_TEXT * text.len() + ITEM_OF_TEXT * text.matches([',', ';']).count()
}
