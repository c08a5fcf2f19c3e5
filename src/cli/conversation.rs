//! `play` as questions and answers, a line at a time.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;
use std::thread;

use crate::cli::failure::Outcome;
use crate::cli::output;
use crate::cli::signals::{Signals, TICK};
use crate::play::{Attempt, Question};
use crate::text::prompts::{YES_OR_NO, die_letter, no_die_or_roll, no_such_roll, whether_to_climb};
use crate::{Commentary, Error, Play, Roll};

const LONGEST_ANSWER: u64 = 4096;

pub struct Conversation {
    /// With JSON on standard output, the conversation goes to standard error.
    pub is_aside: bool,
    /// Caught only for people at a keyboard, whose game cannot be fed in again.
    pub signals: Option<Signals>,
}

impl Conversation {
    pub fn hold(&self, play: &mut Play, commentary: &mut Commentary) -> Outcome {
        let board = |commentary: &Commentary, play: &Play| {
            if self.is_on_screen() {
                format!("\n{}", commentary.board(play))
            } else {
                String::new()
            }
        };
        self.say(commentary.opening(play) + &board(commentary, play))?;
        let aim = play.advice_word();
        let mut has_quit = false;
        while !has_quit && !play.is_over() {
            let Some(answer) = self.ask(commentary.prompt(play))? else { break };
            let mut attempt = match read_attempt(&answer, play) {
                Ok(attempt) => attempt,
                Err(reason) => {
                    self.say(reason + "\n")?;
                    continue;
                }
            };
            while let Some(question) = play.attempt(&attempt)? {
                let climbs = if has_quit { None } else { self.ask_to_climb(aim, question)? };
                has_quit = climbs.is_none();
                // A roll that has begun is finished as advised.
                attempt.climbs.get_or_insert_default().push(climbs.unwrap_or(question.best));
            }
            self.say(board(commentary, play) + &commentary.last_move(play))?;
        }
        Ok(())
    }

    fn ask_to_climb(&self, aim: &str, question: Question) -> Outcome<Option<bool>> {
        loop {
            let answer: Option<String> = self.ask(whether_to_climb(aim, question))?;
            match answer.as_deref() {
                None => return Ok(None),
                Some("") => return Ok(Some(question.best)),
                Some("y" | "yes") => return Ok(Some(true)),
                Some("n" | "no") => return Ok(Some(false)),
                Some(_) => self.say(format!("{YES_OR_NO}\n"))?,
            }
        }
    }

    fn is_on_screen(&self) -> bool {
        if self.is_aside { io::stderr().is_terminal() } else { io::stdout().is_terminal() }
    }

    pub fn say(&self, text: String) -> Outcome {
        if !self.is_aside {
            return output::print(text);
        }
        output::remark(&text);
        Ok(())
    }

    /// `None` to quit.
    fn ask(&self, question: String) -> Outcome<Option<String>> {
        self.say(question)?;
        let answer = self.signals.as_ref().map_or_else(read_answer, answer_before_a_signal)?;
        if answer.is_none() || !(self.is_on_screen() && io::stdin().is_terminal()) {
            self.say("\n".into())?;
        }
        Ok(answer.filter(|answer| !["q", "quit"].contains(&answer.as_str())))
    }
}

/// Reads nothing, a roll, a die by its letter or its name, or a die and a roll.
fn read_attempt(answer: &str, play: &Play) -> Result<Attempt, String> {
    let rules = play.game().rules();
    let die_named = |word: &str| {
        let is_named = |&place: &usize| {
            word.chars().eq([die_letter(place)]) || word == rules.die_at(place).to_string()
        };
        (0..=rules.or_die.len()).find(is_named).filter(|_| play.best_die().is_some())
    };
    let (first, after) = answer.split_once(' ').unwrap_or((answer, ""));
    let (before, last) = answer.rsplit_once(' ').unwrap_or(("", answer));
    let (die, typed) = match (die_named(first), die_named(last)) {
        _ if answer.parse::<Roll>().is_ok() => (None, answer),
        (None, None) => (None, answer),
        (None, die) => (die, before.trim()),
        (die, _) => (die, after.trim()),
    };
    let in_hand = rules.die_at(die.or(play.best_die()).unwrap_or(0));
    let roll = match typed.parse::<Roll>() {
        _ if typed.is_empty() => None,
        Err(_) if play.best_die().is_some() => return Err(no_die_or_roll(in_hand)),
        roll => {
            let face = roll.and_then(|roll| in_hand.face_for(roll.code()));
            Some(face.map_err(|_| no_such_roll(in_hand, typed))?)
        }
    };
    Ok(Attempt { die, roll: roll.map(Roll::of), climbs: Some(Vec::new()) })
}

/// A signal does not end a read, so that has a thread of its own.
fn answer_before_a_signal(signals: &Signals) -> Outcome<Option<String>> {
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || sender.send(read_answer()).ok());
    while !signals.must_end() {
        if let Ok(answer) = answers.recv_timeout(TICK) {
            return answer;
        }
    }
    Ok(None)
}

/// `None` at the end of the input.
fn read_answer() -> Outcome<Option<String>> {
    let mut line = Vec::new();
    let read = io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut line);
    match read.map_err(|error| Error::file(format!("cannot read standard input: {error}")))? as u64
    {
        0 => Ok(None),
        LONGEST_ANSWER => Err(Error::request("standard input is not lines of rolls").into()),
        _ => Ok(Some(String::from_utf8_lossy(&line).trim().to_lowercase())),
    }
}
