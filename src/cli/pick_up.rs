//! The command that picks up a game which was left.

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};

use crate::Play;
use crate::cli::flags::Typed;
use crate::plain_text::one_line;

/// The position replaces these. With the same seed, the first rolls would all come again. The printed
/// rules change nothing in play, and may not fit on one line.
const SPENT: [&str; 7] = ["at", "owed", "next", "mid_turn", "turn_began", "seed", "rules_text"];

/// `typed` holds the flags that the game was begun with. It is empty if there is no game to pick up.
pub fn lines(play: &Play, typed: &ArgMatches) -> String {
    if play.is_over() || play.moves().is_empty() {
        return String::new();
    }
    let pieces = play.crowd.graph.pieces(&play.states);
    let mover = pieces[play.seat() - 1];
    let at: Vec<String> = pieces.iter().map(|piece| piece.square.to_string()).collect();
    let owed: Vec<String> = pieces.iter().map(|piece| piece.owed.to_string()).collect();
    let may_owe =
        |square| play.game().can_miss_turns() && play.game().board().special(square).is_some();
    let needs_owed = pieces.iter().any(|piece| piece.owed > 0 || may_owe(piece.square));
    let mut flags = kept_flags(typed);
    flags.push(format!("--at {}", at.join(",")));
    flags.extend(needs_owed.then(|| format!("--owed {}", owed.join(","))));
    flags.extend((play.seat() > 1).then(|| format!("--next {}", play.seat())));
    flags.extend(mover.is_mid_turn.then(|| format!("--mid-turn {}", mover.run)));
    flags.extend(mover.began.map(|square| format!("--turn-began {square}")));
    // It is never wrapped, so that it can be pasted.
    format!("To go on later:\n  chutes play {}\n", flags.join(" "))
}

/// Whatever else was typed, so that a flag which is added to `play` needs nothing here.
fn kept_flags(typed: &ArgMatches) -> Vec<String> {
    let cli = Typed::command();
    let mut flags = Vec::new();
    for flag in cli.find_subcommand("play").into_iter().flat_map(|play| play.get_arguments()) {
        let id = flag.get_id().as_str();
        let was_typed = typed.value_source(id) == Some(ValueSource::CommandLine);
        let Some(name) = flag.get_long().filter(|_| was_typed && !SPENT.contains(&id)) else {
            continue;
        };
        if !flag.get_action().takes_values() {
            flags.push(format!("--{name}"));
            continue;
        }
        for values in typed.get_raw_occurrences(id).into_iter().flatten() {
            let values: Vec<_> = values.map(|value| value.to_string_lossy()).collect();
            let value = values.join(",");
            let joint =
                if flag.is_require_equals_set() || value.starts_with('-') { '=' } else { ' ' };
            flags.push(format!("--{name}{joint}{}", for_a_shell(&value)));
        }
    }
    flags
}

/// A list is left bare, which `shlex` would not do.
fn for_a_shell(value: &str) -> String {
    let value = one_line(value);
    if !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || c == ',') {
        return value;
    }
    // Only a null character cannot be quoted, and no argument holds one.
    shlex::try_quote(&value).unwrap_or_default().into_owned()
}
