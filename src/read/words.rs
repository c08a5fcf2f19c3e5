//! The names that people give to things. Case, spaces, `_` and `-` do not matter.

use crate::board::JumpKind;
use crate::error::{Error, Result};
use crate::plain_text::{listed, quoted};
use crate::rules::{RULES, Rule};

/// A key with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Format,
    Name,
    Description,
    RulesText,
    Squares,
    Rows,
    Columns,
    Rule(&'static Rule),
}

const SETTINGS: &[(Setting, &[&str])] = &[
    (Setting::Format, &["format"]),
    (Setting::Name, &["name", "title"]),
    (Setting::Description, &["description"]),
    (Setting::RulesText, &["rules_text"]),
    (Setting::Squares, &["squares", "size", "board_size", "cells", "goal"]),
    (Setting::Squares, &["num_squares", "total_squares"]),
    (Setting::Rows, &["rows", "height"]),
    (Setting::Columns, &["columns", "cols", "width"]),
];

/// A field of a record, or a column of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    From,
    To,
    Top,
    Bottom,
    /// Named `snake`, `ladder` or `jump`. It is where that leads, unless another field says so.
    Jump,
    Kind,
    Action,
    Label,
    /// How far a jump goes, or the number in an action.
    Amount,
    /// One of those that `export jumps` writes.
    Figure,
    Coordinate,
    RowName,
    Board,
}

impl Field {
    pub fn is_end(self) -> bool {
        matches!(self, Self::From | Self::To | Self::Top | Self::Bottom)
    }

    /// Whether a map with this key is a jump's record, and not a board.
    pub fn places_a_jump(self) -> bool {
        !matches!(self, Self::RowName | Self::Board | Self::Label | Self::Jump)
    }

    /// Whether it says where a square is or what it has, and is not only for keeping rows in order.
    pub fn is_about_a_square(self) -> bool {
        self.is_end() || matches!(self, Self::Kind | Self::Action | Self::Label)
    }
}

const FIELDS: &[(Field, &[&str])] = &[
    (Field::From, &["from", "start", "source", "src", "head", "begin", "origin"]),
    (Field::From, &["square", "position", "tile", "cell", "space", "pos"]),
    (Field::From, &["land_on", "lands_on", "if_you_land_on", "starting_square", "starts_at"]),
    (Field::To, &["to", "end", "destination", "dest", "dst", "tail", "target", "finish", "exit"]),
    (Field::To, &["goes_to", "leads_to", "jump_to", "move_to", "go_to"]),
    (Field::To, &["ending_square", "ends_at", "new_square", "new_position"]),
    (Field::Top, &["top"]),
    (Field::Bottom, &["bottom", "foot", "base"]),
    (Field::Kind, &["kind", "type"]),
    (Field::Action, &["action", "special", "special_action", "effect", "event"]),
    (Field::Action, &["rule", "instruction"]),
    (Field::Label, &["label", "word", "text"]),
    (Field::Amount, &["value", "amount", "steps", "spaces", "turns", "by"]),
    (Field::Amount, &["offset", "delta", "length", "distance", "change", "difference"]),
    (Field::Figure, &["expected_uses", "use_probability", "share", "worth_taking"]),
    (Field::Coordinate, &["x", "y", "x1", "y1", "x2", "y2", "row", "col", "column"]),
    (Field::RowName, &["id", "no", "n", "number", "index", "name"]),
    (Field::Board, &["board", "boardid", "boardname", "game", "level", "difficulty", "variant"]),
];

const CHUTES: [&str; 3] = ["chute", "snake", "slide"];
const LADDER: &str = "ladder";
const EITHER_KIND: [&str; 6] =
    ["jumps", "moves", "transitions", "portals", "teleports", "destinations"];
const LABEL_FILLERS: [&str; 16] = [
    "standard", "default", "position", "location", "board", "table", "array", "dict", "list",
    "pair", "jump", "data", "map", "and", "the", "my",
];
/// Columns of words for the players. Unlike a `label`, one may hold an action, so each cell is judged.
const MESSAGES: [&str; 6] = ["message", "caption", "question", "task", "prompt", "reason"];
const PLACES: [&str; 7] = ["square", "position", "pos", "cell", "tile", "point", "space"];

pub(super) fn is_place(word: &str) -> bool {
    word == "field" || PLACES.contains(&word.trim_end_matches('s'))
}

pub(super) fn is_message(name: &str) -> bool {
    MESSAGES.contains(&plain(name).trim_end_matches('s'))
}

/// Lower case, letters and digits only.
pub(super) fn plain(word: &str) -> String {
    word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn look_up<T: Copy>(table: &[(T, &[&str])], word: &str) -> Option<T> {
    let matches = |name: &&str| name.chars().filter(|&c| c != '_').eq(word.chars());
    table.iter().find(|(_, names)| names.iter().any(matches)).map(|entry| entry.0)
}

pub(super) fn setting(word: &str) -> Option<Setting> {
    let word = plain(word);
    let rule = || RULES.iter().find(|rule| plain(rule.key) == word);
    look_up(SETTINGS, &word).or_else(|| rule().map(Setting::Rule))
}

/// The words of a name such as `numOfRows` or `SNAKE_MAP2`, in lower case and without its digits.
pub(super) fn parts(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in name.chars() {
        if !c.is_alphabetic() || (c.is_uppercase() && last.is_lowercase()) {
            spaced.push(' ');
        }
        if c.is_alphabetic() {
            spaced.extend(c.to_lowercase());
        }
        last = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// The words of a name, without those that only count or that say "of the board".
pub(super) fn without_padding(name: &str) -> Vec<String> {
    const PADDING: [&str; 12] =
        ["num", "number", "no", "nb", "of", "n", "total", "count", "board", "grid", "game", "the"];
    parts(name).into_iter().filter(|word| !PADDING.contains(&word.as_str())).collect()
}

/// Whether a column has no name, or the one that pandas gives it then.
pub(super) fn is_unnamed(name: &str) -> bool {
    parts(name).iter().all(|word| word == "unnamed")
}

/// The setting that a looser name such as `tiles`, `nrow` or `winning_square` stands for.
pub(super) fn loose_setting(name: &str) -> Option<Setting> {
    const ENDS: [&str; 9] =
        ["end", "finish", "goal", "last", "final", "win", "winning", "target", "max"];
    let words = without_padding(name);
    let is_a_count = |places: &str| places.ends_with('s') || plain(name) != places;
    let is_square = |word: &str| is_place(word) && !["positions", "points", "pos"].contains(&word);
    Some(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["rows" | "row" | "nrow" | "nrows" | "height"] => Setting::Rows,
        ["columns" | "column" | "cols" | "col" | "ncol" | "ncols" | "width"] => Setting::Columns,
        ["size" | "fields" | "nsquares" | "ncells" | "ntiles"] => Setting::Squares,
        [places] if is_square(places) && is_a_count(places) => Setting::Squares,
        [end] if ENDS.contains(&end) && end != "max" => Setting::Squares,
        [end, place] if ENDS.contains(&end) && is_place(place) && place != "points" => {
            Setting::Squares
        }
        ["start" | "starting" | "initial" | "first", place] if is_place(place) => setting("start")?,
        _ => return None,
    })
}

/// "Start square", "snake_head" and "Top of the ladder" are fields too.
pub(super) fn field(word: &str) -> Option<Field> {
    fn shorter<'a>(word: &'a str, cut: Option<&'a str>) -> &'a str {
        cut.filter(|rest| !rest.is_empty()).unwrap_or(word)
    }
    // As in "Start (bottom)" and "Start (head)".
    if let Some((name, remark)) = word.split_once('(').filter(|parts| !parts.1.contains('('))
        && let Some(end @ (Field::From | Field::To)) = field(name)
        && [end, Field::Top, Field::Bottom].map(Some).contains(&field(remark))
    {
        return Some(end);
    }
    let word = plain(word);
    let without_kind = |kind: &&str| {
        let before_of = || word.strip_suffix(kind)?.trim_end_matches("the").strip_suffix("of");
        word.strip_prefix(kind).or_else(before_of)
    };
    let unkinded = shorter(&word, CHUTES.iter().chain([&LADDER]).find_map(without_kind));
    let numbered = ["id", "number", "no"].iter().find_map(|suffix| unkinded.strip_suffix(suffix));
    let place = numbered
        .filter(|rest| PLACES.iter().any(|place| rest.ends_with(place)))
        .unwrap_or(unkinded);
    let bare = shorter(place, PLACES.iter().find_map(|suffix| place.strip_suffix(suffix)));
    let is_a_kind = CHUTES.contains(&word.as_str()) || word == LADDER || word == "jump";
    look_up(FIELDS, &word).or_else(|| look_up(FIELDS, bare)).or(is_a_kind.then_some(Field::Jump))
}

/// The kind that one word names, as in a kind column.
pub(super) fn kind(word: &str) -> Option<JumpKind> {
    let word = plain(word);
    match word.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(&word) {
        LADDER | "l" | "up" => Some(JumpKind::Ladder),
        "s" | "c" | "down" => Some(JumpKind::Chute),
        other => CHUTES.contains(&other).then_some(JumpKind::Chute),
    }
}

/// Whether things are listed as jumps, and of which kind. `Some(None)` is either kind.
pub(super) type AsJumps = Option<Option<JumpKind>>;

/// What a label such as `SNAKE_MAP` says of the things under it.
pub(super) fn jumps_label(label: &str) -> AsJumps {
    let label = plain(label);
    match (CHUTES.iter().any(|chute| label.contains(chute)), label.contains(LADDER)) {
        (true, false) => Some(Some(JumpKind::Chute)),
        (false, true) => Some(Some(JumpKind::Ladder)),
        (true, true) => Some(None),
        (false, false) => {
            (label == "jump" || EITHER_KIND.contains(&label.as_str())).then_some(None)
        }
    }
}

/// Whether a label says no more than "these are the jumps", as `old_ladders` and `snake_size` do not.
pub(super) fn is_plain_label(label: &str) -> bool {
    let mut rest = plain(label);
    for part in [&CHUTES[..], &[LADDER], &EITHER_KIND, &LABEL_FILLERS].concat() {
        rest = rest.replace(&format!("{part}s"), "").replace(part, "");
    }
    rest.chars().all(|c| c.is_ascii_digit())
}

/// The end of a jump that a name such as `ladder_starts` stands for, in the singular.
pub(super) fn end_named(name: &str) -> Option<&str> {
    let names = [name, name.trim_end_matches(['s', 'S'])];
    names.into_iter().find(|name| field(name).is_some_and(Field::is_end))
}

/// Whether a label says that its numbers are not squares.
pub(super) fn is_offsets_label(label: &str) -> bool {
    let label = plain(label);
    ["offset", "delta", "length", "distance", "coord"].iter().any(|word| label.contains(word))
}

/// The known word that `word` is one slip of the finger from, or two if both are long.
fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = plain(word);
    let is_alike_in_length =
        |name: &&str| word.len() >= 3 && plain(name).len().abs_diff(word.len()) <= 2;
    let slips = |name: &'a str| (strsim::osa_distance(&word, &plain(name)), name);
    let is_near = |&(slips, name): &(usize, &str)| {
        name.len() >= 3 && slips <= if word.len().min(name.len()) > 5 { 2 } else { 1 }
    };
    let near = known.iter().copied().filter(is_alike_in_length).map(slips).filter(is_near);
    near.min_by_key(|near| near.0).map(|near| near.1)
}

fn refuse_near_miss(word: &str, known: &[&str]) -> Result<()> {
    let near = nearest(word, known).filter(|name| plain(name) != plain(word));
    let Some(name) = near else { return Ok(()) };
    Err(Error::board(format!("{} is not known; did you mean `{name}`?", quoted(word))))
}

/// Refuses an unknown word that looks like a slip for a kind.
pub(super) fn check_kind(word: &str) -> Result<()> {
    let plurals = ["chutes", "snakes", "slides", "ladders"];
    refuse_near_miss(word, &[&plurals[..], &CHUTES, &[LADDER]].concat())
}

/// Refuses the name of a row such as `Board,1,100`, whose numbers are a range and no jump.
pub(super) fn check_row_name(name: &str) -> Result<()> {
    let ranges = ["board", "grid", "squares", "size", "die", "dice", "spinner", "players"];
    if !ranges.contains(&plain(name).as_str()) {
        return Ok(());
    }
    let doubt = format!("the row {} could be a setting, and not a jump", quoted(name));
    Err(Error::board(doubt).with_hint("write it like `size: 100` or `die: d6`, or rename it"))
}

/// Refuses an unknown key that looks like a slip for a known one.
pub(super) fn check_key(word: &str) -> Result<()> {
    check_kind(word)?;
    let mut known = Vec::new();
    for &(setting, names) in SETTINGS {
        if !matches!(setting, Setting::Name | Setting::Description) {
            known.extend(names);
        }
    }
    known.extend(RULES.iter().map(|rule| rule.key));
    known.extend(["jumps", "rules", "special"]);
    refuse_near_miss(word, &known)
}

/// Refuses an unknown field that looks like a slip for one that matters.
pub(super) fn check_field(word: &str) -> Result<()> {
    let matters = FIELDS.iter().filter(|entry| entry.0.is_end() || entry.0 == Field::Kind);
    refuse_near_miss(word, &matters.map(|entry| entry.1).collect::<Vec<_>>().concat())
}

/// "there is no rule named `dice`; did you mean `die`?"
pub(crate) fn unknown_name(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> String {
    let known: Vec<&'static str> = known.into_iter().collect();
    let hint = match nearest(name, &known) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "none is taken here".into(),
        None => format!("choose from {}", listed(known, "or")),
    };
    format!("there is no {kind} named {}; {hint}", quoted(name))
}
