//! `odds`.

use clap::Args;
use serde::Deserialize;

use super::context::{Command, Context};
use super::parsing::{self, Run};
use super::reply::Reply;
use crate::analysis::{Method, Odds, Solved, check_squares, head_start};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::text::seat_names;
use crate::values::count;

#[derive(Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OddsCommand {
    /// Each player's square; the first listed moves next
    #[arg(long, required_unless_present = "head_start", value_name = "SQUARES", value_delimiter = ',', value_parser = parsing::run)]
    at: Option<Vec<Run>>,
    /// With --at: the turns that each player has still to miss
    #[arg(long, value_name = "TURNS", value_delimiter = ',')]
    #[serde(deserialize_with = "count")]
    owed: Vec<u32>,
    /// Find the square from which the first player wins with chance nearest to P
    #[arg(long, value_name = "P", value_parser = parsing::chance, allow_negative_numbers = true)]
    #[serde(deserialize_with = "parsing::given_chance")]
    head_start: Option<f64>,
    /// The number of players [default: 2, or one for each square of --at]
    #[arg(long, value_name = "K")]
    #[serde(deserialize_with = "count")]
    players: Option<usize>,
    /// What the words call the players.
    #[arg(skip)]
    names: Vec<String>,
}

impl Command for OddsCommand {
    type Answer = Odds;

    fn run(&self, context: &mut Context) -> Result<Odds> {
        let mut odds = match (&self.at, self.head_start) {
            (Some(at), None) => {
                let game = context.game()?;
                let at = &parsing::squares_of_players(at, self.players)?;
                check_squares(&game, at)?;
                Solved::new(&game, Method::Auto, &context.progress)?.odds_owing(at, &self.owed)?
            }
            (None, Some(chance)) if self.owed.is_empty() => {
                let players = self.players.unwrap_or(2);
                head_start(&context.game()?, players, chance, &context.progress)?
            }
            _ => {
                let cure = Phrase::from("give either ")
                    .option("at")
                    .text(" with or without ")
                    .option("owed")
                    .text(", or ")
                    .option("head_start");
                return Err(Error::request(cure));
            }
        };
        if !self.names.is_empty() {
            odds.names = seat_names(odds.at.len(), &self.names)?;
        }
        context.warn(&odds.warnings);
        Ok(odds)
    }

    fn reply(&self, odds: Odds, context: &mut Context) -> Result<Reply> {
        Ok(Reply::of(&odds).with_words(&odds, context.wants_words))
    }
}
