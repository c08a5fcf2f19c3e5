//! The rules of play: what can follow each moment. Everything else reads them through the
//! [`Graph`](super::Graph).

use super::moment::{Branch, Stride};
use super::{Chaining, Event, Game, Moment, OnMeet, Outcome, Overshoot, Piece, ThreeInARow};
use crate::board::{Action, Behaviour, Chance, Jump, JumpKind, Roll, Square, Then};

/// At a ladder that may be declined, the first option climbs.
const DECLINE: usize = 1;

impl Game {
    /// How many options the player has. With one there is no choice, and with none the game is won.
    pub(crate) fn options(&self, moment: Moment) -> usize {
        match moment {
            Moment::Resting(piece) if piece.square == self.board().goal() => 0,
            Moment::Resting(piece) if !self.must_pass(piece) => 1 + self.rules().or_die.len(),
            Moment::Arriving(piece) if self.optional_ladder(piece.square).is_some() => 2,
            _ => 1,
        }
    }

    /// What can happen next, once an option is taken.
    pub(crate) fn branches(&self, moment: Moment, option: usize) -> Vec<Branch> {
        match moment {
            Moment::Resting(piece) if self.must_pass(piece) => {
                let next = Piece { owed: piece.owed.saturating_sub(1), ..Piece::on(piece.square) };
                vec![Branch::certain(Event::Passed, Moment::Resting(next))]
            }
            Moment::Resting(piece) => self.rolls(piece, option).collect(),
            Moment::Opening(piece, roll) => {
                let land = |&square: &Square| {
                    let next =
                        self.land(piece.moved_to(square), Stride { roll, is_backward: false });
                    Branch::certain(Event::Landed(square), next)
                };
                self.rules().opening[&roll].iter().map(land).collect()
            }
            Moment::Repeating(piece, stride) => {
                let (outcome, next) = self.go(piece, stride);
                vec![Branch::certain(Event::Repeated(outcome), next)]
            }
            Moment::Arriving(piece) => self.try_square(piece, option),
            Moment::Using(piece) => self.use_square(piece),
            Moment::Refused(piece, _) => vec![Branch::certain(Event::Nothing, self.rest(piece))],
        }
    }

    /// The branches of a piece that need not pass: one for each face of a die.
    pub(crate) fn rolls(&self, piece: Piece, die: usize) -> impl Iterator<Item = Branch> {
        let faces = self.rules().die_at(die).faces().iter();
        faces.map(
            #[inline(always)]
            move |face| Branch { weight: face.weight, ..self.roll(piece, face.roll) },
        )
    }

    /// What would follow a use if the square were a plain one.
    pub(crate) fn instead(&self, moment: Moment) -> Option<Moment> {
        match moment {
            Moment::Refused(piece, roll) => Some(self.advance(piece, roll).1),
            _ => moment.used().map(|_| self.rest(moment.piece())),
        }
    }

    /// Moments that a lone piece never comes to from this one, but that can be asked about.
    pub(crate) fn side_moments(&self, moment: Moment) -> Vec<Moment> {
        let Moment::Resting(piece) = moment else { return Vec::new() };
        let mut moments = Vec::new();
        if self.board().is_hold(piece.square) {
            moments.push(Moment::Resting(Piece { has_company: true, ..piece }));
        }
        if self.optional_ladder(piece.square).is_some() {
            moments.push(Moment::Arriving(Piece::on(piece.square)));
        }
        if self.rules().on_meet == OnMeet::Block && !self.must_pass(piece) {
            moments.extend(
                self.rules().roll_again.iter().take(1).map(|&roll| self.blocked(piece, roll)),
            );
        }
        moments
    }

    /// Where a piece is left when another blocks its roll.
    pub(crate) fn blocked(&self, piece: Piece, roll: u32) -> Moment {
        if self.is_third_in_a_row(piece, roll) {
            return self.rest(Piece::on(piece.square));
        }
        self.rest(self.after_rolling(piece, roll))
    }

    pub(crate) fn must_pass(&self, piece: Piece) -> bool {
        piece.owed > 0 || (self.board().is_hold(piece.square) && !piece.has_company)
    }

    fn rolls_again(&self, roll: u32) -> bool {
        Roll::of(roll).is_among(&self.rules().roll_again)
    }

    fn is_third_in_a_row(&self, piece: Piece, roll: u32) -> bool {
        piece.run == 2 && self.rolls_again(roll)
    }

    /// Plays one roll, as far as its landing. It and its parts are inlined, since a moment that is
    /// returned through memory stalls the processor at every face of a large die.
    #[inline(always)]
    pub(crate) fn roll(&self, piece: Piece, roll: u32) -> Branch {
        let rules = self.rules();
        if self.is_third_in_a_row(piece, roll) {
            let square = match rules.three_in_a_row {
                ThreeInARow::Play | ThreeInARow::Void => piece.square,
                ThreeInARow::Undo => piece.began.unwrap_or(piece.square),
                ThreeInARow::Restart => rules.start,
            };
            let event = Event::Rolled(roll, Outcome::ThirdInARow);
            return Branch::certain(event, self.rest(Piece::on(square)));
        }
        let piece = self.after_rolling(piece, roll);
        let is_off_the_board = piece.square == Square::OFF_BOARD;
        let face = Roll::of(roll);
        let may_enter = rules.enter_on.is_empty() || face.is_among(&rules.enter_on);
        let must_wait = matches!(self.board().behaviour(piece.square), Some(Behaviour::Wait(rolls)) if !face.is_among(rolls));
        let (outcome, next) = if roll == 0 {
            (Outcome::RolledZero, self.rest(piece))
        } else if is_off_the_board && !may_enter {
            (Outcome::NotEntered, self.rest(piece))
        } else if must_wait {
            (Outcome::KeptWaiting, Moment::Refused(piece, roll))
        } else if is_off_the_board
            && let Some(pips) = face.pips().filter(|pips| rules.opening.contains_key(pips))
        {
            (Outcome::Opened, Moment::Opening(piece, pips))
        } else {
            self.advance(piece, roll)
        };
        Branch::certain(Event::Rolled(roll, outcome), next)
    }

    /// Remembers no more of the turn than the rules can ask for, so that states are few.
    #[inline(always)]
    fn after_rolling(&self, piece: Piece, roll: u32) -> Piece {
        let rules = self.rules();
        let is_mid_turn = self.rolls_again(roll);
        let mut next = Piece { is_mid_turn, ..Piece::on(piece.square) };
        let counts_runs = rules.three_in_a_row != ThreeInARow::Play && !rules.roll_again.is_empty();
        if counts_runs && (is_mid_turn || self.has_again) {
            next.run = piece.run + u8::from(is_mid_turn);
            if rules.three_in_a_row == ThreeInARow::Undo {
                next.began = piece.began.or(Some(piece.square));
            }
        }
        next
    }

    /// What a face does, once it is allowed.
    #[inline(always)]
    fn advance(&self, piece: Piece, roll: u32) -> (Outcome, Moment) {
        let forward = |roll: u32| Stride { roll, is_backward: false };
        match Roll::of(roll) {
            Roll::Number(pips) => self.go(piece, forward(pips)),
            Roll::Pair(low, high) => self.go(piece, forward((low + high).into())),
            Roll::Back(roll) => {
                let square = Square::new(piece.square.number().saturating_sub(roll));
                let stride = Stride { roll, is_backward: true };
                (Outcome::Advanced(square), self.land(piece.moved_to(square), stride))
            }
            Roll::To(square) => self.send(piece, square),
            Roll::Next(colour, count) => {
                let squares = self.board().painted(colour);
                let behind = squares.partition_point(|&square| square <= piece.square);
                match squares.get(behind + usize::from(count) - 1) {
                    Some(&square) => self.send(piece, square),
                    None if self.rules().overshoot == Overshoot::Win => {
                        self.send(piece, self.board().goal())
                    }
                    None => (Outcome::NoneAhead, self.rest(piece)),
                }
            }
            Roll::Miss(turns) => (Outcome::Missed(turns), self.rest(piece.then(Then::Miss(turns)))),
            Roll::Doubles => unreachable!("no die has `doubles` as a face"),
        }
    }

    #[inline(always)]
    fn send(&self, piece: Piece, square: Square) -> (Outcome, Moment) {
        (Outcome::Sent(square), self.arrive(piece.moved_to(square)))
    }

    #[inline(always)]
    fn go(&self, piece: Piece, stride: Stride) -> (Outcome, Moment) {
        let Some((square, onward)) = self.step(piece.square, stride) else {
            return (Outcome::Overshot, self.rest(piece));
        };
        let has_wrapped = self.rules().overshoot == Overshoot::Wrap
            && !stride.is_backward
            && square.number() != piece.square.number() + stride.roll;
        let outcome = if onward != stride {
            Outcome::Bounced(square)
        } else if has_wrapped {
            Outcome::Wrapped(square)
        } else {
            Outcome::Advanced(square)
        };
        (outcome, self.land(piece.moved_to(square), onward))
    }

    /// Where a stride from a square lands and which way it then goes, unless it cannot be made.
    #[inline(always)]
    fn step(&self, from: Square, stride: Stride) -> Option<(Square, Stride)> {
        if stride.is_backward {
            let target = from.number().checked_sub(stride.roll).filter(|&target| target >= 1)?;
            return Some((Square::new(target), stride));
        }
        let goal = self.board().goal().number();
        let target = from.number().saturating_add(stride.roll);
        match self.rules().overshoot {
            _ if target <= goal => Some((Square::new(target), stride)),
            Overshoot::Win => Some((Square::new(goal), stride)),
            Overshoot::Bounce if target < 2 * goal => {
                Some((Square::new(2 * goal - target), Stride { is_backward: true, ..stride }))
            }
            Overshoot::Wrap => Some((Square::new((target - 1) % goal + 1), stride)),
            Overshoot::Bounce | Overshoot::Stay => None,
        }
    }

    #[inline(always)]
    fn land(&self, piece: Piece, stride: Stride) -> Moment {
        if self.board().is_repeat(piece.square) && self.step(piece.square, stride).is_some() {
            return Moment::Repeating(piece, stride);
        }
        self.arrive(piece)
    }

    /// The piece has come to a square, and whatever is there happens.
    #[inline(always)]
    fn arrive(&self, piece: Piece) -> Moment {
        match self.chance_of_use(piece.square) {
            None => self.settle(piece),
            Some(chance)
                if chance.parts == chance.out_of
                    && self.optional_ladder(piece.square).is_none() =>
            {
                Moment::Using(piece)
            }
            Some(_) => Moment::Arriving(piece),
        }
    }

    /// The chance that an arrival sets off the square's jump or action, if it has one.
    fn chance_of_use(&self, square: Square) -> Option<Chance> {
        match (self.board().jump_from(square).map(Jump::kind), self.board().behaviour(square)) {
            (Some(kind), _) => Some(self.rules().chance_of(kind)),
            (None, Some(Behaviour::OnArrival(lottery))) => Some(lottery.chance_of_any()),
            (None, _) => None,
        }
    }

    #[inline]
    pub(crate) fn optional_ladder(&self, square: Square) -> Option<Jump> {
        self.board()
            .jump_from(square)
            .filter(|jump| self.rules().optional_ladders && jump.kind() == JumpKind::Ladder)
    }

    fn try_square(&self, piece: Piece, option: usize) -> Vec<Branch> {
        if let Some(ladder) = self.optional_ladder(piece.square).filter(|_| option == DECLINE) {
            return vec![Branch::certain(Event::Declined(ladder), self.rest(piece))];
        }
        let Chance { parts, out_of } = self.chance_of_use(piece.square).unwrap_or_default();
        let works = Branch { weight: parts, event: Event::Nothing, next: Moment::Using(piece) };
        let fails = Branch {
            weight: out_of - parts,
            event: Event::Failed(piece.square),
            next: self.rest(piece),
        };
        [works, fails].into_iter().filter(|branch| branch.weight > 0).collect()
    }

    fn use_square(&self, piece: Piece) -> Vec<Branch> {
        if let Some(jump) = self.board().jump_from(piece.square) {
            return vec![Branch::certain(Event::Jumped(jump), self.carry(piece, jump.to))];
        }
        let Some(Behaviour::OnArrival(lottery)) = self.board().behaviour(piece.square) else {
            return vec![Branch::certain(Event::Caught, self.rest(piece))];
        };
        let act = |&(weight, action): &(u64, Action)| {
            let piece = piece.then(action.then());
            let next = match action.destination(piece.square) {
                Some(square) => self.carry(piece, square),
                None => self.rest(piece),
            };
            Branch { weight, event: Event::Acted(action), next }
        };
        lottery.actions.iter().map(act).collect()
    }

    /// A jump or an action moves the piece.
    fn carry(&self, piece: Piece, to: Square) -> Moment {
        match self.rules().chain {
            Chaining::Once => self.settle(piece.moved_to(to)),
            Chaining::Follow => self.arrive(piece.moved_to(to)),
        }
    }

    /// The piece has moved, and goes no further.
    #[inline(always)]
    fn settle(&self, piece: Piece) -> Moment {
        let is_caught = self.board().is_hold(piece.square);
        if is_caught { Moment::Using(piece) } else { self.rest(piece) }
    }

    /// The roll is over. So is the game, if the piece is on the goal.
    #[inline(always)]
    fn rest(&self, piece: Piece) -> Moment {
        let goes_on = (piece.is_mid_turn || piece.owed > 0) && piece.square != self.board().goal();
        Moment::Resting(if goes_on { piece } else { Piece::on(piece.square) })
    }
}
