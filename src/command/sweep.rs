//! Every combination of some settings, as the variants to compare.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use serde::Deserialize;
use serde_json::Value;

use super::game_options::GameOptions;
use super::rule_options::rule_named;
use super::rule_text::rule_text;
use crate::analysis::Variant;
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{listed, quoted};
use crate::progress::Progress;
use crate::read::Setup;
use crate::rules::{Rule, Shape};
use crate::values::as_text;
use crate::warning::Warning;

/// Every variant keeps its own board.
const BYTES_A_SQUARE: usize = 50;

/// Each setting's name, with `-` or `_`, and its values or ranges.
#[derive(Deserialize)]
pub(crate) struct Vary(Vec<(String, Vec<Value>)>);

impl Vary {
    /// Those of the boards that are not built in.
    #[cfg(feature = "cli")]
    pub fn files(&self) -> impl Iterator<Item = &std::path::Path> {
        let boards =
            self.0.iter().filter(|setting| setting.0 == "board").flat_map(|setting| &setting.1);
        boards
            .filter_map(Value::as_str)
            .map(std::path::Path::new)
            .filter(|name| !super::game_options::is_built_in(name))
    }
}

/// Clap derives no flag that takes a list each time that it is given.
impl Args for Vary {
    fn augment_args(command: Command) -> Command {
        let help =
            "board, players or any flag below, with values or ranges such as d2..d20 (repeatable)";
        let flag = Arg::new("vary").long("vary").value_names(["NAME", "VALUE"]).help(help);
        command.arg(flag.num_args(2..).action(ArgAction::Append).required(true))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Vary {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let mut settings = Vec::new();
        for mut words in matches.get_occurrences::<String>("vary").into_iter().flatten() {
            let name = words.next().map(|name| name.replace('_', "-")).unwrap_or_default();
            settings.push((name, words.map(|word| word.as_str().into()).collect()));
        }
        Ok(Self(settings))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// One setting and the values that it takes.
struct Axis {
    /// As the front end spells it.
    name: String,
    /// As in a file.
    key: String,
    values: Vec<String>,
}

pub(crate) struct Sweep(Vec<Axis>);

/// Gives the board of a name, or with `None` the one that is not varied, or the reason for neither.
pub(crate) type Boards<'a> = &'a mut dyn FnMut(Option<&str>) -> Result<Setup>;

impl Sweep {
    pub fn new(vary: &Vary) -> Result<Self> {
        let keys: Vec<&str> =
            ["board"].into_iter().chain(GameOptions::names()).chain(["players"]).collect();
        let mut axes: Vec<Axis> = Vec::new();
        let mut variants = 1_usize;
        for (name, ranges) in &vary.0 {
            let key = name.replace('-', "_");
            if !keys.contains(&key.as_str()) {
                return Err(Error::request(format!(
                    "{} cannot vary; choose from {}",
                    quoted(name),
                    listed(&keys, "or")
                )));
            }
            if axes.iter().any(|axis| axis.key == key) {
                return Err(Error::request(format!(
                    "{name} varies twice; list its values together"
                )));
            }
            let mut values = Vec::new();
            for range in ranges {
                let text =
                    rule_named(&key).map_or_else(|_| as_text(range), |rule| label_of(rule, range));
                // A range in paint is one value: the squares that have the colour.
                values.extend(if key == "paint" { vec![text] } else { spelt_out(&text)? });
                limits::VARIANTS.check(values.len())?;
            }
            if values.is_empty() {
                return Err(Error::request(format!("{name} has no values to vary over")));
            }
            variants = variants.saturating_mul(values.len());
            limits::VARIANTS.check(variants)?;
            axes.push(Axis { name: name.clone(), key, values });
        }
        Ok(Self(axes))
    }

    pub fn varies(&self, key: &str) -> bool {
        self.0.iter().any(|axis| axis.key == key)
    }

    /// For a list that was typed as `4,6,8`, which is one die and leaves nothing to compare.
    pub fn lone_list(&self) -> Option<Warning> {
        let [Axis { name, values, .. }] = &self.0[..] else { return None };
        let [value] = &values[..] else { return None };
        let text = format!("{} is taken as one value of {name}", quoted(value));
        let warning = Warning::new(text).with_hint("to compare several, part them with spaces");
        (value.contains(',') && !value.contains(':')).then(|| warning.about("vary"))
    }

    /// The last setting changes fastest. `changes` and `players` hold where nothing varies.
    pub fn variants(
        &self,
        changes: &GameOptions,
        players: Option<usize>,
        boards: Boards,
        progress: &Progress,
    ) -> Result<Vec<Variant>> {
        let count: usize = self.0.iter().map(|axis| axis.values.len()).product();
        let mut variants = Vec::new();
        let mut squares = 0;
        for number in 0..count {
            progress.stage("Making the variants").report(number as f64 / count as f64)?;
            let variant = variant(&self.choice(number), changes.clone(), players, boards);
            squares += variant.squares();
            limits::VARIANT_SQUARES.check(squares)?;
            progress.reserve((BYTES_A_SQUARE * squares) as f64)?;
            variants.push(variant);
        }
        Ok(variants)
    }

    fn choice(&self, mut number: usize) -> Vec<(&Axis, &str)> {
        let mut chosen = Vec::new();
        for axis in self.0.iter().rev() {
            chosen.insert(0, (axis, axis.values[number % axis.values.len()].as_str()));
            number /= axis.values.len();
        }
        chosen
    }
}

/// An empty list needs a word in its row.
fn label_of(rule: &Rule, value: &Value) -> String {
    let text = rule_text(rule, value);
    match rule.shape {
        _ if !text.is_empty() => text,
        _ if rule.key == "enter_on" => "any".into(),
        Shape::Rolls | Shape::Dice | Shape::Openings => "none".into(),
        _ => text,
    }
}

fn variant(
    chosen: &[(&Axis, &str)],
    mut changes: GameOptions,
    mut players: Option<usize>,
    boards: Boards,
) -> Variant {
    let in_full = |&(axis, value): &(&Axis, &str)| {
        (axis.name.clone(), changes.rules.joined(&axis.key, value))
    };
    let values: Vec<(String, String)> = chosen.iter().map(in_full).collect();
    let mut build = || {
        let mut board = None;
        for ((axis, _), (_, value)) in chosen.iter().zip(&values) {
            match axis.key.as_str() {
                "board" => board = Some(value.as_str()),
                "players" => {
                    let refusal =
                        |_| Error::request(format!("{} is not a number of players", quoted(value)));
                    players = Some(value.parse().map_err(refusal)?);
                }
                key => changes.add(key, value)?,
            }
        }
        changes.apply(boards(board)?)
    };
    match build() {
        Ok(game) => Variant::new(values, game, players),
        Err(reason) => Variant::refused(values, reason),
    }
}

/// `d2..d20`, `d2..20`, `1..4` or `0.5..1` as its values, in steps of the last decimal. Anything else is itself.
fn spelt_out(value: &str) -> Result<Vec<String>> {
    let (from, to) = value.split_once("..").unwrap_or_default();
    let stem = from.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let ends = [&from[stem.len()..], to.strip_prefix(stem).unwrap_or(to)];
    let [(from_units, from_rest), (to_units, to_rest)] =
        ends.map(|end| end.split_once('.').unwrap_or((end, "")));
    let decimals = from_rest.len().max(to_rest.len());
    let in_steps = |units: &str, rest: &str| {
        format!("{units}{rest}{}", "0".repeat(decimals - rest.len())).parse::<u32>().ok()
    };
    // `2...4` does not end at 0.4.
    let is_clear = from_units.is_empty() || !to_units.is_empty();
    let steps = in_steps(from_units, from_rest).zip(in_steps(to_units, to_rest));
    let Some((first, last)) = steps.filter(|_| is_clear && !ends.contains(&"")) else {
        return Ok(vec![value.to_owned()]);
    };
    limits::VARIANTS.check_estimate(f64::from(first.abs_diff(last)) + 1.0)?;
    let width = decimals + from_units.len().min(1);
    let written = |step: u32| {
        let number = if first <= last { first + step } else { first - step }.to_string();
        let digits = "0".repeat(width.saturating_sub(number.len())) + &number;
        let (units, rest) = digits.split_at(digits.len() - decimals);
        format!("{stem}{units}{}{rest}", if decimals > 0 { "." } else { "" })
    };
    Ok((0..=first.abs_diff(last)).map(written).collect())
}

#[test]
fn a_range_keeps_the_form_of_its_ends() {
    for (range, values) in [
        ("b.1..b.3", "b.1 b.2 b.3"),
        (".09...11", ".09 .10 .11"),
        (".9..1", ".9 1.0"),
        ("d9..11", "d9 d10 d11"),
        ("1:1.1..0.9", "1:1.1 1:1.0 1:0.9"),
        ("2...4", "2...4"),
        ("../a.toml", "../a.toml"),
    ] {
        assert_eq!(spelt_out(range).unwrap().join(" "), values);
    }
}
