//! Games to test on, fixed and random.

use chutes::{
    Analysis, AnalysisOptions, Board, Chaining, Game, Grid, Jump, Overshoot, Rules, Square,
    ThreeInARow,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn game(squares: u32, jumps: impl IntoIterator<Item = (u32, u32)>, die: &str) -> Game {
    let mut rules = Rules::default();
    rules.die = die.parse().unwrap();
    with_rules(squares, jumps, rules).unwrap()
}

pub fn with_rules(
    squares: u32,
    jumps: impl IntoIterator<Item = (u32, u32)>,
    rules: Rules,
) -> chutes::Result<Game> {
    let jumps = jumps.into_iter().map(|(from, to)| Jump::new(from, to));
    Game::new(Board::new("test", Grid::with_squares(squares)?, jumps)?, rules)
}

/// Five squares of every six lead back to square 1, so only a run of sixes wins.
pub fn nearly_unwinnable(squares: u32) -> Game {
    game(squares, (2..squares - 3).filter(|from| from % 6 != 1).map(|from| (from, 1)), "d6")
}

pub fn analysis_with(game: &Game, change: impl FnOnce(&mut AnalysisOptions)) -> Analysis {
    let mut options = AnalysisOptions::default();
    change(&mut options);
    chutes::analyze(game, &options).unwrap()
}

pub fn analysis(game: &Game) -> Analysis {
    analysis_with(game, |_| {})
}

pub fn without(game: &Game, gone: Jump) -> Game {
    let jumps = game.board().jumps().iter().copied().filter(|&jump| jump != gone);
    Game::new(Board::new("test", game.board().grid(), jumps).unwrap(), game.rules().clone())
        .unwrap()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let dice = select(vec![
        "d6",
        "d6",
        "d4",
        "2d3",
        "0,1,2,5",
        "1:0.32,2:1/3,3:2",
        "1,3",
        "d20",
        "2",
        "1:1,2:70000",
    ]);
    let choices = (
        select(vec![Overshoot::Stay, Overshoot::Bounce, Overshoot::Win]),
        select(vec![Chaining::Once, Chaining::Follow]),
        select(vec![ThreeInARow::Play, ThreeInARow::Void, ThreeInARow::Undo, ThreeInARow::Restart]),
    );
    let some_rolls = |most| prop_oneof![Just(vec![]), prop::collection::vec(0..7_u32, 1..=most)];
    (dice, choices, 0..3_u32, some_rolls(3), some_rolls(2)).prop_map(
        |(die, choices, start, again, enter)| {
            let mut rules = Rules::default();
            rules.die = die.parse().unwrap();
            (rules.overshoot, rules.chain, rules.three_in_a_row) = choices;
            rules.start = Square::new(start / 2);
            let on_the_die = |rolls: Vec<u32>| {
                rolls.into_iter().filter(|&roll| rules.die.probability(roll) > 0.0).collect()
            };
            (rules.roll_again, rules.enter_on) = (on_the_die(again), on_the_die(enter));
            rules
        },
    )
}

/// Any small board under any mix of rules: chained jumps, traps and all.
pub fn any_game() -> impl Strategy<Value = Game> {
    let jumps = |squares: u32| {
        prop::collection::btree_map(1..squares, 0..=squares, 0..=(squares as usize / 3).min(8))
    };
    let boards = (4..32_u32).prop_flat_map(move |squares| (Just(squares), jumps(squares)));
    (boards, any_rules()).prop_filter_map("the rules make no sense", |((squares, jumps), rules)| {
        with_rules(squares, jumps.into_iter().filter(|(from, to)| from != to), rules).ok()
    })
}

/// Most squares lead far back, so means run from thousands to beyond 1e20.
pub fn any_hard_game() -> impl Strategy<Value = Game> {
    (prop::collection::vec((0..10_u32, 1..4_u32), 40..160), any_rules()).prop_filter_map(
        "the rules make no sense",
        |(squares, mut rules)| {
            rules.die = "d6".parse().unwrap();
            rules.chain = Chaining::Once;
            let chutes =
                (4..).zip(&squares).filter(|&(from, square)| from % 6 != 1 && square.0 > 0);
            with_rules(
                squares.len() as u32 + 6,
                chutes.map(|(from, square)| (from, square.1)),
                rules,
            )
            .ok()
        },
    )
}

pub fn is_short(game: &Game) -> bool {
    analysis(game).turns.distribution.len() < 3000
}
