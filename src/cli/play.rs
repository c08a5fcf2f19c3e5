//! `play` in the terminal: on the whole screen, as a conversation, or told from its start.

use std::io::{self, IsTerminal};

use clap::ArgMatches;

use crate::cli::conversation::Conversation;
use crate::cli::failure::Outcome;
use crate::cli::output::{self, FormatArg};
use crate::cli::{pick_up, progress, screen};
use crate::command::{PlayCommand, Played};
use crate::{Commentary, Error};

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
    let conversation = Conversation::begin(format.is_json());
    commentary.forecast.watch_with(conversation.interrupt.progress());
    let held = conversation.hold(&mut play, &mut commentary);
    if conversation.interrupt.is_heard() {
        // Ctrl-C has also ended any program that was reading standard output.
        output::remark(&format!("\n{}", pick_up::lines(&play, typed)));
        return Err(Error::cancelled().into());
    }
    held?;
    output::print(if format.is_json() {
        play.to_json() + "\n"
    } else {
        commentary.closing(&play)
    })?;
    conversation.say(pick_up::lines(&play, typed))
}
