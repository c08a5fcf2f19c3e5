//! The race of two pieces that affect each other, as one table of moves.
//!
//! A state of the table holds both pieces, and a turn of either is a turn of the table. So the kernel
//! that plays a lone piece plays these races too.

use rustc_hash::FxHashMap;

use super::move_table::{Effect, Ending, MoveTable, Row, Use};
use crate::error::Result;
use crate::progress::Stage;
use crate::rules::{Crowd, State, sources};

/// A larger table takes longer to make than most runs take to play. This is about 230 squares.
const MOST_CELLS: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    /// Where the mover's roll begins, and where the other rests.
    pieces: [State; 2],
    /// Where chance decides within a roll: the place of the roll's first step, and the mover's state.
    under_way: Option<(u16, State)>,
}

/// `None` if it would be too large. Players who watch each other always get one, since the table of
/// a lone piece lacks their choices, and finding those took more room than this does.
pub(super) fn table(crowd: &Crowd, stage: Stage) -> Result<Option<MoveTable>> {
    let start = Position { pieces: [crowd.graph.start(); 2], under_way: None };
    let mut positions = vec![start];
    let mut numbers = FxHashMap::from_iter([(start, 0)]);
    let mut rows: Vec<Row> = Vec::new();
    let mut cells = 0;
    while let Some(&position) = positions.get(rows.len()) {
        if cells > MOST_CELLS && crowd.tactics.is_none() {
            return Ok(None);
        }
        if rows.len().is_multiple_of(1024) {
            stage.check()?;
        }
        let numbered = |((weight, next, ending), step)| {
            let next = if ending == Ending::Won { start } else { next };
            let next = *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                positions.len() as u32 - 1
            });
            (weight, Effect { next, ending, step, first_use: Use::NONE })
        };
        let row: Row = steps(crowd, position).zip(0..).map(numbered).collect();
        cells += row.len();
        rows.push(row);
    }
    mark_draws(&mut rows);
    Ok(Some(MoveTable::new(&rows, 0)))
}

/// Each thing that can happen next: its weight, the position that follows, and what that means.
fn steps(crowd: &Crowd, position: Position) -> impl Iterator<Item = (u64, Position, Ending)> {
    let graph = &crowd.graph;
    let Position { pieces, under_way } = position;
    let from = crowd.roller(&pieces, 0);
    let plan = crowd.plan(&pieces, 0);
    let rolls = graph.option(from, plan.option(None, from));
    let within = move |first: u16, state: State| {
        graph.option(state, plan.option(rolls[usize::from(first)].event.roll(), state))
    };
    let steps = under_way.map_or(rolls, |(first, state)| within(first, state));
    steps.iter().zip(0..).map(move |(step, place)| {
        let first = under_way.map_or(place, |(first, _)| first);
        let mut state = step.next();
        while !graph.is_resting(state) {
            let [only] = within(first, state) else {
                let next = Position { pieces, under_way: Some((first, state)) };
                return (step.weight, next, Ending::GoesOn);
            };
            state = only.next();
        }
        let mut pieces = pieces;
        let meeting = crowd.meeting(from, rolls[usize::from(first)].event, state);
        crowd.settle(&mut pieces, 0, state, meeting);
        let ending = if pieces[0] == graph.goal() {
            Ending::Won
        } else if graph.is_between_turns(pieces[0]) {
            pieces.reverse();
            Ending::Turn
        } else {
            Ending::GoesOn
        };
        (step.weight, Position { pieces, under_way: None }, ending)
    })
}

/// A race is drawn once no run of rolls leads to a win.
fn mark_draws(rows: &mut [Row]) {
    let effects = |state: State| rows[state].iter().map(|&(_, effect)| effect);
    let wins = |effect: &Effect| effect.ending == Ending::Won;
    let sources = sources(rows.len(), |state| effects(state).map(|effect| effect.next as State));
    let winning = (0..rows.len()).filter(|&state| effects(state).any(|effect| wins(&effect)));
    let can_be_won = sources.leading_to(winning);
    for (_, effect) in rows.iter_mut().flatten() {
        if !can_be_won[effect.next as State] {
            effect.ending = Ending::Trapped;
        }
    }
}
