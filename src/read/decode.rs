//! Bytes to text with `\n` line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::limits;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE) {
        return Err(Error::board("this is a workbook or an archive; save the sheet as CSV"));
    }
    limits::FILE_BYTES.check(bytes.len())?;
    let (encoding, mark) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let decoded = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let Some(text) = decoded.filter(|text| !text.contains('\0')) else {
        return Err(Error::board("this is not text in UTF-8, UTF-16 or Windows-1252"));
    };
    // Joined files leave byte-order marks within, and DOS left a Ctrl-Z at the end.
    let text = text
        .trim_end_matches('\x1a')
        .replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    // Text copied from a web page or a chat may keep its Markdown fence.
    let text: String = text
        .split_inclusive('\n')
        .map(|line| if line.starts_with("```") { "\n" } else { line })
        .collect();
    if text.trim().is_empty() {
        return Err(Error::board("the file is empty"));
    }
    Ok(text)
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // Digits in UTF-16 have a zero in every other byte.
    let zeros =
        |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(1) * 4 > bytes.len() {
        UTF_16LE
    } else if zeros(0) * 4 > bytes.len() {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
