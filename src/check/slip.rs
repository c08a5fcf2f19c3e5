//! The usual slips in a program that plays the game. Each makes another game, or miscounts this one.

use std::fmt;

use crate::board::{Board, Jump, JumpKind, Square};
use crate::error::Result;
use crate::rules::{Chaining, Game, Overshoot};
use crate::values::serialize_as_text;

/// A mistake in a simulator. It displays as its name, such as `overshoot=win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// It treats a roll past the goal this way.
    Overshoot(Overshoot),
    /// It starts here, taking no jump.
    Start(Square),
    /// It adds this to each game's turns.
    Count(i32),
    /// Its die draws evenly from the first of these to the second.
    Die(u32, u32),
    /// Its die rounds an even draw from 1 to this, so that each of those two is half as likely.
    RoundedDie(u32),
    /// It adds this to both ends of every jump.
    Shift(i32),
    /// It lacks all the jumps of this kind.
    Lacks(JumpKind),
    /// It lacks this jump.
    Without(Jump),
    /// It treats a jump onto a jump this way.
    Chain(Chaining),
    /// It takes each roll for a turn, though some should grant another.
    NoRollAgain,
}

impl Slip {
    /// Those that would make a program for this game a wrong one.
    pub(super) fn all_for(game: &Game) -> Vec<Self> {
        let rules = game.rules();
        let board = game.board();
        let overshoots = [Overshoot::Win, Overshoot::Bounce, Overshoot::Stay];
        let overshoots = overshoots.into_iter().filter(|&way| way != rules.overshoot);
        let starts = [1, 0].map(Square::new).into_iter().filter(|&start| start != rules.start);
        let mut slips: Vec<Self> = overshoots.map(Self::Overshoot).collect();
        slips.extend([Self::Count(1), Self::Count(-1)]);
        slips.extend(starts.map(Self::Start));

        let sides = rules.die.faces().len() as u32;
        let is_plain = rules.die.faces().iter().all(|face| face.roll <= sides && face.weight == 1);
        if is_plain && sides > 1 && !rules.die.has(0) {
            let ranges = [(0, sides - 1), (1, sides - 1), (0, sides), (1, sides + 1)];
            slips.extend(ranges.map(|(low, high)| Self::Die(low, high)));
            slips.extend((sides > 2).then_some(Self::RoundedDie(sides)));
        }
        if !board.jumps().is_empty() {
            slips.extend([Self::Shift(1), Self::Shift(-1)]);
        }
        let kinds = JumpKind::BOTH.into_iter();
        slips.extend(kinds.filter(|&kind| board.jumps_of(kind).next().is_some()).map(Self::Lacks));
        if board.ends().any(|end| board.feature(end).is_some()) {
            let ways = [Chaining::Follow, Chaining::Once].into_iter();
            slips.extend(ways.filter(|&way| way != rules.chain).map(Self::Chain));
        }
        slips.extend((!rules.roll_again.is_empty()).then_some(Self::NoRollAgain));
        slips.extend(board.jumps().iter().copied().map(Self::Without));
        slips
    }

    /// The game that a program with this slip plays.
    pub(super) fn applied_to(self, game: &Game) -> Result<Game> {
        let mut rules = game.rules().clone();
        match self {
            Self::Overshoot(way) => rules.overshoot = way,
            Self::Start(square) => rules.start = square,
            Self::Chain(way) => rules.chain = way,
            Self::NoRollAgain => rules.roll_again.clear(),
            Self::Die(low, high) => {
                let faces: Vec<String> = (low..=high).map(|face| face.to_string()).collect();
                rules.die = faces.join(",").parse()?;
                // A rule that names a face which this die lacks never comes into play.
                rules.roll_again.retain(|&roll| rules.die.has(roll));
                rules.opening.retain(|&roll, _| rules.die.has(roll));
            }
            Self::RoundedDie(sides) => {
                let face =
                    |face| format!("{face}:{}", if face == 1 || face == sides { 1 } else { 2 });
                rules.die = (1..=sides).map(face).collect::<Vec<_>>().join(",").parse()?;
            }
            Self::Count(_) | Self::Shift(_) | Self::Lacks(_) | Self::Without(_) => {}
        }
        let board = game.board();
        let jumps = board.jumps().iter().filter_map(|&jump| self.makes_of(jump, board));
        Game::new(board.with_jumps(jumps)?, rules)
    }

    /// What such a program has in place of one of the board's jumps.
    pub(super) fn makes_of(self, jump: Jump, board: &Board) -> Option<Jump> {
        match self {
            Self::Lacks(kind) if jump.kind() == kind => None,
            Self::Without(lost) if jump == lost => None,
            Self::Shift(by) => {
                let goal = board.goal().number();
                let moved = |end: Square| end.number().saturating_add_signed(by).min(goal);
                let from = moved(jump.from);
                (1..goal).contains(&from).then(|| Jump::new(from, moved(jump.to)))
            }
            _ => Some(jump),
        }
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overshoot(way) => write!(f, "overshoot={way}"),
            Self::Start(square) => write!(f, "start={square}"),
            Self::Count(by) => write!(f, "count{by:+}"),
            Self::Die(low, high) => write!(f, "die={low}..{high}"),
            Self::RoundedDie(_) => write!(f, "die=rounded"),
            Self::Shift(by) => write!(f, "shift{by:+}"),
            Self::Lacks(kind) => write!(f, "no-{kind}s"),
            Self::Without(jump) => write!(f, "without={}", jump.from),
            Self::Chain(way) => write!(f, "chain={way}"),
            Self::NoRollAgain => write!(f, "no-roll-again"),
        }
    }
}

serialize_as_text!(Slip);
