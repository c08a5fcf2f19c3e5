//! Exactly unbiased rolls, in bulk. A seed's output rests on the order defined here.

use rand::distr::{Distribution, Uniform};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::rules::Die;

/// Games that share one generator. Each step rolls once for each.
pub(super) const LANES: usize = 8;
pub(super) const STEPS: usize = 64;
/// A column for each lane of each step.
pub(super) type Rolls = [u16; STEPS * LANES];

/// Up to this total weight, two rolls come from each 16 random bits.
const MOST_PACKED: u64 = 16;
pub(super) const WORDS: usize = STEPS * LANES / 2;
const MOST_LISTED: u64 = 1 << 16;

enum Sampling {
    Packed(Packing),
    /// The face of each ticket.
    Listed(Uniform<u32>, Vec<u16>),
    Searched(Uniform<u64>, Die),
}

/// Lemire's method for two rolls at once: multiply 16 bits by the square of the total, and keep the
/// high half. The remainder that would bias them is rejected, along with the other three words of
/// the same draw. Two draws give a word to each lane, which lasts it two steps.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub total: u16,
    pub rejected_below: u16,
}

impl Packing {
    fn new(total: u16) -> Self {
        Self { total, rejected_below: ((1_u32 << 16) % u32::from(total * total)) as u16 }
    }

    fn rejects(self, word: u16) -> bool {
        word.wrapping_mul(self.total * self.total) < self.rejected_below
    }

    /// The first ticket times the total, plus the second.
    fn pair(self, word: u16) -> u16 {
        ((u32::from(word) * u32::from(self.total * self.total)) >> 16) as u16
    }

    fn tickets(self, word: u16) -> [u16; 2] {
        [word, word.wrapping_mul(self.total)]
            .map(|bits| ((u32::from(bits) * u32::from(self.total)) >> 16) as u16)
    }

    fn words(self, generator: &mut Xoshiro256PlusPlus) -> [u16; WORDS] {
        let mut bytes = [[0; 8]; STEPS];
        bytes.fill_with(|| generator.next_u64().to_le_bytes());
        loop {
            let words: [u16; WORDS] = std::array::from_fn(|index| {
                u16::from_le_bytes(bytes.as_flattened().as_chunks().0[index])
            });
            // Checking them all together vectorises, and a rejection is rare.
            if !words.iter().fold(false, |any, &word| any | self.rejects(word)) {
                return words;
            }
            let draw = words.iter().position(|&word| self.rejects(word)).unwrap_or(0) / 4;
            bytes.copy_within(draw + 1.., draw);
            bytes[STEPS - 1] = generator.next_u64().to_le_bytes();
        }
    }

    /// A pair of rolls for each lane of every second step.
    pub fn pairs(self, generator: &mut Xoshiro256PlusPlus) -> [u16; WORDS] {
        let mut words = self.words(generator);
        for word in words.iter_mut() {
            *word = self.pair(*word);
        }
        words
    }

    fn fill(self, generator: &mut Xoshiro256PlusPlus, rolls: &mut Rolls) {
        let words = self.words(generator);
        for (steps, words) in
            rolls.as_chunks_mut::<{ 2 * LANES }>().0.iter_mut().zip(words.as_chunks::<LANES>().0)
        {
            for (lane, &word) in words.iter().enumerate() {
                [steps[lane], steps[LANES + lane]] = self.tickets(word);
            }
        }
    }
}

pub(super) struct Dice {
    /// The face of each column, by its place on the die.
    pub faces: Vec<usize>,
    sampling: Sampling,
}

impl Dice {
    pub fn new(die: &Die) -> Self {
        let total = die.total_weight();
        let tickets = || (0..total).map(|ticket| die.face_of(ticket));
        if total <= MOST_PACKED {
            return Self {
                faces: tickets().collect(),
                sampling: Sampling::Packed(Packing::new(total as u16)),
            };
        }
        let sampling = match Uniform::new(0, total as u32).ok().filter(|_| total <= MOST_LISTED) {
            Some(uniform) => Sampling::Listed(uniform, tickets().map(|face| face as u16).collect()),
            None => Sampling::Searched(die.ticket_distribution(), die.clone()),
        };
        Self { faces: (0..die.faces().len()).collect(), sampling }
    }

    pub fn packing(&self) -> Option<Packing> {
        if let Sampling::Packed(packing) = self.sampling { Some(packing) } else { None }
    }

    pub fn fill(&self, generator: &mut Xoshiro256PlusPlus, rolls: &mut Rolls) {
        match &self.sampling {
            Sampling::Packed(packing) => packing.fill(generator, rolls),
            Sampling::Listed(tickets, faces) => {
                rolls.fill_with(|| faces[tickets.sample(generator) as usize])
            }
            Sampling::Searched(tickets, die) => {
                rolls.fill_with(|| die.face_of(tickets.sample(generator)) as u16)
            }
        }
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
                assert_eq!(packing.pair(word), first * total + second);
                counts[usize::from(packing.pair(word))] += 1;
            }
            assert!(counts.iter().all(|&count| count == 65536 / counts.len()), "total {total}");
        }
    }
}
