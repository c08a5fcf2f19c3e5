//! A second method that shares no code with the library: the rules written out again, and every
//! possible game followed turn by turn.

use std::collections::BTreeMap;

use chutes::{Chaining, Game, Overshoot, Square, ThreeInARow};

/// The chance of each square, kept apart by whether the watched jump has been taken.
pub type Spread = BTreeMap<(u32, bool), f64>;

pub struct Oracle<'a> {
    game: &'a Game,
    faces: Vec<(u32, f64)>,
    /// The start of a jump.
    watched: u32,
    pub spread: Spread,
    pub uses: f64,
    pub rolls: f64,
    pub landings: BTreeMap<u32, f64>,
}

impl<'a> Oracle<'a> {
    pub fn new(game: &'a Game, start: Square, watched: u32) -> Self {
        let faces = (0..=20)
            .map(|roll| (roll, game.rules().die.probability(roll)))
            .filter(|face| face.1 > 0.0)
            .collect();
        let spread = Spread::from([((start.number(), false), 1.0)]);
        Self { game, faces, watched, spread, uses: 0.0, rolls: 0.0, landings: BTreeMap::new() }
    }

    pub fn chance_of(&self, test: impl Fn(u32, bool) -> bool) -> f64 {
        self.spread
            .iter()
            .filter(|((square, used), _)| test(*square, *used))
            .map(|entry| entry.1)
            .sum()
    }

    fn landing(&self, square: u32, roll: u32) -> Option<u32> {
        let (rules, goal) = (self.game.rules(), self.game.board().goal().number());
        let is_kept_out =
            square == 0 && !rules.enter_on.is_empty() && !rules.enter_on.contains(&roll);
        match rules.overshoot {
            _ if roll == 0 || is_kept_out => None,
            _ if square + roll <= goal => Some(square + roll),
            Overshoot::Win => Some(goal),
            Overshoot::Bounce => {
                (2 * goal).checked_sub(square + roll).filter(|&square| square >= 1)
            }
            _ => None,
        }
    }

    fn ride(&mut self, landed: u32, mut used: bool, chance: f64) -> (u32, bool) {
        *self.landings.entry(landed).or_default() += chance;
        let mut square = landed;
        loop {
            let end = self.game.board().destination(Square::new(square)).number();
            if square == self.watched {
                (used, self.uses) = (true, self.uses + chance);
            }
            if end == square || self.game.rules().chain == Chaining::Once {
                return (end, used);
            }
            square = end;
        }
    }

    /// Plays one turn, and returns the chance of winning on it.
    pub fn turn(&mut self) -> f64 {
        let (rules, goal) = (self.game.rules(), self.game.board().goal().number());
        let (done, playing): (Spread, Spread) =
            self.spread.iter().partition(|((square, _), _)| *square == goal);
        let undoes = rules.three_in_a_row == ThreeInARow::Undo;
        let mut rolling: BTreeMap<_, _> = playing
            .into_iter()
            .map(|(place, chance)| ((place, if undoes { place.0 } else { 0 }), chance))
            .collect();
        let (mut won, mut run) = (0.0, 0);
        self.spread = done;
        let at_first: f64 = rolling.values().sum();
        while rolling.values().sum::<f64>() > at_first * 1e-40 {
            run += 1;
            for (((square, used), began), chance) in std::mem::take(&mut rolling) {
                self.rolls += chance;
                for (roll, face_chance) in self.faces.clone() {
                    let (chance, again) = (chance * face_chance, rules.roll_again.contains(&roll));
                    let is_third = again && run == 3 && rules.three_in_a_row != ThreeInARow::Play;
                    let place = match rules.three_in_a_row {
                        ThreeInARow::Undo if is_third => (began, used),
                        ThreeInARow::Restart if is_third => (rules.start.number(), used),
                        _ if is_third => (square, used),
                        _ => self
                            .landing(square, roll)
                            .map_or((square, used), |landed| self.ride(landed, used, chance)),
                    };
                    won += if place.0 == goal { chance } else { 0.0 };
                    if again && !is_third && place.0 != goal {
                        *rolling.entry((place, began)).or_default() += chance;
                    } else {
                        *self.spread.entry(place).or_default() += chance;
                    }
                }
            }
        }
        won
    }
}

/// Whether a turn ends soon enough for the oracle to follow it.
pub fn can_follow(game: &Game) -> bool {
    let again: f64 =
        game.rules().roll_again.iter().map(|&roll| game.rules().die.probability(roll)).sum();
    again < 0.55 || game.rules().three_in_a_row != ThreeInARow::Play
}
