//! Exact answers about Chutes (Snakes) and Ladders.
//!
//! A board and its rules make a [`Game`]. [`analyze`] solves it as an absorbing Markov chain,
//! [`simulate`] checks that by rolling the die, and [`Play`] is one game, step by step.
//!
//! ```
//! use chutes::{AnalysisOptions, Game};
//!
//! let game = Game::builtin("classic")?;
//! let analysis = chutes::analyze(&game, &AnalysisOptions::default())?;
//! assert_eq!(format!("{:.6}", analysis.turns.mean.unwrap()), "39.225122");
//! assert_eq!(format!("{:.4}", analysis.ladders[8].use_probability), "0.4828");
//! # Ok::<(), chutes::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | get a game | [`Game::builtin`], [`Setup::read`], [`import()`], or [`Board`] and [`Rules`] |
//! | get exact figures | [`analyze`] for all, [`Solved`] for a few, [`odds`], [`head_start`], [`transition_matrix`] |
//! | play | [`Die::rolls`], [`take_turn`], [`play_solo`], [`Play`], [`simulate`] |
//! | teach or compare | [`explain`], [`compare`], [`check()`] |
//! | find a board | [`design()`], or [`design_set`] for many |
//! | show or save | [`show_board`], [`plot`], [`report()`], [`export()`] |
//! | do any of that in JSON | [`answer`] |
//!
//! A *roll* is one throw of the die. A *turn* is one player's go: one roll, unless a rule grants
//! more. A *round* is one turn for each player. A *landing* is an arrival by a roll, before any
//! jump.
//!
//! Nothing but the module `cli` prints, and bad input is an [`Error`]. Long jobs take a
//! [`Progress`], which can also cancel them.
//! Options and results are `#[non_exhaustive]`: make options with `default`, `new` or `from`, and set
//! their fields.
//!
//! The default features are `cli`, for the command line, and `png`, for pictures as PNG and PDF.

mod analysis;
mod board;
mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod command;
mod crosscheck;
mod design;
mod draw;
mod error;
mod inlined;
mod limits;
mod markov;
mod message;
mod once;
mod order;
mod parallel;
mod plain_text;
mod play;
mod progress;
mod read;
mod rules;
mod seed;
mod simulation;
mod summary;
mod text;
mod values;
mod warning;
#[cfg(feature = "cli")]
mod web;

pub use analysis::{
    AllFinish, Analysis, AnalysisOptions, BestPlay, Distribution, Fractions, Heat, JumpFractions,
    JumpStats, MeanLength, Method, Minutes, Odds, Race, RaceJump, ShortestGame, Solved,
    SpecialStats, SquareStats, Turns, Variant, Variants, Visits, WayOfPlay, analyze, compare,
    head_start, odds, transition_matrix,
};
pub use board::{Board, Chance, Colour, Grid, Jump, JumpKind, Roll, Special, Square};
pub use check::{Check, CheckedFile, Impossible, Slip, Verdict, check};
pub use command::{
    Export, ExportOptions, PictureStyle, PlotOptions, ReportOptions, ShowOptions, answer, explain,
    export, plot, report, show_board, show_board_text,
};
pub use crosscheck::{Comparison, CrossCheck, Simulation, SimulationOptions, simulate};
pub use design::{BoardSet, Design, DesignOptions, Edit, Goal, Scope, design, design_set};
#[cfg(feature = "png")]
pub use draw::Font;
pub use draw::{Chart, PaperSize, Picture};
pub use error::{Error, ErrorKind, Result};
pub use nalgebra::DMatrix;
pub use play::{Move, Pass, Play, play_solo, play_solo_with, take_turn};
pub use progress::Progress;
pub use read::{Import, Setup, builtin_names, import};
pub use rules::{Chaining, Die, Face, Game, OnMeet, Overshoot, Rules, ThreeInARow};
pub use simulation::{SimulatedJump, SimulatedRace, SimulatedSpecial, SimulatedTurns};
pub use summary::{Quantiles, Summary};
pub use text::{Commentary, Markup, Style};
pub use warning::Warning;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
