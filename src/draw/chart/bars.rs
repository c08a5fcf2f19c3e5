//! The charts with a bar for each jump. The bars lie flat, so that their labels can be read.

use super::Paper;
use super::axes::{Axes, Scale};
use crate::analysis::Analysis;
use crate::board::JumpKind;
use crate::crosscheck::Study;
use crate::draw::picture::Picture;
use crate::draw::picture::element::{Element, Spot, rectangle, segment, text};
use crate::draw::picture::sheet::{
    FAINT_INK, MARGIN, Sample, Sheet, TEXT_SIZE, VIOLET, colour_of, text_width,
};
use crate::order::Order;
use crate::plain_text::{grouped, shortened};
use crate::text::numbers::percent;
use crate::text::results::jumps::{
    Feature, effect_text, foremost, heading, is_surprising, known_effect, label,
};
use crate::text::results::race::until_it_ends;

pub(super) const MOST_BARS: usize = 40;
/// A label has a letter for so much of the chart's width, which leaves the bars most of it.
const WIDTH_PER_LETTER: f64 = 24.0;

fn left_out(count: usize, which: &str) -> Option<String> {
    (count > MOST_BARS).then(|| format!("The {MOST_BARS} {which} of {}.", grouped(count as u64)))
}

/// Draws the axes and each row's label, and gives the middle of each row.
pub(super) fn rows(
    sheet: &mut Sheet,
    labels: &[String],
    row_height: f64,
    (x, x_label): (Scale, &str),
    side_label: &str,
) -> (Axes, Vec<f64>) {
    let widest = labels.iter().map(|label| text_width(label, TEXT_SIZE)).fold(0.0, f64::max);
    let height =
        (labels.len() as f64 * row_height).max(70.0).max(text_width(side_label, TEXT_SIZE));
    let axes = Axes::across(sheet, x, x_label, MARGIN + 32.0 + widest, height);
    axes.add_side_label(sheet, side_label);
    let middles: Vec<f64> = (0..labels.len())
        .map(|row| axes.top + (row as f64 + 0.5) * height / labels.len() as f64)
        .collect();
    for (label, middle) in labels.iter().zip(&middles) {
        sheet.add(text((axes.left - 8.0, middle + 4.5), "end", label));
    }
    (axes, middles)
}

/// A pale bar is a simulated one. It has an outline, so that it differs from a solid one without colour.
fn bar(colour: &str, is_pale: bool, corner: Spot, size: Spot) -> Element {
    let bar = rectangle(corner, size, colour);
    if is_pale { bar.set("fill-opacity", 0.25).stroked(colour, 0.8) } else { bar }
}

fn entry(name: &str, colour: &'static str, is_pale: bool) -> (String, Sample) {
    (name.into(), Box::new(move |(x, y)| bar(colour, is_pale, (x, y - 6.0), (30.0, 12.0))))
}

pub(super) fn shares(study: &Study, kind: JumpKind, paper: &Paper) -> Picture {
    let race = study.analysis.race.as_ref().filter(|race| race.is_known());
    let mut all = study.analysis.jumps(kind).to_vec();
    let title = format!("How often each {kind} is taken");
    let whose = match race {
        Some(race) => {
            format!("By the {} players together, {}.", study.players, until_it_ends(race))
        }
        None => "By one player alone.".into(),
    };
    if let Some(race) = race {
        let uses: f64 = race.jumps(kind).iter().map(|jump| jump.expected_uses).sum();
        for (stats, jump) in all.iter_mut().zip(race.jumps(kind)) {
            stats.share = (uses > 0.0).then(|| jump.expected_uses / uses);
        }
    }
    let mut sheet = paper.sheet(&title, Some(&whose), left_out(all.len(), "most used"));
    if all.iter().all(|stats| stats.share.is_none()) {
        return sheet.say(&if all.is_empty() {
            format!("This board has no {kind}s.")
        } else {
            format!("No {kind} is taken while the game can still be won.")
        });
    }
    let shown = foremost(&all, MOST_BARS, |stats| stats.share.unwrap_or(0.0));
    let colour = colour_of(kind);
    let mut series = vec![Vec::from_iter(shown.iter().map(|&place| all[place].share))];
    let mut entries = vec![entry("exact", colour, false)];
    // Simulated uses are those of a lone player.
    if let (Some(simulation), None) = (&study.simulation, race) {
        series.push(shown.iter().map(|&place| simulation.jumps(kind)[place].share).collect());
        entries.push(entry("simulated", colour, true));
    }
    sheet.legend(entries);

    let highest = series.concat().iter().map(|share| share.unwrap_or(0.0)).fold(0.0, f64::max);
    let x = Scale::of_shares(highest * 1.12);
    let labels: Vec<String> =
        shown.iter().map(|&place| label(all[place].number, all[place].jump)).collect();
    let thickness = 12.0;
    let count = series.len() as f64;
    let x_label = format!("Share of all {kind} uses");
    let (axes, middles) =
        rows(&mut sheet, &labels, count * thickness + 9.0, (x, &x_label), heading(Some(kind)));
    for (index, shares) in series.iter().enumerate() {
        for (share, middle) in shares.iter().map(|share| share.unwrap_or(0.0)).zip(&middles) {
            let top = middle + (index as f64 - count / 2.0) * thickness;
            let end = axes.x(share);
            let size = (end - axes.left, thickness - 1.0);
            sheet.add(bar(colour, index == 1, (axes.left, top), size));
            let (offset, anchor) =
                if end + 46.0 < sheet.width { (4.0, "start") } else { (-4.0, "end") };
            let fill = if anchor == "end" && index == 0 { "#ffffff" } else { FAINT_INK };
            let figure = text((end + offset, top + 9.5), anchor, &percent(share, 1));
            sheet.add(figure.set("font-size", 11).set("fill", fill));
        }
    }
    sheet.finish()
}

/// One bar of the chart of effects.
struct Effect {
    label: String,
    colour: &'static str,
    turns: f64,
    /// Without it a game might never end, which is the largest effect of all.
    is_needed: bool,
    words: String,
    /// Said of a chute that shortens the game, or a ladder that lengthens it.
    surprise: Option<&'static str>,
}

impl Effect {
    fn all(analysis: &Analysis, most_letters: usize) -> Vec<Self> {
        let new = |label: String, colour, effect: Option<f64>, uses: f64, surprise| {
            let known = known_effect(analysis, effect).filter(|turns| turns.abs() < 1e300);
            let turns = known.unwrap_or(0.0);
            let words = effect.map_or("needed".into(), |_| effect_text(analysis, effect, uses));
            Self { label, colour, turns, is_needed: effect.is_none(), words, surprise }
        };
        let mut all = Vec::new();
        for (kind, surprise) in [(JumpKind::Chute, " helps"), (JumpKind::Ladder, " hurts")] {
            for stats in analysis.jumps(kind) {
                let label = format!("{kind} {}", stats.jump);
                let surprise = is_surprising(analysis, stats).then_some(surprise);
                all.push(new(label, colour_of(kind), stats.effect, stats.expected_uses, surprise));
            }
        }
        for square in Feature::all(analysis, None) {
            let label = shortened(&square.label, most_letters);
            all.push(new(label, VIOLET, square.effect, square.uses, None));
        }
        all
    }
}

pub(super) fn effects(analysis: &Analysis, paper: &Paper) -> Picture {
    let all = Effect::all(analysis, (paper.width / WIDTH_PER_LETTER) as usize);
    let has_special = !analysis.special.is_empty();
    let title =
        if has_special { "What each jump and square is worth" } else { "What each jump is worth" };
    let meaning = "For one player alone: the mean turns with it, less the mean turns without it.";
    let mut sheet = paper.sheet(title, Some(meaning), left_out(all.len(), "largest"));
    let obstacle = match analysis.turns.mean {
        _ if all.is_empty() => Some("This board has no jumps."),
        None => Some("A game may never end, so there is no mean for a jump to change."),
        Some(mean) if mean > 1e300 => Some("The effects on this board are too large to draw."),
        Some(_) if analysis.has_effects => None,
        Some(_) => Some("The effects take long on this board. `plot effects` works them out."),
    };
    if let Some(obstacle) = obstacle {
        return sheet.say(obstacle);
    }
    let size = |effect: &Effect| if effect.is_needed { f64::INFINITY } else { effect.turns.abs() };
    let mut shown: Vec<&Effect> =
        foremost(&all, MOST_BARS, size).into_iter().map(|place| &all[place]).collect();
    shown.order_by(|one, other| other.turns.total_cmp(&one.turns));
    let mut entries = Vec::new();
    for kind in JumpKind::BOTH.into_iter().filter(|&kind| !analysis.jumps(kind).is_empty()) {
        entries.push(entry(&kind.to_string(), colour_of(kind), false));
    }
    entries.extend(has_special.then(|| entry("special square", VIOLET, false)));
    sheet.legend(entries);

    let low = shown.iter().map(|effect| effect.turns).fold(0.0, f64::min);
    let high = shown.iter().map(|effect| effect.turns).fold(0.0, f64::max);
    // Each value is written across the zero line from its bar, so both sides need room.
    let room = (high - low).max(1e-3) * 0.45;
    let ticks = paper.width / if room > 1e3 { 150.0 } else { 90.0 };
    let x = Scale::covering(low.min(-room), high.max(room), ticks);
    let labels: Vec<String> = shown.iter().map(|effect| effect.label.clone()).collect();
    let side_label = if has_special { "Jump or square" } else { "Jump" };
    let (axes, middles) =
        rows(&mut sheet, &labels, 21.0, (x, "Turns added to the mean"), side_label);
    let zero = axes.x(0.0);
    sheet.add(segment((zero, axes.top), (zero, axes.bottom), FAINT_INK, 1.0));
    for (effect, middle) in shown.iter().zip(middles) {
        let end = axes.x(effect.turns);
        let size = ((end - zero).abs(), 14.0);
        sheet.add(rectangle((zero.min(end), middle - 7.0), size, effect.colour));
        let (remark, weight) = effect.surprise.map_or(("", "normal"), |remark| (remark, "bold"));
        let (offset, anchor) = if end > zero { (-5.0, "end") } else { (5.0, "start") };
        let words = text((zero + offset, middle + 4.0), anchor, &(effect.words.clone() + remark));
        sheet.add(words.set("font-size", 11).set("font-weight", weight));
    }
    sheet.finish()
}
