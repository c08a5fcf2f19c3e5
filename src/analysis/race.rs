//! The game between several players, whether or not they interact.

use std::sync::Arc;

use serde::Serialize;

use super::{
    AllFinish, Duel, Joint, JointLength, JointSums, RaceSums, Solved, WayOfPlay, chance_of_an_end,
    shared_uses, within_limits,
};
use crate::board::{Board, Jump, JumpKind};
use crate::error::Result;
use crate::limits;
use crate::markov::{HittingTime, TIE};
use crate::parallel;
use crate::rules::{Crowd, Game, OnMeet};
use crate::summary::{Quantiles, Summary};

/// The exact figures for a game between several players.
///
/// Where a draw can happen, the mean lengths are `None` and the quantiles count a draw as endless.
/// Meetings and uses count up to the win or the draw.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Race {
    /// Each seat's chance to win. They sum to less than 1 where a draw can happen,
    /// and are NaN where a warning says that they could not be worked out.
    pub win_probability: Vec<f64>,
    /// The length of the game in rounds.
    pub rounds: Summary,
    /// The length in all players' turns, the winning one included.
    pub total_turns: Summary,
    /// The chance of a game that no one can win any more.
    pub draw_probability: f64,
    /// The mean number of rolls on which [`Rules::on_meet`](crate::Rules::on_meet) acts.
    pub meetings: f64,
    /// The chutes, by number.
    pub chutes: Vec<RaceJump>,
    /// The ladders, by number.
    pub ladders: Vec<RaceJump>,
    /// How the players choose; `None` if there are no choices.
    pub play: Option<WayOfPlay>,
    /// For two players who play to win: the greatest chance of winning against one who chooses at
    /// random, from the first seat and from the second.
    pub best_against_random: Option<[f64; 2]>,
    /// The game played on until everyone is home; `None` if the players interact.
    pub all_finish: Option<AllFinish>,
    /// The length of the game, if the players interact or play to win.
    #[serde(skip)]
    pub(crate) joint: Option<JointLength>,
    /// The same game with pieces that share squares, if this one's do not, to as many digits as text shows.
    #[serde(skip)]
    pub(crate) if_shared: Option<Box<Race>>,
}

/// One chute or ladder in a [`Race`].
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct RaceJump {
    /// Its number among its kind, from 1, by starting square.
    pub number: usize,
    /// Where it starts and ends.
    #[serde(flatten)]
    pub jump: Jump,
    /// The mean times it is taken by all players together; NaN, with a warning, if not known.
    pub expected_uses: f64,
}

impl RaceJump {
    /// `uses` are for each of the board's features.
    fn all(board: &Board, uses: Option<&[f64]>) -> [Vec<Self>; 2] {
        let new = |((feature, jump), number): ((usize, Jump), usize)| Self {
            number,
            jump,
            expected_uses: uses.map_or(f64::NAN, |uses| uses[feature]),
        };
        JumpKind::BOTH.map(|kind| board.jumps_of(kind).zip(1..).map(new).collect())
    }
}

impl Solved {
    /// The game between this many players.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) for no players,
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too many, or too large a game of pieces that meet, and
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn race(&self, players: usize) -> Result<Race> {
        limits::check_players(players)?;
        let joint = self.joint_race(players, limits::JOINT_STEPS.most)?;
        self.whole_race(joint, &self.length(0.0)?, players)
    }

    /// `joint` is what [`Solved::joint_race`] gave, and `length` is one player's.
    pub(super) fn whole_race(
        &self,
        joint: Option<Race>,
        length: &HittingTime,
        players: usize,
    ) -> Result<Race> {
        let race = joint.map_or_else(|| Race::independent(self, length, players), Ok)?;
        let skill = self.duel(players)?.map(|duel| duel.best_against_random(&self.progress));
        Ok(Race {
            best_against_random: skill.transpose()?.flatten(),
            all_finish: AllFinish::new(self, length, players)?,
            ..race
        })
    }

    /// `None` unless so many players interact or play to win.
    pub(crate) fn joint_race(&self, players: usize, most_steps: u64) -> Result<Option<Race>> {
        let game = self.game();
        if !self.is_joint(players)? {
            return Ok(None);
        }
        let mut race = self.race_on(game, self.duel(players)?, players, most_steps)?;
        if game.rules().on_meet != OnMeet::Share {
            let mut rules = game.rules().clone();
            rules.on_meet = OnMeet::Share;
            let sharing = Game::new(game.board().clone(), rules)?;
            let duel = Duel::new(&sharing, &self.base.graph, players, &self.progress)?;
            let shared = self.race_on(&sharing, duel.as_ref(), players, most_steps);
            race.if_shared = within_limits(shared)?.map(Box::new);
        }
        Ok(Some(race))
    }

    /// Whether one piece's game depends on the others'.
    pub(crate) fn is_joint(&self, players: usize) -> Result<bool> {
        Ok(self.game().interacts(players) || self.duel(players)?.is_some())
    }

    pub(crate) fn way_of_play(&self, duel: Option<&Duel>) -> Option<WayOfPlay> {
        WayOfPlay::of(&self.base.graph, duel.is_some())
    }

    /// The race without its jumps, and without what sharing would change.
    pub(crate) fn race_lengths(&self, length: &HittingTime, players: usize) -> Result<Race> {
        if self.is_joint(players)? {
            self.race_on(self.game(), self.duel(players)?, players, limits::JOINT_STEPS.most)
        } else {
            Race::lengths(self, length, players)
        }
    }

    /// `game` is this one for a lone piece.
    fn race_on(
        &self,
        game: &Game,
        duel: Option<&Duel>,
        players: usize,
        most_steps: u64,
    ) -> Result<Race> {
        if duel.is_none() && !game.interacts(players) {
            return Race::lengths(self, &self.length(0.0)?, players);
        }
        let pieces = vec![self.base.graph.start(); players];
        let (stage, tolerance) = if game.rules() == self.game().rules() {
            ("Following every position", Joint::EXACT)
        } else {
            ("The same, with pieces that share", Joint::ROUNDED)
        };
        let stage = self.progress.stage(stage);
        let sums = match duel {
            Some(duel) => duel.follow([pieces[0]; 2], tolerance, stage)?,
            None => {
                let crowd = Arc::new(Crowd::new(game, Arc::clone(&self.base.graph)));
                Joint::new(self, crowd, &pieces, most_steps)?.solve(&pieces, tolerance, stage)?
            }
        };
        Ok(Race::of_joint(game.board(), sums, self.way_of_play(duel)))
    }
}

impl Race {
    pub(crate) fn jumps(&self, kind: JumpKind) -> &[RaceJump] {
        match kind {
            JumpKind::Chute => &self.chutes,
            JumpKind::Ladder => &self.ladders,
        }
    }

    pub(crate) fn is_known(&self) -> bool {
        let uses = self.chutes.iter().chain(&self.ladders).map(|jump| &jump.expected_uses);
        !self.win_probability.iter().chain(uses).any(|figure| figure.is_nan())
    }

    fn of_joint(board: &Board, sums: JointSums, play: Option<WayOfPlay>) -> Self {
        let players = sums.wins.len() as f64;
        let mean = |mean: f64| Some(mean).filter(|_| sums.draw == 0.0);
        let total_turns = Quantiles::new(|level| sums.length.quantile(level));
        let rounds =
            Quantiles::new(|level| total_turns.get(level).map(|turn| (turn / players).ceil()));
        let [chutes, ladders] = RaceJump::all(board, Some(&sums.uses));
        Self {
            rounds: Summary::new(mean(sums.rounds), rounds),
            total_turns: Summary::new(mean(sums.total_turns), total_turns),
            win_probability: sums.wins,
            draw_probability: sums.draw,
            meetings: sums.meetings,
            chutes,
            ladders,
            joint: Some(sums.length),
            play,
            best_against_random: None,
            all_finish: None,
            if_shared: None,
        }
    }

    fn independent(solved: &Solved, length: &HittingTime, players: usize) -> Result<Self> {
        let (race, uses) = parallel::join(
            || Self::lengths(solved, length, players),
            || shared_uses::uses(solved, length, players),
        );
        let [chutes, ladders] = RaceJump::all(solved.game().board(), uses?.as_deref());
        Ok(Self { chutes, ladders, ..race? })
    }

    /// All but the jumps, for players who do not interact.
    fn lengths(solved: &Solved, length: &HittingTime, players: usize) -> Result<Self> {
        let stage = solved.progress.stage("Running the race");
        let sums = RaceSums::new(&[length], &vec![0; players], stage)?;
        let always_ends = solved.mean().is_some();
        let mean = |sum: f64| Some(sum).filter(|sum| always_ends && !sum.is_nan());
        let rounds =
            Quantiles::new(|level| length.quantile_of(level, |by| chance_of_an_end(by, players)));
        let total_turns = Quantiles::new(|level| {
            let round = rounds.get(level)?;
            let before = length.at(round - 1.0);
            let after = length.at(round);
            let has_ended = |&moved: &usize| {
                let earlier = chance_of_an_end(after.by, moved);
                let later = chance_of_an_end(before.by, players - moved);
                earlier + (1.0 - earlier) * later >= level - TIE
            };
            let moved = (1..players).find(has_ended).unwrap_or(players);
            Some((round - 1.0) * players as f64 + moved as f64)
        });
        Ok(Self {
            rounds: Summary::new(mean(sums.rounds), rounds),
            total_turns: Summary::new(mean(sums.total_turns), total_turns),
            win_probability: sums.wins,
            draw_probability: length.never.powi(players as i32).min(1.0),
            meetings: 0.0,
            chutes: Vec::new(),
            ladders: Vec::new(),
            joint: None,
            play: solved.way_of_play(None),
            best_against_random: None,
            all_finish: None,
            if_shared: None,
        })
    }
}
