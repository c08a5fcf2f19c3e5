//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
#[cfg(unix)]
use signal_hook::{consts, low_level};

use crate::Error;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::signals::{NO_SIGNAL, Signals, TICK};
use crate::cli::{output, progress};
use crate::text::screen::{Scene, Size};

const USUAL_SIZE: Size = Size { width: 80, height: 24 };
/// Ctrl-D.
pub const END_OF_INPUT: KeyCode = KeyCode::Null;

pub struct Terminal {
    /// What is on the screen, so that only the lines that change are sent. It is emptied when the
    /// screen must be drawn again.
    shown: Vec<String>,
    events: Receiver<io::Result<Event>>,
    /// That of the [`Signals`].
    ending: Arc<AtomicUsize>,
}

pub fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

fn failure(error: io::Error) -> Failure {
    Error::file(format!("cannot use the terminal: {error}")).into()
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)
}

/// If this fails the terminal has gone, and there is nothing to put right.
fn give_back() {
    _ = execute!(io::stdout(), cursor::Show, EnableLineWrap, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
}

/// It has a thread of its own, since polling a terminal that has been closed never returns.
fn listen(events: &Sender<io::Result<Event>>, ending: &AtomicUsize) {
    while ending.load(Ordering::Relaxed) == 0 {
        let event = match event::poll(TICK) {
            Ok(false) => continue,
            polled => polled.and_then(|_| event::read()),
        };
        // Ctrl-C and Ctrl-\ are only keys here, and must also stop any work that is under way.
        if let Ok(Event::Key(key)) = &event
            && key.modifiers.contains(KeyModifiers::CONTROL)
            && matches!(key.code, KeyCode::Char('c' | '4'))
        {
            _ = ending.compare_exchange(0, NO_SIGNAL, Ordering::Relaxed, Ordering::Relaxed);
        }
        let has_failed = event.is_err();
        if events.send(event).is_err() || has_failed {
            return;
        }
    }
}

impl Terminal {
    pub fn open(signals: &Signals) -> Outcome<Self> {
        progress::clear();
        let ending = Arc::clone(&signals.ending);
        let (sender, events) = mpsc::channel();
        let terminal = Self { shown: Vec::new(), events, ending: Arc::clone(&ending) };
        take_over().map_err(failure)?;
        thread::Builder::new().spawn(move || listen(&sender, &ending)).map_err(failure)?;
        Ok(terminal)
    }

    pub fn draw(&mut self, scene: &Scene) -> Outcome {
        let size = match terminal::size() {
            Ok((width @ 1.., height @ 1..)) => Size { width: width.into(), height: height.into() },
            _ => USUAL_SIZE,
        };
        let lines = scene.lines(size);
        let mut changes = String::new();
        for (row, line) in (0..).zip(&lines) {
            if self.shown.get(usize::from(row)) != Some(line) {
                changes +=
                    &format!("{}{}{line}", cursor::MoveTo(0, row), Clear(ClearType::CurrentLine));
            }
        }
        self.shown = lines;
        output::print(changes)
    }

    /// Waits for a key, for ever if there is no `patience`. `None` if that runs out, or the screen
    /// must be drawn again.
    pub fn input(&mut self, patience: Option<Duration>) -> Outcome<Option<KeyCode>> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        while self.ending.load(Ordering::Relaxed) == 0 {
            let left = deadline
                .map_or(TICK, |deadline| deadline.saturating_duration_since(Instant::now()));
            match self.events.recv_timeout(left.min(TICK)) {
                Ok(event) => {
                    let key = self.meaning(event.map_err(failure)?)?;
                    if key.is_some() || self.shown.is_empty() {
                        return Ok(key);
                    }
                }
                // The terminal has gone, whether or not a signal has said so.
                Err(_) if !io::stdin().is_terminal() => break,
                Err(_) if left.is_zero() => return Ok(None),
                Err(_) => {}
            }
        }
        Err(Error::cancelled().into())
    }

    fn meaning(&mut self, event: Event) -> Outcome<Option<KeyCode>> {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Resize(..) => return Ok(self.afresh()),
            _ => return Ok(None),
        };
        Ok(match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
            (false, KeyCode::Char(letter)) => Some(KeyCode::Char(letter.to_ascii_lowercase())),
            (false, code) => Some(code),
            (true, KeyCode::Char('d')) => Some(END_OF_INPUT),
            // A line feed, as a program that drives the terminal may send.
            (true, KeyCode::Char('j')) => Some(KeyCode::Enter),
            (true, KeyCode::Char('h')) => Some(KeyCode::Backspace),
            (true, KeyCode::Char('l')) => self.afresh(),
            #[cfg(unix)]
            (true, KeyCode::Char('z')) => {
                give_back();
                low_level::raise(consts::SIGTSTP).and_then(|()| take_over()).map_err(failure)?;
                self.afresh()
            }
            (true, _) => None,
        })
    }

    /// Makes the next frame draw every line. It is no key of the game.
    fn afresh(&mut self) -> Option<KeyCode> {
        self.shown.clear();
        None
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}
