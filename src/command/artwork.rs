//! `artwork`: the printable board alone, and where its squares and jumps lie.

use super::context::Context;
use super::parsing::NoKeys;
use super::reply::Reply;
use crate::draw::artwork;
use crate::error::Result;

pub(super) fn respond(_: NoKeys, context: &mut Context) -> Result<Reply> {
    Ok(Reply::of(&artwork(&context.game()?)))
}
