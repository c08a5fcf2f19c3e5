//! One function from a JSON request to a JSON answer. `docs/requests.md` gives the commands.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::context::{Context, Request};
use super::game_options::GameOptions;
use super::parsing::{from_json, from_value};
use super::reply::refusal;
use super::{
    about, artwork, check, compare, convert, design, explain, export, game, glance, heat, import,
    link, matrix, odds, placements, play, plot, report, show,
};
use crate::analysis::AnalysisOptions;
use crate::crosscheck::SimulationOptions;
use crate::error::{Error, Result};
use crate::limits;
use crate::order::inserted;
use crate::plain_text::listed;
use crate::progress::Progress;

type Keys = Map<String, Value>;
type Respond = fn(Keys, &Progress) -> Result<String>;

const COMMANDS: &[(&str, Respond)] = &[
    ("analyze", respond::<AnalysisOptions>),
    ("simulate", respond::<SimulationOptions>),
    ("odds", respond::<odds::OddsCommand>),
    ("compare", respond::<compare::Compare>),
    ("design", respond::<design::DesignCommand>),
    ("check", respond::<check::CheckCommand>),
    ("matrix", respond::<matrix::Matrix>),
    ("play", respond::<play::PlayCommand>),
    ("explain", respond::<explain::Explain>),
    ("export", respond::<export::ExportOptions>),
    ("report", respond::<report::ReportOptions>),
    ("show", respond::<show::ShowOptions>),
    ("plot", respond::<plot::PlotOptions>),
    ("convert", respond::<convert::Convert>),
    ("import", respond::<import::ImportCommand>),
    ("about", respond::<about::About>),
    ("game", respond::<game::GameCommand>),
    ("glance", respond::<glance::Glance>),
    ("placements", respond::<placements::Placements>),
    ("heat", respond::<heat::HeatCommand>),
    ("artwork", respond::<artwork::Artwork>),
    ("link", respond::<link::Link>),
    ("open_link", respond::<link::OpenLink>),
];

/// Answers a request, as the page and the Python package make them. `docs/requests.md` lists them.
///
/// The answer is one line of JSON, with a `result` or else an `error`. No file is read or written.
///
/// ```
/// let request = r#"{"command": "odds", "game": {"board": "classic"}, "at": [65, 81]}"#;
/// assert!(chutes::answer(request, &Default::default()).contains("0.611"));
/// ```
pub fn answer(request: &str, progress: &Progress) -> String {
    dispatch(request, progress).unwrap_or_else(|error| refusal(&error))
}

fn dispatch(request: &str, progress: &Progress) -> Result<String> {
    limits::REQUEST_BYTES.check(request.len())?;
    let mut keys: Keys = from_json(request)?;
    let name = keys.remove("command").ok_or_else(|| Error::request("command is needed"))?;
    let Some((_, respond)) = COMMANDS.iter().find(|command| name == command.0) else {
        let names = listed(COMMANDS.iter().map(|command| command.0), "or");
        return Err(Error::request(format!("command must be {names}")));
    };
    respond(keys, progress)
}

/// The keys that are not any one command's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Common {
    game: GameOptions,
    words: bool,
}

/// Takes the common keys out of `keys`.
fn context(keys: &mut Keys, has_game: bool, progress: &Progress) -> Result<Context<'static>> {
    let names: &[&str] = if has_game { &["game", "words"] } else { &["words"] };
    let common: Keys = inserted(names.iter().filter_map(|&name| keys.remove_entry(name)));
    let Common { game, words } = from_value(common.into())?;
    Ok(Context { wants_words: words, ..Context::new(game, progress.clone()) })
}

fn respond<R: Request>(mut keys: Keys, progress: &Progress) -> Result<String> {
    let mut context = context(&mut keys, R::HAS_GAME, progress)?;
    let request: R = from_value(keys.into())?;
    Ok(request.respond(&mut context)?.finish(&context.warnings))
}
