//! `link` and `open_link`: the part of the page's address after `#`, which holds a whole game.
//!
//! It is `v=1&game=…&players=3&seconds_per_turn=10`, where the game is its board file, compressed by
//! zlib and written in URL-safe base64. So links last as long as board files do, and zlib's
//! checksum shows up one that was cut short.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use clap::Args;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::context::{Command, Context};
use super::reply::Reply;
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::quoted;
use crate::read::Setup;
use crate::rules::Game;
use crate::text::export::board_file;
use crate::values::count;

const VERSION: u32 = 1;
/// Each costs one more try at unpacking the link.
const MOST_WORDS_AFTER: usize = 50;

/// What a link holds beside its game. `serve` begins with the same.
#[derive(Args, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Link {
    /// The number of players to begin with
    #[arg(long, value_name = "K")]
    #[serde(deserialize_with = "count")]
    players: Option<usize>,
    /// The seconds for a turn to begin with
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds_per_turn: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OpenLink {
    /// A whole address will do.
    link: String,
}

#[derive(Serialize)]
struct Opened {
    #[serde(flatten)]
    game: Game,
    #[serde(flatten)]
    link: Link,
}

fn damaged() -> Error {
    Error::board("this link is damaged, or was cut short; ask for it again")
}

impl Link {
    fn check(&self) -> Result<()> {
        self.players.map_or(Ok(()), limits::check_players)?;
        limits::check_seconds_per_turn(self.seconds_per_turn)
    }
}

impl Command for Link {
    type Answer = String;

    fn run(&self, context: &mut Context) -> Result<String> {
        self.check()?;
        let file = board_file::toml(&context.game()?)?;
        let mut packed = Vec::new();
        ZlibEncoder::new(file.as_bytes(), Compression::best())
            .read_to_end(&mut packed)
            .expect("memory is read without fail");
        let mut text = format!("v={VERSION}&game={}", BASE64_URL_SAFE_NO_PAD.encode(packed));
        if let Some(players) = self.players {
            text += &format!("&players={players}");
        }
        if let Some(seconds) = self.seconds_per_turn {
            text += &format!("&seconds_per_turn={seconds}");
        }
        limits::LINK_BYTES.check(text.len())?;
        Ok(text)
    }

    fn reply(&self, link: String, _: &mut Context) -> Result<Reply> {
        Ok(Reply::of(&link))
    }
}

/// A chat program may wrap a link or quote it. Its pieces lie between the signs that no link holds.
fn pieces_of(address: &str) -> Vec<String> {
    let fragment = address.rsplit('#').next().unwrap_or_default();
    let unescaped = ["%20", "%0A", "%0D", "%3E", "%22", "amp;"]
        .iter()
        .fold(fragment.to_owned(), |text, escape| text.replace(escape, " "));
    let pieces = unescaped.split(|c: char| !c.is_ascii_alphanumeric() && !"-_=&.".contains(c));
    pieces.filter(|piece| !piece.is_empty()).map(str::to_owned).collect()
}

fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

pub(super) fn open(options: OpenLink, context: &mut Context) -> Result<Reply> {
    let pieces = pieces_of(&options.link);
    let text = pieces.concat();
    limits::LINK_BYTES.check(text.len())?;
    if field(&text, "v").and_then(|version| version.parse::<u32>().ok()) > Some(VERSION) {
        return Err(Error::board("this link is from a later release; open it with that"));
    }
    // Words may follow the link, and it ends where it is whole.
    let last_pieces = pieces.iter().rev().take(MOST_WORDS_AFTER);
    let words = last_pieces.take_while(|piece| !piece.contains(['&', '='])).count();
    let without_words = |words: usize| unpacked(&pieces[..pieces.len() - words].concat());
    let (file, link) = (0..=words).find_map(without_words).ok_or_else(damaged)?;
    if text.rsplit('&').next().is_some_and(|last| !last.starts_with("game=")) {
        check_last_number(&pieces.join(" "))?;
    }
    let game = Setup::read(&file, "link.toml")?.build()?;
    link.check()?;
    context.warn(game.warnings());
    Ok(Reply::of(&Opened { game, link }))
}

/// Only the game has a checksum. `players=1` and then `2` could be 12 players, or one and other text.
fn check_last_number(spaced: &str) -> Result<()> {
    let value = spaced.rsplit('=').next().unwrap_or_default().trim();
    let (_, after) = value.split_once(' ').unwrap_or_default();
    if !after.trim_start_matches([' ', '.']).starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(());
    }
    let doubt = format!("this link ends in {}, which could be one number or two", quoted(value));
    Err(Error::board(doubt).with_hint("join the number up, or remove what follows the link"))
}

/// The board file and the rest, if this is a whole link, or one that ends a sentence.
fn unpacked(text: &str) -> Option<(Vec<u8>, Link)> {
    let text = text.trim_end_matches('.');
    let is_known = |field: &str| {
        field
            .split_once('=')
            .is_some_and(|(name, _)| ["v", "game", "players", "seconds_per_turn"].contains(&name))
    };
    if field(text, "v")?.parse() != Ok(VERSION) || !text.split('&').all(is_known) {
        return None;
    }
    let link = Link {
        players: field(text, "players").map(str::parse).transpose().ok()?,
        seconds_per_turn: field(text, "seconds_per_turn").map(str::parse).transpose().ok()?,
    };
    let packed = BASE64_URL_SAFE_NO_PAD.decode(field(text, "game")?).ok()?;
    let mut file = Vec::new();
    ZlibDecoder::new(&packed[..]).take(Setup::MAX_FILE_BYTES + 1).read_to_end(&mut file).ok()?;
    (!file.is_empty()).then_some((file, link))
}
