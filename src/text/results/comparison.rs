//! Variants as one table: in text, Markdown or CSV.

use crate::analysis::{Compared, Figures, Variants, WayOfPlay};
use crate::message::as_flag;
use crate::plain_text::shortened;
use crate::text::export::tables::{as_text, csv};
use crate::text::numbers::{MISSING, figure, percent, signed, whole};
use crate::text::{Block, Described, Document, Table};

/// A figure that variants are compared by.
type Measure = fn(&Figures) -> Option<f64>;

const MEAN: Measure = |figures| figures.all_turns().summary.mean;
const SPREAD: Measure = |figures| figures.all_turns().std_dev;
const MEDIAN: Measure = |figures| figures.all_turns().summary.median;
const LATE: Measure = |figures| figures.all_turns().summary.quantiles.get(0.95);
const MINUTES: Measure = |figures| figures.minutes?.mean;

impl Described for Variants {
    fn document(&self) -> Document {
        let places = self.differing();
        let refusal = |variant: &Compared| {
            let message = variant.error.as_ref()?.message.clone();
            Some(Block::Message(format!("{} is refused: ", variant.label(&places)), message))
        };
        Document::of([Block::Table(self.table())])
            .section("all", self.variants.iter().filter_map(refusal))
            .section("all", self.notes().into_iter().map(Block::Note))
    }
}

impl Variants {
    /// The places of the settings that differ, or of all if none does.
    pub(crate) fn differing(&self) -> Vec<usize> {
        let Some(first) = self.variants.first() else { return Vec::new() };
        let differs = |&place: &usize| {
            self.variants.iter().any(|other| other.values[place] != first.values[place])
        };
        let places: Vec<usize> = (0..first.values.len()).filter(differs).collect();
        if places.is_empty() { (0..first.values.len()).collect() } else { places }
    }

    pub(crate) fn setting(&self, place: usize) -> String {
        shortened(&self.variants[0].values[place].0, 24)
    }

    pub(crate) fn solved(&self) -> impl Iterator<Item = &Figures> {
        self.variants.iter().filter_map(|variant| variant.figures.as_ref())
    }

    pub(crate) fn has_races(&self) -> bool {
        self.solved().any(|figures| figures.players() > 1)
    }

    pub(crate) fn may_not_end(&self) -> bool {
        self.solved().any(Figures::may_not_end)
    }

    /// For each variant: "shortest", "fairest", both or neither, or else "may not end". The figures
    /// of such a game leave out the worst of it, so it is not in the running.
    fn marks(&self) -> Vec<String> {
        // The variant with the least of each is marked.
        let measures: [(&str, Measure); 2] =
            [("shortest", MEAN), ("fairest", |figures| figures.edge().map(f64::abs))];
        let ending = || self.solved().filter(|figures| !figures.may_not_end());
        let least =
            measures.map(|(_, measure)| ending().filter_map(measure).fold(f64::INFINITY, f64::min));
        let marks = |variant: &Compared| {
            let Some(figures) = &variant.figures else { return String::new() };
            if figures.may_not_end() {
                return "may not end".into();
            }
            let mut marks = Vec::new();
            for ((mark, measure), least) in measures.into_iter().zip(least) {
                let is_least =
                    |value: f64| value.is_finite() && value <= least * (1.0 + 1e-9) + 1e-12;
                if measure(figures).is_some_and(is_least) {
                    marks.push(mark);
                }
            }
            marks.join(", ")
        };
        self.variants.iter().map(marks).collect()
    }

    fn has_all_home(&self) -> bool {
        self.solved().any(|figures| minutes_until_all_home(figures).is_some())
    }

    fn table(&self) -> Table {
        let variants = &self.variants;
        let mut table = Table { rows: vec![Vec::new(); variants.len()], ..Table::default() };
        for place in self.differing() {
            table.add_column(&self.setting(place), &|row| variants[row].labels[place].clone());
        }
        let mut add = |header: &str, measure: Measure, write: fn(f64) -> String| {
            let cell = |row: usize| variants[row].number(measure).map_or(MISSING.into(), write);
            table.add_column(header, &cell);
        };
        add("Mean", MEAN, |mean| figure(mean, 2));
        add("Spread", SPREAD, |spread| figure(spread, 2));
        add("Median", MEDIAN, whole);
        add("95%", LATE, whole);
        if self.solved().any(|figures| figures.edge().is_some()) {
            add("Edge", Figures::edge, |edge| signed(100.0 * edge, 2) + "%");
        }
        if self.solved().any(|figures| figures.minutes.is_some()) {
            add("Minutes", MINUTES, |minutes| figure(minutes, 1));
        }
        if self.has_all_home() {
            add("All home", minutes_until_all_home, |minutes| figure(minutes, 1));
        }
        let figures = |row: usize| variants[row].figures.as_ref();
        if self.may_not_end() {
            table
                .add_column("No end", &|row| figures(row).map_or(MISSING.into(), chance_of_no_end));
        }
        let marks = self.marks();
        table.add_column("", &|row| figures(row).map_or("refused", |_| &marks[row]).into());
        table
    }

    /// What the columns mean, and what all the variants share.
    fn notes(&self) -> Vec<String> {
        if self.solved().next().is_none() {
            return Vec::new();
        }
        let unit = if self.has_races() {
            "all players' turns together, until someone wins"
        } else {
            "one player's turns"
        };
        let edge = if self.has_races() {
            " Edge is the first seat's chance above an equal share of the wins."
        } else {
            ""
        };
        let minutes = if self.has_all_home() {
            " Minutes are the mean until someone wins, and All home is the mean minutes until everyone is home."
        } else if self.solved().any(|figures| figures.minutes.is_some()) {
            " Minutes are the mean."
        } else {
            ""
        };
        let key = format!(
            "Lengths are in {unit}. Spread is the standard deviation, and 95% is the length within which 19 games in 20 end.{edge}{minutes}"
        );
        let mut notes = vec![key];
        if self.may_not_end() {
            notes.push("No end is the chance that no one ever wins. Such a game has no mean, and is never marked shortest or fairest.".into());
        }
        notes.extend(self.ways_of_play());
        let is_to_win = |figures: &Figures| figures.play() == Some(WayOfPlay::ToWin);
        if self.has_all_home() && self.solved().any(is_to_win) {
            notes.push("All home is by quickest play.".into());
        }
        notes.extend(self.in_common());
        notes
    }

    /// The table, with the shortest and the fairest marked, in Markdown.
    pub fn to_markdown(&self) -> String {
        self.document().to_markdown()
    }

    /// The same at full precision. Text that a spreadsheet would take for a formula begins with `'`.
    pub fn to_csv(&self) -> String {
        let places = self.differing();
        let settings: Vec<String> =
            places.iter().map(|&place| as_text(&self.variants[0].values[place].0)).collect();
        let figures = [
            "mean",
            "std_dev",
            "median",
            "percentile_95",
            "first_seat_edge",
            "minutes",
            "marks",
            "error",
            "never_ends",
            "all_finish_minutes",
            "play",
        ];
        let row = |(variant, mark): (&Compared, String)| {
            let value = |&place: &usize| as_text(&variant.values[place].1);
            let measures = [MEAN, SPREAD, MEDIAN, LATE, Figures::edge, MINUTES];
            let error = variant.error.as_ref().map(|error| as_text(&error.message.spelt(as_flag)));
            (
                places.iter().map(value).collect::<Vec<_>>(),
                measures.map(|measure| variant.number(measure)),
                mark,
                error,
                variant.figures.as_ref().map(Figures::never_ends),
                variant.number(minutes_until_all_home),
                variant.figures.as_ref().and_then(Figures::play),
            )
        };
        csv((settings, figures), self.variants.iter().zip(self.marks()).map(row))
    }
}

fn chance_of_no_end(figures: &Figures) -> String {
    match figures.never_ends() {
        0.0 if figures.may_not_end() => "≈0%".into(),
        chance => percent(chance, 2),
    }
}

impl Compared {
    /// A label for a chart, which says if the game may not end.
    pub(crate) fn with_no_end(&self, label: String) -> String {
        match self.figures.as_ref().filter(|figures| figures.may_not_end()) {
            Some(figures) => format!("{label} ({} never end)", chance_of_no_end(figures)),
            None => label,
        }
    }

    /// "die d4, players 2".
    pub(crate) fn label(&self, places: &[usize]) -> String {
        let named = |&place: &usize| {
            format!("{} {}", shortened(&self.values[place].0, 24), self.labels[place])
        };
        places.iter().map(named).collect::<Vec<_>>().join(", ")
    }

    fn number(&self, measure: Measure) -> Option<f64> {
        measure(self.figures.as_ref()?).filter(|number| number.is_finite())
    }
}

/// The mean. `None` for one player, whose win is the same thing.
fn minutes_until_all_home(figures: &Figures) -> Option<f64> {
    figures.minutes?.all_finish?.mean.filter(|mean| mean.is_finite() && figures.players() > 1)
}
