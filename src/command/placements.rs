//! `placements`: the mean with a new jump, for each square that its other end could have.

use serde::Deserialize;
use serde_json::json;

use super::context::Context;
use super::reply::Reply;
use crate::analysis::{Method, Solved};
use crate::board::Square;
use crate::design::{End, means_by_other_end};
use crate::error::{Error, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Placements {
    from: Option<Square>,
    to: Option<Square>,
}

pub(super) fn respond(options: Placements, context: &mut Context) -> Result<Reply> {
    let (key, square, fixed) = match (options.from, options.to) {
        (Some(from), None) => ("from", from, End::From(from)),
        (None, Some(to)) => ("to", to, End::To(to)),
        _ => return Err(Error::request("give exactly one of from and to")),
    };
    let game = context.game()?;
    game.check_square(square).map_err(|error| error.about(key))?;
    let means = means_by_other_end(&game, fixed, &context.progress)?;
    let mean = Solved::new(&game, Method::Sparse, &context.progress)?.mean();
    Ok(Reply::of(&json!({ "mean": mean, "means": means })))
}
