//! The options that choose a game: a board, and changes to it and to its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Deserialize;
use serde::de::{Deserializer, Error as _};
use serde_json::Value;

use super::held_file::HeldFile;
use super::parsing::{self, OnSquares, Painted, Run, by_colours, by_squares};
use super::request_text::from_json;
use super::rule_options::{RuleOptions, rule_named};
use crate::board::{Colour, Contents, Grid, Jump, Special, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::read::Setup;
use crate::rules::{Game, RULES};
use crate::values::count;

/// Gives a file's bytes, and its name for messages.
pub(crate) type ReadFile<'a> = dyn Fn(&Path) -> Result<(Vec<u8>, String)> + 'a;

/// The names that [`GameOptions::add`] knows beside those of the rules.
const BOARD_SETTINGS: [&str; 5] = ["size", "jump", "special", "paint", "without"];

#[derive(Args, Clone, Default, Deserialize)]
#[command(next_help_heading = "Board and rules (these override the board file)")]
#[serde(default, deny_unknown_fields, expecting = r#"a game, such as {"board": "mini"}"#)]
pub(crate) struct GameOptions {
    /// A built-in board, a file, or - for standard input [default: classic]
    #[arg(long, value_name = "NAME|FILE|-", value_parser = PathBufValueParser::new().map(BoardOption::Named))]
    board: Option<BoardOption>,
    /// Squares, or rows x columns
    #[arg(long, value_name = "N|RxC")]
    #[serde(deserialize_with = "parsing::text")]
    size: Option<String>,
    /// Add a jump from A to B (repeatable)
    #[arg(long = "jump", value_name = "A:B", value_parser = parsing::jump, id = "jump")]
    jumps: Vec<Jump>,
    /// Give squares an action: miss, again, forward N, back N, to S, to start, "forward 3 and again", repeat, wait 6, hold, or by chance, as in "7:1/2 back 3" (repeatable)
    #[arg(long, value_name = "SQUARES:ACTION", value_parser = parsing::special)]
    #[serde(deserialize_with = "by_squares")]
    special: Vec<OnSquares>,
    /// Paint squares, for faces like `next red`, as in red:1,7,10..14 (repeatable)
    #[arg(long, value_name = "COLOUR:SQUARES", value_parser = parsing::paint)]
    #[serde(deserialize_with = "by_colours")]
    paint: Vec<Painted>,
    /// Remove the jump or action on A, before any is added (repeatable)
    #[arg(long, value_name = "A", value_parser = parsing::run, value_delimiter = ',')]
    without: Vec<Run>,
    /// Words to print on a square; on 0 or the goal they replace START or FINISH (repeatable)
    #[arg(long, value_name = "SQUARE:TEXT", value_parser = parsing::label)]
    #[serde(alias = "labels", deserialize_with = "by_squares")]
    label: Vec<OnSquares>,
    /// Words for the plain squares, in order: a line each, or a spreadsheet's column
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().map(WordList::Named))]
    word_list: Option<WordList>,
    /// Your own rules, to print in place of those that would be written
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    rules_text: Option<String>,
    #[command(flatten)]
    pub(super) rules: RuleOptions,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "give a list of words, or a file's content")]
enum WordList {
    #[serde(skip)]
    Named(PathBuf),
    Listed(Vec<String>),
    Held(HeldFile),
}

impl WordList {
    fn add_to(&self, setup: &mut Setup, files: Option<&ReadFile>) -> Result<()> {
        let (bytes, name) = match self {
            Self::Listed(words) => {
                let given = words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
                setup.set_word_list(given.map(str::to_owned).collect());
                return Ok(());
            }
            Self::Named(path) => files.expect("only the command line names a list")(path)?,
            Self::Held(file) => (file.bytes()?, file.name_or("the list")),
        };
        setup.read_word_list(&bytes, &name)
    }
}

#[derive(Clone)]
enum BoardOption {
    Named(PathBuf),
    Held(HeldFile),
    Own(Box<OwnBoard>),
}

impl<'de> Deserialize<'de> for BoardOption {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        let board = match Value::deserialize(source)? {
            Value::String(name) => Ok(Self::Named(name.into())),
            Value::Array(_) => Err(Error::request("a name or an object is needed, and not a list")),
            file if ["file", "text", "base64"].iter().any(|key| file.get(key).is_some()) => {
                parsing::from_value(file).map(Self::Held)
            }
            own => parsing::from_value(own).map(Self::Own),
        };
        board.map_err(D::Error::custom)
    }
}

/// A board as a result writes it out.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OwnBoard {
    name: Option<String>,
    description: Option<String>,
    rules_text: Option<String>,
    #[serde(deserialize_with = "count")]
    squares: Option<u32>,
    #[serde(deserialize_with = "count")]
    rows: Option<u32>,
    #[serde(deserialize_with = "count")]
    columns: Option<u32>,
    jumps: Vec<Jump>,
    #[serde(deserialize_with = "by_squares")]
    special: Vec<OnSquares>,
    #[serde(deserialize_with = "by_squares")]
    labels: Vec<OnSquares>,
    #[serde(deserialize_with = "by_colours")]
    paint: Vec<Painted>,
}

impl GameOptions {
    /// The file that the board comes from, if it does.
    #[cfg(feature = "cli")]
    pub fn file(&self) -> Option<&Path> {
        match &self.board {
            Some(BoardOption::Named(name)) if !is_built_in(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn has_board(&self) -> bool {
        self.board.is_some()
    }

    /// Whether the board brings its own rules, as a file does. One that is written out has them beside it.
    pub(super) fn is_read(&self) -> bool {
        matches!(self.board, Some(BoardOption::Named(_) | BoardOption::Held(_)))
    }

    /// Takes off a board the words that these options give anew.
    pub(super) fn forget_words_that_are_given(&self, setup: &mut Setup) {
        self.label.iter().flat_map(|label| &label.0).for_each(|&square| setup.label(square, ""));
        if self.rules_text.is_some() {
            setup.set_rules_text("");
        }
    }

    pub(super) fn has_rules_text(&self) -> bool {
        self.rules_text.as_ref().is_some_and(|text| !text.trim().is_empty())
    }

    pub(super) fn has_word_list(&self) -> bool {
        self.word_list.is_some()
    }

    /// The list of words, if it comes from a file.
    #[cfg(feature = "cli")]
    pub fn word_file(&self) -> Option<&Path> {
        match &self.word_list {
            Some(WordList::Named(path)) => Some(path),
            _ => None,
        }
    }

    /// The board and its list of words, before any change.
    pub(super) fn setup(&self, usual_board: &str, files: Option<&ReadFile>) -> Result<Setup> {
        let mut setup = match &self.board {
            None => Setup::builtin(usual_board),
            Some(BoardOption::Named(name)) => board_named(name, files),
            Some(BoardOption::Held(file)) => Setup::read(&file.bytes()?, &file.name_or("board")),
            Some(BoardOption::Own(board)) => board.setup(),
        }?;
        if let Some(list) = &self.word_list {
            list.add_to(&mut setup, files)?;
        }
        Ok(setup)
    }

    pub(super) fn apply(&self, setup: Setup) -> Result<Game> {
        self.changed(setup)?.build()
    }

    pub(super) fn changed(&self, mut setup: Setup) -> Result<Setup> {
        if let Some(size) = &self.size {
            setup.set_grid(read_size(size)?);
        }
        let adds_some = !self.jumps.is_empty() || !self.special.is_empty();
        for square in parsing::all_of(&self.without).map_err(|error| error.about("without"))? {
            setup.remove_jump(square).map_err(|error| {
                let error = error.about("without").on_square(square);
                let hint = "a square is cleared before any jump or action is added";
                if adds_some { error.with_hint(hint) } else { error }
            })?;
        }
        for &jump in &self.jumps {
            setup.add_jump(jump);
        }
        for (square, special) in actions(&self.special)? {
            setup.add_special(square, special);
        }
        for (square, colour) in colours(&self.paint)? {
            setup.paint(square, colour);
        }
        for (squares, text) in &self.label {
            squares.iter().for_each(|&square| setup.label(square, text));
        }
        if let Some(text) = &self.rules_text {
            setup.set_rules_text(text);
        }
        self.rules.apply(setup.rules_mut())?;
        Ok(setup)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        BOARD_SETTINGS.into_iter().chain(RULES.iter().map(|rule| rule.key))
    }

    /// Adds one setting, given as the text of its flag.
    pub(super) fn add(&mut self, name: &str, text: &str) -> Result<()> {
        match name {
            "size" => self.size = Some(text.to_owned()),
            // So that a jump or an action can be compared with its absence.
            _ if text == "none" && BOARD_SETTINGS.contains(&name) => {}
            "jump" => self.jumps.push(parsing::jump(text)?),
            "special" => self.special.push(parsing::special(text)?),
            "paint" => self.paint.push(parsing::paint(text)?),
            "without" => self.without.push(parsing::run(text)?),
            _ => self.rules.set(rule_named(name)?, text),
        }
        Ok(())
    }
}

pub(super) fn read_size(text: &str) -> Result<Grid> {
    text.parse().map_err(|error: Error| error.about("size"))
}

pub(super) fn is_built_in(name: &Path) -> bool {
    Setup::builtin(&name.to_string_lossy()).is_ok()
}

/// A built-in board wins over a file of the same name, which `./name` still reaches.
pub(super) fn board_named(name: &Path, files: Option<&ReadFile>) -> Result<Setup> {
    let could_be_a_file = || {
        name.extension().is_some() || name.components().count() > 1 || name == "-" || name.exists()
    };
    match files.filter(|_| !is_built_in(name) && could_be_a_file()) {
        Some(read) => read(name).and_then(|(bytes, name)| Setup::read(&bytes, &name)),
        None => Setup::builtin(&name.to_string_lossy()).map_err(|error| error.about("board")),
    }
}

fn actions(given: &[OnSquares]) -> Result<Vec<(Square, Special)>> {
    let mut actions = Vec::new();
    for (squares, text) in given {
        let first = squares[0];
        let blame = |error: Error| {
            error.within(&format!("square {first}")).about("special").on_square(first)
        };
        let special: Special = text.parse().map_err(blame)?;
        actions.extend(squares.iter().map(|&square| (square, special.clone())));
    }
    Ok(actions)
}

fn colours(given: &[Painted]) -> Result<Vec<(Square, Colour)>> {
    let mut painted = Vec::new();
    let mut add = |(name, runs): &Painted| {
        let colour: Colour = name.parse()?;
        painted.extend(parsing::all_of(runs)?.into_iter().map(|square| (square, colour)));
        limits::LISTED_SQUARES.check(painted.len())
    };
    given.iter().try_for_each(&mut add).map_err(|error| error.about("paint"))?;
    Ok(painted)
}

impl OwnBoard {
    fn setup(&self) -> Result<Setup> {
        let grid = match (self.squares, self.rows, self.columns) {
            (Some(squares), _, Some(columns)) => Grid::in_columns(squares, columns),
            (Some(squares), None, None) => Grid::with_squares(squares),
            (None, Some(rows), Some(columns)) => Grid::new(rows, columns),
            (_, Some(_), None) => Err(Error::request("a board that has rows needs columns too")),
            _ => Err(Error::request("a board needs squares, or rows and columns")),
        };
        let mut contents = Contents::new(grid.map_err(|error| error.about("size"))?);
        for &jump in &self.jumps {
            contents.add_jump(jump)?;
        }
        for (square, special) in actions(&self.special)? {
            contents.add_special(square, special)?;
        }
        for (squares, label) in &self.labels {
            squares.iter().try_for_each(|&square| contents.add_label(square, label))?;
        }
        for (square, colour) in colours(&self.paint)? {
            contents.add_paint(square, colour)?;
        }
        contents.set_rules_text(self.rules_text.as_deref());
        let name = self.name.clone().unwrap_or_else(|| "board".into());
        Ok(Setup::of_board(&contents.into_board(name, self.description.clone())))
    }
}

impl Game {
    /// A game as a [request](crate::answer) gives it, or as a `Game` is serialised.
    ///
    /// ```
    /// let game = chutes::Game::from_json(r#"{"board": "mini", "rules": {"roll_again": [6]}}"#)?;
    /// assert_eq!(game.rules().roll_again, [6]);
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) for JSON of another shape, and as [`Setup::build`].
    pub fn from_json(json: &str) -> Result<Self> {
        let options: GameOptions = from_json(json)?;
        options.apply(options.setup("classic", None)?)
    }
}
