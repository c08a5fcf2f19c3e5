//! `game`: a game written out, and in words.

use serde::Deserialize;
use serde_json::json;

use super::context::Context;
use super::game_options::GameOptions;
use super::reply::Reply;
use super::rule_text::rule_texts;
use crate::error::Result;
use crate::text::game::{contents, rules};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edited {
    /// The game that this one is an edit of.
    before: Option<GameOptions>,
}

pub(super) fn respond(edited: Edited, context: &mut Context) -> Result<Reply> {
    let game = context.game()?;
    if let Some(before) = edited.before {
        context.warn(&game.old_words(&before.apply(before.setup("classic", None)?)?));
    }
    let mut result = json!(game);
    result["rule_texts"] = rule_texts(game.rules()).into();
    result["faces"] = json!(game.rules().die.as_a_list());
    result["contents"] = contents(&game).into();
    result["rules_sentence"] = rules(&game).into();
    Ok(Reply::of(&result))
}
