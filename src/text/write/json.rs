//! Blocks as data, for a front end that lays them out itself. `docs/requests.md` gives their shape.

use serde::Serialize;
use serde_json::{Value, json};

use crate::order::{in_groups, inserted};
use crate::plain_text;
use crate::text::document::{Block, Document, Table};

pub(crate) fn json(value: &impl Serialize) -> String {
    let text = serde_json::to_string_pretty(value).expect("every key is a string or a number");
    plain_text::with_unicode_escapes(text)
}

impl Document {
    /// The blocks of each named section.
    pub fn sections(&self) -> Value {
        let named =
            self.sections.iter().filter_map(|one| Some((one.name?, block_list(&one.blocks))));
        let joined = |(name, lists): (&str, Vec<Vec<Value>>)| (name.into(), lists.concat().into());
        Value::Object(inserted(in_groups(named).into_iter().map(joined)))
    }
}

pub fn block_list(blocks: &[Block]) -> Vec<Value> {
    let as_data = |block: &Block| {
        Some(match block {
            Block::Gap => return None,
            Block::Heading(heading) => json!({ "heading": heading }),
            Block::Lead(text) => json!({ "lead": text }),
            Block::Text(text) => json!({ "text": text }),
            Block::Note(text) => json!({ "note": text }),
            Block::Item(text) => json!({ "item": text }),
            Block::Message(words, message) => {
                json!({ "text": format!("{words}{message}."), "before": words, "message": message })
            }
            Block::Mathematics(text) => json!({ "text": text.replace('$', "") }),
            Block::Equation(sides) => json!({ "equation": sides }),
            Block::Fraction(name, fraction) => json!({ "item": format!("{name}: {fraction}") }),
            Block::Table(table) => json!({ "table": table_data(table) }),
        })
    };
    blocks.iter().filter_map(as_data).collect()
}

fn table_data(table: &Table) -> Value {
    let bars = table.bars.as_ref().map(|bars| {
        let kind = bars.kind.map(|kind| kind.to_string());
        json!({ "after_column": bars.after_column, "lengths": bars.lengths, "kind": kind })
    });
    json!({ "headers": table.roomy_headers(), "rows": table.rows, "bars": bars })
}
