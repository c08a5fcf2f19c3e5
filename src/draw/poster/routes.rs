//! Bends each jump. It tries a family of graceful shapes, and takes the one that keeps clearest of
//! the numbers, the words and the jumps that are already there.

use super::curve::{Curve, distance};
use super::ground::{Ground, OVER_A_MARK, OVER_AN_END};
use super::layout::Layout;
use super::shape::{Shape, Wave, waves};
use super::snake::HEAD_RADIUS;
use super::words::has_words;
use crate::board::{Jump, JumpKind, Square};
use crate::draw::picture::element::Spot;
use crate::order::Order;
use crate::rules::Game;

/// Shorter steps follow a curve better, and make the drawing larger and slower.
const STEP: f64 = 18.0;
const FEWEST_STEPS: usize = 10;
const MOST_STEPS: usize = 160;
/// Shared among the jumps, which bounds the time and the size on a crowded board.
const ALL_STEPS: usize = 24_000;
/// The room that the end of a jump needs, to be seen at a glance.
const END_RADIUS: f64 = 24.0;

/// Where in a square a jump may end, best first. The number has the top left.
const ENDS: [Spot; 5] = [(0.62, 0.6), (0.76, 0.5), (0.36, 0.68), (0.76, 0.72), (0.24, 0.56)];
const END_ABOVE_WORDS: [Spot; 1] = [(0.72, 0.44)];
const ENDS_BY_THE_TROPHY: [Spot; 2] = [(0.2, 0.62), (0.82, 0.66)];
const END_ON_THE_PAD: [Spot; 2] = [(0.85, 0.3), (0.6, 0.22)];
/// How far the middle swings out, as a part of the length, and what that costs a step.
const BOWS: [(f64, f64); 5] = [(0.0, 0.0), (0.05, 1.4), (0.11, 2.4), (0.18, 4.0), (0.28, 7.0)];
/// Beyond this length a jump bows no further.
const LONGEST_BOWED: f64 = 600.0;

pub struct Route {
    pub jump: Jump,
    pub curve: Curve,
}

/// Ladders and short snakes have the least freedom, so they choose first. The routes come in the
/// order to draw them, with the short snakes on top.
pub fn find(game: &Game, layout: &Layout) -> (Vec<Route>, Ground) {
    let board = game.board();
    let mut ground = cleared_ground(game, layout);
    let most_steps = (ALL_STEPS / board.jumps().len().max(1)).clamp(FEWEST_STEPS, MOST_STEPS);
    let mut routes = Vec::new();
    let span = |jump: &Jump| {
        let [from, to] = [jump.from, jump.to].map(|square| layout.within(square, (0.5, 0.5)));
        distance(from, to) as i64
    };
    let mut jumps = board.jumps().to_vec();
    jumps.order_by_key(|jump| (jump.kind() == JumpKind::Chute, span(jump)));
    for jump in jumps {
        let curve = best_curve(game, layout, &ground, jump, most_steps);
        ground.lay(&curve);
        ground.keep_clear(curve.spots[curve.spots.len() - 1], END_RADIUS, OVER_AN_END);
        match jump.kind() {
            JumpKind::Ladder => ground.keep_clear(curve.spots[0], END_RADIUS, OVER_AN_END),
            JumpKind::Chute => ground.cover(curve.spots[0], HEAD_RADIUS + 2.0),
        }
        routes.push(Route { jump, curve });
    }
    routes.order_by_key(|route| (route.jump.kind() == JumpKind::Chute, -span(&route.jump)));
    (routes, ground)
}

fn cleared_ground(game: &Game, layout: &Layout) -> Ground {
    let board = game.board();
    let mut ground = Ground::new(layout);
    for square in board.squares().skip(1).filter(|&square| has_words(game, square)) {
        for across in [0.25, 0.5, 0.75] {
            ground.keep_clear(layout.within(square, (across, 0.78)), 10.0, OVER_A_MARK);
        }
        if board.special(square).is_some() {
            ground.keep_clear(layout.within(square, (0.65, 0.35)), 20.0, OVER_A_MARK);
        }
    }
    for (_, jump) in board.jumps_of(JumpKind::Chute) {
        ground.keep_clear(ends_in(game, layout, jump.from)[0], HEAD_RADIUS, OVER_AN_END);
    }
    ground
}

fn ends_in(game: &Game, layout: &Layout, square: Square) -> Vec<Spot> {
    let ends: &[Spot] = match square {
        Square::OFF_BOARD => &END_ON_THE_PAD,
        _ if square == game.board().goal() => &ENDS_BY_THE_TROPHY,
        _ if has_words(game, square) => &END_ABOVE_WORDS,
        _ => &ENDS,
    };
    ends.iter().map(|&end| layout.within(square, end)).collect()
}

fn best_curve(
    game: &Game,
    layout: &Layout,
    ground: &Ground,
    jump: Jump,
    most_steps: usize,
) -> Curve {
    let mut starts = ends_in(game, layout, jump.from);
    let ends = ends_in(game, layout, jump.to);
    let length = distance(starts[0], ends[0]);
    let steps = ((length / STEP) as usize).clamp(FEWEST_STEPS, most_steps);
    let (waves, stiffness) = match jump.kind() {
        JumpKind::Ladder => (vec![Wave { offsets: vec![0.0; steps + 1], cost: 0.0 }], 1.0),
        JumpKind::Chute => {
            // A head needs the whole of the room beside the number.
            starts.truncate(1);
            (waves(length, steps), 0.2)
        }
    };
    let floor = if jump.to == Square::OFF_BOARD { layout.size().1 } else { layout.grid_end().1 };
    let mut best = Shape { from: starts[0], to: ends[0], bow: 0.0, wave: &waves[0] };
    let mut least = f64::INFINITY;
    let bows = BOWS.iter().flat_map(|&(bow, cost)| [(bow, cost), (-bow, cost + 0.01)]).skip(1);
    for (bow, bow_cost) in bows {
        for (start_rank, &from) in starts.iter().enumerate() {
            for (end_rank, &to) in ends.iter().enumerate() {
                for wave in &waves {
                    let shape = Shape { from, to, bow: bow * length.min(LONGEST_BOWED), wave };
                    let looks = (stiffness * bow_cost + wave.cost) * steps as f64
                        + (start_rank + end_rank) as f64
                        + shape.cost_of_being_short();
                    let cost = looks + shape.cost_on(ground, floor, least - looks);
                    if cost < least {
                        (best, least) = (shape, cost);
                    }
                }
            }
        }
    }
    match jump.kind() {
        JumpKind::Ladder => Curve { spots: best.spots().collect() },
        JumpKind::Chute => best.swerving(ground, floor),
    }
}
