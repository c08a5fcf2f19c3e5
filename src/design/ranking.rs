//! Picks the edits that are worth weighing at one step of the search, and puts them in order.

use rand::Rng;

use super::candidates::Family;
use super::edit::Edit;
use super::request::DesignOptions;
use super::trend::Trend;
use crate::board::Square;
use crate::order::Order;

/// How many edits are weighed for their looks at each step.
const NEAREST: usize = 24;
const SAMPLES: usize = 400;
/// For each square, where a step has two targets to serve.
const GUIDED_SAMPLES: usize = 4;
/// With no looks to weigh, one of this many of the nearest is taken at random.
pub(super) const FREE_CHOICES: usize = 6;

/// An edit, the one-player mean that it gives, and how far that is likely to be from the target.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub edit: Edit,
    pub price: f64,
    pub miss: f64,
}

pub(super) struct Ranking<'a> {
    pub family: Family<'a>,
    pub trend: Option<&'a Trend<'a>>,
    pub options: &'a DesignOptions,
    /// The price to look for.
    pub aim: f64,
}

impl Ranking<'_> {
    /// What could replace the edit `old`, with the least miss first.
    pub fn choices(&self, old: Edit, goal: Square, random: &mut impl Rng) -> Vec<Choice> {
        let is_free = self.options.free;
        let mut priced =
            self.family.nearest(self.aim, if is_free { FREE_CHOICES } else { NEAREST });
        priced.retain(|&(edit, _)| edit != old);
        let samples = match self.trend {
            Some(_) => GUIDED_SAMPLES * goal.index(),
            None if is_free => 0,
            None => SAMPLES,
        };
        priced.extend(self.family.sample(goal, samples, random));
        let choice = |(edit, price)| Choice { edit, price, miss: self.miss(edit, price) };
        let mut choices: Vec<Choice> = priced.into_iter().map(choice).collect();
        choices.order_by(|one, other| one.miss.total_cmp(&other.miss));
        choices
    }

    fn miss(&self, edit: Edit, price: f64) -> f64 {
        let Some(trend) = self.trend else { return (price / self.aim).ln().abs() };
        let returns = edit.added.map_or(1.0, |jump| self.family.pricing.returns(jump));
        trend.figures(edit.added, returns).miss(self.options)
    }
}
