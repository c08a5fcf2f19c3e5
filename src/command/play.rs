//! `play`. A request holds the whole game so far, which is played again from its start.

use clap::Args;
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Command, Context};
use super::parsing::{self, Run};
use super::reply::Reply;
use crate::analysis::unclear_squares;
use crate::board::{Roll, Square, rolls_of};
use crate::error::{Error, Result};
use crate::limits;
use crate::play::{Attempt, Outlook, Play, Position, Question};
use crate::progress::Progress;
use crate::rules::{Die, Game, read_rolls};
use crate::seed::random_seed;
use crate::text::{Block, Commentary, Style, block_list, die_name, seat_names};
use crate::values::count;

#[derive(Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlayCommand {
    /// The number of players [default: 1, or one for each name]
    #[arg(long, value_name = "K")]
    #[serde(deserialize_with = "count")]
    players: Option<usize>,
    /// The players' names, in seat order
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parsing::name)]
    pub names: Vec<String>,
    /// Pick up a game with the pieces on these squares; the first listed moves next, unless --next is given
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', value_parser = parsing::run)]
    at: Vec<Run>,
    /// With --at: the turns that each player has still to miss
    #[arg(long, value_name = "TURNS", value_delimiter = ',')]
    #[serde(deserialize_with = "count")]
    owed: Vec<u32>,
    /// The seat that moves next [default: 1]
    #[arg(long, value_name = "SEAT")]
    #[serde(deserialize_with = "count")]
    next: Option<usize>,
    /// That seat is to roll again, with N rolls counted towards three in a row (0 without that rule)
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "count")]
    mid_turn: Option<u32>,
    /// With --mid-turn and --three-in-a-row undo: the square where the turn began
    #[arg(long, value_name = "S", value_parser = parsing::square)]
    turn_began: Option<Square>,
    /// Fixes the random choices [default: a random seed, which is shown]
    #[arg(long, value_name = "S")]
    #[serde(deserialize_with = "count")]
    seed: Option<u64>,
    /// Play to the end without asking
    #[arg(long)]
    auto: bool,
    /// Play these rolls, such as 4,back 2,3+3, and stop, or go on with --auto
    #[arg(long, value_name = "ROLLS", value_parser = listed_rolls)]
    rolls: Option<Rolls>,
    /// The rolls after `rolls`, with what was decided for each.
    #[arg(skip)]
    steps: Vec<Attempt>,
    /// Then go on until so many turns have been played in all.
    #[arg(skip)]
    #[serde(deserialize_with = "count")]
    turns: Option<u64>,
    /// Whether the answer also says all that a screen shows.
    #[arg(skip)]
    scene: bool,
}

/// As JSON and in words, in the copies of an answer.
const BYTES_A_WRITTEN_MOVE: f64 = 600.0;

/// Under a name of its own, so that clap takes the list as one value.
type Rolls = Vec<Roll>;

fn listed_rolls(text: &str) -> Result<Rolls> {
    Ok(rolls_of(&read_rolls(text, "none")?).collect())
}

pub(crate) struct Played {
    pub start: Play,
    pub play: Play,
    question: Option<Question>,
}

impl PlayCommand {
    #[cfg(feature = "cli")]
    pub fn is_scripted(&self) -> bool {
        self.auto || self.rolls.is_some()
    }

    /// Any of `at`, `players` and `names` tells the number of players.
    fn position(&self, game: &Game) -> Result<Position> {
        let at = if self.at.is_empty() {
            let players = self.players.unwrap_or(self.names.len().max(1));
            limits::check_players(players)?;
            vec![game.rules().start; players]
        } else {
            parsing::squares_of_players(&self.at, self.players)?
        };
        let Self { next, mid_turn, turn_began, .. } = *self;
        Ok(Position { at, owed: self.owed.clone(), next, mid_turn, turn_began })
    }
}

impl Command for PlayCommand {
    type Answer = Played;

    fn run(&self, context: &mut Context) -> Result<Played> {
        let rolls: Vec<u32> = self.rolls.iter().flatten().map(|roll| roll.code()).collect();
        limits::PLAYED_ROLLS.check(rolls.len() + self.steps.len())?;
        let game = context.game()?;
        let position = self.position(&game)?;
        let seed = self.seed.unwrap_or_else(random_seed);
        let start = Play::begin_at(&game, &position, seed, &context.progress)?;
        seat_names(position.at.len(), &self.names)?;
        if !self.at.is_empty() {
            context.warn(&unclear_squares(&game, &position.at, &self.owed));
        }
        let mut play = start.clone();
        let is_one_turn = self.turns == Some(1) && self.steps.is_empty();
        let rolls = if is_one_turn { play.play_first_turn(&rolls)? } else { &rolls };
        context.warn(play.play_rolls(rolls).map_err(|error| error.about("rolls"))?.as_slice());
        let mut question = None;
        for step in &self.steps {
            context.progress.stage("Playing").check()?;
            if let Some(Question { ladder, .. }) = question {
                return Err(Error::request(format!(
                    "a step before the last must say whether to climb {ladder}"
                )));
            }
            question = play.attempt(step)?;
        }
        let last_turn = self.turns.or(self.auto.then_some(u64::MAX));
        if let Some(turn) = last_turn.filter(|_| question.is_none()) {
            play.play_until(turn, &context.progress)?;
        }
        Ok(Played { start, play, question })
    }

    fn reply(&self, played: Played, context: &mut Context) -> Result<Reply> {
        let Played { start, play, question } = played;
        let progress = &context.progress;
        progress.reserve(BYTES_A_WRITTEN_MOVE * play.moves().len() as f64)?;
        let mut reply = Reply::of(&play);
        if context.wants_words {
            let mut text = String::new();
            let mut commentary = Commentary::new(&start, &self.names, Style::Plain, progress)?;
            commentary.retell(start, &play, &mut |lines| {
                text += &lines;
                progress.stage("Playing").check()
            })?;
            reply = reply.with("text", &(text + &commentary.closing(&play)));
        }
        if self.scene {
            reply = reply.with("scene", &scene(&play, &self.names, question, progress)?);
        }
        Ok(reply)
    }
}

fn scene(
    play: &Play,
    names: &[String],
    question: Option<Question>,
    progress: &Progress,
) -> Result<Value> {
    let mut commentary = Commentary::new(play, names, Style::Plain, progress)?;
    let outlook = commentary.forecast.outlook(play);
    progress.stage("Playing").check()?;
    let (chances, draw) = match &outlook {
        Some(Outlook::WinChances(chances, draw)) => (Some(chances), Some(draw)),
        _ => (None, None),
    };
    let rules = play.game().rules();
    let dice = if play.best_die().is_some() { rules.dice().count() } else { 0 };
    let closing =
        play.is_over().then(|| commentary.ending(play, commentary.forecast.standing(play)));
    Ok(json!({
        "positions": play.positions(),
        "names": commentary.players(),
        "seat": play.seat(),
        "is_over": play.is_over(),
        "dice": (0..dice).map(|place| die_name(rules, place)).collect::<Value>(),
        "kinds": rules.dice().map(Die::kind).collect::<Vec<_>>(),
        "best_die": play.best_die(),
        "advice": play.advice_word(),
        "path": play.last_path(),
        "said": commentary.last_sentences(play),
        "chances": chances,
        "draw": draw,
        "outlook": commentary.outlook_or_why(play, outlook.as_ref()).as_ref().and_then(Block::words),
        "closing": block_list(&closing.unwrap_or_default()),
        "question": question,
    }))
}
