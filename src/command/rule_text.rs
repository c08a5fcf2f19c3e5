//! A rule's value as the text of its flag, which is what the table of rules reads.

use serde_json::{Map, Value, json};

use crate::order::inserted;
use crate::rules::{RULES, Rule, Rules, Shape};
use crate::values::as_text;

pub fn rule_texts(rules: &Rules) -> Map<String, Value> {
    let values = json!(rules);
    let entry = |rule: &Rule| (rule.key.to_owned(), rule_text(rule, &values[rule.key]).into());
    inserted(RULES.iter().map(entry))
}

pub fn rule_text(rule: &Rule, value: &Value) -> String {
    match (rule.shape, value) {
        (Shape::Dice | Shape::Openings, Value::Array(items)) => joined(items, ";"),
        (Shape::Openings, Value::Object(entries)) => entries_joined(entries, ";"),
        _ => one_value(value),
    }
}

/// A list is rolls, faces or squares, and an object is faces with their weights.
fn one_value(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(item).collect::<Vec<_>>().join(","),
        Value::Object(entries) => entries_joined(entries, ","),
        single => as_text(single),
    }
}

/// R puts each item in a list of its own. Any longer list keeps its brackets, and so is refused.
fn item(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() > 1 => format!("[{}]", joined(items, " ")),
        _ => one_value(value),
    }
}

fn joined(items: &[Value], joint: &str) -> String {
    items.iter().map(one_value).collect::<Vec<_>>().join(joint)
}

fn entries_joined(entries: &Map<String, Value>, joint: &str) -> String {
    let entry = |(key, value): (&String, &Value)| format!("{key}:{}", one_value(value));
    entries.iter().map(entry).collect::<Vec<_>>().join(joint)
}
