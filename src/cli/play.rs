//! `play` in the terminal: on the whole screen, as a conversation, or told from its start.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::ArgMatches;
use signal_hook::consts::SIGINT;

use crate::cli::conversation::Conversation;
use crate::cli::failure::Outcome;
use crate::cli::input::files_of;
use crate::cli::output::{self, FormatArg};
use crate::cli::signals::Signals;
use crate::cli::{pick_up, progress, screen};
use crate::command::{GameOptions, PlayCommand, Played};
use crate::{Commentary, Error};

/// A piped file would leave the players nothing to answer on.
pub fn check_input(options: &PlayCommand, game: &GameOptions) -> Outcome {
    let is_piped = files_of(game).contains(&Path::new("-")) && !io::stdin().is_terminal();
    if is_piped && !options.is_scripted() {
        let fault = Error::request("standard input cannot give both a file and the rolls");
        return Err(fault.with_hint("save the file and name it, or give --auto or --rolls").into());
    }
    Ok(())
}

/// Tells the game if it was scripted, and otherwise lets people play it.
pub fn go_on(
    played: Played,
    options: &PlayCommand,
    format: &FormatArg,
    typed: &ArgMatches,
) -> Outcome {
    let Played { start, mut play, .. } = played;
    let style = output::style_of(&io::stdout());
    if options.is_scripted() && format.is_json() {
        return output::print(play.to_json() + "\n");
    }
    let mut commentary = Commentary::new(&start, &options.names, style, &progress::callback())?;
    if options.is_scripted() {
        commentary.retell(start, &play, &mut output::print)?;
        if io::stdout().is_terminal() {
            output::print(commentary.board(&play))?;
        }
        return output::print(commentary.closing(&play));
    }
    if !format.is_json() && screen::is_available() {
        return screen::play(play, commentary, typed);
    }
    // Any other signal still ends the program at once, even if its output is blocked.
    let signals = io::stdin().is_terminal().then(|| Signals::catch(&[SIGINT]));
    if let Some(signals) = &signals {
        commentary.forecast.watch_with(signals.progress());
    }
    let conversation = Conversation { is_aside: format.is_json(), signals };
    let held = conversation.hold(&mut play, &mut commentary);
    if conversation.signals.as_ref().is_some_and(Signals::must_end) {
        // Ctrl-C has also ended any program that was reading standard output.
        output::remark(&format!("\n{}", pick_up::lines(&play, typed)));
        return held;
    }
    held?;
    output::print(if format.is_json() {
        play.to_json() + "\n"
    } else {
        commentary.closing(&play)
    })?;
    conversation.say(pick_up::lines(&play, typed))
}
