//! The exact figures for a game in progress.

use std::collections::HashMap;
use std::sync::Arc;

use super::Play;
use crate::analysis::{GameChain, Joint, KnownLengths, Method, Solved};
use crate::error::Result;
use crate::markov::Point;
use crate::progress::Progress;
use crate::rules::{Crowd, State};

/// The work allowed for the chances after one move of pieces that meet: about a tenth of a second.
const QUICK_STEPS: u64 = 1_500_000_000;

/// What can be said of the rest of a game.
#[derive(Clone)]
pub(crate) enum Outlook {
    /// No one can win.
    Stuck,
    /// No one wins unless someone departs from the advice.
    StuckAsAdvised,
    /// A lone player's mean turns, after any that is under way.
    TurnsLeft(f64),
    /// The chance that a lone player who may be trapped ever finishes.
    FinishChance(f64),
    /// By seat, and then that no one wins.
    WinChances(Vec<f64>, f64),
}

pub(crate) struct Forecast {
    /// The game and the players that it was solved for.
    crowd: Arc<Crowd>,
    solved: Solved,
    lengths: KnownLengths,
    /// For pieces that meet: their chain, unless it proved too costly.
    joint: Option<Joint>,
    pub is_too_costly: bool,
    /// Chances that were worked out together, by the pieces in their order of play.
    foreseen: HashMap<Vec<State>, Vec<f64>>,
}

impl Forecast {
    pub fn new(play: &Play, progress: &Progress) -> Result<Self> {
        let base = GameChain::on(play.game(), Arc::clone(&play.crowd.graph))?;
        // A game asks for many distributions, and the sparse solver steps them far more quickly.
        let solved = Solved::of(base, Method::Sparse, progress)?;
        Ok(Self {
            crowd: Arc::clone(&play.crowd),
            solved,
            lengths: KnownLengths::default(),
            joint: None,
            is_too_costly: false,
            foreseen: HashMap::new(),
        })
    }

    #[cfg(feature = "cli")]
    pub fn watch_with(&mut self, progress: Progress) {
        self.solved.progress = progress;
    }

    /// Readies the outlooks of a long game together, and says whether each will now be quick.
    pub fn foresee(&mut self, play: &Play, positions: Vec<Vec<State>>) -> Result<bool> {
        if play.duel.is_some() {
            return Ok(true);
        }
        if play.game().interacts(play.states.len()) {
            return Ok(false);
        }
        let Some(wins) = self.solved.many_odds(&positions)? else { return Ok(false) };
        self.foreseen = positions.into_iter().zip(wins).collect();
        Ok(true)
    }

    /// `None` once the game is won, if the job is cancelled, or if pieces that meet are too costly.
    pub fn outlook(&mut self, play: &Play) -> Option<Outlook> {
        if play.winner().is_some() {
            return None;
        }
        if !Arc::ptr_eq(&self.crowd, &play.crowd) {
            *self = Self::new(play, &self.solved.progress).ok()?;
        }
        if play.is_stuck() {
            return Some(if play.is_over() { Outlook::Stuck } else { Outlook::StuckAsAdvised });
        }
        if let [state] = play.states[..] {
            return Some(match self.solved.mean_from(state) {
                Some(mean) => Outlook::TurnsLeft(mean.to_f64()),
                None => Outlook::FinishChance(self.solved.finish_from(state).to_f64()),
            });
        }
        let in_turn_order = play.in_turn_order();
        let (mut wins, draw) = if let Some(duel) = &play.duel {
            let position = [in_turn_order[0], in_turn_order[1]];
            let [mover, other, draw] = duel.chances(position, &self.solved.progress).ok()?;
            (vec![mover, other], draw)
        } else if play.game().interacts(play.states.len()) {
            let watch = self.solved.progress.clone();
            let sums = self
                .joint(play, &in_turn_order)?
                .solve(&in_turn_order, Joint::ROUNDED, watch.stage("Following every position"))
                .ok();
            self.is_too_costly = sums.is_none();
            sums.map(|sums| (sums.wins, sums.draw))?
        } else {
            let wins = match self.foreseen.get(&in_turn_order) {
                Some(wins) => wins.clone(),
                None => self.lengths.race(&self.solved, &in_turn_order).ok()?.wins,
            };
            let never = |&state: &State| (1.0 - self.solved.finish_from(state).to_f64()).max(0.0);
            (wins, in_turn_order.iter().map(never).product())
        };
        // Rounding must not make a win certain while the game can still end in another way.
        if wins.iter().chain([&draw]).filter(|&&chance| chance > 0.0).count() > 1 {
            wins.iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0 - f64::EPSILON));
        }
        wins.rotate_right(play.seat() - 1);
        Some(Outlook::WinChances(wins, draw))
    }

    fn joint(&mut self, play: &Play, pieces: &[State]) -> Option<&Joint> {
        if self.is_too_costly {
            return None;
        }
        // A choice that is not the best can lead to a state that the chain lacks.
        if !self.joint.as_ref().is_some_and(|joint| joint.covers(pieces)) {
            self.joint =
                Joint::new(&self.solved, Arc::clone(&play.crowd), pieces, QUICK_STEPS).ok();
            self.is_too_costly = self.joint.is_none();
        }
        self.joint.as_ref()
    }

    /// For a lone player who has won.
    pub fn standing(&self, play: &Play) -> Option<Standing> {
        if play.states.len() > 1 || play.winner().is_none() {
            return None;
        }
        if !Arc::ptr_eq(&self.crowd, &play.crowd) {
            return Self::new(play, &self.solved.progress).ok()?.standing(play);
        }
        let turns = play.turns() as f64;
        let length = self.solved.length_from(play.began_in[0], turns).ok()?;
        let Point { on, by, later, .. } = length.at(turns);
        let all = by + later;
        let all_end = length.never == 0.0;
        (all > 0.0).then(|| Standing { slower: later / all, as_long: on / all, all_end })
    }
}

/// Of the games that end, the shares that take longer than one that was played, and just as long.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub slower: f64,
    pub as_long: f64,
    pub all_end: bool,
}
