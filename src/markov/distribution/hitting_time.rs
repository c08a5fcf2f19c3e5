//! The distribution of the number of turns: a list for the early turns, and a rule for the rest.

use std::sync::Arc;

use nalgebra::DVector;

use super::powers::{Powers, Window, period};
use super::{LONGEST_MEAN, Point, TURNS_PER_CHECK, tail_sum};
use crate::error::Result;
use crate::progress::Stage;

/// A chance this close to a quantile's level has reached it, and modes this close in ratio tie.
pub(crate) const TIE: f64 = 1e-12;

#[derive(Clone)]
pub(in crate::markov) enum Tail {
    /// Too little is left to matter.
    Ended,
    /// The same part of what is left goes on each turn.
    Geometric { hazard: f64 },
    /// `vector` stands at the last listed turn. The chances are smooth at strides of `period`.
    Powers { powers: Arc<Powers>, vector: DVector<f64>, period: usize },
    /// The chain is too slow to step and too large to square.
    Unknown,
}

impl Tail {
    /// What follows the stepped `arrivals`, from the `mass` that they left in each state.
    pub fn squared(
        powers: &Arc<Powers>,
        mass: impl Iterator<Item = f64>,
        arrivals: &[f64],
    ) -> Self {
        let vector = DVector::from_vec(mass.chain([0.0; 2]).collect());
        Self::Powers { powers: Arc::clone(powers), vector, period: period(arrivals) }
    }
}

/// Turns are doubles here, since a quantile can be far beyond any integer.
#[derive(Clone)]
pub(crate) struct HittingTime {
    /// From turn 0.
    head: Vec<Point>,
    tail: Tail,
    /// The chance of never finishing.
    pub never: f64,
    /// Whether P(turns ≤ t) is known to stay short of the chance of finishing, for every t.
    /// Chances that underflow cannot tell.
    pub stays_short: bool,
}

impl HittingTime {
    /// `arrivals` are the chances of finishing on each turn from 0. `checks` are those of finishing
    /// later than each check, the last of which is at the last arrival. `finish` and `never` are the chances of ever finishing, and of not.
    pub(in crate::markov) fn new(
        arrivals: &[f64],
        checks: &[f64],
        tail: Tail,
        finish: f64,
        never: f64,
    ) -> Self {
        let head = points(arrivals, checks, finish);
        Self { head, tail, never: never.min(1.0), stays_short: false }
    }

    /// For a piece that cannot finish.
    pub fn endless() -> Self {
        let head = vec![Point { on: 0.0, by: 0.0, later: 0.0 }];
        Self { head, tail: Tail::Ended, never: 1.0, stays_short: false }
    }

    /// The last turn that was stepped through.
    pub fn listed_turns(&self) -> usize {
        self.head.len() - 1
    }

    /// Whether it can be followed until next to nothing is left.
    pub fn is_known(&self) -> bool {
        match self.tail {
            Tail::Unknown => false,
            Tail::Geometric { hazard } => hazard > 1.0 / LONGEST_MEAN,
            _ => true,
        }
    }

    /// Whether every turn up to this one can be read without a product of matrices.
    pub fn is_quick_to_read(&self, turn: f64) -> bool {
        turn <= self.listed_turns() as f64
            || matches!(self.tail, Tail::Ended | Tail::Geometric { .. })
    }

    /// Past the listed turns, the chances change smoothly at strides of this many turns.
    pub fn period(&self) -> usize {
        if let Tail::Powers { period, .. } = self.tail { period } else { 1 }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { length: self, place: None, window: None }
    }

    pub fn at(&self, turn: f64) -> Point {
        self.reader().at(turn)
    }

    /// The chance that a game is not over after `point`'s turn.
    pub fn survival(&self, point: Point) -> f64 {
        (point.later + self.never).clamp(0.0, 1.0)
    }

    /// The sum of a term for every turn. Past the listed turns, it must change as smoothly as the
    /// chances do, and vanish with them.
    pub fn sum(&self, term: impl Fn(f64, Point) -> f64, stage: Stage) -> Result<f64> {
        let sum_from = |first: f64, points: &[Point]| -> f64 {
            points.iter().zip(0..).map(|(&point, step)| term(first + f64::from(step), point)).sum()
        };
        let mut reader = self.reader();
        let tail = tail_sum(1, |index| {
            let first = self.head.len() as f64 + index * self.period() as f64;
            let window = reader.window(first, self.period());
            let goes_on = window[0].on + window[0].later > 0.0 && stage.check().is_ok();
            goes_on.then(|| DVector::from_element(1, sum_from(first, &window)))
        });
        stage.check()?;
        Ok(sum_from(0.0, &self.head) + tail[0])
    }

    /// The first turn whose point passes `test`, which must then pass for good.
    pub fn first_turn(&self, test: impl Fn(Point) -> bool) -> Option<f64> {
        let listed = self.head.partition_point(|&point| !test(point));
        if listed < self.head.len() {
            return Some(listed as f64);
        }
        self.first_after(self.listed_turns() as f64, f64::MAX, |reader, turn| test(reader.at(turn)))
    }

    /// Gallops from `failing` and then halves, so that each try is one product with one power.
    fn first_after(
        &self,
        mut failing: f64,
        end: f64,
        test: impl Fn(&mut Reader, f64) -> bool,
    ) -> Option<f64> {
        let mut reader = self.reader();
        let mut stride = 1.0;
        let mut passing = None;
        // Every copy of the reader then shares one window, where each would have to make its own.
        reader.window(failing + 1.0, self.period());
        while stride >= 1.0
            && failing + stride < 1e305
            && (passing.is_none() || failing + stride > failing)
        {
            let mut ahead = reader.clone();
            let turn = (failing + stride).min(end);
            if turn == end || test(&mut ahead, turn) {
                passing = Some(turn);
            } else if ahead.at(turn).later > 0.0 || passing.is_some() {
                reader = ahead;
                failing = turn;
            } else {
                return None;
            }
            stride *= if passing.is_some() { 0.5 } else { 2.0 };
        }
        passing
    }

    /// The smallest t with P(turns ≤ t) ≥ `level`.
    pub fn quantile(&self, level: f64) -> Option<f64> {
        if self.only_nears(level, |by| by) {
            return None;
        }
        // Each side of the middle is judged by the chance that is small there, and so accurate.
        if level <= 0.5 {
            self.first_turn(|point| point.by > 0.0 && point.by >= level - slack(level))
        } else {
            self.first_turn(|point| point.later + self.never <= 1.0 - level + slack(level))
        }
    }

    /// The same for a `chance` that rises with P(turns ≤ t), such as that of a win by any player.
    pub fn quantile_of(&self, level: f64, chance: impl Fn(f64) -> f64) -> Option<f64> {
        self.first_turn(|point| chance(point.by) >= level - TIE)
            .filter(|_| !self.only_nears(level, &chance))
    }

    /// A chance that tends to the level would come within any tie of it, and yet never reach it.
    fn only_nears(&self, level: f64, chance: impl Fn(f64) -> f64) -> bool {
        let last = self.head[self.listed_turns()];
        self.stays_short && chance(last.by + last.later) <= level + slack(level)
    }

    /// The likeliest length, or the smallest of several.
    pub fn mode(&self) -> Option<f64> {
        let listed_peak = self.head.iter().map(|point| point.on).fold(0.0, f64::max);
        let last = self.head[self.listed_turns()];
        match self.tail {
            Tail::Unknown if last.later > listed_peak => return None,
            Tail::Powers { .. } => {
                let (turn, peak) = self.tail_peak();
                if peak * (1.0 - TIE) > listed_peak {
                    return self.first_near_peak(turn, peak * (1.0 - TIE));
                }
            }
            _ => {}
        }
        let is_peak = |point: &Point| point.on > 0.0 && point.on >= listed_peak * (1.0 - TIE);
        self.head.iter().position(is_peak).map(|turn| turn as f64)
    }

    /// Scans the tail at strides of a few per cent, then closes in on the best place.
    fn tail_peak(&self) -> (f64, f64) {
        let listed = self.listed_turns() as f64;
        let mut reader = self.reader();
        let mut best = (listed + 1.0, 0.0, 1.0);
        let mut offset = 1.0;
        let mut stride = 1.0;
        while reader.at(listed + offset).later > best.1 && offset < 1e305 {
            let height = reader.highest(listed + offset);
            if height > best.1 {
                best = (listed + offset, height, stride);
            }
            offset += stride;
            stride *= if offset >= 64.0 * stride { 2.0 } else { 1.0 };
        }
        let (mut turn, mut height, mut stride) = best;
        while stride >= 1.0 && turn + stride > turn {
            for near in [(turn - stride).max(listed + 1.0), turn + stride] {
                let near_height = reader.highest(near);
                if near_height > height {
                    turn = near;
                    height = near_height;
                }
            }
            stride /= 2.0;
        }
        (turn, height)
    }

    fn first_near_peak(&self, peak_turn: f64, height: f64) -> Option<f64> {
        let before = (peak_turn / 2.0).floor().max(self.listed_turns() as f64);
        let turn =
            self.first_after(before, peak_turn, |reader, turn| reader.highest(turn) >= height)?;
        let window = self.reader().window(turn, self.period());
        Some(turn + window.iter().position(|point| point.on >= height).unwrap_or(0) as f64)
    }
}

/// Reads a [`HittingTime`]. It is quickest when the turns asked for never fall.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    length: &'a HittingTime,
    /// In a tail of powers: the last offset read, and the vector one turn before it.
    place: Option<(f64, DVector<f64>)>,
    window: Option<Arc<Window>>,
}

impl Reader<'_> {
    pub fn at(&mut self, turn: f64) -> Point {
        let HittingTime { head, tail, .. } = self.length;
        let last = head[head.len() - 1];
        let offset = turn - (head.len() - 1) as f64;
        if offset <= 0.0 {
            return head[turn as usize];
        }
        let rest = match tail {
            Tail::Ended => Point { on: 0.0, by: last.later, later: 0.0 },
            Tail::Unknown => Point { on: f64::NAN, by: f64::NAN, later: f64::NAN },
            Tail::Geometric { hazard } => {
                let rate = (-hazard).ln_1p();
                let before = last.later * ((offset - 1.0) * rate).exp();
                Point {
                    on: before * hazard,
                    by: -last.later * (offset * rate).exp_m1(),
                    later: before * (1.0 - hazard),
                }
            }
            Tail::Powers { powers, vector, .. } => {
                let earlier = self.place.take().filter(|place| place.0 <= offset);
                let (from, mut vector) = earlier.unwrap_or_else(|| (1.0, vector.clone()));
                powers.advance(&mut vector, offset - from);
                powers.next_point(&self.place.insert((offset, vector)).1)
            }
        };
        last.followed_by(rest)
    }

    /// `count` turns in a row, even where a double cannot tell their numbers apart.
    pub fn window(&mut self, first: f64, count: usize) -> Vec<Point> {
        let HittingTime { head, tail, .. } = self.length;
        let mut points = vec![self.at(first)];
        match (tail, &self.place) {
            (Tail::Powers { powers, .. }, Some((_, vector))) if first >= head.len() as f64 => {
                let known = self.window.take().filter(|window| window.len() == count);
                let window =
                    self.window.insert(known.unwrap_or_else(|| Arc::new(powers.window(count))));
                let last = head[head.len() - 1];
                points = window
                    .points(vector)
                    .into_iter()
                    .map(|point| last.followed_by(point))
                    .collect();
            }
            _ => points.extend((1..count).map(|step| self.at(first + step as f64))),
        }
        points
    }

    /// The highest chance in one period from `first`.
    fn highest(&mut self, first: f64) -> f64 {
        self.window(first, self.length.period()).iter().map(|point| point.on).fold(0.0, f64::max)
    }
}

/// A tie, narrowed for a level near 0 or 1.
fn slack(level: f64) -> f64 {
    TIE.min(1e-9 * level.min(1.0 - level))
}

fn points(arrivals: &[f64], checks: &[f64], finish: f64) -> Vec<Point> {
    let running = |by: &mut f64, &on: &f64| {
        *by += on;
        Some(Point { on, by: *by, later: 0.0 })
    };
    let mut points: Vec<Point> = arrivals.iter().scan(0.0, running).collect();
    // Adding back from the next check keeps early turns free of the rounding of all later ones.
    let mut checks = checks.iter().rev();
    let mut later = 0.0;
    for (turns_back, point) in points.iter_mut().rev().enumerate() {
        if turns_back % TURNS_PER_CHECK == 0 {
            later = checks.next().copied().unwrap_or(later);
        }
        let on = point.on;
        // While most is left, the difference is safe, and exact where nothing has arrived.
        let left = if point.by < finish / 2.0 { finish - point.by } else { later };
        *point = Point { later: left, ..*point }.tidied();
        later += on;
    }
    points
}
