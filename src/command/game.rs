//! `game`: a game written out, and in words.

use serde_json::json;

use super::context::Context;
use super::parsing::NoKeys;
use super::reply::Reply;
use super::rule_text::rule_texts;
use crate::error::Result;
use crate::text::game::{contents, rules};

pub(super) fn respond(_: NoKeys, context: &mut Context) -> Result<Reply> {
    let game = context.game()?;
    let mut result = json!(game);
    result["rule_texts"] = rule_texts(game.rules()).into();
    result["faces"] = json!(game.rules().die.as_a_list());
    result["contents"] = contents(&game).into();
    result["rules_sentence"] = rules(&game).into();
    Ok(Reply::of(&result))
}
