//! The kernels beside the code that a user would otherwise write: `RUSTFLAGS= cargo bench`.

use chutes::{
    AnalysisOptions, Board, DMatrix, Game, Grid, Jump, Rules, Setup, SimulationOptions, Square,
};
use divan::Bencher;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

/// A jump on every tenth square, to anywhere.
fn random_game(squares: u32) -> Game {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let ends: Vec<u32> = sample(&mut random, squares as usize - 1, squares as usize / 5)
        .iter()
        .map(|index| index as u32 + 1)
        .collect();
    let jumps = ends.chunks(2).map(|pair| Jump::new(pair[0], pair[1]));
    Game::new(
        Board::new("random", Grid::with_squares(squares).unwrap(), jumps).unwrap(),
        Rules::default(),
    )
    .unwrap()
}

/// A game, and how many times to play it for about a hundred million turns.
fn workload(name: &str) -> (Game, u64) {
    let mut setup = Setup::builtin("classic").unwrap();
    match name {
        "1,000 squares" => return (random_game(1000), 300_000),
        "six rolls again" => setup.rules_mut().roll_again = vec![6],
        "2d6, overshoot wins" => {
            (setup.rules_mut().die, setup.rules_mut().overshoot) =
                ("2d6".parse().unwrap(), "win".parse().unwrap())
        }
        _ => {}
    }
    (setup.build().unwrap(), 3_000_000)
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod simulate {
    use super::*;

    const WORKLOADS: [&str; 4] =
        ["classic", "six rolls again", "2d6, overshoot wins", "1,000 squares"];

    fn ours(bencher: Bencher, name: &str, portable: bool) {
        let ((game, games), mut options) = (workload(name), SimulationOptions::default());
        (options.games, options.threads, options.portable) = (games, Some(1), portable);
        bencher.bench(|| chutes::simulate(&game, &options).unwrap().turns.mean);
    }

    #[divan::bench(args = ["classic"])]
    fn best_kernel(bencher: Bencher, name: &str) {
        ours(bencher, name, false);
    }

    #[divan::bench(args = WORKLOADS)]
    fn portable(bencher: Bencher, name: &str) {
        ours(bencher, name, true);
    }

    /// One game at a time, with the same tallies.
    #[divan::bench(args = WORKLOADS)]
    fn plain_loop(bencher: Bencher, name: &str) {
        let (game, games) = workload(name);
        let goal = game.board().goal().number() as usize;
        let ends: Vec<usize> = (0..=goal as u32)
            .map(|square| game.board().destination(Square::new(square)).number() as usize)
            .collect();
        let (two_dice, again) =
            (name.starts_with("2d6"), game.rules().roll_again.first().map(|&roll| roll as usize));
        bencher.bench(|| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
            let (mut histogram, mut tallies) =
                (vec![0_u64; 1 << 16], vec![(0_u64, 0_u64, 0); goal]);
            for game in 1..=games {
                let (mut square, mut turns) = (0, 0);
                while square != goal {
                    let roll = (random.random_range(1..=6_u32)
                        + if two_dice { random.random_range(1..=6_u32) } else { 0 })
                        as usize;
                    let landed = if two_dice { goal.min(square + roll) } else { square + roll };
                    if landed <= goal {
                        square = ends[landed];
                        if square != landed {
                            let (uses, games_used, last_game) = tallies[landed];
                            tallies[landed] =
                                (uses + 1, games_used + u64::from(last_game != game), game);
                        }
                    }
                    turns += usize::from(Some(roll) != again || square == goal);
                }
                histogram[turns.min((1 << 16) - 1)] += 1;
            }
            (histogram, tallies)
        });
    }
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod analyze {
    use super::*;

    const SIZES: [u32; 3] = [100, 400, 1600];

    #[divan::bench(args = SIZES)]
    fn every_figure(bencher: Bencher, squares: u32) {
        let game = random_game(squares);
        bencher.bench(|| chutes::analyze(&game, &AnalysisOptions::default()).unwrap().turns.mean);
    }

    #[divan::bench(args = SIZES)]
    fn mean_by_dense_lu(bencher: Bencher, squares: u32) {
        let (matrix, size) =
            (chutes::transition_matrix(&random_game(squares)).unwrap(), squares as usize);
        bencher.bench(|| {
            (DMatrix::identity(size, size) - matrix.view((0, 0), (size, size)))
                .lu()
                .solve(&DMatrix::repeat(size, 1, 1.0))
        });
    }
}
