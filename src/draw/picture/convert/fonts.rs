//! Finds a face for each letter: in the user's font, the built-in one, and then the machine's.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, ID, Style};
use unicode_script::{Script, UnicodeScript};

use super::face::{Face, Font, has_letters, has_table, printable};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::order::Order;

/// Regular and bold.
const BUILT_IN: [(&str, &[u8]); 2] = [
    ("DejaVuSans", include_bytes!("../font/DejaVuSans.ttf")),
    ("DejaVuSans-Bold", include_bytes!("../font/DejaVuSans-Bold.ttf")),
];

/// It is looked at only when a letter needs it.
static MACHINE: LazyLock<Database> = LazyLock::new(|| {
    let mut faces = Database::new();
    faces.load_system_fonts();
    faces
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    User,
    Machine,
}

/// The faces of one picture. Text names each by its place among them.
pub struct Fonts {
    pub faces: Vec<Face>,
    own: Option<Font>,
    /// All that the picture has, so that one face can be found for each script.
    letters: HashSet<char>,
    rankings: HashMap<(Source, Script, bool), Vec<ID>>,
    places: HashMap<(Source, ID), usize>,
}

impl Fonts {
    pub fn new(own: Option<&Font>, letters: HashSet<char>) -> Self {
        let built_in = |(name, bytes): (_, &'static [u8])| Face::new(name, bytes.into(), 0);
        Self {
            faces: BUILT_IN.into_iter().filter_map(built_in).collect(),
            own: own.cloned(),
            letters,
            rankings: HashMap::new(),
            places: HashMap::new(),
        }
    }

    pub fn built_in(is_bold: bool) -> usize {
        usize::from(is_bold)
    }

    /// Whether the built-in font sets all of this.
    pub fn is_plain(&self, text: &str) -> bool {
        self.own.is_none() && (text.is_ascii() || self.faces[..2].iter().all(|face| face.has(text)))
    }

    /// The face for a letter and its marks.
    pub fn face_for(&mut self, cluster: &str, script: Script, is_bold: bool) -> Result<usize> {
        let built_in = Self::built_in(is_bold);
        self.first_with(cluster, Source::User, script, is_bold)
            .or_else(|| self.faces[built_in].has(cluster).then_some(built_in))
            .or_else(|| self.first_with(cluster, Source::Machine, script, is_bold))
            .ok_or_else(|| no_font_has(cluster))
    }

    fn first_with(
        &mut self,
        cluster: &str,
        source: Source,
        script: Script,
        is_bold: bool,
    ) -> Option<usize> {
        let database = match source {
            Source::User => &self.own.as_ref()?.0,
            Source::Machine => &*MACHINE,
        };
        let ranking = (self.rankings.entry((source, script, is_bold)))
            .or_insert_with(|| ranked(database, &self.letters, script, is_bold));
        for &id in ranking.iter() {
            if let Some(&place) = self.places.get(&(source, id)) {
                if self.faces[place].has(cluster) {
                    return Some(place);
                }
            } else if let Some(face) = loaded_if_it_has(cluster, database, id) {
                let place = self.faces.len();
                self.faces.push(face);
                self.places.insert((source, id), place);
                return Some(place);
            }
        }
        None
    }
}

/// A face can be large, so it is copied only once it is known to serve.
fn loaded_if_it_has(cluster: &str, database: &Database, id: ID) -> Option<Face> {
    let name = &database.face(id)?.post_script_name;
    database.with_face_data(id, |bytes, index| {
        printable(bytes, index).filter(|font| has_letters(font, cluster))?;
        Face::new(name, bytes.to_vec().into(), index)
    })?
}

/// The faces that have any of the picture's letters of one script, the best first.
fn ranked(database: &Database, letters: &HashSet<char>, script: Script, is_bold: bool) -> Vec<ID> {
    let wanted: Vec<char> = letters.iter().copied().filter(|c| c.script() == script).collect();
    let region = region(letters);
    let rank = |face: &FaceInfo| {
        let (count, can_shape) = database.with_face_data(face.id, |bytes, index| {
            let font = printable(bytes, index)?;
            let count = wanted.iter().filter(|&&letter| font.glyph_index(letter).is_some()).count();
            Some((count, has_table(&font, b"GSUB") || has_table(&font, b"morx")))
        })??;
        let name = face.post_script_name.to_lowercase();
        let merits = [
            can_shape,
            face.style == Style::Normal && !face.monospaced && !name.contains("mono"),
            region.iter().any(|mark| name.contains(mark)),
            name.contains("sans"),
            name.contains("noto"),
        ];
        let off_weight = face.weight.0.abs_diff(if is_bold { 700 } else { 400 });
        // Apple's font of last resort has a box for every letter.
        let serves = count > 0 && !name.contains("lastresort");
        serves.then_some((Reverse(count), Reverse(merits), off_weight, name, face.id))
    };
    let mut ranks: Vec<_> = database.faces().filter_map(rank).collect();
    ranks.order();
    ranks.into_iter().map(|rank| rank.4).collect()
}

/// Chinese, Japanese and Korean draw the same characters differently. These mark their fonts' names.
fn region(letters: &HashSet<char>) -> &'static [&'static str] {
    let has = |script: Script| letters.iter().any(|letter| letter.script() == script);
    if has(Script::Hiragana) || has(Script::Katakana) {
        &["jp-", "hira", "yugothic", "meiryo"]
    } else if has(Script::Hangul) {
        &["kr-", "applesd", "malgun"]
    } else if has(Script::Han) {
        &["sc-", "yahei"]
    } else {
        &[]
    }
}

fn no_font_has(cluster: &str) -> Error {
    let codes: Vec<String> = cluster.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
    let hint = Phrase::from("name one that has it with ")
        .option("font")
        .text(", or save an SVG, which uses the viewer's fonts");
    Error::request(format!("no font here has {cluster} ({})", codes.join(" ")))
        .with_hint(hint)
        .about("font")
}
