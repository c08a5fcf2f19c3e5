//! Chutes and ladders.

use std::fmt;

use serde::Serialize;

use super::Square;

/// Which way a jump goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JumpKind {
    /// Down. Also called a snake.
    Chute,
    /// Up.
    Ladder,
}

impl JumpKind {
    pub(crate) const BOTH: [Self; 2] = [Self::Chute, Self::Ladder];
}

impl fmt::Display for JumpKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chute => "chute",
            Self::Ladder => "ladder",
        })
    }
}

/// A chute or a ladder. It displays as `16→6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct Jump {
    /// A piece that lands here takes the jump.
    pub from: Square,
    /// Where the jump leads.
    pub to: Square,
}

impl Jump {
    /// The jump between the squares with these numbers.
    pub const fn new(from: u32, to: u32) -> Self {
        Self { from: Square::new(from), to: Square::new(to) }
    }

    /// Whether it goes down or up.
    pub fn kind(self) -> JumpKind {
        if self.to < self.from { JumpKind::Chute } else { JumpKind::Ladder }
    }

    /// "the chute 16→6".
    pub(crate) fn named(self) -> String {
        format!("the {} {self}", self.kind())
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}→{}", self.from, self.to)
    }
}
