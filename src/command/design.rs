//! `design`.

use std::time::Duration;

use clap::{ArgGroup, Args};
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Command, Context};
use super::parsing;
use super::reply::Reply;
use crate::design::{BoardSet, Design, DesignOptions, Goal, Scope, design, design_set};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::values::{count, read_count, read_decimal};
use crate::warning::Warning;

#[derive(Args, Default, Deserialize)]
#[command(
    group(ArgGroup::new("goal").required(true).args(["mean", "minutes", "deadline", "shortest", "longest"])),
    group(ArgGroup::new("scope").required(true).multiple(true).args(["chutes", "ladders", "jumps", "edits"]))
)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DesignCommand {
    /// Aim for this mean number of turns (rounds, with --players)
    #[arg(long, value_name = "X", value_parser = read_decimal, allow_negative_numbers = true)]
    mean: Option<f64>,
    /// Aim for a game of this many minutes on average, for all players together
    #[arg(long, value_name = "M", value_parser = read_decimal, allow_negative_numbers = true, requires = "seconds_per_turn")]
    minutes: Option<f64>,
    /// Aim for someone to win within M minutes, with chance P or more [default P: 0.95]
    #[arg(long, value_name = "M[:P]", value_parser = deadline, allow_negative_numbers = true, requires = "seconds_per_turn")]
    deadline: Option<Deadline>,
    /// How long one player's turn takes
    #[arg(long, value_name = "S", value_parser = read_decimal, allow_negative_numbers = true)]
    seconds_per_turn: Option<f64>,
    /// Aim for the shortest game
    #[arg(long)]
    shortest: bool,
    /// Aim for the longest game
    #[arg(long)]
    longest: bool,
    /// Also ask that the game be over by turn T with chance P or more
    #[arg(long, value_name = "T:P", value_parser = finish_by)]
    finish_by: Option<(u64, f64)>,
    /// Place this many chutes on a blank board
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "count")]
    chutes: Option<usize>,
    /// Place this many ladders on a blank board
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "count")]
    ladders: Option<usize>,
    /// Place this many jumps of either kind on a blank board
    #[arg(long, value_name = "N", conflicts_with_all = ["chutes", "ladders"])]
    #[serde(deserialize_with = "count")]
    jumps: Option<usize>,
    /// Add, remove or move one end of at most K jumps of the board
    #[arg(long, value_name = "K", conflicts_with_all = ["chutes", "ladders", "jumps"])]
    #[serde(deserialize_with = "count")]
    edits: Option<usize>,
    /// Find N different boards, and write them with a key.csv into the folder -o
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "count")]
    pub count: Option<usize>,
    /// The number of players [default: 1]
    #[arg(long, value_name = "K")]
    #[serde(deserialize_with = "count")]
    players: Option<usize>,
    /// Drop the layout rules
    #[arg(long)]
    free: bool,
    /// How far the mean may be from --mean or --minutes [default: 0.01]
    #[arg(long, value_name = "E", value_parser = read_decimal, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// When to give up on a board [default: 10]
    #[arg(long, value_name = "S", value_parser = read_decimal, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Fixes the random choices [default: a random seed, which is shown]
    #[arg(long, value_name = "S")]
    #[serde(deserialize_with = "count")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "minutes, or a pair of minutes and a chance")]
enum Deadline {
    Minutes(f64),
    WithChance(f64, f64),
}

impl Deadline {
    fn goal(self) -> Goal {
        match self {
            Self::Minutes(minutes) => Goal::Deadline { minutes, chance: 0.95 },
            Self::WithChance(minutes, chance) => Goal::Deadline { minutes, chance },
        }
    }
}

/// `15`, `15:0.9` or `15:90%`.
fn deadline(text: &str) -> std::result::Result<Deadline, String> {
    let minutes =
        |text: &str| text.parse().map_err(|_| "write minutes, like 15 or 15:0.9".to_owned());
    Ok(match text.split_once(':') {
        None => Deadline::Minutes(minutes(text)?),
        Some((time, chance)) => Deadline::WithChance(minutes(time)?, parsing::chance(chance)?),
    })
}

/// `50:0.95` or `50:95%`.
fn finish_by(text: &str) -> std::result::Result<(u64, f64), String> {
    let (turn, chance) = text.split_once(':').unwrap_or((text, ""));
    let parsed = read_count(turn).ok().zip(parsing::chance(chance).ok());
    parsed.ok_or_else(|| "write a turn and a chance, like 50:0.95".into())
}

fn time_limit(seconds: f64) -> Result<Duration> {
    let limit = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    limit.ok_or_else(|| {
        Error::request(format!("the seconds must be a positive number, not {seconds}"))
            .about("seconds")
    })
}

impl DesignCommand {
    fn goal(&self) -> Result<Goal> {
        let given = [
            self.mean.map(Goal::Mean),
            self.minutes.map(Goal::Minutes),
            self.deadline.map(Deadline::goal),
            self.shortest.then_some(Goal::Shortest),
            self.longest.then_some(Goal::Longest),
        ];
        match given.into_iter().flatten().collect::<Vec<_>>()[..] {
            [goal] => Ok(goal),
            _ => Err(Error::request(
                "give exactly one of mean, minutes, deadline, shortest and longest",
            )),
        }
    }

    fn scope(&self) -> Result<Scope> {
        let kinds =
            Scope::Kinds { chutes: self.chutes.unwrap_or(0), ladders: self.ladders.unwrap_or(0) };
        match (self.chutes.or(self.ladders), self.jumps, self.edits) {
            (Some(_), None, None) => Ok(kinds),
            (None, Some(jumps), None) => Ok(Scope::Jumps(jumps)),
            (None, None, Some(edits)) => Ok(Scope::Edits(edits)),
            _ => Err(Error::request("give exactly one of chutes with ladders, jumps, and edits")),
        }
    }
}

pub(crate) enum Designed {
    One(Box<Design>),
    Set(BoardSet),
}

impl Command for DesignCommand {
    type Answer = Designed;

    fn run(&self, context: &mut Context) -> Result<Designed> {
        let usual = DesignOptions::new(self.goal()?, self.scope()?);
        let options = DesignOptions {
            seconds_per_turn: self.seconds_per_turn,
            finish_by: self.finish_by,
            players: self.players.unwrap_or(usual.players),
            free: self.free,
            tolerance: self.tolerance.unwrap_or(usual.tolerance),
            time_limit: self.seconds.map_or(Ok(usual.time_limit), time_limit)?,
            seed: self.seed.unwrap_or(usual.seed),
            progress: context.progress.clone(),
            ..usual
        };
        if self.tolerance.is_some() && self.mean.or(self.minutes).is_none() {
            let text = Phrase::default().option("tolerance").text(" has no effect without ");
            let text = text.option("mean").text(" or ").option("minutes");
            context.warn(&[Warning::new(text).about("tolerance")]);
        }
        if context.game.has_word_list() {
            let fault = Error::request("a list of words needs to know which squares have no jump");
            return Err(fault.with_hint("give it once the board is designed").about("word_list"));
        }
        let original = context.original(if self.edits.is_some() { "classic" } else { "blank" })?;
        let base = context.game_from(original.clone())?;
        let Some(count) = self.count else {
            let design = design(&base, &options)?;
            context.warn_of_old_words(original, &design.game);
            return Ok(Designed::One(design.into()));
        };
        let set = design_set(&base, &options, count)?;
        // The first board's warnings are enough to show that there are such words.
        if let Some(first) = set.boards.first() {
            context.warn_of_old_words(original, &first.game);
        }
        Ok(Designed::Set(set))
    }

    fn reply(&self, designed: Designed, context: &mut Context) -> Result<Reply> {
        Ok(match designed {
            Designed::One(design) => Reply::of(&design).with_words(&*design, context.wants_words),
            Designed::Set(set) => {
                let file = |(file, text)| json!({ "file": file, "text": text });
                let files: Value = set.files()?.into_iter().map(file).collect();
                Reply::of(&set).with("files", &files).with_words(&set, context.wants_words)
            }
        })
    }
}
