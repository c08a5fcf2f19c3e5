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
use crate::read::Setup;
use crate::rules::Game;
use crate::text::export::board_file;
use crate::values::count;

const VERSION: &str = "1";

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

/// A chat program may wrap a link, quote it, or end it with the sentence's full stop.
fn as_it_was_sent(address: &str) -> String {
    let fragment = address.rsplit('#').next().unwrap_or_default();
    let unescaped = ["%20", "%0A", "%0D", "%3E", "%22", "amp;"]
        .iter()
        .fold(fragment.to_owned(), |text, escape| text.replace(escape, ""));
    let kept: String =
        unescaped.chars().filter(|&c| c.is_ascii_alphanumeric() || "-_=&.".contains(c)).collect();
    kept.trim_end_matches('.').to_owned()
}

pub(super) fn open(options: OpenLink, context: &mut Context) -> Result<Reply> {
    let text = as_it_was_sent(&options.link);
    limits::LINK_BYTES.check(text.len())?;
    let field =
        |name: &str| text.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
    match field("v") {
        Some(VERSION) => {}
        Some(other) if other.parse::<u32>().is_ok_and(|version| version > 1) => {
            return Err(Error::board("this link is from a later release; open it with that"));
        }
        _ => return Err(damaged()),
    }
    let is_known = |field: &str| {
        field
            .split_once('=')
            .is_some_and(|(name, _)| ["v", "game", "players", "seconds_per_turn"].contains(&name))
    };
    if !text.split('&').all(is_known) {
        return Err(damaged());
    }
    let game = unpacked(field("game").ok_or_else(damaged)?)?;
    let link = Link {
        players: field("players").map(str::parse).transpose().map_err(|_| damaged())?,
        seconds_per_turn: field("seconds_per_turn")
            .map(str::parse)
            .transpose()
            .map_err(|_| damaged())?,
    };
    link.check()?;
    context.warn(game.warnings());
    Ok(Reply::of(&Opened { game, link }))
}

fn unpacked(code: &str) -> Result<Game> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| damaged())?;
    let mut file = Vec::new();
    let mut reader = ZlibDecoder::new(&packed[..]).take(Setup::MAX_FILE_BYTES + 1);
    reader.read_to_end(&mut file).map_err(|_| damaged())?;
    if file.is_empty() {
        return Err(damaged());
    }
    Setup::read(&file, "link.toml")?.build()
}
