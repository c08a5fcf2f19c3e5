//! Simulated games beside the exact figures, with a verdict.

pub(crate) mod bounds;
pub(crate) mod fit;
mod options;
mod study;
mod verdict;

pub use options::SimulationOptions;
use serde::Serialize;
pub(crate) use study::Study;
use verdict::Examiner;
pub use verdict::{Comparison, CrossCheck};

use crate::analysis::{
    Analysis, AnalysisOptions, Method, Minutes, Solved, WayOfPlay, within_limits,
};
use crate::board::JumpKind;
use crate::error::{Error, Result};
use crate::limits;
use crate::markov::Wide;
use crate::message::Phrase;
use crate::plain_text::{counted, grouped};
use crate::rules::Game;
use crate::simulation::{
    SimulatedJump, SimulatedRace, SimulatedSpecial, SimulatedTurns, Simulator, games_in,
};
use crate::summary::Summary;
use crate::warning::Warning;

/// Races of more rolls than this are *long*. The usual number of shorter ones takes under a minute or so.
const LONG_RACE: f64 = 100_000.0;
/// The work allowed for the exact game of pieces that meet: a few seconds.
const CHECKED_STEPS: u64 = 20_000_000_000;

/// The answer of [`simulate`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The game that was played.
    #[serde(flatten)]
    pub game: Game,
    /// How many times.
    pub games: u64,
    /// The seed that gives these games again.
    pub seed: u64,
    /// The limit on a game's turns, if there was one.
    pub max_turns: Option<u64>,
    /// The games that were trapped or cut off.
    pub unfinished: u64,
    /// How many turns they took.
    pub turns: SimulatedTurns,
    /// The chutes, by number.
    pub chutes: Vec<SimulatedJump>,
    /// The ladders, by number.
    pub ladders: Vec<SimulatedJump>,
    /// The special squares, in order.
    pub special: Vec<SimulatedSpecial>,
    /// The races between [`SimulationOptions::players`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<SimulatedRace>,
    /// The races' length in minutes, or else the games', at [`SimulationOptions::seconds_per_turn`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<Minutes>,
    /// How the players of the races choose; `None` if there are no choices. One alone plays the quickest way.
    pub play: Option<WayOfPlay>,
    /// The verdict.
    pub check: CrossCheck,
    /// The game's warnings, and any about the exact figures.
    pub warnings: Vec<Warning>,
    /// The exact figures that the games were checked against.
    #[serde(skip)]
    pub analysis: Analysis,
}

impl Simulation {
    pub(crate) fn jumps(&self, kind: JumpKind) -> &[SimulatedJump] {
        match kind {
            JumpKind::Chute => &self.chutes,
            JumpKind::Ladder => &self.ladders,
        }
    }
}

/// Plays many games by rolling the die, and checks them against the exact figures.
///
/// ```
/// let mut options = chutes::SimulationOptions::default();
/// options.seed = 1;
/// let simulation = chutes::simulate(&chutes::Game::builtin("classic")?, &options)?;
/// assert!(simulation.check.agrees);
/// assert!((simulation.turns.mean.unwrap() - 39.2).abs() < 1.0);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`analyze`](crate::analyze). A run that would take too long is past a limit.
pub fn simulate(game: &Game, options: &SimulationOptions) -> Result<Simulation> {
    options.check()?;
    let run = || {
        let solved = Solved::new(game, Method::Auto, &options.progress)?;
        simulate_against(&solved, options, &|| affordable_analysis(&solved, options))
    };
    let Some(threads) = options.threads else { return run() };

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| {
        Error::limit(format!("{threads} threads could not be started: {error}"))
    })?;
    pool.install(run)
}

/// `exact` gives the figures to check against. It is not called for a run that is refused.
fn simulate_against(
    solved: &Solved,
    options: &SimulationOptions,
    exact: &dyn Fn() -> Result<Analysis>,
) -> Result<Simulation> {
    let &SimulationOptions { games, seed, max_turns, players, .. } = options;
    let game = solved.game();
    let graph = &solved.base.graph;
    refuse_endless_run(solved, options)?;
    let usual_rolls =
        solved.rolls_until_stopped().to_f64().min(max_turns.map_or(f64::MAX, |turns| turns as f64));
    let simulator =
        Simulator { game, graph, games, seed, max_turns, usual_rolls, progress: &options.progress };
    refuse_endless_races(&simulator, solved, players.unwrap_or(1))?;
    let analysis = exact()?;

    let tally = simulator.solo(options.portable)?;
    let turns =
        SimulatedTurns::new(&tally.turns, games, max_turns, &options.at_most, &options.at_least);
    let [chutes, ladders] =
        JumpKind::BOTH.map(|kind| SimulatedJump::all(game.board(), kind, &tally));
    let special = SimulatedSpecial::all(game.board(), &tally);
    let mut race = None;
    if let Some(players) = players {
        let tally = simulator.races(&*solved.crowd(players)?, players)?;
        race = Some(SimulatedRace::new(&tally, players, games));
    }

    let is_memoryless = solved.base.memoryless_features();
    let mut examiner =
        Examiner { exact: &analysis, games, max_turns, is_memoryless, tests: Vec::new() };
    examiner.turns(&turns);
    examiner.jumps(&chutes, &analysis.chutes);
    examiner.jumps(&ladders, &analysis.ladders);
    examiner.special(&special, &analysis.special);
    if let Some(race) = &race {
        examiner.race(race);
    }
    let alone = Summary::new(turns.mean, turns.quantiles);
    let all_turns = race.as_ref().map_or(alone, |race| race.total_turns);
    Ok(Simulation {
        minutes: options.seconds_per_turn.map(|seconds| Minutes::new(all_turns, None, seconds)),
        game: game.clone(),
        games,
        seed,
        max_turns,
        unfinished: games - games_in(&turns.histogram),
        turns,
        chutes,
        ladders,
        special,
        race,
        play: solved.way_of_play(solved.duel(players.unwrap_or(1))?),
        check: examiner.verdict(),
        warnings: analysis.warnings.clone(),
        analysis,
    })
}

/// It has no race, and says so, where pieces that meet would take long to solve.
fn affordable_analysis(solved: &Solved, options: &SimulationOptions) -> Result<Analysis> {
    let asked = options.for_analysis();
    let joint = solved.joint_race(options.players.unwrap_or(1), CHECKED_STEPS);
    if let Some(joint) = within_limits(joint)? {
        return Analysis::with_race(solved, &asked, joint);
    }
    let mut analysis = Analysis::of(solved, &AnalysisOptions { players: None, ..asked })?;
    analysis.warnings.push(Warning::new("the races were not checked, since exact figures for so many pieces that meet would take too long"));
    Ok(analysis)
}

/// Pieces that meet can take far longer than any one alone, so a few races are tried first.
fn refuse_endless_races(simulator: &Simulator, solved: &Solved, players: usize) -> Result<()> {
    if !solved.is_joint(players)? {
        return Ok(());
    }
    let each = simulator.rolls_per_race(&*solved.crowd(players)?, players)?;
    let limit = if each > LONG_RACE { limits::LONG_RACE_ROLLS } else { limits::SIMULATED_ROLLS };
    if limit.allows(each * simulator.games as f64) {
        return Ok(());
    }
    let fault = format!(
        "in a trial, these {players} players won about once in {} rolls or less often, so {} would pass {limit}",
        grouped(each as u64),
        counted(simulator.games, "race")
    );
    let cure = Phrase::from("use fewer ").option("players").text(" or ").option("games");
    Err(Error::limit(fault)
        .with_hint(cure.text(", or cut races off with ").option("max_turns"))
        .about("games"))
}

fn refuse_endless_run(solved: &Solved, options: &SimulationOptions) -> Result<()> {
    let mean = solved.turns_until_stopped(solved.base.graph.start());
    let each = mean.to_f64().min(options.max_turns.map_or(f64::MAX, |turns| turns as f64)).max(1.0);
    // A race is no longer than all its players' games would be.
    let pieces = 1 + options.players.unwrap_or(0);
    let turns = each * options.games as f64 * pieces as f64;
    if limits::SIMULATED_TURNS.allows(turns) {
        let rolls_per_turn = solved.rolls_until_stopped() / (mean + Wide::from(1e-9));
        return limits::SIMULATED_ROLLS.check_estimate(turns * rolls_per_turn.to_f64());
    }
    let mean =
        if mean < Wide::from(1e6) { format!("{:.1}", mean.to_f64()) } else { mean.to_string() };
    let games = counted(options.games, "game");
    let fault =
        format!("{games} with a mean of {mean} turns would pass {}", limits::SIMULATED_TURNS);
    let cure = Phrase::from("play fewer with ").option("games").text(", or cut them off with ");
    Err(Error::limit(fault).with_hint(cure.option("max_turns")).about("games"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::Setup;

    fn against(played: &Game, modelled: &Game, options: &SimulationOptions) -> Result<Simulation> {
        let solve = |game| Solved::new(game, Method::Auto, &options.progress);
        simulate_against(&solve(played)?, options, &|| {
            affordable_analysis(&solve(modelled)?, options)
        })
    }

    fn options(games: u64, seed: u64) -> SimulationOptions {
        SimulationOptions { games, seed, ..SimulationOptions::default() }
    }

    #[test]
    fn the_verdict_catches_a_wrong_board() {
        let [classic, other] = ["classic", "classic-48"].map(|name| Game::builtin(name).unwrap());
        assert!(!against(&other, &classic, &options(100_000, 1)).unwrap().check.agrees);
        assert!(against(&other, &other, &options(100_000, 1)).unwrap().check.agrees);
    }

    #[test]
    fn the_verdict_catches_a_loaded_die_even_with_no_jumps_or_with_cut_offs() {
        for (board, max_turns) in [("classic", None), ("blank", None), ("blank", Some(30))] {
            let mut loaded = Setup::builtin(board).unwrap();
            loaded.rules_mut().die = "1,2,3,4,5,6:1.25".parse().unwrap();
            let options = SimulationOptions { max_turns, ..options(20_000, 2) };
            let check = against(&loaded.build().unwrap(), &Game::builtin(board).unwrap(), &options)
                .unwrap()
                .check;
            assert!(!check.agrees, "{board}");
        }
    }

    #[test]
    fn fifty_games_raise_no_more_false_alarms_than_stated() {
        // At a level of 1 in 20, at most 50 of 1,000 runs should fail; 75 would be 3.6 deviations.
        let game = Game::builtin("mini").unwrap();
        let fails_at = |check: CrossCheck, level: f64| {
            check.tests.iter().any(|test| test.p_value < level / check.tests.len() as f64)
        };
        let checks = (0..1000).map(|seed| simulate(&game, &options(50, seed)).unwrap().check);
        let (loose, strict) = checks.fold((0, 0), |(loose, strict), check| {
            (loose + u32::from(fails_at(check.clone(), 0.05)), strict + u32::from(!check.agrees))
        });
        assert!((1..75).contains(&loose) && strict <= 4, "{loose} and {strict} alarms");
    }
}
