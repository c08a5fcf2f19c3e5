//! One function from a JSON request to a JSON answer. `docs/requests.md` gives the commands.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::context::{Command, Context};
use super::game_options::GameOptions;
use super::parsing::from_value;
use super::reply::{Reply, refusal};
use super::request_text::from_json;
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

/// It is given the keys that are the command's own.
type Respond = fn(Value, &mut Context) -> Result<Reply>;

const COMMANDS: &[(&str, Respond)] = &[
    ("analyze", respond::<AnalysisOptions>),
    ("simulate", respond::<SimulationOptions>),
    ("odds", respond::<odds::OddsCommand>),
    ("compare", respond::<compare::Compare>),
    ("design", respond::<design::DesignCommand>),
    ("check", respond::<check::CheckCommand>),
    ("matrix", |keys, context| matrix::respond(from_value(keys)?, context)),
    ("play", respond::<play::PlayCommand>),
    ("explain", respond::<explain::Explain>),
    ("export", respond::<export::ExportOptions>),
    ("report", respond::<report::ReportOptions>),
    ("show", respond::<show::ShowOptions>),
    ("plot", respond::<plot::PlotOptions>),
    ("convert", |keys, context| convert::respond(from_value(keys)?, context)),
    ("import", respond::<import::ImportCommand>),
    ("about", |keys, _| about::respond(from_value(keys)?)),
    ("game", |keys, context| game::respond(from_value(keys)?, context)),
    ("glance", |keys, context| glance::respond(from_value(keys)?, context)),
    ("placements", |keys, context| placements::respond(from_value(keys)?, context)),
    ("heat", |keys, context| heat::respond(from_value(keys)?, context)),
    ("artwork", |keys, context| artwork::respond(from_value(keys)?, context)),
    ("link", respond::<link::Link>),
    ("open_link", |keys, context| link::open(from_value(keys)?, context)),
];

const WITHOUT_A_GAME: [&str; 4] = ["convert", "import", "about", "open_link"];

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
    let mut keys: Map<String, Value> = from_json(request)?;
    let name = keys.remove("command").ok_or_else(|| Error::request("command is needed"))?;
    let Some((name, respond)) = COMMANDS.iter().find(|command| name == command.0) else {
        let names = listed(COMMANDS.iter().map(|command| command.0), "or");
        return Err(Error::request(format!("command must be {names}")));
    };
    let common: &[&str] =
        if WITHOUT_A_GAME.contains(name) { &["words"] } else { &["game", "words"] };
    let common = inserted(common.iter().filter_map(|&key| keys.remove_entry(key)));
    let Common { game, words } = from_value(Value::Object(common))?;
    let mut context = Context { wants_words: words, ..Context::new(game, progress.clone()) };
    Ok(respond(keys.into(), &mut context)?.finish(&context.warnings))
}

/// The keys that are not any one command's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Common {
    game: GameOptions,
    words: bool,
}

fn respond<C: Command>(keys: Value, context: &mut Context) -> Result<Reply> {
    let command: C = from_value(keys)?;
    let answer = command.run(context)?;
    command.reply(answer, context)
}
