//! A file that a request holds, since a request can open none.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use crate::error::{Error, Result};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a file's content, as {"text": "…"}"#)]
pub(super) struct HeldFile {
    file: Option<String>,
    text: Option<String>,
    base64: Option<String>,
}

impl HeldFile {
    pub fn name_or(&self, usual: &str) -> String {
        self.file.as_deref().unwrap_or(usual).to_owned()
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        file_content(self.text.as_deref(), self.base64.as_deref())
    }
}

pub(super) fn file_content(text: Option<&str>, base64: Option<&str>) -> Result<Vec<u8>> {
    match (text, base64) {
        (Some(text), None) => Ok(text.into()),
        (None, Some(code)) => BASE64_STANDARD
            .decode(code)
            .map_err(|error| Error::request(format!("the file's base64 is damaged: {error}"))),
        _ => Err(Error::request("a file needs either text or base64")),
    }
}
