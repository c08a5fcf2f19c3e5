//! Games to test on, fixed and random.

use chutes::{
    Analysis, AnalysisOptions, Board, Chaining, Game, Grid, Jump, Overshoot, Roll, Rules, Square,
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

/// The game with one square made plain.
pub fn without(game: &Game, gone: Square) -> Game {
    let board = game.board();
    let jumps = board.jumps().iter().copied().filter(|jump| jump.from != gone);
    let special = board
        .special_squares()
        .filter(|special| special.0 != gone)
        .map(|(square, special)| (square, special.clone()));
    let plain = Board::new("test", board.grid(), jumps).unwrap().with_special(special).unwrap();
    Game::new(painted_like(plain, board), game.rules().clone()).unwrap()
}

pub fn painted_like(board: Board, model: &Board) -> Board {
    let paint = model
        .paint()
        .flat_map(|(colour, squares)| squares.iter().map(move |&square| (square, colour)));
    board.with_paint(paint).unwrap()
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
        select(vec![Overshoot::Stay, Overshoot::Bounce, Overshoot::Win, Overshoot::Wrap]),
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

/// Any small board of jumps alone, with no choices: chained jumps, traps and all.
pub fn any_plain_game() -> impl Strategy<Value = Game> {
    let jumps = |squares: u32| {
        prop::collection::btree_map(1..squares, 0..=squares, 0..=(squares as usize / 3).min(8))
    };
    let boards = (4..32_u32).prop_flat_map(move |squares| (Just(squares), jumps(squares)));
    (boards, any_rules()).prop_filter_map("the rules make no sense", |((squares, jumps), rules)| {
        with_rules(squares, jumps.into_iter().filter(|(from, to)| from != to), rules).ok()
    })
}

const ACTIONS: [&str; 19] = [
    "miss",
    "miss 2",
    "again",
    "again",
    "forward 2",
    "back 3",
    "to 0",
    "to 4",
    "1/2 to 2, 1/4 miss",
    "1/3 again, 2/3 forward 1",
    "forward 1 and again",
    "back 1 and miss",
    "to 3 and miss 2",
    "1/2 forward 2 and miss, 1/4 back 1 and again",
    "repeat",
    "repeat",
    "wait 2",
    "wait 1,3",
    "hold",
];

/// Each die, with rolls that the rules may name.
const WORDED_DICE: [(&str, [&str; 3]); 6] = [
    ("1,2,3,back 2", ["back 2", "1", "3"]),
    ("1,2:2, 5,to 3,to 0:1/2", ["to 3", "to 0", "2"]),
    ("1,2,3,miss,miss 2:1/3", ["miss", "miss 2", "1"]),
    ("next red:2,next blue:2,next red 2,1,back 1", ["next red", "next red 2", "next blue"]),
    ("2d2", ["doubles", "3", "doubles"]),
    ("2d3", ["doubles", "4", "doubles"]),
];

/// Any game of numbers, or the same with paint, a die of [`WORDED_DICE`], and rules that name its faces.
pub fn any_rich_game() -> impl Strategy<Value = Game> {
    let named = || prop::option::of(0..3_usize);
    let faces = (select(&WORDED_DICE[..]), [named(), named(), named()], 1..4_u32);
    (any_game_of_numbers(), prop::option::of(faces)).prop_filter_map(
        "the rules make no sense",
        |(game, faces)| {
            let Some(((die, rolls), [again, enter, wait], square)) = faces else {
                return Some(game);
            };
            let colours = ["red", "blue", "blue"].map(|name| name.parse().unwrap());
            let paint = (1..=game.board().goal().number())
                .map(Square::new)
                .zip(colours.into_iter().cycle());
            let mut board = game.board().clone().with_paint(paint).unwrap();
            if let Some(roll) = wait {
                let special = format!("wait {},{}", rolls[roll], rolls[0]).parse().unwrap();
                board =
                    board.clone().with_special([(Square::new(square), special)]).unwrap_or(board);
            }
            let code = |place: usize| rolls[place].parse::<Roll>().unwrap().code();
            let mut rules = game.rules().clone();
            rules.die = die.parse().unwrap();
            rules.roll_again = again.map(code).into_iter().collect();
            rules.enter_on = enter.map(code).into_iter().collect();
            Game::new(board, rules).ok().filter(|game| chutes::Play::new(game, 1, 0).is_ok())
        },
    )
}

/// A plain game with special squares, chances, openings and choices too.
fn any_game_of_numbers() -> impl Strategy<Value = Game> {
    let special = prop::collection::vec((1..16_u32, select(&ACTIONS[..])), 0..6);
    let chance = || select(vec!["1", "1", "1", "1/2", "0.3", "0"]);
    let opening = prop::option::weighted(0.3, (1..4_u32, prop::collection::vec(1..5_u32, 1..3)));
    let other_dice = select(vec![vec![], vec![], vec![], vec!["d2"], vec!["d6", "1:1"]]);
    let choices = (other_dice, prop::bool::weighted(0.3));
    (any_plain_game(), special, [chance(), chance()], opening, choices).prop_filter_map(
        "the rules make no sense",
        |(plain, special, chances, opening, choices)| {
            let mut board = plain.board().clone();
            for (square, action) in special {
                board = board
                    .clone()
                    .with_special([(Square::new(square), action.parse().unwrap())])
                    .unwrap_or(board);
            }
            let mut rules = plain.rules().clone();
            [rules.ladder_chance, rules.chute_chance] =
                chances.map(|chance| chance.parse().unwrap());
            if let Some((roll, mut squares)) = opening {
                squares.dedup();
                rules.opening.insert(roll, squares.into_iter().map(Square::new).collect());
            }
            rules.or_die = choices.0.iter().map(|die| die.parse().unwrap()).collect();
            rules.optional_ladders = choices.1;
            Game::new(board, rules).ok().filter(|game| chutes::Play::new(game, 1, 0).is_ok())
        },
    )
}

/// Any small game for one player, under any mix of rules.
pub fn any_game() -> impl Strategy<Value = Game> {
    prop_oneof![1 => any_plain_game(), 2 => any_rich_game()]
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

/// Short enough for the oracle to follow once for each square or jump.
pub fn is_very_short(game: &Game) -> bool {
    analysis(game).turns.distribution.len() < 300
}
