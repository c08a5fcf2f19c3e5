//! Everything that is said in words.
//!
//! A result is [`Described`]: it gives one [`Document`], a list of blocks in named sections. A
//! writer then sets that for the terminal ([`Document::to_text`]), as data
//! ([`Document::sections`]), or as Markdown, LaTeX or HTML. To say something new, add blocks in
//! `results/`, and every form has them.

pub(crate) mod actions;
mod board;
mod document;
pub(crate) mod export;
pub(crate) mod game;
pub(crate) mod how_to_play;
mod lesson;
pub(crate) mod numbers;
mod play;
pub(crate) mod results;
pub(crate) mod shading;
mod style;
mod write;

pub(crate) use actions::action_examples;
pub(crate) use board::board_text;
pub(crate) use document::{Block, Described, Document, Table};
pub(crate) use game::die_name;
pub use play::Commentary;
pub(crate) use play::seat_names;
#[cfg(feature = "cli")]
pub(crate) use play::{prompts, screen};
#[cfg(feature = "cli")]
pub(crate) use results::boards::BuiltInBoards;
pub(crate) use shading::Shading;
pub use style::Style;
pub use write::Markup;
pub(crate) use write::{block_list, html, json};
