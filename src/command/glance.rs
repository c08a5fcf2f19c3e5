//! `glance`: the few figures that an editor shows as a board changes.

use serde::Deserialize;

use super::context::{Context, Request};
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

impl Request for Glance {
    fn respond(self, context: &mut Context) -> Result<Reply> {
        limits::check_seconds_per_turn(self.seconds_per_turn)?;
        let players = self.players.filter(|&players| players != 1);
        let game = context.game()?;
        let figures = Figures::new(&game, players, self.seconds_per_turn, true, &context.progress)?;
        Ok(Reply::of(&figures.summary()))
    }
}
