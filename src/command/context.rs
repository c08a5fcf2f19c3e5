//! What every command is, and what a front end gives it to run with.

use serde::de::DeserializeOwned;

use super::game_options::{GameOptions, ReadFile};
use super::reply::Reply;
use crate::error::Result;
use crate::progress::Progress;
use crate::read::Setup;
use crate::rules::Game;
use crate::warning::Warning;

pub(crate) trait Command: DeserializeOwned {
    type Answer;

    fn run(&self, context: &mut Context) -> Result<Self::Answer>;

    fn reply(&self, answer: Self::Answer, context: &mut Context) -> Result<Reply>;
}

pub(crate) struct Context<'a> {
    pub game: GameOptions,
    /// The board as it was read, before the changes.
    pub original: Option<Setup>,
    /// Only the command line has files.
    pub files: Option<&'a ReadFile<'a>>,
    /// Hears each warning as it comes, since the work after it may be long.
    pub hear: &'a dyn Fn(&Warning),
    pub progress: Progress,
    /// Those that have been heard.
    pub warnings: Vec<Warning>,
    /// Whether a reply should have the answer in words too.
    pub wants_words: bool,
}

impl Context<'_> {
    pub fn new(game: GameOptions, progress: Progress) -> Self {
        Self {
            game,
            original: None,
            files: None,
            hear: &|_| {},
            progress,
            warnings: Vec::new(),
            wants_words: false,
        }
    }

    pub fn game(&mut self) -> Result<Game> {
        self.game_on("classic")
    }

    /// `usual_board` is the built-in board to use where none is given.
    pub fn game_on(&mut self, usual_board: &str) -> Result<Game> {
        let original = self.original.insert(self.game.setup(usual_board, self.files)?);
        let game = self.game.apply(original.clone())?;
        self.warn(game.warnings());
        // Not all the work that follows reports on itself. If it is cancelled, it will say so.
        _ = self.progress.stage("Working").report(0.0);
        Ok(game)
    }

    /// A result repeats the warnings of its game, so each is given only once.
    pub fn warn(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            if !self.warnings.contains(warning) {
                (self.hear)(warning);
                self.warnings.push(warning.clone());
            }
        }
    }
}
