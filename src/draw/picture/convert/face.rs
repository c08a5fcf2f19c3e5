//! A font file, and one face of it.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use fontdb::{Database, Source};
use ttf_parser::{Face as Tables, Tag};

use crate::error::{Error, Result};
use crate::limits;

/// A TrueType or OpenType font, or a collection of them, for PNG and PDF.
#[derive(Clone)]
pub struct Font(pub(super) Arc<Database>);

impl Font {
    /// Reads a `.ttf`, `.otf` or `.ttc` file.
    ///
    /// # Errors
    ///
    /// For a file that cannot be read, and as [`Font::from_bytes`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limits::FONT_BYTES.most + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::file(format!("cannot read {path:?}: {error}")).about("font"))?;
        limits::FONT_BYTES.check(bytes.len())?;
        Self::from_bytes(bytes)
    }

    /// The font that these bytes hold.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) if they hold none that a PDF can take.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let mut faces = Database::new();
        let ids = faces.load_font_source(Source::Binary(Arc::new(bytes)));
        let can_print = |bytes: &[u8], index| printable(bytes, index).is_some();
        if !ids.iter().any(|&id| faces.with_face_data(id, can_print) == Some(true)) {
            return Err(Error::request("this is not a font of plain outlines")
                .with_hint("give a .ttf, .otf or .ttc file that is not in colour or in CFF2")
                .about("font"));
        }
        Ok(Self(Arc::new(faces)))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.faces().map(|face| &face.post_script_name)).finish()
    }
}

/// A font equals only itself and its clones.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Font {}

pub fn has_table(font: &Tables, tag: &[u8; 4]) -> bool {
    font.raw_face().table(Tag::from_bytes(tag)).is_some()
}

/// A PDF takes only outlines. A font of coloured pictures has none, or blank ones.
pub fn printable(bytes: &[u8], index: u32) -> Option<Tables<'_>> {
    let font = Tables::parse(bytes, index).ok()?;
    let has_any = |tags: &[&[u8; 4]]| tags.iter().any(|tag| has_table(&font, tag));
    (has_any(&[b"glyf", b"CFF "]) && !has_any(&[b"COLR", b"CBDT", b"sbix", b"SVG "]))
        .then_some(font)
}

pub fn has_letters(font: &Tables, letters: &str) -> bool {
    letters.chars().all(|letter| is_unseen(letter) || font.glyph_index(letter).is_some())
}

/// Spaces, joiners and their like, which shaping hides whether or not a font has them.
pub fn is_unseen(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}')
}

pub struct Face {
    /// Its PostScript name.
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
    /// Its place in a collection.
    pub index: u32,
}

impl Face {
    pub fn new(name: &str, bytes: Cow<'static, [u8]>, index: u32) -> Option<Self> {
        printable(&bytes, index)?;
        Some(Self { name: name.to_owned(), bytes, index })
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables::parse(&self.bytes, self.index).expect("`new` has read it")
    }

    pub fn has(&self, letters: &str) -> bool {
        has_letters(&self.tables(), letters)
    }
}
