//! `play` on a terminal: one screen that changes in place.

mod animation;
mod terminal;

use std::time::{Duration, Instant};

use clap::ArgMatches;
use crossterm::event::KeyCode;

use crate::cli::failure::Outcome;
use crate::cli::signals::{ENDING_SIGNALS, Signals};
use crate::cli::{output, pick_up};
use crate::play::{Outlook, Play, Question, Standing};
use crate::text::Commentary;
use crate::text::prompts::{
    Entry, HOW_TO_SKIP, MOVING, NOTHING_TO_TAKE_BACK, YES_OR_NO, no_such_roll, taken_back,
};
use crate::text::screen::{Piece, Scene, help};
use crate::{Die, Roll};
pub use terminal::is_available;
use terminal::{END_OF_INPUT, Terminal};

/// No face has more characters.
const MOST_TYPED: usize = 32;

/// An Enter so soon after `y` or `n` only ends that answer, and rolls for no one.
const LATE_ENTER: Duration = Duration::from_millis(1200);

/// The game after some roll, as undo brings it back.
struct Position {
    play: Play,
    outlook: Option<Outlook>,
    /// Once a lone player has won: the share of games that take longer.
    standing: Option<Standing>,
}

struct Sitting {
    commentary: Commentary,
    pieces: Vec<Piece>,
    now: Position,
    before: Vec<Position>,
    /// The turns that passed before the first roll, and then one for each roll.
    said: Vec<String>,
    entry: Entry,
}

/// Plays until the players leave or are interrupted, and then says on the ordinary screen how it went.
/// `typed` holds the flags that the game was begun with.
pub fn play(play: Play, mut commentary: Commentary, typed: &ArgMatches) -> Outcome {
    let said = vec![commentary.last_sentences(&play).join(" ")];
    let now = Position { outlook: commentary.forecast.outlook(&play), standing: None, play };
    let mut sitting = Sitting {
        pieces: Piece::all(&commentary.players(), commentary.style),
        commentary,
        now,
        before: Vec::new(),
        said,
        entry: Entry::default(),
    };
    // They outlive the screen, so that the game is told before a signal ends the program.
    let signals = Signals::catch(ENDING_SIGNALS);
    let mut terminal = Terminal::open(&signals)?;
    sitting.commentary.forecast.watch_with(signals.progress());
    let ending = sitting.run(&mut terminal);
    drop(terminal);
    // A roll that has begun is finished by best play, or the game would be picked up without it.
    while let Some(question) = sitting.entry.question {
        sitting.entry.attempt.climbs.get_or_insert_default().push(question.best);
        sitting.entry.question = sitting.now.play.attempt(&sitting.entry.attempt)?;
    }
    let play = &sitting.now.play;
    let last_words = sitting.commentary.last_words(play, sitting.now.standing);
    ending.and(output::print(last_words + &pick_up::lines(play, typed)))
}

impl Sitting {
    fn run(&mut self, terminal: &mut Terminal) -> Outcome {
        let mut typed_ahead = None;
        let mut last_answer = None;
        loop {
            terminal.draw(&self.scene())?;
            if typed_ahead.is_none() {
                typed_ahead = terminal.input(None)?;
            }
            let Some(key) = typed_ahead.take() else { continue };
            self.entry.hint = None;
            let is_over = self.now.play.is_over();
            let is_an_answer =
                self.entry.question.is_some() && matches!(key, KeyCode::Char('y' | 'n'));
            let answered = std::mem::replace(&mut last_answer, is_an_answer.then(Instant::now));
            match key {
                KeyCode::Char(letter) if self.is_spelling(letter) => self.type_in(letter),
                KeyCode::Char('q') | END_OF_INPUT => return Ok(()),
                KeyCode::Down if self.entry.shows_help || is_over => self.entry.card_page += 1,
                _ if self.entry.shows_help => self.show_help(false),
                KeyCode::Char('h' | '?') | KeyCode::F(1) => self.show_help(true),
                KeyCode::Char('u') => self.undo(),
                KeyCode::Enter | KeyCode::Esc if is_over => return Ok(()),
                _ if is_over => {}
                KeyCode::Enter if answered.is_some_and(|time| time.elapsed() < LATE_ENTER) => {}
                _ if self.decide(key) => {
                    // A key that skips also does its own work, but an eager Enter rolls for no one else.
                    let skipped_by = self.roll(terminal)?;
                    typed_ahead = skipped_by.filter(|&key| self.has_work(key));
                }
                _ => {}
            }
        }
    }

    /// Whether a key that skipped the moving was meant for more than that.
    fn has_work(&self, key: KeyCode) -> bool {
        match key {
            KeyCode::Enter | KeyCode::Esc => false,
            // Without the `o` of `no`, its Enter would roll for the next player.
            KeyCode::Char('q' | 'u' | 'h' | '?' | 'f' | 'o' | '0'..='9') => true,
            KeyCode::Char(first) => {
                self.in_hand().shown().any(|face| face.to_string().starts_with(first))
            }
            _ => true,
        }
    }

    fn show_help(&mut self, is_shown: bool) {
        self.entry.shows_help = is_shown;
        self.entry.card_page = 0;
    }

    fn die(&self) -> Option<usize> {
        self.entry.die(&self.now.play)
    }

    fn in_hand(&self) -> &Die {
        self.now.play.game().rules().die_at(self.die().unwrap_or(0))
    }

    /// Within a word, a letter is no command: `next blue` and `four` must not take a roll back.
    /// No number has a `q`, but a colour may.
    fn is_spelling(&self, letter: char) -> bool {
        let typed = &self.entry.typed;
        (letter != 'q' || self.in_hand().has_words())
            && typed.contains(char::is_alphabetic)
            && self.in_hand().shown().all(|face| face.to_string() != *typed)
            && self.entry.question.is_none()
    }

    fn type_in(&mut self, letter: char) {
        if self.entry.typed.len() < MOST_TYPED {
            self.entry.typed.push(letter);
        }
    }

    /// Takes one key of the player's, and says whether the roll should now be tried.
    fn decide(&mut self, key: KeyCode) -> bool {
        if let Some(question) = self.entry.question {
            // The Enter that ends something else is no answer.
            let was_typing = !std::mem::take(&mut self.entry.typed).is_empty();
            let climbs = match key {
                KeyCode::Char('y') => true,
                KeyCode::Char('n') => false,
                KeyCode::Enter | KeyCode::Char(' ') if !was_typing => question.best,
                _ => {
                    self.entry.typed.extend(key.as_char());
                    self.entry.hint = Some(YES_OR_NO.into());
                    return false;
                }
            };
            self.entry.attempt.climbs.get_or_insert_default().push(climbs);
            return true;
        }
        let dice = self.now.play.game().rules().dice().count();
        match key {
            KeyCode::Enter => return self.accept_typed_roll(),
            KeyCode::Char(' ') if self.entry.typed.is_empty() => return self.accept_typed_roll(),
            KeyCode::Char('f') => self.type_next_face(),
            KeyCode::Char(letter) => self.type_in(letter),
            KeyCode::Backspace => _ = self.entry.typed.pop(),
            KeyCode::Esc => self.entry.typed.clear(),
            KeyCode::Tab | KeyCode::Right | KeyCode::Down => {
                self.entry.attempt.die = self.die().map(|die| (die + 1) % dice)
            }
            KeyCode::BackTab | KeyCode::Left | KeyCode::Up => {
                self.entry.attempt.die = self.die().map(|die| (die + dice - 1) % dice)
            }
            _ => {}
        }
        false
    }

    fn type_next_face(&mut self) {
        let faces = || self.in_hand().shown().map(|face| face.to_string());
        let next = faces().skip_while(|face| *face != self.entry.typed).nth(1);
        self.entry.typed = next.or_else(|| faces().next()).unwrap_or_default();
    }

    fn accept_typed_roll(&mut self) -> bool {
        let typed = std::mem::take(&mut self.entry.typed);
        let die = self.in_hand();
        let roll = typed.parse().ok().filter(|roll: &Roll| die.face_for(roll.code()).is_ok());
        if roll.is_none() && !typed.is_empty() {
            self.entry.hint = Some(no_such_roll(die, &typed));
            return false;
        }
        self.entry.attempt.roll = roll;
        self.entry.attempt.climbs = Some(Vec::new());
        true
    }

    /// Gives the key that cut the animation short, if one did.
    fn roll(&mut self, terminal: &mut Terminal) -> Outcome<Option<KeyCode>> {
        let mut play = self.now.play.clone();
        let asked = self.entry.question.take();
        self.entry.question = play.attempt(&self.entry.attempt)?;
        if self.entry.question.is_some() {
            return Ok(None);
        }
        self.entry = Entry::default();
        // The roll counts even if the game ends while the piece is moving.
        let skipped_by = self.animate(terminal, &play, asked);
        self.said.push(self.commentary.last_sentences(&play).join(" "));
        let next = Position { play, outlook: self.now.outlook.clone(), standing: None };
        self.before.push(std::mem::replace(&mut self.now, next));
        // The chances can take a moment, and the move should not wait for them.
        terminal.draw(&self.scene())?;
        self.now.outlook = self.commentary.forecast.outlook(&self.now.play);
        self.now.standing = self.commentary.forecast.standing(&self.now.play);
        skipped_by
    }

    fn animate(
        &self,
        terminal: &mut Terminal,
        after: &Play,
        asked: Option<Question>,
    ) -> Outcome<Option<KeyCode>> {
        let mut scene = self.scene();
        scene.rolled = after.moves().last().map(|played| (scene.seat, played.roll, played.die));
        scene.prompt = MOVING.into();
        scene.hint = Some(HOW_TO_SKIP.into());
        // A piece that stopped to ask is at the ladder already.
        let frames = animation::frames(after).into_iter();
        for (square, time) in
            frames.skip_while(|frame| asked.is_some_and(|asked| frame.0 != asked.ladder.from))
        {
            scene.positions[scene.seat] = square;
            terminal.draw(&scene)?;
            if let Some(key) = terminal.input(Some(time))? {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    fn undo(&mut self) {
        if std::mem::take(&mut self.entry).question.is_some() {
            return;
        }
        match self.before.pop() {
            Some(earlier) => {
                self.said.pop();
                self.entry.hint = Some(taken_back(&self.now.play));
                self.now = earlier;
            }
            None => self.entry.hint = Some(NOTHING_TO_TAKE_BACK.into()),
        }
    }

    fn scene(&self) -> Scene<'_> {
        let play = &self.now.play;
        let (prompt, keys) = self.commentary.screen_prompt(play, &self.entry);
        let mut scene = Scene {
            game: play.game(),
            pieces: &self.pieces,
            positions: play.positions(),
            seat: play.winner().unwrap_or(play.seat()) - 1,
            is_mid_turn: play.is_mid_turn(),
            winner: play.winner().map(|seat| seat - 1),
            rolled: play.moves().last().map(|played| (played.player - 1, played.roll, played.die)),
            outlook: self.now.outlook.as_ref(),
            said: &self.said,
            prompt,
            hint: self.entry.hint.clone().or(keys),
            card: if self.entry.shows_help {
                Some(help(play))
            } else {
                play.is_over().then(|| self.commentary.ending(play, self.now.standing))
            },
            card_page: self.entry.card_page,
            style: self.commentary.style,
        };
        if let Some(question) = self.entry.question {
            scene.positions[scene.seat] = question.ladder.from;
            scene.rolled = Some((scene.seat, question.roll, self.die()));
        }
        scene
    }
}
