//! Several games side by side, with only the figures that a comparison shows.

use serde::{Serialize, Serializer};

use super::jobs::work_through;
use super::range::{RangeLog, too_slow_to_follow};
use super::{AllFinish, Method, Minutes, Race, Rounds, Solved, WayOfPlay};
use crate::board::Square;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::plain_text::told_apart;
use crate::progress::Progress;
use crate::rules::Game;
use crate::summary::{Quantiles, Summary};
use crate::warning::Warning;

/// Up to so many variants keep their distributions, to be drawn over each other.
pub(crate) const MOST_OVERLAID: usize = 6;

/// One game for [`compare`].
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) values: Vec<(String, String)>,
    /// The game and its players, or why there is none.
    game: Result<(Game, Option<usize>)>,
}

impl Variant {
    /// `values` are the names and values of the settings that tell it from the others.
    /// Variants that are compared have the same names, in the same order.
    ///
    /// With `None` for `players` one plays alone, and no rule between pieces has any effect.
    pub fn new(values: Vec<(String, String)>, game: Game, players: Option<usize>) -> Self {
        Self { values, game: Ok((game, players)) }
    }

    fn settings(&self) -> impl Iterator<Item = &String> {
        self.values.iter().map(|(name, _)| name)
    }

    pub(crate) fn squares(&self) -> usize {
        self.game.as_ref().map_or(0, |(game, _)| game.board().goal().index())
    }

    /// A variant whose game could not be made. It becomes a row with this reason.
    pub(crate) fn refused(values: Vec<(String, String)>, reason: Error) -> Self {
        Self { values, game: Err(reason) }
    }
}

/// The answer of [`compare`]. Its figures are in its JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Variants {
    pub(crate) variants: Vec<Compared>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Compared {
    #[serde(serialize_with = "as_map")]
    pub values: Vec<(String, String)>,
    /// The values as a table or a chart has room for them.
    #[serde(skip)]
    pub labels: Vec<String>,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figures {
    #[serde(skip)]
    pub game: Game,
    pub finish_probability: f64,
    /// Of one player alone.
    pub turns: Length,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<RaceFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<Minutes>,
    pub warnings: Vec<Warning>,
    /// Rounds, each with the chance of a win by then.
    #[serde(skip)]
    pub curve: Vec<(f64, f64)>,
    #[serde(skip)]
    pub traps: Vec<Square>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Length {
    #[serde(flatten)]
    pub summary: Summary,
    pub std_dev: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RaceFigures {
    pub win_probability: Vec<f64>,
    pub draw_probability: f64,
    pub meetings: f64,
    pub play: Option<WayOfPlay>,
    pub rounds: Summary,
    pub total_turns: Length,
}

fn as_map<S: Serializer>(
    values: &[(String, String)],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, value)))
}

impl Figures {
    pub fn new(
        game: &Game,
        players: Option<usize>,
        seconds_per_turn: Option<f64>,
        has_curve: bool,
        progress: &Progress,
    ) -> Result<Self> {
        players.map_or(Ok(()), limits::check_players)?;
        // The sparse solver is several times quicker, and agrees to 1e-12.
        let solved = Solved::new(game, Method::Sparse, progress)?;
        let length = solved.length(0.0)?;
        let mut range = RangeLog::default();
        let mean = solved.wide_mean().map(|mean| range.narrow("the mean", mean));
        let turns = Length {
            summary: Summary::new(mean, Quantiles::new(|level| length.quantile(level))),
            std_dev: solved.std_dev(),
        };
        let race = players.map(|players| solved.race_lengths(&length, players)).transpose()?;
        let rounds = Rounds::new(&length, race.as_ref());
        let curve = if has_curve { rounds.curve() } else { Vec::new() };
        let std_dev = match race.as_ref().map(|race| race.total_turns.mean) {
            _ if players == Some(1) => turns.std_dev,
            Some(Some(mean)) => {
                Some(rounds.spread_of_turns(mean, progress.stage("Running the race"))?)
            }
            _ => None,
        };
        let race_figures = |race: &Race| RaceFigures {
            win_probability: race.win_probability.clone(),
            draw_probability: race.draw_probability,
            meetings: race.meetings,
            play: race.play,
            rounds: race.rounds,
            total_turns: Length { summary: race.total_turns, std_dev },
        };
        let mut figures = Self {
            game: game.clone(),
            finish_probability: solved.finish_probability(),
            turns,
            race: race.as_ref().map(race_figures),
            minutes: None,
            warnings: game.warnings().iter().cloned().chain(range.into_warnings()).collect(),
            curve,
            traps: solved.traps(),
        };
        if !length.is_known() || race.is_some_and(|race| !race.is_known()) {
            figures.warnings.push(too_slow_to_follow());
        }
        if let Some(seconds) = seconds_per_turn {
            let all_finish =
                players.map_or(Ok(None), |players| AllFinish::new(&solved, &length, players))?;
            figures.minutes = Some(Minutes::new(figures.all_turns().summary, all_finish, seconds));
        }
        Ok(figures)
    }

    pub fn play(&self) -> Option<WayOfPlay> {
        self.race.as_ref()?.play
    }

    /// The length of the game in all players' turns.
    pub fn all_turns(&self) -> Length {
        self.race.as_ref().map_or(self.turns, |race| race.total_turns)
    }

    /// The length of the game in rounds, which for one player are turns.
    pub fn rounds(&self) -> Summary {
        self.race.as_ref().map_or(self.turns.summary, |race| race.rounds)
    }

    pub fn players(&self) -> usize {
        self.race.as_ref().map_or(1, |race| race.win_probability.len())
    }

    /// The chance that no one ever wins.
    pub fn never_ends(&self) -> f64 {
        self.race.as_ref().map_or(1.0 - self.finish_probability, |race| race.draw_probability)
    }

    /// Unlike the chance, this is not lost to rounding.
    pub fn may_not_end(&self) -> bool {
        self.all_turns().summary.mean.is_none() && self.turns.summary.mean.is_none()
            || self.never_ends() > 0.0
    }

    /// The first seat's chance, less an equal share of the games that are won.
    pub fn edge(&self) -> Option<f64> {
        let wins = &self.race.as_ref()?.win_probability;
        let won: f64 = wins.iter().sum();
        (wins.len() > 1 && won > 0.0).then(|| wins[0] - won / wins.len() as f64)
    }
}

/// Works out the length and the fairness of each variant, on every core.
///
/// ```
/// use chutes::{Game, Progress, Variant};
///
/// let variant = |name: &str| Ok(Variant::new(vec![("board".into(), name.into())], Game::builtin(name)?, None));
/// let compared = chutes::compare(&[variant("classic")?, variant("mini")?], None, &Progress::default())?;
/// assert!(compared.to_csv().contains("mini,17.40"));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Request`](crate::ErrorKind::Request) for senseless seconds or unlike settings,
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too many variants, and
/// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled). Any other refusal is its variant's row.
pub fn compare(
    variants: &[Variant],
    seconds_per_turn: Option<f64>,
    progress: &Progress,
) -> Result<Variants> {
    limits::VARIANTS.check(variants.len())?;
    limits::check_seconds_per_turn(seconds_per_turn)?;
    if let Some(odd) = variants.iter().position(|one| one.settings().ne(variants[0].settings())) {
        return Err(Error::request(format!(
            "variant {} does not name the settings of the first, in their order",
            odd + 1
        )));
    }
    let silenced = progress.silenced();
    let has_curves = variants.len() <= MOST_OVERLAID;
    let work_out = |variant: &Variant| {
        let solved = variant.game.as_ref().map_err(Error::clone).and_then(|(game, players)| {
            Figures::new(game, *players, seconds_per_turn, has_curves, &silenced)
        });
        let (figures, error) = match solved {
            Ok(figures) => (Some(figures), None),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => (None, Some(error)),
        };
        Ok(Compared { values: variant.values.clone(), labels: Vec::new(), figures, error })
    };
    // Several large games at once would not fit in memory, and each can use every core by itself.
    let is_large = |(game, players): &(Game, Option<usize>)| {
        let may_choose = game.rules().allow_choices();
        let is_joint = |&players: &usize| game.interacts(players) || (players == 2 && may_choose);
        let axes = players.filter(is_joint).unwrap_or(1);
        f64::from(game.board().goal().number()).powi(axes as i32) > 20_000.0
    };
    let any_is_large = variants.iter().any(|variant| variant.game.as_ref().is_ok_and(is_large));
    let mut variants = work_through(variants, any_is_large, progress.stage("Comparing"), work_out)?;
    add_labels(&mut variants);
    Ok(Variants { variants })
}

fn add_labels(variants: &mut [Compared]) {
    for place in 0..variants.first().map_or(0, |first| first.values.len()) {
        let values = variants.iter().map(|one| one.values[place].1.as_str());
        let labels = told_apart(&values.collect::<Vec<_>>(), 24);
        for (variant, label) in variants.iter_mut().zip(labels) {
            variant.labels.push(label);
        }
    }
}
