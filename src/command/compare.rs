//! `compare`.

use std::collections::HashMap;
use std::path::Path;

use clap::Args;
use serde::Deserialize;

use super::context::{Command, Context};
use super::game_options::{GameOptions, board_named};
use super::reply::Reply;
use super::sweep::{Sweep, Vary};
use crate::analysis::{Variants, compare};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::read::Setup;
use crate::values::{count, read_decimal};
use crate::warning::Warning;

#[derive(Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Compare {
    #[command(flatten)]
    pub vary: Vary,
    /// Compare games of K players [default: 2 if on-meet varies]
    #[arg(long, value_name = "K")]
    #[serde(default, deserialize_with = "count")]
    players: Option<usize>,
    /// Add the length in minutes
    #[arg(long, value_name = "S", value_parser = read_decimal, allow_negative_numbers = true)]
    seconds_per_turn: Option<f64>,
    /// Games by name, for `board` to vary over.
    #[arg(skip)]
    #[serde(default)]
    boards: HashMap<String, GameOptions>,
}

impl Compare {
    /// One of `boards` has its own rules, ready for the changes that vary.
    fn board(&self, name: Option<&str>, context: &Context) -> Result<Setup> {
        let Some(name) = name else { return context.original("classic") };
        match self.boards.get(name) {
            Some(game) => game.changed(game.setup("classic", None)?).map(Setup::settled),
            None => board_named(Path::new(name), context.files),
        }
    }
}

impl Command for Compare {
    type Answer = Variants;

    fn run(&self, context: &mut Context) -> Result<Variants> {
        let sweep = Sweep::new(&self.vary).map_err(|error| error.about("vary"))?;
        if !self.boards.is_empty() && !sweep.varies("board") {
            let fault = Error::request("none of the boards is used, since board does not vary");
            return Err(fault.with_hint("vary board over their names").about("boards"));
        }
        if context.files.is_some() {
            context.warn(sweep.lone_list().as_slice());
        }
        // A lone piece meets no one, so its rows would all be the same.
        let players = self.players.or(sweep.varies("on_meet").then_some(2));
        // Each board is read once, as standard input must be.
        let mut read = HashMap::new();
        if !sweep.varies("board") {
            read.insert(None, Ok(self.board(None, context)?));
        }
        let given = [("board", context.game.has_board()), ("players", self.players.is_some())];
        for (key, _) in given.into_iter().filter(|&(key, is_given)| is_given && sweep.varies(key)) {
            let text = Phrase::default().option(key).text(" has no effect, since it also varies");
            context.warn(&[Warning::new(text).about(key)]);
        }
        let mut board = |name: Option<&str>| {
            read.entry(name.map(str::to_owned)).or_insert_with(|| self.board(name, context)).clone()
        };
        let variants = sweep.variants(&context.game, players, &mut board, &context.progress)?;
        let compared = compare(&variants, self.seconds_per_turn, &context.progress)?;
        context.warn(&compared.warnings());
        Ok(compared)
    }

    fn reply(&self, compared: Variants, context: &mut Context) -> Result<Reply> {
        let reply = Reply::of(&compared).with_words(&compared, context.wants_words);
        if !context.wants_words {
            return Ok(reply);
        }
        let is_any_solved = compared.variants.iter().any(|variant| variant.figures.is_some());
        Ok(reply.with("svg", &is_any_solved.then(|| compared.to_picture().svg().to_owned())))
    }
}
