//! Finds whether anyone can still win, by a search of the joint graph that heads for the goal.
//!
//! A *position* is each piece's state in the order of their turns, with the mover's first.

use std::collections::HashMap;

use super::{Crowd, OnMeet, State};
use crate::error::Result;
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Prospect {
    #[default]
    Unknown,
    Visited,
    Winnable,
    Drawn,
}

/// What is known of each position.
pub(crate) trait Prospects {
    fn of(&mut self, position: &[State]) -> &mut Prospect;
}

impl Prospects for HashMap<Vec<State>, Prospect> {
    fn of(&mut self, position: &[State]) -> &mut Prospect {
        self.entry(position.to_vec()).or_default()
    }
}

/// It can be used for one position after another.
#[derive(Default)]
pub(crate) struct DrawSearch {
    /// The positions visited, end to end.
    visited: Vec<State>,
    /// The way to the present position: where each is in `visited`, and its moves tried so far.
    path: Vec<(usize, usize)>,
    next: Vec<State>,
}

impl DrawSearch {
    pub fn is_drawn(
        &mut self,
        crowd: &Crowd,
        position: &[State],
        known: &mut impl Prospects,
    ) -> Result<bool> {
        if *known.of(position) == Prospect::Unknown {
            self.visited.clear();
            self.enter(position, known);
            let can_win =
                !crowd.is_hopeless(position) && self.finds_a_win(crowd, position.len(), known)?;
            // A dead end may only have led back to the path, so a win says nothing of it.
            for visited in self.visited.chunks(position.len()) {
                *known.of(visited) = if can_win { Prospect::Unknown } else { Prospect::Drawn };
            }
            for (place, _) in self.path.drain(..).filter(|_| can_win) {
                *known.of(&self.visited[place..][..position.len()]) = Prospect::Winnable;
            }
        }
        Ok(*known.of(position) == Prospect::Drawn)
    }

    fn enter(&mut self, position: &[State], known: &mut impl Prospects) {
        *known.of(position) = Prospect::Visited;
        self.path.push((self.visited.len(), 0));
        self.visited.extend(position);
    }

    fn finds_a_win(
        &mut self,
        crowd: &Crowd,
        players: usize,
        known: &mut impl Prospects,
    ) -> Result<bool> {
        let mut next = std::mem::take(&mut self.next);
        while let Some((place, tried)) = self.path.last_mut() {
            next.clear();
            next.extend(&self.visited[*place..][..players]);
            let ends = crowd.ends(crowd.roller(&next, 0));
            // Rolls that meet come in a second round, or pieces would bump each other all the way.
            let may_meet = *tried >= ends.len();
            let Some(roll) = ends.get(if may_meet { *tried - ends.len() } else { *tried }) else {
                self.path.pop();
                continue;
            };
            *tried += 1;
            if (crowd.settle(&mut next, 0, roll.end, roll.meeting) != 0) != may_meet {
                continue;
            }
            let has_won = next[0] == crowd.graph.goal();
            if crowd.graph.is_between_turns(next[0]) {
                next.rotate_left(1);
            }
            match if has_won { Prospect::Winnable } else { *known.of(&next) } {
                Prospect::Winnable => break,
                Prospect::Unknown if !crowd.is_hopeless(&next) => self.enter(&next, known),
                _ => {}
            }
            limits::DRAW_SEARCH.check(self.visited.len())?;
        }
        self.next = next;
        Ok(!self.path.is_empty())
    }
}

impl Crowd {
    /// Whether no piece can get to the goal, even with every help from the others.
    fn is_hopeless(&self, pieces: &[State]) -> bool {
        let has_hope = |&state: &State| self.distance(state).is_some();
        let may_restart = self.game.rules().on_meet == OnMeet::Bump;
        !(pieces.iter().any(has_hope) || (may_restart && has_hope(&self.graph.start())))
    }

    /// Whether other choices than the advised ones might lead out of a draw.
    pub fn may_escape_a_draw(&self, pieces: &[State], seat: usize) -> bool {
        // A search that is cut short leaves it open.
        self.graph.has_choices() && self.choosing_at_random().is_drawn(pieces, seat) != Ok(true)
    }

    /// Whether no one wins if all choose as advised, with this seat to move.
    pub fn is_drawn(&self, pieces: &[State], seat: usize) -> Result<bool> {
        if let Some(tactics) = &self.tactics {
            return Ok(tactics.drawn.contains(&[pieces[seat], pieces[1 - seat]]));
        }
        let can_finish_alone = pieces.iter().any(|&state| self.graph.can_finish(state));
        let never_meet = pieces.len() == 1 || self.game.rules().on_meet == OnMeet::Share;
        if never_meet && (can_finish_alone || !self.game.interacts(pieces.len())) {
            return Ok(!can_finish_alone);
        }
        let mut position = pieces.to_vec();
        position.rotate_left(seat);
        DrawSearch::default().is_drawn(self, &position, &mut HashMap::new())
    }
}
