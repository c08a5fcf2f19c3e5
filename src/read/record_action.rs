//! A record that gives a square an action, in place of a jump.

use super::draft::Draft;
use super::record::{Cell, Record};
use super::typed::Line;
use super::words::Field;
use super::{leftovers, number};
use crate::board::{Action, Special, Square};
use crate::error::{Error, Result};

/// Fields that can say what a square does, and by how much.
const ACTION_FIELDS: &[&str] = &["action", "special", "effect", "event", "rule", "instruction"];
const AMOUNT_FIELDS: &[&str] = &["value", "amount", "step", "space", "turn", "by"];

impl Record<'_> {
    /// Reads a record that gives a square an action, and says whether it was one. `square` is
    /// known where there is a record for each.
    pub(super) fn add_action(&self, draft: &mut Draft, square: Option<u32>) -> Result<bool> {
        let named = |names| {
            self.cells.iter().find(|cell| {
                leftovers::has_word(cell.name, names)
                    && cell.has_value()
                    && cell.field != Some(Field::From)
            })
        };
        let told = self.cells.iter().find(|cell| {
            leftovers::has_word(cell.name, ACTION_FIELDS)
                && cell.has_value()
                && !number::is_numeric(cell.text)
        });
        let Some(action) = told
            .or(self.all(Field::Kind).find(|cell| cell.has_value()))
            .filter(|cell| !cell.is_plain())
        else {
            return Ok(false);
        };
        let amount = named(AMOUNT_FIELDS).filter(|cell| cell.name != action.name);
        let alone = action.text.parse::<Special>();
        let special =
            match amount.filter(|amount| number::is_numeric(amount.text) && amount.text != "0") {
                // In "miss a turn", the number goes before the last word.
                Some(amount) => format!(
                    "{} {}",
                    action.text.trim_end_matches("turns").trim_end_matches("turn"),
                    amount.text
                )
                .parse()
                .or_else(|fault| {
                    alone
                        .ok()
                        .filter(|_| number::digit_runs(action.text).eq([amount.text]))
                        .ok_or(fault)
                }),
                None => alone,
            };
        let from = self.all(Field::From).next().map(|cell| number::whole(cell.text));
        let Some(Ok(square)) = square.map(Ok).or(from) else { return Ok(false) };
        let is_elsewhere =
            |end: &Cell| number::whole(end.text).is_ok_and(|end| end != square && end != 0);
        let is_a_move = |action: Action| action.target(Square::new(square)).is_some();
        match special {
            Ok(special) if !self.destinations().any(is_elsewhere) => {
                draft.add_special(square, special, self.line)?
            }
            Ok(special)
                if special.actions().next().is_none() || !special.actions().all(is_a_move) =>
            {
                return Err(Error::board(format!(
                    "square {square} has both a jump and the action `{special}`; keep one"
                )));
            }
            Err(fault)
                if told.is_some()
                    && self.destinations().next().is_none()
                    && self.all(Field::Top).next().is_none() =>
            {
                let lines = Line::several(&format!("{square} {}", action.text), self.line);
                lines.iter().try_for_each(|line| line.add_to(draft, None)).map_err(|_| fault)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
