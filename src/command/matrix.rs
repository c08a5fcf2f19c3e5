//! `matrix`: the transition matrix or the fundamental one, as numbers.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::Context;
use super::export::matrix_of;
use super::reply::Reply;
use crate::error::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Matrix {
    #[serde(default)]
    fundamental: bool,
}

pub(super) fn respond(options: Matrix, context: &mut Context) -> Result<Reply> {
    let matrix = matrix_of(&context.game()?, options.fundamental, context)?;
    let states =
        matrix.pieces.iter().map(|piece| json!({ "square": piece.square, "owed": piece.owed }));
    let rows = matrix.chances.row_iter().map(|row| row.iter().copied().collect());
    Ok(Reply::of(&Rows { states: states.collect(), rows: rows.collect() }))
}

#[derive(Serialize)]
struct Rows {
    states: Value,
    rows: Vec<Vec<f64>>,
}
