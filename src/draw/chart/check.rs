//! Someone's games, under the right curve and that of the likeliest slip.

use super::SLIDE_WIDTH;
use super::axes::{Axes, Scale};
use super::lengths::{Pen, add_bars, bar_entry, bars_of, chance_on_each};
use crate::analysis::{Rounds, round_for};
use crate::check::{Check, Model};
use crate::draw::picture::Picture;
use crate::draw::picture::sheet::Sheet;
use crate::plain_text::shortened;
use crate::simulation::games_in;
use crate::text::game;
use crate::text::results::check::verdict;
use crate::text::results::histogram::{games_by, is_visible};

const BINS: f64 = 70.0;
/// The part of the games, and of each curve, that the chart takes in.
const SHOWN: f64 = 0.99;

impl Check {
    /// The games of the file at this place. `None` if it could not be read.
    pub fn to_picture(&self, place: usize) -> Option<Picture> {
        let file = self.files.get(place).filter(|file| file.error.is_none())?;
        let suspect = file.suspects.first().copied();
        let game = &self.game;
        let finding = suspect.map_or(String::new(), |slip| {
            let alike = if file.alike > 1 { ", though others fit alike" } else { "" };
            format!(" The likeliest slip{alike}: the program {}.", slip.deed())
        });
        let mut notes = vec![
            format!("{}.{finding}", shortened(&file.file, 80)),
            game::name_and_contents(game) + ".",
            game::rules(game),
        ];
        notes.extend(game::if_choosing_alone(game, 1));
        let mut sheet = Sheet::new(SLIDE_WIDTH, &verdict(file), &notes);
        let is_drawn = |model: &&Model| model.slip.is_none() || model.slip == suspect;
        let models: Vec<&Model> = self.models.iter().filter(is_drawn).collect();
        let counts = &file.histogram;
        let finished = games_in(counts) as f64;
        if counts.is_empty() || !is_visible(&models[0].length) {
            return Some(
                sheet.say("Too few games finish, in the file or by the rules, to draw them."),
            );
        }

        let late =
            counts.partition_point(|count| games_by(counts, count.0 as f64) < SHOWN * finished);
        let ends = models.iter().map(|model| round_for(&model.length, 1, SHOWN));
        let last = ends
            .fold(counts[late].0 as f64, f64::max)
            .min(file.cut_off.map_or(f64::MAX, |turns| turns as f64));
        let first = round_for(&models[0].length, 1, 1e-4).min(counts[0].0 as f64);
        let low = if first > 0.4 * last { (first - 3.0).max(0.0) } else { 0.0 };
        // Few games need wide bins.
        let bin = ((last - low) / BINS.min(2.0 * finished.sqrt())).round().max(1.0);
        let high = low + ((last + 1.0 - low) / bin).ceil() * bin;
        let bars = bars_of(counts, (low, high), bin, 1.0 / finished / bin);
        let mut highest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
        let mut entries = vec![bar_entry("these games", bin)];
        let mut curves = Vec::new();
        for (index, model) in models.iter().enumerate() {
            let in_time = model.in_time(file.cut_off);
            let ended = Rounds::Independent(&model.length, 1).won_between(low, high);
            let mut curve = Vec::new();
            for (turns, chance) in chance_on_each(&ended) {
                let spot = (turns + model.miscount(), chance / in_time);
                if (low..=high).contains(&spot.0) && spot.1.is_finite() {
                    highest = highest.max(spot.1);
                    curve.push(spot);
                }
            }
            curves.push(curve);
            let name = model.slip.map_or("the right game".into(), |slip| slip.to_string());
            entries.push(Pen::number(index).entry(name));
        }
        sheet.legend(entries);

        let y = Scale::of_shares(1.02 * highest);
        let axes = Axes::both(
            &mut sheet,
            (Scale::of_turns(low, high + 0.5, SLIDE_WIDTH), "Length of the game in turns"),
            (y, "Share of the games that finish"),
        );
        add_bars(&mut sheet, &axes, y, &bars, bin);
        for (index, curve) in curves.iter().enumerate() {
            sheet.add(Pen::number(index).plot(&axes, y, curve));
        }
        Some(sheet.finish())
    }
}
