//! Exactly unbiased rolls, in bulk. A seed's output rests on the order defined here.

use rand::distr::uniform::SampleUniform;
use rand::distr::{Distribution, Uniform};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::inlined::{array_of, zip};

/// Games that share one generator. Each step rolls once for each.
pub(super) const LANES: usize = 8;
pub(super) const STEPS: usize = 64;
/// A column for each lane of each step.
pub(super) type Rolls = [u16; STEPS * LANES];

/// Up to this total weight, two rolls come from each 16 random bits.
const MOST_PACKED: u64 = 16;
const WORDS: usize = STEPS * LANES / 2;
const MOST_LISTED: u64 = 1 << 16;

enum Sampling {
    Packed(Packing),
    /// The face of each ticket.
    Listed(Uniform<u32>, Vec<u16>),
    /// The running total of the weights.
    Searched(Uniform<u64>, Vec<u64>),
}

/// Lemire's method for two rolls at once: multiply 16 bits by the square of the total, and keep the
/// high half. The remainder that would bias them is rejected, along with the other three words of
/// the same draw. Two draws give a word to each lane, which lasts it two steps.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub total: u16,
    pub rejected_below: u16,
}

fn high_half(word: u16, factor: u16) -> u16 {
    ((u32::from(word) * u32::from(factor)) >> 16) as u16
}

impl Packing {
    fn new(total: u16) -> Self {
        Self { total, rejected_below: ((1_u32 << 16) % u32::from(total * total)) as u16 }
    }

    fn rejects(self, word: u16) -> bool {
        word.wrapping_mul(self.total * self.total) < self.rejected_below
    }

    #[inline]
    fn tickets(self, word: u16) -> [u16; 2] {
        [high_half(word, self.total), high_half(word.wrapping_mul(self.total), self.total)]
    }

    fn words(self, generator: &mut Xoshiro256PlusPlus) -> [u16; WORDS] {
        let mut bytes = [0; 2 * WORDS];
        for draw in bytes.as_chunks_mut().0 {
            *draw = generator.next_u64().to_le_bytes();
        }
        loop {
            let words = array_of(|index| u16::from_le_bytes(bytes.as_chunks().0[index]));
            // Checking them all together vectorises, and a rejection is rare.
            if !words.iter().fold(false, |any, &word| any | self.rejects(word)) {
                return words;
            }
            let draw = words.iter().position(|&word| self.rejects(word)).unwrap_or(0) / 4;
            let draws = bytes.as_chunks_mut().0;
            draws.copy_within(draw + 1.., draw);
            draws[STEPS - 1] = generator.next_u64().to_le_bytes();
        }
    }

    /// The same rolls as `fill` makes, with each lane's next two as one number.
    pub fn pairs(self, generator: &mut Xoshiro256PlusPlus) -> [u16; WORDS] {
        let words = self.words(generator);
        array_of(|index| high_half(words[index], self.total * self.total))
    }

    fn fill(self, generator: &mut Xoshiro256PlusPlus, rolls: &mut Rolls) {
        let words = self.words(generator);
        for (steps, words) in
            zip(rolls.as_chunks_mut::<{ 2 * LANES }>().0, words.as_chunks::<LANES>().0)
        {
            for (lane, &word) in words.iter().enumerate() {
                [steps[lane], steps[LANES + lane]] = self.tickets(word);
            }
        }
    }
}

/// How the column of a table is chosen.
pub(super) enum Dice {
    Shared(SharedDie),
    Own(OwnDice),
}

impl Dice {
    /// Makes the next rolls, unless each must wait for its row.
    pub fn roll_ahead(&self, generator: &mut Xoshiro256PlusPlus, rolls: &mut Rolls) {
        if let Self::Shared(die) = self {
            die.fill(generator, rolls);
        }
    }
}

/// A die that serves every row, so that it can be rolled ahead. A *ticket* is one unit of its weight.
pub(super) struct SharedDie {
    total: u64,
    /// The first ticket of each column.
    columns: Vec<u64>,
    sampling: Sampling,
}

fn running_totals(weights: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    weights.scan(0, |total, weight| {
        *total += weight;
        Some(*total)
    })
}

/// The place of the weight that holds a ticket.
fn holder(running_totals: &[u64], ticket: u64) -> usize {
    running_totals.partition_point(|&total| total <= ticket)
}

fn tickets_below<T: SampleUniform + Default>(total: T) -> Uniform<T> {
    Uniform::new(T::default(), total).expect("every weight is positive")
}

impl SharedDie {
    pub fn new(weights: &[u64]) -> Self {
        let total = weights.iter().sum();
        if total <= MOST_PACKED {
            let sampling = Sampling::Packed(Packing::new(total as u16));
            return Self { total, columns: (0..total).collect(), sampling };
        }
        let ends: Vec<u64> = running_totals(weights.iter().copied()).collect();
        let columns = ends.iter().zip(weights).map(|(end, weight)| end - weight).collect();
        let sampling = if total <= MOST_LISTED {
            let faces = (0..total).map(|ticket| holder(&ends, ticket) as u16);
            Sampling::Listed(tickets_below(total as u32), faces.collect())
        } else {
            Sampling::Searched(tickets_below(total), ends)
        };
        Self { total, columns, sampling }
    }

    /// For each column, the one of these weights that it picks. Their total must divide the die's.
    pub fn outcomes(
        &self,
        weights: impl Iterator<Item = u64> + Clone,
    ) -> impl Iterator<Item = usize> {
        let scale = self.total / weights.clone().sum::<u64>();
        let ends: Vec<u64> = running_totals(weights.map(|weight| weight * scale)).collect();
        self.columns.iter().map(move |&ticket| holder(&ends, ticket))
    }

    pub fn packing(&self) -> Option<Packing> {
        if let Sampling::Packed(packing) = self.sampling { Some(packing) } else { None }
    }

    fn fill(&self, generator: &mut Xoshiro256PlusPlus, rolls: &mut Rolls) {
        match &self.sampling {
            Sampling::Packed(packing) => packing.fill(generator, rolls),
            Sampling::Listed(tickets, faces) => {
                rolls.fill_with(|| faces[tickets.sample(generator) as usize])
            }
            Sampling::Searched(tickets, ends) => {
                rolls.fill_with(|| holder(ends, tickets.sample(generator)) as u16)
            }
        }
    }
}

/// A die for each row, where no one die serves them all. Both lists have an entry for each cell.
#[derive(Default)]
pub(super) struct OwnDice {
    /// The tickets and the width of the cell's row.
    dice: Vec<(Uniform<u64>, usize)>,
    running_totals: Vec<u64>,
}

impl OwnDice {
    pub fn push_row(&mut self, weights: impl Iterator<Item = u64> + Clone) {
        let die = (tickets_below(weights.clone().sum()), weights.clone().count());
        self.running_totals.extend(running_totals(weights));
        self.dice.resize(self.running_totals.len(), die);
    }

    #[inline]
    pub fn roll(&self, row: usize, generator: &mut Xoshiro256PlusPlus) -> u16 {
        let (tickets, width) = self.dice[row];
        holder(&self.running_totals[row..][..width], tickets.sample(generator)) as u16
    }
}

/// Some games with a generator of their own. How games are cut into these does not depend on the
/// threads or the kernel, so neither does the output.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub state: [u64; 4],
    pub games: u64,
}

impl Unit {
    /// `stream` numbers the unit among all those of one seed.
    pub fn new(seed: u64, stream: u64, games: u64) -> Self {
        let key = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let mut source = Xoshiro256PlusPlus::seed_from_u64(key ^ stream);
        Self { state: std::array::from_fn(|_| source.next_u64()), games }
    }

    pub fn generator(&self) -> Xoshiro256PlusPlus {
        let bytes = self.state.map(u64::to_le_bytes);
        Xoshiro256PlusPlus::from_seed(std::array::from_fn(|index| bytes.as_flattened()[index]))
    }

    /// Each lane plays a fixed number of games to the end. Stopping once enough games had finished
    /// would favour short ones.
    pub fn games_in_lane(&self, lane: usize) -> u64 {
        (self.games + (LANES - 1 - lane) as u64) / LANES as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_packed_rolls_is_exactly_as_likely() {
        for total in 1..=MOST_PACKED as u16 {
            let packing = Packing::new(total);
            let mut counts = vec![0; usize::from(total * total)];
            for word in (0..=u16::MAX).filter(|&word| !packing.rejects(word)) {
                let [first, second] = packing.tickets(word);
                counts[usize::from(first * total + second)] += 1;
            }
            assert!(counts.iter().all(|&count| count == 65536 / counts.len()), "total {total}");
        }
    }
}
