//! The edits that the general search works on, and how they begin.

use rand::Rng;

use super::candidates::random_jump;
use super::edit::{Edit, jumps_after};
use super::looks::Taste;
use super::placement::{Room, ShapeRules};
use super::request::{DesignOptions, Scope};
use crate::board::{Jump, JumpKind};
use crate::error::{Error, Result};
use crate::message::Phrase;
use crate::rules::Game;

/// For each jump: how often it is tidied, and how many others are tried in its place each time.
const SWEEPS: usize = 3;
const TRIES: usize = 200;

pub(super) struct Layout {
    /// The kind that each edit must add, if any.
    pub kinds: Vec<Option<JumpKind>>,
    pub shape_rules: ShapeRules,
    pub taste: Taste,
    pub edits: Vec<Edit>,
}

impl Layout {
    pub fn new(base: &Game, options: &DesignOptions, random: &mut impl Rng) -> Result<Self> {
        let grid = base.board().grid();
        let count = options.changes().min(grid.squares() as usize);
        let kind = |index: usize| match options.scope {
            Scope::Kinds { chutes, .. } if index < chutes => Some(JumpKind::Chute),
            Scope::Kinds { .. } => Some(JumpKind::Ladder),
            _ => None,
        };
        let kinds: Vec<Option<JumpKind>> = (0..count).map(kind).collect();
        let taste = Taste::new(grid, count, random);
        if let Scope::Edits(_) = options.scope {
            let shape_rules = ShapeRules::for_edits(base, options.free);
            return Ok(Self { kinds, shape_rules, taste, edits: vec![Edit::default(); count] });
        }
        let scattered = ShapeRules::choices(options.free).find_map(|shape_rules| {
            Some((shape_rules, Room::new(base, &[], shape_rules).scatter(&kinds, random)?))
        });
        let Some((shape_rules, edits)) = scattered else {
            return Err(Error::request("those jumps do not fit on this board")
                .about(options.largest_count())
                .with_hint(Phrase::from("ask for fewer, or use ").option("free")));
        };
        let mut layout = Self { kinds, shape_rules, taste, edits };
        // Such a search has few steps to spare for looks. Scattered jumps are also all long, which
        // gives a game the longest tail.
        if options.follows_turns() && !options.free {
            for index in (0..count).cycle().take(SWEEPS * count) {
                layout.tidy(base, index, random);
            }
        }
        Ok(layout)
    }

    /// Replaces one jump by the best-looking of a few, whatever that does to the game.
    fn tidy(&mut self, base: &Game, index: usize, random: &mut impl Rng) {
        let Some(old) = self.edits[index].added.take() else { return };
        let others = jumps_after(base.board(), &self.edits);
        let room = Room::new(base, &others, self.shape_rules);
        let ugliness = self.taste.among(&others, index);
        let fits = |jump: &Jump| room.allows(*jump) && jump.kind() == old.kind();
        let mut best = (ugliness(old, f64::INFINITY), old);
        for jump in (0..TRIES).map(|_| random_jump(base.board().goal(), random)).filter(fits) {
            let cost = ugliness(jump, best.0);
            if cost < best.0 {
                best = (cost, jump);
            }
        }
        self.edits[index].added = Some(best.1);
    }
}
