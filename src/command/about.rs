//! `about`: the version, the built-in boards, the actions and the table of rules.

use serde_json::{Map, Value, json};

use super::parsing::NoKeys;
use super::reply::Reply;
use super::rule_text::rule_texts;
use crate::error::Result;
use crate::limits;
use crate::read::builtin_names;
use crate::rules::{Game, RULES, Rule, Rules, Shape};
use crate::text::action_examples;

pub(super) fn respond(_: NoKeys) -> Result<Reply> {
    let board = |name: &str| {
        Ok(json!({ "name": name, "description": Game::builtin(name)?.board().description() }))
    };
    let defaults = rule_texts(&Rules::default());
    Ok(Reply::of(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "boards": builtin_names().map(board).collect::<Result<Value>>()?,
        "most_players": limits::PLAYERS.most,
        "actions": action_examples(),
        "rules": RULES.iter().map(|rule| rule_row(rule, &defaults)).collect::<Value>(),
    })))
}

fn rule_row(rule: &Rule, defaults: &Map<String, Value>) -> Value {
    let (shape, words) = match rule.shape {
        Shape::Square => ("square", None),
        Shape::Die => ("die", None),
        Shape::Word(words) => ("word", Some(words)),
        Shape::Rolls => ("rolls", None),
        Shape::Chance => ("chance", None),
        Shape::Switch => ("switch", None),
        Shape::Dice => ("dice", None),
        Shape::Openings => ("openings", None),
    };
    // What follows is about the flag.
    let help =
        rule.help.split(" [default").next().unwrap_or_default().trim_end_matches(" (repeatable)");
    let example = match rule.shape {
        Shape::Rolls => ", as 6 or 1,6",
        Shape::Dice => ", as d4; d8",
        Shape::Openings => ", as 9:26,53",
        _ => "",
    };
    let help = format!("{help}{example}");
    json!({ "key": rule.key, "name": rule.name, "shape": shape, "words": words, "help": help, "default": defaults[rule.key] })
}
