//! `matrix`: the transition matrix or the fundamental one, as numbers.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::export::{Export, matrix_of};
use super::reply::Reply;
use crate::board::Square;
use crate::error::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Matrix {
    #[serde(default)]
    fundamental: bool,
}

pub(super) fn respond(options: Matrix, context: &mut Context) -> Result<Reply> {
    let what = if options.fundamental { Export::Fundamental } else { Export::Matrix };
    let matrix = matrix_of(&context.game()?, what, context)?;
    let states = matrix.pieces.iter().map(|piece| State { square: piece.square, owed: piece.owed });
    let rows = matrix.chances.row_iter().map(|row| row.iter().copied().collect());
    Ok(Reply::of(&Rows { states: states.collect(), rows: rows.collect() }))
}

#[derive(Serialize)]
struct State {
    square: Square,
    owed: u8,
}

#[derive(Serialize)]
struct Rows {
    states: Vec<State>,
    rows: Vec<Vec<f64>>,
}
