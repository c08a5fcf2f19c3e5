//! Scales, ticks and axis labels.

use crate::draw::picture::element::{Spot, segment, text};
use crate::draw::picture::sheet::{FAINT_INK, MARGIN, RULE, Sheet, TEXT_SIZE, text_width};
use crate::text::numbers::{compact, round_step};

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
    is_share: bool,
}

impl Scale {
    /// Its ticks are whole numbers.
    pub fn of_turns(low: f64, high: f64, width: f64) -> Self {
        let ticks = width / if high >= 1e4 { 130.0 } else { 75.0 };
        Self { low, high, step: round_step(((high - low) / ticks).max(1.0)), is_share: false }
    }

    /// Widened to ticks at both ends.
    pub fn covering(low: f64, high: f64, ticks: f64) -> Self {
        let step = round_step(if high > low { (high - low) / ticks } else { 1.0 / ticks });
        let low = (low / step).floor() * step;
        let high = (high / step * (1.0 - 1e-9)).ceil() * step;
        Self { low, high: high.max(low + step), step, is_share: false }
    }

    pub fn of_shares(high: f64) -> Self {
        Self { is_share: true, ..Self::covering(0.0, high.min(1.0), 6.0) }
    }

    fn ticks(self) -> Vec<(f64, String)> {
        let first = (self.low / self.step - 1e-9).ceil();
        let last = (self.high / self.step + 1e-9).floor();
        let in_percent = self.is_share && self.high >= 1e-4;
        let tick = |index: u32| {
            let value = (first + f64::from(index)) * self.step;
            (value, if in_percent { compact(100.0 * value) + "%" } else { compact(value) })
        };
        (0..=(last - first) as u32).map(tick).collect()
    }

    fn part(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// The plotting area of a sheet.
pub(super) struct Axes {
    x: Scale,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Axes {
    /// Takes the next `height` of the sheet, and draws the horizontal axis below it.
    pub fn across(sheet: &mut Sheet, x: Scale, label: &str, left: f64, height: f64) -> Self {
        let top = sheet.bottom + 10.0;
        let axes = Self { x, left, right: sheet.width - MARGIN - 14.0, top, bottom: top + height };
        for (value, label) in x.ticks() {
            let across = axes.x(value);
            sheet.add(segment((across, top), (across, axes.bottom + 4.0), RULE, 0.7));
            sheet.add(text((across, axes.bottom + 19.0), "middle", &label).set("fill", FAINT_INK));
        }
        sheet.add(segment((left, axes.bottom), (axes.right, axes.bottom), FAINT_INK, 1.0));
        sheet.add(text((left.midpoint(axes.right), axes.bottom + 41.0), "middle", label));
        sheet.bottom = axes.bottom + 46.0;
        axes
    }

    /// With a vertical axis too.
    pub fn both(
        sheet: &mut Sheet,
        (x, x_label): (Scale, &str),
        (y, y_label): (Scale, &str),
    ) -> Self {
        let ticks = y.ticks();
        let widest = ticks.iter().map(|tick| text_width(&tick.1, TEXT_SIZE)).fold(0.0, f64::max);
        let height = (sheet.width * 0.42).max(220.0);
        let axes = Self::across(sheet, x, x_label, MARGIN + 30.0 + widest, height);
        for (value, label) in ticks {
            let height = axes.spot(y, (0.0, value)).1;
            sheet.add(segment((axes.left, height), (axes.right, height), RULE, 0.7));
            sheet.add(text((axes.left - 7.0, height + 4.5), "end", &label).set("fill", FAINT_INK));
        }
        axes.add_side_label(sheet, y_label);
        axes
    }

    pub fn add_side_label(&self, sheet: &mut Sheet, label: &str) {
        let turned =
            format!("translate({} {}) rotate(-90)", MARGIN + 10.0, self.top.midpoint(self.bottom));
        sheet.add(text((0.0, 0.0), "middle", label).set("transform", turned));
    }

    pub fn x(&self, value: f64) -> f64 {
        self.left + self.x.part(value) * (self.right - self.left)
    }

    pub fn spot(&self, y: Scale, (across, up): Spot) -> Spot {
        (self.x(across), self.bottom - y.part(up) * (self.bottom - self.top))
    }
}
