//! `convert`: a picture from an earlier answer, as PNG or PDF.

use serde::Deserialize;

use super::context::{Context, Request};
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

impl Request for Convert {
    const HAS_GAME: bool = false;

    fn respond(self, context: &mut Context) -> Result<Reply> {
        if !self.svg.starts_with("<svg") {
            return Err(Error::request("svg must be a picture from an earlier answer").about("svg"));
        }
        let picture = Picture::of_pages(self.svg, self.pieces);
        #[cfg(feature = "png")]
        let picture = picture.with_font(self.font);
        Reply::of_picture(&picture, self.format, &context.progress)
    }
}
