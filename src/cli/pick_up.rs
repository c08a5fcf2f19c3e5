//! The command that picks up a game which was left.

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};

use crate::Play;
use crate::cli::flags::Cli;
use crate::plain_text::one_line;

/// The position replaces these. With the same seed, the first rolls would all come again. The printed
/// rules change nothing in play, and may not fit on one line.
const SPENT: [&str; 7] = ["at", "owed", "next", "mid_turn", "turn_began", "seed", "rules_text"];

/// `typed` holds the flags that the game was begun with. It is empty if there is no game to pick up.
pub fn lines(play: &Play, typed: &ArgMatches) -> String {
    if play.is_over() || play.moves().is_empty() {
        return String::new();
    }
    let position = play.position();
    let mut flags = kept_flags(typed);
    let mut add = |flag: &str, values: Vec<String>| {
        flags.extend((!values.is_empty()).then(|| format!("--{flag} {}", values.join(","))));
    };
    add("at", texts(position.at));
    add("owed", texts(position.owed));
    add("next", texts(position.next));
    add("mid-turn", texts(position.mid_turn));
    add("turn-began", texts(position.turn_began));
    // It is never wrapped, so that it can be pasted.
    format!("To go on later:\n  chutes play {}\n", flags.join(" "))
}

fn texts(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// Whatever else was typed, so that a flag which is added to `play` needs nothing here.
fn kept_flags(typed: &ArgMatches) -> Vec<String> {
    let cli = Cli::command();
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
