//! `artwork`: the printable board alone, and where its squares and jumps lie.

use serde::Deserialize;

use super::context::{Context, Request};
use super::reply::Reply;
use crate::draw::artwork;
use crate::error::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Artwork {}

impl Request for Artwork {
    fn respond(self, context: &mut Context) -> Result<Reply> {
        Ok(Reply::of(&artwork(&context.game()?)))
    }
}
