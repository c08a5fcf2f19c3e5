//! `convert`: a picture from an earlier answer, as PNG or PDF.

use serde::Deserialize;

use super::context::Context;
use super::reply::{PictureFormat, Reply};
use crate::draw::Picture;
use crate::error::{Error, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Convert {
    svg: String,
    pieces: Option<String>,
    #[cfg(feature = "png")]
    font: Option<crate::draw::Font>,
    #[serde(default)]
    format: PictureFormat,
}

pub(super) fn respond(options: Convert, context: &mut Context) -> Result<Reply> {
    if !options.svg.starts_with("<svg") {
        return Err(Error::request("svg must be a picture from an earlier answer").about("svg"));
    }
    let picture = Picture::of_pages(options.svg, options.pieces);
    #[cfg(feature = "png")]
    let picture = picture.with_font(options.font);
    Reply::of_picture(&picture, options.format, &context.progress)
}
