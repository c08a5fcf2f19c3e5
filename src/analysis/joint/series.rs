//! Adds up the rounds, and bounds what is left.
//!
//! A round is one linear map with no negative entry. So if it multiplies every cell by a factor
//! from `low` to `high`, every later round does too (Collatz and Wielandt), and what any figure has
//! still to gain is its gain in that round times something from low/(1 − low) to high/(1 − high).

use nalgebra::DVector;

use super::length::JointLength;
use crate::error::Result;
use crate::limits;
use crate::markov::total;
use crate::parallel;
use crate::progress::Stage;

/// No game is followed once this is all that is left. A periodic one has no such factors to end it sooner.
const NOTHING_LEFT: f64 = 1e-24;
/// A cell with less than this part of what is left does not count among the factors. Such cells
/// often die away faster than the rest, and would keep the bounds apart for hundreds of rounds.
const SMALLEST_CELL: f64 = 1e-22;
/// For the progress bar, until the bounds say more.
const USUAL_ROUNDS: f64 = 300.0;

/// The chance of every position of some pieces, as a game goes on.
pub(crate) trait Walk {
    fn players(&self) -> usize;
    /// How many the work that is allowed pays for. A game that has begun may take twice that.
    fn most_rounds(&self) -> f64;
    /// Takes out what is drawn before the turn begins.
    fn begin(&mut self) -> Flows;
    fn play_turn(&mut self, stage: Stage) -> Result<Flows>;
    fn between_turns(&mut self) -> &mut [f64];
    /// See [`JointSums::uses`].
    fn uses(&self, flows: &Flows) -> Vec<f64>;
}

/// The mass that went each way.
#[derive(Clone)]
pub(crate) struct Flows {
    /// Whatever else the walk needs to count.
    pub counts: DVector<f64>,
    pub meetings: f64,
    pub won: f64,
    pub drawn: f64,
}

impl Flows {
    pub fn none(counts: usize) -> Self {
        Self { counts: DVector::zeros(counts), meetings: 0.0, won: 0.0, drawn: 0.0 }
    }

    pub fn add(&mut self, more: &Self, times: f64) {
        self.counts.axpy(times, &more.counts, 1.0);
        self.meetings += times * more.meetings;
        self.won += times * more.won;
        self.drawn += times * more.drawn;
    }
}

/// What a game between pieces that watch or meet each other comes to, up to its win or draw.
pub(crate) struct JointSums {
    /// In the order of the position.
    pub wins: Vec<f64>,
    pub draw: f64,
    pub rounds: f64,
    pub total_turns: f64,
    pub meetings: f64,
    /// By place among the board's features, but only for jumps.
    pub uses: Vec<f64>,
    pub length: JointLength,
}

/// The flows of one round, or of several together.
struct Rounds {
    flows: Flows,
    wins: Vec<f64>,
    /// For each seat, the mass that its turn took out of the game.
    ended: Vec<f64>,
}

impl Rounds {
    fn of(flows: Flows, players: usize) -> Self {
        Self { flows, wins: vec![0.0; players], ended: vec![0.0; players] }
    }

    fn play(walk: &mut impl Walk, counts: usize, stage: Stage) -> Result<Self> {
        let mut round = Self::of(Flows::none(counts), walk.players());
        for seat in 0..walk.players() {
            let flows = walk.play_turn(stage)?;
            round.wins[seat] = flows.won;
            round.ended[seat] = flows.won + flows.drawn;
            round.flows.add(&flows, 1.0);
        }
        Ok(round)
    }

    fn add(&mut self, round: &Self, times: f64) {
        self.flows.add(&round.flows, times);
        for seat in 0..self.wins.len() {
            self.wins[seat] += times * round.wins[seat];
            self.ended[seat] += times * round.ended[seat];
        }
    }

    fn figures(&self) -> impl Iterator<Item = &f64> {
        self.wins.iter().chain(&self.flows.counts).chain([&self.flows.meetings, &self.flows.drawn])
    }
}

/// `tolerance` is the most that a figure can be out by, as a part of itself.
pub(crate) fn sum_rounds(mut walk: impl Walk, tolerance: f64, stage: Stage) -> Result<JointSums> {
    let mut all = Rounds::of(walk.begin(), walk.players());
    let mut wins_by_turn = Vec::new();
    // The rounds that were played in full before each game ended, summed over games.
    let mut whole_rounds = 0.0;
    let mut earlier = Vec::new();
    let mut next_look = 4;
    let mut done: f64 = 0.0;
    for number in 1..=limits::JOINT_ROUNDS.most {
        if number as f64 > 2.0 * walk.most_rounds() {
            return Err(limits::JOINT_STEPS.refusal());
        }
        if number == next_look {
            walk.between_turns().clone_into(&mut earlier);
        }
        let round = Rounds::play(&mut walk, all.flows.counts.len(), stage)?;
        let ended: f64 = round.ended.iter().sum();
        all.add(&round, 1.0);
        wins_by_turn.extend(&round.wins);
        whole_rounds += (number - 1) as f64 * ended;
        if number == next_look {
            next_look += (number / 16).max(4);
            let left = total(walk.between_turns());
            let this_round_part = round
                .figures()
                .zip(all.figures())
                .map(|(gain, sum)| gain / sum)
                .fold((left + ended) / (whole_rounds + 1.0), f64::max);
            let error =
                this_round_part * tail_width(&earlier, walk.between_turns(), SMALLEST_CELL * left);
            if error <= tolerance || left <= NOTHING_LEFT {
                // What is left goes as this round went, shrinking by the same part each round. Unless
                // the bounds say so, this round may be one in which almost no game can end.
                let is_steady = error <= tolerance && ended > 0.0;
                let later_rounds = if is_steady { left / ended } else { 0.0 };
                all.add(&round, later_rounds);
                whole_rounds += left * (number as f64 + later_rounds);
                return Ok(sums(
                    walk.uses(&all.flows),
                    &all,
                    whole_rounds,
                    JointLength::new(walk.players(), wins_by_turn, later_rounds, left > 0.0),
                ));
            }
            done = done.max(error.ln() / tolerance.ln());
        }
        done = done.max(number as f64 / (number as f64 + USUAL_ROUNDS));
        stage.report(done)?;
    }
    Err(limits::JOINT_ROUNDS.refusal())
}

/// The gap between the two bounds on the rounds to come, in units of the last round.
fn tail_width(before: &[f64], after: &mut [f64], smallest: f64) -> f64 {
    let widest = |one: (f64, f64), other: (f64, f64)| (one.0.min(other.0), one.1.max(other.1));
    let factors = |(before, after): (&[f64], &mut [f64])| {
        let mut low = f64::MAX;
        let mut high = 0.0;
        for (&before, after) in before.iter().zip(after) {
            if before > smallest || *after > smallest {
                // Few cells move a bound, so most need no division.
                if *after < low * before {
                    low = *after / before;
                }
                if *after > high * before || before == 0.0 {
                    high = *after / before;
                }
            } else if *after < 1e-200 {
                // Arithmetic near the end of a double's range is slow.
                *after = 0.0;
            }
        }
        (low, high)
    };
    let pieces = before.chunks(1 << 16).zip(after.chunks_mut(1 << 16));
    let (low, high) = parallel::map(pieces, factors).into_iter().fold((f64::INFINITY, 0.0), widest);
    if low <= high && high < 1.0 {
        (high - low) / (1.0 - high) / (1.0 - low)
    } else {
        f64::INFINITY
    }
}

fn sums(uses: Vec<f64>, all: &Rounds, whole_rounds: f64, length: JointLength) -> JointSums {
    // This is 1 but for rounding, and dividing by it makes a certainty exact.
    let everything = all.wins.iter().sum::<f64>() + all.flows.drawn;
    let last_turns: f64 =
        all.ended.iter().zip(1..).map(|(ended, turns)| ended * f64::from(turns)).sum();
    JointSums {
        wins: all.wins.iter().map(|chance| chance / everything).collect(),
        draw: all.flows.drawn / everything,
        rounds: whole_rounds + 1.0,
        total_turns: whole_rounds * all.wins.len() as f64 + last_turns,
        meetings: all.flows.meetings,
        uses,
        length,
    }
}
