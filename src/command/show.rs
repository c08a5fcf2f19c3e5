//! `show`.

use clap::{Args, ValueEnum};
use serde::Deserialize;

use super::context::{Command, Context};
use super::reply::{PictureFormat, Reply};
use crate::analysis::{BoardFacts, Heat, HeatMap, best_graph};
use crate::draw::{PaperSize, Picture, board_picture, poster};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::progress::Progress;
use crate::rules::{Game, OnMeet};
use crate::text::{Style, board_text, game};
use crate::warning::Warning;

/// How a board is drawn.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShowOptions {
    /// Shade the squares by landings, turns-left, or the position after:T turns
    #[arg(long, value_name = "WHAT")]
    pub heat: Option<Heat>,
    /// Make a board to play on, which fills a sheet of a4, a3 or letter
    #[arg(long, value_name = "PAPER", conflicts_with = "heat")]
    pub print: Option<PaperSize>,
    /// Replaces the title
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Lines are black on white, for a copier or for colouring in
    #[arg(long, value_enum, default_value_t)]
    pub style: PictureStyle,
    /// With --print, add a page with counters and this game's die or spinner, to cut out
    #[arg(long)]
    pub pieces: bool,
    /// A font for PNG and PDF, which is tried before the built-in one and the machine's
    #[cfg(feature = "png")]
    #[arg(long, value_name = "FILE", value_parser = super::parsing::font_file())]
    pub font: Option<crate::draw::Font>,
    #[arg(skip)]
    pub(crate) format: PictureFormat,
    /// Hears how the work is going.
    #[arg(skip)]
    #[serde(skip)]
    pub progress: Progress,
}

/// The inks that a board is drawn in.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PictureStyle {
    /// In full colour
    #[default]
    #[serde(alias = "color")]
    #[value(alias = "color")]
    Colour,
    /// Black on white
    Lines,
}

impl Command for ShowOptions {
    type Answer = Picture;

    fn run(&self, context: &mut Context) -> Result<Picture> {
        let original = context.original("classic")?;
        let game = context.game_from(original.clone())?;
        let picture =
            show_board(&game, &Self { progress: context.progress.clone(), ..self.clone() })?;
        if self.print.is_some() {
            context.warn(warning_of_traps(&game, &context.progress).as_slice());
            context.warn_of_old_words(original, &game);
        } else if context.game.has_rules_text() {
            let unused = Warning::new("your words for the rules stand only on a board to print");
            context.warn(&[unused.with_hint(how_to_print()).about("rules_text")]);
        }
        Ok(picture)
    }

    fn reply(&self, picture: Picture, context: &mut Context) -> Result<Reply> {
        Reply::of_picture(&picture, self.format, &context.progress)
    }
}

/// A diagram marks its traps, but a board to play on does not. Another piece may free one by moving
/// it, or by keeping it company.
fn warning_of_traps(game: &Game, progress: &Progress) -> Option<Warning> {
    if matches!(game.rules().on_meet, OnMeet::Bump | OnMeet::Swap) || game.board().has_hold() {
        return None;
    }
    let traps = best_graph(game, progress).ok()?.traps();
    let text = format!("a piece on {} can never finish by these rules", game::squares(&traps));
    Some(Warning::new(text).on_square(*traps.first()?))
}

/// Draws the board: chutes as red arrows and ladders as green ones, on a grid that is numbered
/// from the bottom left. With [`ShowOptions::print`] it is a page to play on, with snakes and rules.
///
/// ```
/// let picture = chutes::show_board(&chutes::Game::builtin("mini")?, &Default::default())?;
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`analyze`](crate::analyze), and for a board whose squares would be too small on the paper.
pub fn show_board(game: &Game, options: &ShowOptions) -> Result<Picture> {
    let picture = match options.style {
        PictureStyle::Colour => in_colour(game, options)?,
        PictureStyle::Lines if options.heat.is_none() => in_colour(game, options)?.in_lines(),
        PictureStyle::Lines => {
            return Err(Error::request("a heat map needs its colours").about("style"));
        }
    };
    #[cfg(feature = "png")]
    let picture = picture.with_font(options.font.clone());
    Ok(picture)
}

fn in_colour(game: &Game, options: &ShowOptions) -> Result<Picture> {
    if let Some(paper) = options.print {
        if options.heat.is_some() {
            return Err(Error::request("a board to print cannot be a heat map too"));
        }
        return poster(game, paper, options.title.as_deref(), options.pieces);
    }
    check_no_pieces(options)?;
    let facts = BoardFacts::of_graph(&best_graph(game, &options.progress)?);
    let heat = heat_map(game, options)?;
    Ok(board_picture(game, &facts, heat.as_ref(), options.title.as_deref()))
}

/// Draws the board in characters, with `↑` and `↓` for where each jump leads.
///
/// # Errors
///
/// As [`analyze`](crate::analyze), and for an option that only a picture can follow.
pub fn show_board_text(game: &Game, options: &ShowOptions, style: Style) -> Result<String> {
    check_no_pieces(options)?;
    let for_pictures = [
        ("print", options.print.is_some()),
        ("style", options.style != PictureStyle::Colour),
        #[cfg(feature = "png")]
        ("font", options.font.is_some()),
    ];
    if let Some((key, _)) = for_pictures.into_iter().find(|&(_, is_given)| is_given) {
        let fault = Phrase::default().option(key).text(" is for a picture, and not for characters");
        return Err(Error::request(fault).with_hint("draw the board in a file").about(key));
    }
    let facts = if game.rules().allow_choices() {
        BoardFacts::of_graph(&best_graph(game, &options.progress)?)
    } else {
        BoardFacts::default()
    };
    let heat = heat_map(game, options)?;
    Ok(board_text(game, &facts, heat.as_ref(), options.title.as_deref(), style))
}

fn check_no_pieces(options: &ShowOptions) -> Result<()> {
    if !options.pieces {
        return Ok(());
    }
    Err(Error::request("pieces go with a board to print").with_hint(how_to_print()).about("pieces"))
}

fn how_to_print() -> Phrase {
    Phrase::from("choose its paper with ").option("print")
}

fn heat_map(game: &Game, options: &ShowOptions) -> Result<Option<HeatMap>> {
    options.heat.map(|heat| HeatMap::new(game, heat, &options.progress)).transpose()
}
