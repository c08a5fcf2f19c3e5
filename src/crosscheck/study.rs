//! The exact figures, with simulated games beside them where those are wanted and affordable.

use super::{Simulation, SimulationOptions, simulate_against};
use crate::analysis::{Analysis, AnalysisOptions, Method, Solved, never_stood_on};
use crate::board::Square;
use crate::error::Result;
use crate::rules::Game;

/// Unless games are asked for, none are played where they would take more rolls than this.
const QUICK_ROLLS: f64 = 3e8;

pub(crate) struct Study {
    pub analysis: Analysis,
    pub simulation: Option<Simulation>,
    /// The squares where no turn begins.
    pub passed: Vec<Square>,
    pub players: usize,
    /// Whether games would have been simulated, had they not been so long.
    pub is_too_long_to_simulate: bool,
}

impl Study {
    /// With `games` as `None`, the usual number are simulated unless that would be slow.
    pub fn new(
        game: &Game,
        asked: &AnalysisOptions,
        games: Option<u64>,
        seed: u64,
    ) -> Result<Self> {
        asked.check()?;
        let players = asked.players.unwrap_or(1);
        let usual = SimulationOptions {
            seed,
            players: asked.players,
            progress: asked.progress.clone(),
            ..SimulationOptions::default()
        };
        let solved = Solved::new(game, Method::Auto, &asked.progress)?;
        let rolls = solved.rolls_until_stopped().to_f64() * (usual.games * players as u64) as f64;
        let is_too_long_to_simulate = games.is_none() && rolls >= QUICK_ROLLS;
        let games = games.unwrap_or(usual.games);
        let (analysis, simulation) = if games == 0 || is_too_long_to_simulate {
            (Analysis::of(&solved, asked)?, None)
        } else {
            let options = SimulationOptions { games, ..usual };
            let simulation = simulate_against(&solved, &options, &|| Analysis::of(&solved, asked))?;
            (simulation.analysis.clone(), Some(simulation))
        };
        let passed = never_stood_on(&solved);
        Ok(Self { analysis, simulation, passed, players, is_too_long_to_simulate })
    }
}
