//! The general search: take one edit back, price all that could replace it, and choose among them.
//!
//! It anneals. At first a good-looking layout counts for more than the target, and then ever less,
//! so that the correction is spread over many jumps and not left to one ugly one.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::candidates::Family;
use super::edit::{Edit, game_after, jumps_after};
use super::judge::Figures;
use super::layout::Layout;
use super::placement::Room;
use super::pricing::Pricing;
use super::request::{DesignOptions, Goal, Scope};
use super::task::Task;
use super::trend::Trend;
use crate::board::Jump;
use crate::error::Result;
use crate::order::Order;

/// What a miss of 100% costs beside the looks: at the start of a cycle, and at most.
const FIRST_WEIGHT: f64 = 4.0;
const LAST_WEIGHT: f64 = 600.0;
const TEMPERATURE: f64 = 0.15;
/// In steps for each edit: how long the looks are worked on before a board that meets its target
/// will do, and how long the search for a shortest or longest game goes on without a gain.
const POLISH: usize = 80;
const PATIENCE: usize = 500;
/// The most work that the polish may take, in prices or edges: a second or so.
const MOST_POLISH: f64 = 5e8;
/// The weight is full half way through the polish, and starts again after this many polishes.
const CYCLE: usize = 5;
/// How many edits are weighed for their looks at each step.
const NEAREST: usize = 24;
const SAMPLES: usize = 400;
/// For each square, where a step has two targets to serve.
const GUIDED_SAMPLES: usize = 4;
/// With no looks to weigh, one of this many of the nearest is taken at random.
const FREE_CHOICES: usize = 6;

struct Search<'a, 'task> {
    task: &'a mut Task<'task>,
    options: &'a DesignOptions,
    random: Xoshiro256PlusPlus,
    polish: usize,
    layout: Layout,
    pricing: Pricing,
    figures: Option<Figures>,
    step: usize,
    last_gain: usize,
}

/// An edit, the one-player mean that it gives, and how far that is likely to be from the target.
#[derive(Clone, Copy)]
struct Choice {
    edit: Edit,
    price: f64,
    miss: f64,
}

/// Improves on the task's best board, and says whether the search ended before its time was up.
pub(super) fn search(task: &mut Task) -> Result<bool> {
    let options = task.options;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let layout = Layout::new(task.base, options, &mut random)?;
    let figures = match options.scope {
        Scope::Edits(_) => task.before,
        _ => task.figures(&layout.edits),
    };
    // It is kept before anything is priced, in case the time runs out on that.
    if let Some(figures) = figures {
        task.offer(&layout.edits, figures, Some(f64::MAX));
    }
    let pricing = Pricing::new(&game_after(task.base, &layout.edits)?, &task.progress)?;
    let polish = polish_steps(task, layout.edits.len(), pricing.mean());
    Search { task, options, random, polish, layout, pricing, figures, step: 0, last_gain: 0 }.run()
}

impl Search<'_, '_> {
    fn run(mut self) -> Result<bool> {
        while !self.is_done() {
            // Once the mean is met the clock has no say, so that the seed alone fixes the board.
            if self.task.is_settled() {
                self.task.progress = self.options.progress.silenced();
            } else if self.task.clock.is_up() {
                return Ok(false);
            }
            let replaced = self.replace_one();
            if self.options.progress.is_cancelled() {
                return Ok(false);
            }
            replaced?;
            self.step += 1;
            self.task.clock.tick(0.0);
        }
        Ok(true)
    }

    fn is_done(&self) -> bool {
        let count = self.layout.edits.len();
        let lacks_only_looks = self.task.best.as_ref().is_some_and(|best| {
            best.figures.unreached == 0 && self.task.still_to_replace(&best.edits) == 0
        });
        let has_tried_enough = match self.options.target() {
            Some(_) => (self.options.free && lacks_only_looks) || self.step >= self.polish,
            None => self.step - self.last_gain > PATIENCE * (count + 2),
        };
        count == 0 || (has_tried_enough && self.task.is_met())
    }

    fn weight(&self) -> f64 {
        let cycle = CYCLE * POLISH * self.layout.edits.len();
        let warmth = 2.0 * (self.step % cycle) as f64 / self.polish as f64;
        FIRST_WEIGHT * (LAST_WEIGHT / FIRST_WEIGHT).powf(warmth.min(1.0))
    }

    /// With no looks to weigh, each halving of a miss counts alike. That draws the search to boards
    /// on which many edits change the mean very little, where it can get closest.
    fn cost_of_miss(&self, figures: Figures) -> f64 {
        if self.options.free && self.options.target().is_some() {
            0.6 * TEMPERATURE * figures.miss(self.options).ln()
        } else {
            self.weight() * figures.miss(self.options)
        }
    }

    /// The edited boards of a set all begin alike, and must be driven apart. New ones need only be
    /// passed over if they are twins, and this cost would wall in their search.
    fn cost_to_set(&self, edits: &[Edit]) -> f64 {
        if self.task.base.board().jumps().is_empty() {
            return 0.0;
        }
        let to_replace =
            if self.step < self.polish { self.task.still_to_replace(edits) } else { 0 };
        LAST_WEIGHT * (self.task.likeness(edits) + to_replace) as f64
    }

    /// The price to look for, allowing for how far prices are from the true figure.
    fn aim(&mut self) -> f64 {
        let price = self.pricing.mean();
        let stretch = (self.random.random_range(-6.0..2.0_f64)).exp() + 1.0;
        if let Some(wanted) = self.options.target() {
            let solved = self.figures.filter(|_| !self.prices_suffice());
            return wanted * price / solved.unwrap_or(Figures::alone(price, self.options)).mean;
        }
        // On a board with a trap, the lowest prices belong to the edits that remove it.
        let Some(figures) = self.figures else { return 1.0 };
        if self.options.goal == Goal::Longest && figures.shortfall(self.options) == 0.0 {
            price * stretch
        } else {
            price / stretch
        }
    }

    fn prices_suffice(&self) -> bool {
        self.pricing.is_exact && !self.options.follows_turns()
    }

    fn replace_one(&mut self) -> Result<()> {
        let index = self.random.random_range(0..self.layout.edits.len() as u32) as usize;
        let old = self.layout.edits[index];
        let aim = self.aim();
        let mut edits = self.layout.edits.clone();
        edits[index] = Edit::default();
        // A trap may lie at a jump's end, and then one edit must free that square for another.
        let reuses_squares = self.task.before.is_none();
        let removed = match old.removed {
            Some(jump) if reuses_squares && is_built_over(jump, &edits) => Some(jump),
            _ => self.jump_to_change(&edits),
        };
        let opened = Edit { removed, added: None };
        edits[index] = opened;
        let pricing = self.task.repriced(self.pricing.clone(), old, opened, &edits)?;

        let base = self.task.base;
        let room = if reuses_squares {
            Room::new(base, &jumps_after(base.board(), &edits), self.layout.shape_rules)
        } else {
            Room::beside(base, &edits, removed, self.layout.shape_rules)
        };
        let family = Family { pricing: &pricing, room, removed, kind: self.layout.kinds[index] };
        let trend = self.trend(&edits)?;
        let ranked = self.choices(&family, trend.as_ref(), aim, old);
        if let Some(nearest) = ranked.first().filter(|_| self.prices_suffice() || trend.is_some()) {
            edits[index] = nearest.edit;
            self.judge(&edits, nearest.price);
            edits[index] = opened;
        }
        let Some(Choice { edit, price, .. }) = self.choose(&ranked, index, &edits) else {
            return Ok(());
        };
        edits[index] = edit;

        let figures = self.judge(&edits, price);
        let cost = |figures: Option<Figures>, edits: &[Edit]| {
            figures.map_or(f64::INFINITY, |figures| {
                self.cost_of_miss(figures)
                    + self.ugliness_of(index, edits)
                    + self.cost_to_set(edits)
            })
        };
        let before = cost(self.figures, &self.layout.edits);
        let after = cost(figures, &edits);
        let was_idle = figures.is_some() && self.is_idle(old, &pricing);
        if after <= before - TEMPERATURE * self.random.random::<f64>().ln() || was_idle {
            let addition = Edit { removed: None, ..edit };
            self.pricing = self.task.repriced(pricing, Edit::default(), addition, &edits)?;
            self.layout.edits = edits;
            self.figures = figures;
        }
        Ok(())
    }

    /// Whether an edit adds a jump that no piece comes to. After a polish that has not met the
    /// target, the search needs every edit that it can have.
    fn is_idle(&self, edit: Edit, pricing: &Pricing) -> bool {
        self.options.target().is_some()
            && (self.step < self.polish || self.task.is_met())
            && edit.added.is_some_and(|jump| pricing.is_never_reached(jump.from))
    }

    /// A jump of the base that no other edit touches, or none if the edit is to add one.
    fn jump_to_change(&mut self, edits: &[Edit]) -> Option<Jump> {
        let mut removable = self.task.base.board().jumps().to_vec();
        removable.retain(|&jump| edits.iter().all(|edit| edit.removed != Some(jump)));
        removable.choose(&mut self.random).copied().filter(|_| self.random.random_bool(0.7))
    }

    /// For a target that the one-player mean does not settle.
    fn trend(&self, edits: &[Edit]) -> Result<Option<Trend>> {
        let has_target = self.options.target().is_some() || self.options.finish_by.is_some();
        // A deadline is loose enough for prices to guide the search to it.
        let is_deadline = matches!(self.options.goal, Goal::Deadline { .. });
        if !self.options.follows_turns() || !has_target || is_deadline {
            return Ok(None);
        }
        Trend::new(&game_after(self.task.base, edits)?, self.options, &self.task.progress)
    }

    /// What could replace the edit `old`, with the least miss first. `aim` is the price to look for.
    fn choices(
        &mut self,
        family: &Family,
        trend: Option<&Trend>,
        aim: f64,
        old: Edit,
    ) -> Vec<Choice> {
        let options = self.options;
        let goal = self.task.base.board().goal();
        let mut priced = family.nearest(aim, if options.free { FREE_CHOICES } else { NEAREST });
        priced.retain(|&(edit, _)| edit != old);
        let samples = match trend {
            Some(_) => GUIDED_SAMPLES * goal.index(),
            None if options.free => 0,
            None => SAMPLES,
        };
        priced.extend(family.sample(goal, samples, &mut self.random));
        priced.retain(|&(edit, _)| !self.is_idle(edit, family.pricing));
        let miss = |edit: Edit, price: f64| {
            let Some(trend) = trend else { return (price / aim).ln().abs() };
            let returns = edit.added.map_or(1.0, |jump| family.pricing.returns(jump));
            trend.figures(edit.added, returns, options).miss(options)
        };
        let choice = |(edit, price)| Choice { edit, price, miss: miss(edit, price) };
        let mut choices: Vec<Choice> = priced.into_iter().map(choice).collect();
        choices.order_by(|one, other| one.miss.total_cmp(&other.miss));
        choices
    }

    /// `ranked` has the nearest first.
    fn choose(&mut self, ranked: &[Choice], index: usize, edits: &[Edit]) -> Option<Choice> {
        if self.options.free {
            return ranked[..ranked.len().min(FREE_CHOICES)].choose(&mut self.random).copied();
        }
        let ugliness = self.layout.taste.among(&jumps_after(self.task.base.board(), edits), index);
        let weight = self.weight();
        let mut cheapest = (f64::INFINITY, None);
        for &choice in ranked {
            let miss = weight * choice.miss;
            if miss >= cheapest.0 {
                break;
            }
            let cost =
                miss + choice.edit.added.map_or(0.0, |jump| ugliness(jump, cheapest.0 - miss));
            if cost < cheapest.0 {
                cheapest = (cost, Some(choice));
            }
        }
        cheapest.1
    }

    /// The board's figures. A price stands in for a full solve unless the board could be the best.
    fn judge(&mut self, edits: &[Edit], price: f64) -> Option<Figures> {
        let priced = Figures::alone(price, self.options);
        let least_miss =
            self.task.best.as_ref().map_or(f64::INFINITY, |best| best.figures.miss(self.options));
        let is_outdone = !priced.meets(self.options) && priced.miss(self.options) > least_miss;
        if self.prices_suffice() && is_outdone {
            return Some(priced);
        }
        let figures = self.task.figures(edits)?;
        let looks = || (0..edits.len()).map(|index| self.ugliness_of(index, edits)).sum();
        let tie_break =
            (!self.options.free && self.options.target().is_some() && figures.meets(self.options))
                .then(looks);
        if self.task.offer(edits, figures, tie_break)
            && figures.miss(self.options) < least_miss - 1e-4
        {
            self.last_gain = self.step;
        }
        Some(figures)
    }

    fn ugliness_of(&self, index: usize, edits: &[Edit]) -> f64 {
        let Some(jump) = edits[index].added.filter(|_| !self.options.free) else { return 0.0 };
        let mut others = jumps_after(self.task.base.board(), edits);
        others.retain(|&other| other != jump);
        self.layout.taste.among(&others, index)(jump, f64::INFINITY)
    }
}

/// Whether a jump that was removed can no longer be put back.
fn is_built_over(jump: Jump, edits: &[Edit]) -> bool {
    let mut taken = edits.iter().filter_map(|edit| edit.added).flat_map(|new| [new.from, new.to]);
    taken.any(|square| square == jump.from || square == jump.to)
}

/// The steps of polish that fit its budget. They are counted and not timed, so as not to vary.
pub(super) fn polish_steps(task: &Task, count: usize, mean: f64) -> usize {
    let Task { base, edges, options, .. } = *task;
    let squares = f64::from(base.board().goal().number());
    let passes = if options.follows_turns() { 100.0 * mean.min(squares) } else { 150.0 };
    let solve = edges as f64 * passes * if base.rules().roll_again.is_empty() { 1.0 } else { 4.0 };
    let step = 2.0 * squares * squares + 5000.0 * count as f64 + solve;
    (POLISH * count).min((MOST_POLISH / step) as usize).max(1)
}
