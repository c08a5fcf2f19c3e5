//! A game between several players as a PRISM model, with one step for each roll.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use dashu_ratio::RBig;

use crate::board::Square;
use crate::rules::{Crowd, Piece, Plan, RollPaths, State, Step, as_fraction};
use crate::text::game;

struct Model<'a> {
    crowd: &'a Crowd,
    players: usize,
    /// A piece's value is its place here, or one past the end on the goal.
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    between_turns: usize,
}

/// PRISM's integers have 32 bits.
pub(super) fn probability(chance: &RBig) -> String {
    let point = if i32::try_from(chance.denominator()).is_ok() { "" } else { ".0" };
    if chance.is_one() {
        "1".into()
    } else {
        format!("{}{point}/{}{point}", chance.numerator(), chance.denominator())
    }
}

pub(crate) fn model(crowd: &Crowd, players: usize) -> String {
    let graph = &crowd.graph;
    let (states, choices) = match crowd.tactics {
        Some(_) => (crowd.all_resting_states(), "Both play to win"),
        None => (
            crowd.resting_states(&[graph.start()]),
            "Any choices are the quickest for a lone player",
        ),
    };
    let between_turns = states.iter().filter(|&&state| graph.is_between_turns(state)).count();
    let numbers = states.iter().copied().chain([graph.goal()]).zip(0..).collect();
    let model = Model { crowd, players, states, numbers, between_turns };
    let goal = model.states.len();
    let start = model.numbers[&graph.start()];
    let place = |piece: &Piece| match piece.owed {
        0 => piece.square.to_string(),
        owed => format!("{}(owes {owed})", piece.square),
    };
    let squares: Vec<String> = graph.pieces(&model.states).iter().map(place).collect();
    let within_a_turn = if between_turns < goal {
        format!(" Those from {between_turns} are within a turn.")
    } else {
        String::new()
    };
    let pieces: String =
        (1..=players).map(|piece| format!("  p{piece} : [0..{goal}] init {start};\n")).collect();
    let commands: String = model.states.iter().map(|&state| model.commands(state)).collect();
    let winners: String = (1..=players)
        .map(|seat| format!("label \"won_{seat}\" = p1={goal} & seat={seat};\n"))
        .collect();
    format!(
        "// {}: {}.\n// {}\n\
         // p1 is the piece of the seat to roll, p2 the next to play, and so on. {choices}.\n\
         // A piece's value {goal} is the goal. The others, from 0, stand for the squares\n// {}.{within_a_turn}\n\
         // The first seat's chance is P=? [ F \"won_1\" ], and the mean turns in all are R{{\"turns\"}}=? [ F \"done\" ].\n\
         dtmc\n\nmodule game\n  seat : [1..{players}] init 1;\n{pieces}{commands}  [] p1={goal} -> 1:(p1'={goal});\nendmodule\n\n\
         rewards \"turns\"\n  p1<{between_turns} : 1;\nendrewards\n\nlabel \"done\" = p1={goal};\n{winners}",
        game::name(&crowd.game),
        game::contents(&crowd.game),
        game::rules(&crowd.game),
        squares.join(" "),
    )
}

impl Model<'_> {
    fn commands(&self, state: State) -> String {
        let guard = format!("p1={}", self.numbers[&state]);
        if self.crowd.tactics.is_some() {
            return self.commands_to_win(&guard, state);
        }
        let Some(beside) = self.crowd.with_company(state) else {
            return self.command(&guard, state, Plan::default());
        };
        let company = self.any_on(self.crowd.graph.square(state));
        self.command(&format!("{guard} & !{company}"), state, Plan::default())
            + &self.command(&format!("{guard} & {company}"), beside, Plan::default())
    }

    /// One for each stretch of the other piece's values against which the roll is played alike.
    fn commands_to_win(&self, guard: &str, state: State) -> String {
        let way = |other: State| {
            (self.crowd.roller(&[state, other], 0), self.crowd.plan(&[state, other], 0))
        };
        let stretches =
            self.states[..self.between_turns].chunk_by(|&one, &next| way(one) == way(next));
        let command = |others: &[State]| {
            let first = self.numbers[&others[0]];
            let (from, plan) = way(others[0]);
            let end = first + others.len();
            self.command(&format!("{guard} & p2>={first} & p2<{end}"), from, plan)
        };
        stretches.map(command).collect()
    }

    fn command(&self, guard: &str, from: State, plan: Plan) -> String {
        let graph = &self.crowd.graph;
        let steps = graph.option(from, plan.option(None, from));
        let total = Step::total_weight(steps);
        let mut updates: BTreeMap<String, RBig> = BTreeMap::new();
        for first in steps {
            for (end, chance) in RollPaths::planned(graph, first, plan).ends(as_fraction) {
                let mut values = self.after(end, &|piece| format!("p{piece}"));
                if let Some(meeting) = self.crowd.meeting(from, first.event, end) {
                    let met = self.after(meeting.mover, &|piece| match meeting.others {
                        Some(sent) => format!(
                            "({}?{}:p{piece})",
                            self.is_on(piece, meeting.square),
                            self.numbers[&sent]
                        ),
                        None => format!("p{piece}"),
                    });
                    for (value, met) in
                        values.iter_mut().zip(met).filter(|(value, met)| *value != met)
                    {
                        *value = format!("({}?{met}:{value})", self.any_on(meeting.square));
                    }
                }
                let names =
                    (1..=self.players).map(|piece| format!("p{piece}")).chain(["seat".into()]);
                let update: Vec<String> =
                    names.zip(values).map(|(name, value)| format!("({name}'={value})")).collect();
                *updates.entry(update.join("&")).or_default() +=
                    chance * as_fraction(first.weight, total);
            }
        }
        let updates: Vec<String> = updates
            .iter()
            .map(|(update, chance)| format!("{}:{update}", probability(chance)))
            .collect();
        format!("  [] {guard} -> {};\n", updates.join(" + "))
    }

    /// The new value of each piece and then of the seat, once the mover rests in this state.
    fn after(&self, mover: State, other: &dyn Fn(usize) -> String) -> Vec<String> {
        let number = self.numbers[&mover];
        let mut values = vec![number.to_string()];
        values.extend((2..=self.players).map(other));
        if number < self.between_turns {
            values.rotate_left(1);
            values.push(format!("(seat={}?1:seat+1)", self.players));
        } else {
            values.push("seat".into());
        }
        values
    }

    fn is_on(&self, piece: usize, square: Square) -> String {
        let Range { start: first, end } =
            self.crowd.graph.places_on(square, &self.states[..self.between_turns]);
        if end == first + 1 {
            format!("p{piece}={first}")
        } else {
            format!("(p{piece}>={first}&p{piece}<{end})")
        }
    }

    fn any_on(&self, square: Square) -> String {
        let others: Vec<String> =
            (2..=self.players).map(|piece| self.is_on(piece, square)).collect();
        format!("({})", others.join("|"))
    }
}
