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
            files: None,
            hear: &|_| {},
            progress,
            warnings: Vec::new(),
            wants_words: false,
        }
    }

    pub fn game(&mut self) -> Result<Game> {
        self.game_from(self.original("classic")?)
    }

    /// The board as it is read, before the changes. `usual_board` is the built-in one to use where none is given.
    pub fn original(&self, usual_board: &str) -> Result<Setup> {
        self.game.setup(usual_board, self.files)
    }

    pub fn game_from(&mut self, original: Setup) -> Result<Game> {
        let game = self.game.apply(original)?;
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
