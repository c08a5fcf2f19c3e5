//! The charts of how long a game lasts.

use super::Paper;
use super::axes::{Axes, Scale};
use crate::analysis::Rounds;
use crate::crosscheck::{Simulation, Study};
use crate::draw::picture::Picture;
use crate::draw::picture::element::{Element, Spot, dot, rectangle, stroke, through};
use crate::draw::picture::sheet::{BLUE, INK, PALE_BLUE, Sample, Sheet};
use crate::plain_text::counted;
use crate::simulation::games_in;
use crate::text::numbers::{figure, percent, whole};
use crate::text::results::histogram::{games_by, is_visible};
use crate::text::results::race::until_a_win;

/// More would run together on the curve.
const MOST_DOTS: usize = 60;
const ORANGE: &str = "#c25e00";
/// None is the colour of a chute, a ladder, a special square, the mean or the median.
const CURVE_COLOURS: [&str; 6] = [BLUE, "#c2308f", "#0b9fb8", "#a68a00", "#7b8794", "#6b4226"];
const DASHES: [&str; 5] = ["none", "8 3", "2 3", "10 3 2 3", "5 5"];

#[derive(Clone, Copy)]
pub(super) struct Pen(&'static str, &'static str);

impl Pen {
    /// Each of the first thirty differs from the rest.
    pub fn number(index: usize) -> Self {
        Self(CURVE_COLOURS[index % CURVE_COLOURS.len()], DASHES[index % DASHES.len()])
    }

    pub fn colour(self) -> &'static str {
        self.0
    }

    fn draw(self, spots: &[Spot]) -> Element {
        stroke(&through(spots), self.0, 2.0).set("stroke-dasharray", self.1)
    }

    pub fn plot(self, axes: &Axes, y: Scale, values: &[Spot]) -> Element {
        self.draw(&Vec::from_iter(values.iter().map(|&value| axes.spot(y, value))))
    }

    pub fn entry(self, label: String) -> (String, Sample) {
        (label, Box::new(move |(x, y)| self.draw(&[(x, y), (x + 30.0, y)])))
    }
}

/// From the chance of having ended by some rounds, that of ending on each round between them.
pub(super) fn chance_on_each(ended: &[Spot]) -> Vec<Spot> {
    let between = |pair: &[Spot]| {
        (
            pair[0].0.midpoint(pair[1].0) + 0.5,
            (pair[1].1 - pair[0].1).max(0.0) / (pair[1].0 - pair[0].0),
        )
    };
    ended.windows(2).map(between).collect()
}

/// For each bin: the length that it comes after, and its games times `scale`.
pub(super) fn bars_of(counts: &[(u64, u64)], (low, high): Spot, bin: f64, scale: f64) -> Vec<Spot> {
    let bins = (0..((high - low) / bin).round() as u32).map(|index| low + f64::from(index) * bin);
    let games = |after: f64| games_by(counts, after + bin) - games_by(counts, after);
    bins.map(|after| (after, games(after) * scale)).collect()
}

pub(super) fn bar_entry(name: &str, bin: f64) -> (String, Sample) {
    let label = if bin > 1.0 { format!("{name}, in bins of {}", whole(bin)) } else { name.into() };
    (label, Box::new(|(x, y)| rectangle((x, y - 6.0), (30.0, 12.0), PALE_BLUE)))
}

pub(super) fn add_bars(sheet: &mut Sheet, axes: &Axes, y: Scale, bars: &[Spot], bin: f64) {
    for &(after, height) in bars.iter().filter(|bar| bar.1 > 0.0) {
        let (left, top) = axes.spot(y, (after + 0.5, height));
        let width = (axes.x(after + 0.5 + bin) - left - 0.8).max(0.4);
        sheet.add(rectangle((left, top), (width, axes.bottom - top), PALE_BLUE));
    }
}

/// The exact mean and median, or for a chart of counts the sample's own.
fn middles(study: &Study, paper: &Paper) -> (Option<f64>, Option<f64>) {
    let exact = &study.analysis;
    match (study.simulation.as_ref().filter(|_| paper.counts), &exact.race) {
        (Some(Simulation { race: Some(race), .. }), _) => (race.rounds.mean, race.rounds.median),
        (Some(seen), _) => (seen.turns.mean, seen.turns.median),
        (None, Some(race)) => (race.rounds.mean, race.rounds.median),
        (None, None) => (exact.turns.mean, exact.turns.median),
    }
}

/// The simulated lengths, with the number of games.
fn simulated(study: &Study) -> Option<(&[(u64, u64)], f64)> {
    let simulation = study.simulation.as_ref()?;
    Some((
        simulation.race.as_ref().map_or(&simulation.turns.histogram, |race| &race.round_counts),
        simulation.games as f64,
    ))
}

/// A sheet to draw on, or a picture that says why there is nothing to draw.
fn begin(study: &Study, title: &str, paper: &Paper) -> Result<Sheet, Picture> {
    let analysis = &study.analysis;
    let rounds = Rounds::of(analysis);
    let (can_be_endless, can_be_won, can_be_seen) =
        match analysis.race.as_ref().filter(|race| race.joint.is_some()) {
            Some(race) => (
                race.draw_probability > 0.0,
                race.win_probability.iter().any(|&chance| chance > 0.0),
                true,
            ),
            None => (
                !analysis.traps.is_empty(),
                analysis.turns.min.is_some(),
                is_visible(&analysis.length),
            ),
        };
    let endless = percent(rounds.unfinished(None), 2);
    let players = counted(study.players as u64, "player");
    let remark = can_be_endless
        .then(|| format!("With {players}, the chance that a game never ends is {endless}."));
    let sheet =
        paper.sheet(title, paper.title.as_ref().map(|_| format!("{title}.")).as_deref(), remark);
    match (can_be_won, can_be_seen) {
        (false, _) => Err(sheet.say("This game cannot be finished.")),
        (_, false) => Err(sheet.say("Games on this board are too long to draw.")),
        _ => Ok(sheet),
    }
}

pub(super) fn turns(study: &Study, paper: &Paper) -> Picture {
    let analysis = &study.analysis;
    let players = study.players;
    let (unit, title) = if players == 1 {
        ("turn", "How many turns one player takes".into())
    } else {
        ("round", format!("How many rounds {players} players take"))
    };
    let mut sheet = match begin(study, &title, paper) {
        Ok(sheet) => sheet,
        Err(picture) => return picture,
    };
    let rounds = Rounds::of(analysis);
    let seen = simulated(study).filter(|seen| !seen.0.is_empty());
    let (least, most) = seen.map_or((f64::MAX, 0.0), |(counts, _)| {
        (counts[0].0 as f64, counts[counts.len() - 1].0 as f64)
    });
    let first = rounds.round_for(1e-4).min(least);
    let last = rounds.round_for(0.999).max(most);
    let low = if first > 0.4 * last { (first - 2.0).max(0.0) } else { 0.0 };
    let bin = ((last - low) / paper.bins as f64).round().max(1.0);
    let high = low + ((last + 1.0 - low) / bin).ceil() * bin;

    // As counts, a bar is the games in its bin, and the curve is how many are expected there.
    let scale = seen.filter(|_| paper.counts).map(|(_, games)| games * bin);
    let mut curve = chance_on_each(&rounds.won_between(low, high));
    curve.retain(|&(round, _)| round <= high + 0.5);
    for (_, chance) in &mut curve {
        *chance *= scale.unwrap_or(1.0);
    }
    let bars = seen.map_or(Vec::new(), |(counts, games)| {
        bars_of(counts, (low, high), bin, scale.unwrap_or(1.0) / games / bin)
    });

    let (mean, median) = middles(study, paper);
    let whose = if paper.counts { "sample " } else { "" };
    let mean_pen = Pen(ORANGE, DASHES[1]);
    let median_pen = Pen(INK, DASHES[2]);
    let mut entries =
        vec![Pen(BLUE, DASHES[0]).entry(if paper.counts { "expected" } else { "exact" }.into())];
    entries.extend(seen.map(|_| bar_entry("simulated", bin)));
    let is_partial =
        paper.counts && seen.is_some_and(|(counts, games)| (games_in(counts) as f64) < games);
    let (some, all) =
        if is_partial { (", of the games that ended", ", of all games") } else { ("", "") };
    entries.extend(mean.map(|at| mean_pen.entry(format!("{whose}mean {}{some}", figure(at, 2)))));
    entries.extend(median.map(|at| median_pen.entry(format!("{whose}median {}{all}", whole(at)))));
    sheet.legend(entries);

    let highest = curve.iter().chain(&bars).map(|spot| spot.1).fold(0.0, f64::max) * 1.02;
    let x_label = format!("Length of the game in {unit}s{}", until_a_win(players));
    let (y, y_label) = match scale {
        Some(_) => {
            (Scale::covering(0.0, highest, highest.clamp(1.0, 6.0)), "Number of games".into())
        }
        None => (Scale::of_shares(highest), format!("Chance of ending on that {unit}")),
    };
    let x = Scale::of_turns(low, high + 0.5, paper.width);
    let axes = Axes::both(&mut sheet, (x, &x_label), (y, &y_label));
    add_bars(&mut sheet, &axes, y, &bars, bin);
    sheet.add(Pen(BLUE, DASHES[0]).plot(&axes, y, &curve));
    if curve.len() <= MOST_DOTS {
        for &spot in &curve {
            sheet.add(dot(axes.spot(y, spot), 2.8, BLUE));
        }
    }
    for (at, pen) in [(mean, mean_pen), (median, median_pen)] {
        if let Some(at) = at.filter(|at| (low..=high).contains(at)) {
            sheet.add(pen.draw(&[(axes.x(at), axes.top), (axes.x(at), axes.bottom)]));
        }
    }
    sheet.finish()
}

pub(super) fn cumulative(study: &Study, paper: &Paper) -> Picture {
    let who = if study.players == 1 { "one player has finished" } else { "someone has won" };
    let mut sheet = match begin(study, &format!("The chance that {who}"), paper) {
        Ok(sheet) => sheet,
        Err(picture) => return picture,
    };
    let length = &study.analysis.length;
    let most_players = study.players;
    let curves: Vec<(usize, Rounds)> = match Rounds::of(&study.analysis) {
        // Each other number of players would be a joint game of its own.
        joint @ Rounds::Joint(_) => vec![(most_players, joint)],
        Rounds::Independent(..) => (1..=most_players)
            .map(|players| (players, Rounds::Independent(length, players)))
            .collect(),
    };
    let high = curves[0].1.round_for(0.995) + 1.0;
    let pen = |players: usize| Pen::number(players - 1);
    let name = |players: usize| {
        if most_players == 1 { "exact".into() } else { counted(players as u64, "player") }
    };
    let mut entries: Vec<(String, Sample)> =
        curves.iter().map(|&(players, _)| pen(players).entry(name(players))).collect();
    let ring = move |spot: Spot| dot(spot, 3.2, "#ffffff").stroked(pen(most_players).0, 1.5);
    let seen = simulated(study);
    if seen.is_some() {
        entries.push(("simulated".into(), Box::new(move |(x, y)| ring((x + 25.0, y)))));
    }
    sheet.legend(entries);

    let y = Scale::of_shares(1.0);
    let x = Scale::of_turns(0.0, high, paper.width);
    let (x_label, y_label) = match most_players {
        1 => ("Turns", "Chance of having finished"),
        _ => ("Rounds (one turn for each player)", "Chance of a win by then"),
    };
    let axes = Axes::both(&mut sheet, (x, x_label), (y, y_label));
    for (players, rounds) in curves {
        let mut curve = rounds.won_between(0.0, high);
        curve.retain(|spot| spot.0 <= high);
        sheet.add(pen(players).plot(&axes, y, &curve));
    }
    if let Some((counts, games)) = seen {
        let stride = (high / 30.0).ceil();
        let rounds = (1..=(high / stride) as u32).map(|index| f64::from(index) * stride);
        for round in rounds {
            sheet.add(ring(axes.spot(y, (round, games_by(counts, round) / games))));
        }
    }
    sheet.finish()
}
