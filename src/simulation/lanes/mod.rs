//! A game in each byte of a vector. `kernel` is written once, for any [`Vector`](vector::Vector).

mod bit_counter;
mod byte_board;
mod kernel;
mod lengths;
mod narrow;
mod vector;
mod vector_dice;
#[cfg(target_arch = "x86_64")]
mod x86;

use byte_board::ByteBoard;

use super::dice::Unit;
use super::move_table::MoveTable;
use super::report::Report;
use super::tally::Tally;
use crate::error::Result;
use crate::rules::Game;

struct Job<'a> {
    board: &'a ByteBoard,
    units: &'a [Unit],
    tally: &'a mut Tally,
    report: Report<'a>,
}

/// The kernel, compiled for one kind of vector.
type Compiled = fn(Job) -> Result<()>;

/// On x86 `wide` has no byte look-up unless the build asks for one.
const HAS_NARROW_VECTORS: bool = cfg!(any(
    target_feature = "simd128",
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon")
));

/// Those that can run here, the quickest first.
fn builds() -> Vec<Compiled> {
    let mut builds: Vec<Compiled> = Vec::new();
    #[cfg(target_arch = "x86_64")]
    builds.extend(x86::builds());
    if HAS_NARROW_VECTORS {
        builds.push(kernel::play::<narrow::Narrow>);
    }
    builds
}

pub(super) struct VectorKernel {
    board: ByteBoard,
    compiled: Compiled,
}

impl VectorKernel {
    /// `None` unless the processor has vectors, and the game fits them.
    pub fn new(game: &Game, table: &MoveTable) -> Option<Self> {
        Some(Self { compiled: *builds().first()?, board: ByteBoard::new(game, table)? })
    }

    /// One for each kind of vector that can run here, however slowly.
    #[cfg(test)]
    pub fn all(game: &Game, table: &MoveTable) -> Vec<Self> {
        let all = builds().into_iter().chain([kernel::play::<narrow::Narrow> as Compiled]);
        all.filter_map(|compiled| Some(Self { compiled, board: ByteBoard::new(game, table)? }))
            .collect()
    }

    /// `report` hears how many more games have ended.
    pub fn play(&self, units: &[Unit], tally: &mut Tally, report: Report) -> Result<()> {
        (self.compiled)(Job { board: &self.board, units, tally, report })
    }
}
