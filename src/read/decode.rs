//! Bytes to text with `\n` line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::error::{Error, Result};

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_damaged || text.contains('\0') {
        let hint = "save it as UTF-8, or if it is a picture or a document, type out what it shows";
        return Err(Error::board("this is not text in a known encoding").with_hint(hint));
    }
    // Joined files leave byte-order marks within, and DOS left a Ctrl-Z at the end.
    Ok(text
        .trim_end_matches('\x1a')
        .replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
