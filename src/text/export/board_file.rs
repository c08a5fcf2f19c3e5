//! The board file that we write.

use toml::Value;

use crate::board::{Action, JumpKind, Roll, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{Die, Game, Overshoot, RULES, Rules};
use crate::text::json;

const JUMPS_PER_LINE: usize = 5;

/// Refuses a file that would be too large to open again. A string in JSON is a string in TOML too.
pub(crate) fn toml(game: &Game) -> Result<String> {
    let board = game.board();
    let grid = game.board().grid();
    let rules = written_rules(game.rules());
    let has_tables = board.special_squares().len() + board.labels().len() > 0;
    // The oldest format that holds the game, so that an older release reads it rightly or not at all.
    let format = rules.iter().map(|rule| rule.0).fold(if has_tables { 2 } else { 1 }, u32::max);
    let format = if needs_format_3(game) { format.max(3) } else { format };
    let mut lines = vec![format!("format = {format}"), format!("name = {}", json(&board.name()))];
    lines.extend(board.description().map(|text| format!("description = {}", json(&text))));
    lines.extend(board.rules_text().map(|text| format!("rules_text = {}", json(&text))));
    lines.push(if grid.is_full() {
        format!("rows = {}", grid.rows())
    } else {
        format!("squares = {}", grid.squares())
    });
    lines.push(format!("columns = {}", grid.columns()));
    for kind in JumpKind::BOTH {
        let pairs: Vec<String> =
            board.jumps_of(kind).map(|(_, jump)| format!("[{}, {}]", jump.from, jump.to)).collect();
        if pairs.len() <= JUMPS_PER_LINE {
            lines.push(format!("{kind}s = [{}]", pairs.join(", ")));
        } else {
            let rows: String = pairs
                .chunks(JUMPS_PER_LINE)
                .map(|row| format!("  {},\n", row.join(", ")))
                .collect();
            lines.push(format!("{kind}s = [\n{rows}]"));
        }
    }
    lines.push("\n[rules]".into());
    lines.extend(rules.into_iter().map(|rule| rule.1));
    lines.extend((board.special_squares().len() > 0).then(|| "\n[special]".into()));
    for (square, special) in board.special_squares() {
        lines.push(format!("{square} = {}", json(&special.to_string())));
    }
    lines.extend((board.labels().len() > 0).then(|| "\n[labels]".into()));
    for (square, label) in board.labels() {
        lines.push(format!("{square} = {}", json(&label)));
    }
    lines.extend((board.paint().len() > 0).then(|| "\n[paint]".into()));
    for (colour, squares) in board.paint() {
        let squares: Vec<String> = squares.iter().map(Square::to_string).collect();
        lines.push(format!("{colour} = [{}]", squares.join(", ")));
    }
    let file = lines.join("\n") + "\n";
    let hint = "it could not be opened again, so use fewer or shorter labels";
    limits::FILE_BYTES.check(file.len()).map_err(|error| error.with_hint(hint))?;
    Ok(file)
}

/// That format added paint, `rules_text`, and new values for rules and actions that were there before.
fn needs_format_3(game: &Game) -> bool {
    let board = game.board();
    let rules = game.rules();
    let mut actions = board.actions();
    board.paint().len() > 0
        || board.rules_text().is_some()
        || rules.overshoot == Overshoot::Wrap
        || rules.dice().any(Die::has_words)
        || rules.named_rolls(board).any(|roll| roll == Roll::Doubles)
        || actions.any(|action| action.in_two().is_some() || matches!(action, Action::ToStart(..)))
}

/// Each rule's first format and its line. A later format's rule is left out at its default.
fn written_rules(rules: &Rules) -> Vec<(u32, String)> {
    let defaults = Rules::default().values();
    let written = |(key, value): (String, Value)| {
        let format = RULES.iter().find(|rule| rule.key == key)?.format;
        (format == 1 || defaults.get(&key) != Some(&value))
            .then(|| (format, format!("{key} = {value}")))
    };
    rules.values().into_iter().filter_map(written).collect()
}
