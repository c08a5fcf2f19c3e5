//! `heat`: a heat map, for an editor to draw.

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Context;
use super::reply::Reply;
use crate::analysis::{Heat, HeatMap};
use crate::error::Result;
use crate::text::Shading;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HeatCommand {
    heat: Heat,
}

pub(super) fn respond(options: HeatCommand, context: &mut Context) -> Result<Reply> {
    let game = context.game()?;
    let map = HeatMap::new(&game, options.heat, &context.progress)?;
    let shading = Shading::new(&map);
    let squares = || 0..map.values.len();
    Ok(Reply::of(&json!({
        "title": shading.title(),
        "note": shading.note(&game),
        "ends": shading.ends(),
        "labels": squares().map(|square| shading.label(square)).collect::<Value>(),
        "depths": squares().map(|square| shading.depth(square)).collect::<Value>(),
    })))
}
