//! `game`: a game written out, and in words.

use serde::Deserialize;
use serde_json::json;

use super::context::{Context, Request};
use super::reply::Reply;
use super::rule_text::rule_texts;
use crate::error::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameCommand {}

impl Request for GameCommand {
    fn respond(self, context: &mut Context) -> Result<Reply> {
        let game = context.game()?;
        let (contents, rules_sentence) = game.in_words();
        let mut result = json!(game);
        result["rule_texts"] = rule_texts(game.rules()).into();
        result["faces"] = json!(game.rules().die.as_a_list());
        result["contents"] = contents.into();
        result["rules_sentence"] = rules_sentence.into();
        Ok(Reply::of(&result))
    }
}
