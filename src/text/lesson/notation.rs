//! How a worked example names its states and writes its numbers.

use dashu_ratio::RBig;

use crate::analysis::Working;
use crate::rules::State;
use crate::text::document::Layout;
use crate::text::numbers::figure;
use crate::text::{Block, Table};

/// A large matrix shows so many rows and columns at each end.
const CORNER: usize = 2;
/// A longer fraction teaches nothing in a sum.
const LONGEST_TERM: usize = 30;

pub(super) fn decimal(number: &RBig, decimals: usize) -> String {
    figure(number.to_f64().value(), decimals).replace(',', "")
}

impl Working {
    /// "19", or "19 (owes 1)".
    pub(super) fn state_name(&self, state: State) -> String {
        let piece = self.base.graph.moment(state).piece();
        match piece.owed {
            0 => piece.square.to_string(),
            owed => format!("{} (owes {owed})", piece.square),
        }
    }

    pub(super) fn name(&self, place: usize) -> String {
        self.state_name(self.states[place])
    }

    pub(super) fn number(&self, number: &RBig) -> String {
        if self.is_exact() { number.to_string() } else { decimal(number, 4) }
    }

    /// A sum, with its middle left out if it is long. Its result follows, as a fraction if there is
    /// a short one, and as a decimal.
    pub(super) fn equation(&self, name: &str, mut terms: Vec<String>, result: &RBig) -> Block {
        let mut sides = vec![name.to_owned()];
        let (sign, most_terms) = if self.is_exact() { ('=', 7) } else { ('≈', 5) };
        if terms.len() > most_terms {
            terms.splice(2..terms.len() - 1, ["…".into()]);
        }
        if !terms.is_empty() && terms.iter().all(|term| term.len() <= LONGEST_TERM) {
            sides.push(format!("{sign} {}", terms.join(" + ")));
        }
        let fraction = format!("= {result}");
        let rounded = format!("≈ {}", decimal(result, 6));
        match self.is_exact() {
            true if result.denominator().is_one() => sides.push(fraction),
            true if fraction.len() <= 2 * LONGEST_TERM => sides.extend([fraction, rounded]),
            _ => sides.push(rounded),
        }
        Block::Equation(sides)
    }

    /// The places that are shown, with `None` for those left out.
    fn shown(&self) -> Vec<Option<usize>> {
        let count = self.states.len();
        if self.is_exact() {
            return (0..count).map(Some).collect();
        }
        (0..CORNER).map(Some).chain([None]).chain((count - CORNER..count).map(Some)).collect()
    }

    /// A row for each state: its cells under every state, and then under the columns of `more`.
    pub(super) fn matrix(
        &self,
        name: &str,
        cell: &dyn Fn(usize, usize) -> RBig,
        more: &[(&str, &dyn Fn(usize) -> RBig)],
    ) -> Block {
        let dots = || "…".to_owned();
        let label = |place: Option<usize>| place.map_or_else(dots, |place| self.name(place));
        let written = |cell: Option<RBig>| cell.map_or_else(dots, |cell| self.number(&cell));
        let shown = self.shown();
        let mut table = Table::new([name], shown.iter().map(|&from| [label(from)]));
        for &to in &shown {
            let entry = |row: usize| written(shown[row].zip(to).map(|(from, to)| cell(from, to)));
            table.add_column(&label(to), &entry);
        }
        for &(header, cell) in more {
            table.add_column(header, &|row| written(shown[row].map(cell)));
        }
        Block::Table(Table { layout: Layout::Matrix, ..table })
    }
}
