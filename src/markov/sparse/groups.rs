//! For each of many groups of states: the chance of visiting it, and the mean without it.
//!
//! Both follow from the chain censored to that one group. Halving the groups at each level shares
//! the work, so all of them together cost a few eliminations. A rank-one formula gives the same
//! figures but subtracts, and so fails on nearly unwinnable chains and on groups of several states.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::censor::censor;
use crate::error::Result;
use crate::markov::{Exits, Group, Network, Scalar, Target};
use crate::parallel;
use crate::progress::Stage;

/// With so few members, a dense chain of them alone is quicker to halve than a sparse one that still
/// has the states between them.
const FEW_MEMBERS: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct GroupFigures<T> {
    /// The chance of at least one visit.
    pub visited: T,
    /// The mean turns with the group switched off, if asked for and if the goal is then certain.
    pub mean_without: Option<T>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// The first state, which leads to the start and is never eliminated.
    Entry,
    /// The number is the group's. Other states go along with the nearest group.
    Other(usize),
    Member(usize),
    /// What a member would do instead. Nothing leads to it.
    Bypass(usize),
}

struct Part<T> {
    network: Network<T>,
    roles: Vec<Role>,
}

impl<T: Scalar> Part<T> {
    fn whole(network: &Network<T>, start: usize, groups: &[Group], with_means: bool) -> Self {
        let mut part = Self { network: Network::new(), roles: vec![Role::Entry] };
        part.push_certain(Target::State(start));
        let mut group = 0;
        for state in 0..network.len() {
            while group + 1 < groups.len()
                && groups[group].last().is_none_or(|last| last.state < state)
            {
                group += 1;
            }
            let edges = network.edges(state).iter().map(|&(to, weight)| (to + 1, weight));
            part.network.push(edges, network.exits(state));
            part.roles.push(Role::Other(group));
        }
        for (group, members) in groups.iter().enumerate() {
            for member in members {
                part.roles[member.state + 1] = Role::Member(group);
                if with_means {
                    part.push_certain(member.instead);
                    part.roles.push(Role::Bypass(group));
                }
            }
        }
        part
    }

    fn push_certain(&mut self, to: Target) {
        match to {
            Target::State(state) => {
                self.network.push([(state as u32 + 1, T::one())], Exits::none())
            }
            Target::Goal => self.network.push([], Exits { goal: T::one(), ..Exits::none() }),
            Target::Trap => self.network.push([], Exits { trap: T::one(), ..Exits::none() }),
        }
    }

    fn has_few_in(&self, groups: &Range<usize>) -> bool {
        let is_among = |role: &&Role| matches!(role, Role::Member(group) if groups.contains(group));
        groups.len() == 1 || self.roles.iter().filter(is_among).count() <= FEW_MEMBERS
    }

    /// Censors to these groups, and to the states near them while they have many members.
    fn narrowed(&self, groups: &Range<usize>, share: f64, work: &Work) -> Result<Self> {
        let keeps_others = !self.has_few_in(groups);
        let stays = |role: &Role| match role {
            Role::Entry => true,
            Role::Other(group) => keeps_others && groups.contains(group),
            Role::Member(group) | Role::Bypass(group) => groups.contains(group),
        };
        let mut reported = 0.0;
        let mut report =
            |part: f64| work.add(share * (part - std::mem::replace(&mut reported, part)));
        let network = censor(&self.network, self.roles.iter().map(stays).collect(), &mut report)?;
        report(1.0)?;
        Ok(Self { network, roles: self.roles.iter().copied().filter(stays).collect() })
    }

    /// For a part that holds the entry, one group's members, then their bypasses.
    fn figures(&self, stage: Stage) -> Result<GroupFigures<T>> {
        let network = &self.network;
        let visited = T::total(network.edges(0).iter().map(|edge| edge.1)) / network.weight(0);
        let is_bypass = |&state: &usize| matches!(self.roles[state], Role::Bypass(_));
        let mut without = Network::new();
        for state in [0].into_iter().chain((0..network.len()).filter(is_bypass)) {
            without.push(network.edges(state).iter().copied(), network.exits(state));
        }
        let has_bypasses = without.len() * 2 == network.len() + 1;
        if !has_bypasses {
            return Ok(GroupFigures { visited, mean_without: None });
        }
        let entry_alone = (0..without.len()).map(|state| state == 0).collect();
        let exits = censor(&without, entry_alone, |_| stage.check())?.exits(0);
        let mean_without = if exits.trap.is_zero() { Some(exits.turns / exits.goal) } else { None };
        Ok(GroupFigures { visited, mean_without })
    }

    /// `share` is this part's rough share of all the work.
    fn split(self, groups: Range<usize>, share: f64, work: &Work) -> Result<Vec<GroupFigures<T>>> {
        if groups.len() == 1 {
            work.add(share)?;
            return Ok(vec![self.figures(work.stage)?]);
        }
        let middle = groups.start.midpoint(groups.end);
        let low = groups.start..middle;
        let high = middle..groups.end;
        // Large parts cost far less with each halving. Small ones cost the same at every level.
        let own_share = share / (groups.len() as f64).log2().clamp(1.0, 3.0);
        let narrow = |half: &Range<usize>| self.narrowed(half, own_share / 2.0, work);
        let (low_part, high_part) = parallel::join(|| narrow(&low), || narrow(&high));
        drop(self);
        let (low_figures, high_figures) = parallel::join(
            || low_part?.split(low, (share - own_share) / 2.0, work),
            || high_part?.split(high, (share - own_share) / 2.0, work),
        );
        Ok([low_figures?, high_figures?].concat())
    }
}

/// Adds up what all threads have done.
struct Work<'a> {
    done: Mutex<f64>,
    stage: Stage<'a>,
}

impl Work<'_> {
    fn add(&self, share: f64) -> Result<()> {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += share;
        self.stage.report(*done)
    }
}

/// The figures of each group, from `start`.
pub(crate) fn group_figures<T: Scalar>(
    network: &Network<T>,
    start: usize,
    groups: &[Group],
    with_means: bool,
    stage: Stage,
) -> Result<Vec<GroupFigures<T>>> {
    let all = 0..groups.len();
    let whole = Part::whole(network, start, groups, with_means);
    let work = Work { done: Mutex::new(0.0), stage };
    match groups.len() {
        0 => Ok(Vec::new()),
        _ if whole.has_few_in(&all) => whole.narrowed(&all, 0.5, &work)?.split(all, 0.5, &work),
        _ => whole.split(all, 1.0, &work),
    }
}
