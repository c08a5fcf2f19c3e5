//! A board as read, the changes asked for, and then the one validation.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::draft::{ADDED, About, Draft};
use super::typed::Line;
use super::words::Setting;
use super::{builtin, format, word_list};
use crate::board::{Board, Colour, Contents, Grid, Jump, Special, Square, changed_name};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::order::Order;
use crate::plain_text::quoted;
use crate::rules::{Game, RULES, Rules};
use crate::warning::Warning;

/// More squares than this would be too long a flag to copy from a message.
const MOST_CUT_OFF: usize = 40;

/// A built-in board or a board file, which can still be changed before it becomes a [`Game`].
///
/// ```
/// use chutes::{Jump, Setup, Square};
///
/// let mut setup = Setup::read(b"from,to\n4,25\n27,5\n", "ours.csv")?;
/// setup.set_grid("5x6".parse()?);
/// setup.remove_jump(Square::new(27))?;
/// setup.add_jump(Jump::new(29, 8));
/// setup.rules_mut().roll_again = vec![6];
/// assert_eq!(setup.build()?.board().jumps(), [Jump::new(4, 25), Jump::new(29, 8)]);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    draft: Draft,
    /// `None` for a board that was not read from a file.
    file: Option<String>,
    is_builtin: bool,
    grid: Option<Grid>,
    word_list: Option<Vec<String>>,
    rules: Rules,
    is_changed: bool,
    /// From before it was [`settled`](Self::settled).
    earlier_warnings: Vec<Warning>,
}

impl Setup {
    /// The most bytes that [`Setup::read`] takes, so that a caller need not read much more.
    pub const MAX_FILE_BYTES: u64 = limits::FILE_BYTES.most;

    /// One of the [built-in boards](crate::builtin_names).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`](crate::ErrorKind::Board) for an unknown name.
    pub fn builtin(name: &str) -> Result<Self> {
        Ok(Self { is_builtin: true, ..Self::of(builtin::draft(name)?.clone(), None) })
    }

    /// Reads a board file in any known form: TOML, JSON, YAML, XML, a table, a workbook, a typed
    /// list, or pasted lists and maps. [`import`](crate::import()) guesses at anything else.
    ///
    /// `file_name` goes into messages, and its extension can settle the form.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`](crate::ErrorKind::Board) or [`ErrorKind::Rules`](crate::ErrorKind::Rules), with
    /// the line, for a file that cannot be read for sure, and
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too large a one.
    pub fn read(bytes: &[u8], file_name: &str) -> Result<Self> {
        let draft = format::read(Draft::default(), bytes, file_name)
            .map_err(|error| format::with_import_hint(error, bytes, file_name))
            .map_err(|error| error.in_file(file_name))?;
        Ok(Self::of(draft, Some(file_name.to_owned())))
    }

    /// A board that is already made, to be changed again.
    pub(crate) fn of_board(board: &Board) -> Self {
        let mut draft = Draft {
            name: Some(board.name().to_owned()),
            description: board.description().map(str::to_owned),
            rules_text: board.rules_text().map(str::to_owned),
            squares: Some(board.grid().squares()),
            columns: Some(board.grid().columns()),
            jumps: board.jumps().iter().map(|&jump| (jump, 0)).collect(),
            labels: board.labels().map(|(square, label)| (square, label.to_owned(), 0)).collect(),
            ..Draft::default()
        };
        for (square, special) in board.special_squares() {
            draft.special.push((square, special.clone(), 0));
        }
        for (colour, squares) in board.paint() {
            draft.paint.extend(squares.iter().map(|&square| (square, colour, 0)));
        }
        Self::of(draft, None)
    }

    /// With its changes made part of the board, so that later ones override them. One that makes no
    /// board yet is left as it is, since a later change may give what it lacks, such as its size.
    pub(crate) fn settled(self) -> Self {
        let Ok((board, earlier_warnings)) = self.board() else { return self };
        Self { rules: self.rules, earlier_warnings, ..Self::of_board(&board) }
    }

    pub(super) fn of(draft: Draft, file: Option<String>) -> Self {
        Self {
            rules: draft.rules.clone(),
            draft,
            file,
            is_builtin: false,
            grid: None,
            word_list: None,
            is_changed: false,
            earlier_warnings: Vec::new(),
        }
    }

    /// Replaces the board's size. The label on its goal moves to the new goal.
    pub fn set_grid(&mut self, grid: Grid) {
        self.is_changed |=
            self.draft.grid().ok().flatten().is_some_and(|own| own.squares() != grid.squares());
        self.grid = Some(grid);
        self.earlier_warnings.retain(|warning| warning.0.option.as_deref() != Some("size"));
    }

    /// Removes the jump that starts on a square, or its action.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`](crate::ErrorKind::Board) if none does.
    pub fn remove_jump(&mut self, from: Square) -> Result<()> {
        let Draft { jumps, special, .. } = &mut self.draft;
        let count = jumps.len() + special.len();
        jumps.retain(|(jump, _)| jump.from != from);
        special.retain(|(square, ..)| *square != from);
        self.is_changed = true;
        if count == jumps.len() + special.len() {
            return Err(Error::board(format!(
                "no jump starts on square {from} and it has no action, so none can be removed"
            )));
        }
        Ok(())
    }

    /// Gives a square an action. [`Setup::build`] checks it.
    pub fn add_special(&mut self, square: Square, special: Special) {
        self.draft.special.push((square, special, ADDED));
        self.is_changed = true;
    }

    /// Paints a square, over any colour that the board gave it. The goal keeps its others.
    /// [`Setup::build`] checks it.
    pub fn paint(&mut self, square: Square, colour: Colour) {
        self.draft.paint.push((square, colour, ADDED));
        self.is_changed = true;
    }

    /// Gives a square words to print, in place of any that the board gave it. Blank words only
    /// remove those. On square 0 or the goal they replace START or FINISH.
    pub fn label(&mut self, square: Square, text: &str) {
        self.draft.labels.push((square, text.trim().to_owned(), ADDED));
    }

    /// Labels, in order, the squares before the goal that have no label, no action and no start of
    /// a jump. A short list starts again, and [`Setup::build`] refuses one that is too long.
    pub fn set_word_list(&mut self, words: Vec<String>) {
        self.word_list = Some(words);
    }

    /// As [`Setup::set_word_list`], from a file.
    pub(crate) fn read_word_list(&mut self, bytes: &[u8], file_name: &str) -> Result<()> {
        let list = word_list::read(bytes, file_name)
            .map_err(|error| error.in_file(file_name).about("word_list"))?;
        for text in list.left_out {
            let notice = format!(
                "{} is taken as the list's title or header, and is not one of its words",
                quoted(&text)
            );
            self.draft.notice(notice, ADDED, About::Remark);
        }
        self.set_word_list(list.words);
        Ok(())
    }

    /// Replaces the rules on the printed board, and changes no rule. Blank text brings them back.
    pub fn set_rules_text(&mut self, text: &str) {
        self.draft.rules_text = Some(text.to_owned());
    }

    /// Adds a jump. [`Setup::build`] checks it.
    pub fn add_jump(&mut self, jump: Jump) {
        self.draft.jumps.push((jump, ADDED));
        self.is_changed = true;
    }

    /// The rules, as the board gives them, for changing.
    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.rules
    }

    /// Checks the board and the rules. A board whose jumps or size were changed says so in its name.
    ///
    /// # Errors
    ///
    /// As [`Board::new`](crate::Board::new) and [`Game::new`].
    pub fn build(&self) -> Result<Game> {
        let (board, mut warnings) = self.board()?;
        warnings.extend(Warning::first_few(board.labels().filter_map(|label| idle(&board, label))));
        let game =
            Game::new(board, self.rules.clone()).map_err(|error| self.blame_for_rules(error))?;
        Ok(game.after_warnings(warnings))
    }

    fn board(&self) -> Result<(Board, Vec<Warning>)> {
        let mut warnings = [self.earlier_warnings.clone(), self.notices()].concat();
        let grid = self.grid(&mut warnings).map_err(|error| self.located(error, None))?;
        let contents = self.contents(grid, &mut warnings)?;
        Ok((contents.into_board(self.name(), self.description()), warnings))
    }

    fn grid(&self, warnings: &mut Vec<Warning>) -> Result<Grid> {
        if let Some(grid) = self.grid {
            return Ok(grid);
        }
        let (grid, notice) = match self.draft.grid()? {
            Some(grid) if self.draft.stated_grid()?.is_some() => return Ok(grid),
            Some(grid) => (grid, format!("the board has {} squares, by its title", grid.squares())),
            None => (
                self.draft.assumed_grid()?,
                format!(
                    "the board gives no size, and has 100 squares since it names square {}",
                    self.draft.highest_square()
                ),
            ),
        };
        let hint = Phrase::from("set another with ").option("size");
        warnings.push(Warning::new(notice).with_hint(hint).about("size"));
        Ok(grid)
    }

    /// Refuses a smaller size than the board's own if that cuts off a jump, and names all that it does.
    fn check_fits(&self, grid: Grid) -> Result<()> {
        let goal = Square::new(grid.squares());
        let own = self.draft.stated_grid().ok().flatten();
        let is_cut_off =
            |(jump, line): &&(Jump, usize)| *line != ADDED && (jump.from >= goal || jump.to > goal);
        let cut_off = self.draft.jumps.iter().filter(is_cut_off);
        let is_smaller = own.is_some_and(|own| own.squares() > grid.squares());
        let Some(&(first, line)) = cut_off.clone().next().filter(|_| is_smaller) else {
            return Ok(());
        };
        let special = self.draft.special.iter().map(|special| special.0);
        let squares: BTreeSet<Square> = cut_off
            .map(|jump| jump.0.from)
            .chain(special.filter(|&square| square >= goal))
            .collect();
        let squares: Vec<String> = squares.iter().map(Square::to_string).collect();
        let mut hint =
            Phrase::from("to start from an empty one, set ").option("board").text(" to blank");
        if squares.len() <= MOST_CUT_OFF {
            hint = hint.text("; to remove all such, use ").option("without");
            hint = hint.text(format!(" {}", squares.join(",")));
        }
        let fault =
            Error::board(format!("{} does not fit a board of {goal} squares", first.named()));
        Err(self.located(fault.with_hint(hint).about("size"), Some(line)))
    }

    fn contents(&self, grid: Grid, warnings: &mut Vec<Warning>) -> Result<Contents> {
        self.check_fits(grid)?;
        let mut contents = Contents::new(grid);
        let mut repeats = Vec::new();
        for &(jump, line) in &self.draft.jumps {
            if !self.blamed(line, "jumps", contents.add_jump(jump))? {
                let text = format!("{} is given again, and counts once", jump.named());
                repeats.push(self.warning(&text, line));
            }
        }
        warnings.extend(Warning::first_few(repeats));
        for (square, special, line) in &self.draft.special {
            self.blamed(*line, "special", contents.add_special(*square, special.clone()))?;
        }
        let repainted = added_squares(&self.draft.paint);
        for &(square, colour, line) in &self.draft.paint {
            if line == ADDED || !repainted.contains(&square) || square.number() == grid.squares() {
                self.blamed(line, "paint", contents.add_paint(square, colour))?;
            }
        }
        self.add_labels(&mut contents, Square::new(grid.squares()), warnings)?;
        contents.set_rules_text(self.draft.rules_text.as_deref());
        self.word_list.as_ref().map_or(Ok(()), |words| contents.spread_words(words))?;
        Ok(contents)
    }

    fn add_labels(
        &self,
        contents: &mut Contents,
        goal: Square,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let own_grid = self.draft.stated_grid().ok().flatten();
        let own_goal = own_grid.map_or(goal, |grid| Square::new(grid.squares()));
        let relabelled = added_squares(&self.draft.labels);
        for &(given, ref label, line) in &self.draft.labels {
            if line == ADDED {
                if !label.is_empty() {
                    contents.add_label(given, label).map_err(|error| error.about("label"))?;
                }
                continue;
            }
            let square = if given == own_goal { goal } else { given };
            if relabelled.contains(&square) {
                continue;
            }
            let fault = if given == goal && goal != own_goal {
                format!("the label {} on square {goal}, which is now the goal", quoted(label))
            } else {
                let Err(fault) = contents.add_label(square, label) else { continue };
                fault.to_string()
            };
            // A label changes no rule, so a bad one is no reason to refuse a board.
            warnings.push(self.warning(&format!("ignored: {fault}"), line).on_square(square));
        }
        Ok(())
    }

    fn name(&self) -> String {
        let stem =
            || Some(Path::new(self.file.as_ref()?).file_stem()?.to_string_lossy().into_owned());
        let own = self.draft.name.as_ref().or(self.draft.title.as_ref());
        let name = own.cloned().or_else(stem).unwrap_or_else(|| "board".into());
        if self.is_changed { changed_name(&name) } else { name }
    }

    /// What is said of a built-in board is no longer true of a changed one.
    fn description(&self) -> Option<String> {
        let is_untrue = self.is_builtin && (self.is_changed || self.has_lost_a_rule());
        self.draft.description.clone().filter(|_| !is_untrue)
    }

    /// Whether a rule that the board sets was given another value.
    fn has_lost_a_rule(&self) -> bool {
        if self.rules == self.draft.rules {
            return false;
        }
        let [usual, own, now] =
            [&Rules::default(), &self.draft.rules, &self.rules].map(Rules::values);
        own.iter().any(|(key, value)| usual.get(key) != Some(value) && now.get(key) != Some(value))
    }

    fn located(&self, error: Error, line: Option<usize>) -> Error {
        match &self.file {
            Some(file) => line.into_iter().fold(error, Error::on_line).in_file(file),
            None => error,
        }
    }

    /// Points at the file's line, or at the option that added what is wrong.
    fn blamed<T>(&self, line: usize, option: &str, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| match line {
            ADDED => error.about(option),
            _ => self.located(error, Some(line)),
        })
    }

    /// Points at the file's rules, unless the caller has changed them.
    fn blame_for_rules(&self, error: Error) -> Error {
        let rules: Vec<Setting> = RULES.iter().map(Setting::Rule).collect();
        let line = self.draft.line_of(&rules);
        if self.rules == self.draft.rules { self.located(error, line) } else { error }
    }

    fn warning(&self, text: &str, line: usize) -> Warning {
        let line = (line != ADDED).then_some(line);
        Warning::new(text).in_file(self.file.as_deref().filter(|_| line.is_some()), line)
    }

    fn notices(&self) -> Vec<Warning> {
        let mut notices: Vec<_> =
            self.draft.notices.iter().map(|(text, notice)| (text, notice.0)).collect();
        notices.order_by_key(|notice| notice.1);
        Warning::first_few(notices.into_iter().map(|(text, line)| self.warning(text, line)))
    }
}

/// For a label such as "Miss a turn" on a plain square. One word is more likely one to read aloud.
fn idle(board: &Board, (square, label): (Square, &str)) -> Option<Warning> {
    let is_plain =
        (1..board.goal().number()).contains(&square.number()) && board.feature(square).is_none();
    let acts = |sentence: &str| {
        let as_a_jump = Line::several(&format!("{square} {sentence}"), 0);
        sentence.parse::<Special>().is_ok_and(|special| special.actions().next().is_some())
            || as_a_jump.iter().any(|line| line.is_jump() && !line.kinds.is_empty())
    };
    let mut sentences = label.split(['.', '!']).filter(|part| part.trim().contains(' '));
    if !is_plain || !sentences.any(acts) {
        return None;
    }
    let text = format!("{} on square {square} is only a label, and changes no rule", quoted(label));
    let hint = Phrase::from("to make it one, head its column `action`, or use ").option("special");
    Some(Warning::new(text).with_hint(hint).on_square(square))
}

fn added_squares<T>(features: &[(Square, T, usize)]) -> HashSet<Square> {
    features.iter().filter(|feature| feature.2 == ADDED).map(|feature| feature.0).collect()
}

impl Game {
    /// One of the [built-in boards](crate::builtin_names), with its own rules.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`](crate::ErrorKind::Board) for an unknown name.
    pub fn builtin(name: &str) -> Result<Self> {
        Setup::builtin(name)?.build()
    }
}
