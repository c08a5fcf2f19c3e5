//! `glance`: the few figures that an editor shows as a board changes.

use serde::Deserialize;

use super::context::Context;
use super::reply::Reply;
use crate::analysis::Figures;
use crate::error::Result;
use crate::limits;
use crate::values::count;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Glance {
    #[serde(default, deserialize_with = "count")]
    players: Option<usize>,
    seconds_per_turn: Option<f64>,
}

pub(super) fn respond(options: Glance, context: &mut Context) -> Result<Reply> {
    limits::check_seconds_per_turn(options.seconds_per_turn)?;
    let players = options.players.filter(|&players| players != 1);
    let game = context.game()?;
    let figures = Figures::new(&game, players, options.seconds_per_turn, true, &context.progress)?;
    Ok(Reply::of(&figures.summary()))
}
