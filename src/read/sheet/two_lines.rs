//! A name on one line and its value on the next, as `Board size` over `110`. The name may be a
//! comment, as a Markdown heading is.

use super::header::Header;
use super::list;
use super::row::Row;
use super::setting::{TEXTS, is_bullet_or_space};
use crate::board::{Special, Square};
use crate::error::Result;
use crate::plain_text::has_digit;
use crate::read::typed::Line;
use crate::read::words::{self, Setting};
use crate::read::{number, unknown};

/// Two numbers under one of these are more likely its range or its sides than a jump.
const MEASURED: [&str; 8] =
    ["size", "boardsize", "die", "dice", "numberofdice", "spinner", "players", "numberofplayers"];

/// Makes one row of each such setting, and refuses numbers that could be a name's or a jump.
pub(super) fn join(rows: &mut Vec<Row>) -> Result<()> {
    let mut is_in_table = false;
    for place in 0..rows.len().saturating_sub(1) {
        let (row, below) = (&rows[place], &rows[place + 1..]);
        is_in_table = (is_in_table && !row.is_after_gap) || Header::of(row).is_some();
        let text = row.whole_text();
        let name = text.trim_matches(|c: char| !c.is_alphanumeric());
        if !name.starts_with(char::is_alphabetic)
            || !is_a_name(name)
            || list::begins_with_array(below)
        {
            continue;
        }
        let value = below[0].text();
        let line = Line::several(value.trim_start_matches(is_bullet_or_space), 0).remove(0);
        if could_own(name, &line) {
            let hint =
                "put both on one line, like `size: 100` or `12, 50: miss a turn`, or reword it";
            return Err(row.refusal("could say what the numbers under it are").with_hint(hint));
        }
        if !is_in_table && takes(name, &line) {
            let name = if words::plain(name) == "dice" { "die" } else { name };
            rows[place].cells = vec![format!("{name}: {}", line.text)];
            rows[place + 1].cells.clear();
        }
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(())
}

fn is_a_name(name: &str) -> bool {
    name.parse::<Special>().is_ok() || names_a_setting(name)
}

fn is_measured(name: &str) -> bool {
    MEASURED.contains(&words::plain(name).as_str())
}

fn names_a_setting(name: &str) -> bool {
    let setting = words::setting(name).or(words::loose_setting(name));
    !has_digit(name) && (is_measured(name) || setting.is_some_and(|one| !TEXTS.contains(&one)))
}

/// Whether the line's numbers could be an action's squares, or a setting's range.
fn could_own(name: &str, line: &Line) -> bool {
    if !line.is_only_numbers() || line.numbers.is_empty() {
        return false;
    }
    let Ok(special) = name.parse::<Special>() else { return is_measured(name) && line.is_jump() };
    let numbers: Vec<u32> = line.numbers.iter().flat_map(|text| number::whole(text)).collect();
    let [from, to] = numbers[..] else { return true };
    // `Goose` is a title, and `# back to start` is a remark on `99 1`.
    let leads_there =
        special.actions().any(|action| action.target(Square::new(from)) == Some(to.into()));
    name.contains(' ') && to > 1 && !leads_there
}

/// `Final` over `2024`, and `Goal` over `Win`, are titles.
fn takes(name: &str, line: &Line) -> bool {
    let is_a_rule = is_measured(name) || matches!(words::setting(name), Some(Setting::Rule(_)));
    let is_a_number = number::is_numeric(&line.text) && !number::could_be_a_year(&line.text);
    names_a_setting(name)
        && !line.is_jump()
        && (is_a_number || (is_a_rule && unknown::is_a_rules_word(&line.text)))
}
