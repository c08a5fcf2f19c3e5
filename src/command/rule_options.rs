//! A flag, and a key of a request's `rules`, for each row of the table of rules.

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::rule_text::rule_text;
use crate::error::{Error, Result};
use crate::order::inserted;
use crate::read::unknown_name;
use crate::rules::{RULES, Rule, Rules, Shape};

/// The rules that were given, by their keys.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct RuleOptions(Map<String, Value>);

pub(super) fn rule_named(name: &str) -> Result<&'static Rule> {
    let unknown = || Error::rules(unknown_name("rule", name, RULES.iter().map(|rule| rule.key)));
    RULES.iter().find(|rule| rule.key == name).ok_or_else(unknown)
}

impl RuleOptions {
    /// A setting's value, after any that were given for it, if it is a rule whose flag repeats.
    pub(super) fn joined(&self, key: &str, text: &str) -> String {
        let repeats = |rule: &&Rule| matches!(rule.shape, Shape::Dice | Shape::Openings);
        let given = rule_named(key).ok().filter(repeats).zip(self.0.get(key));
        let given = given.map(|(rule, value)| rule_text(rule, value));
        match given.filter(|given| !["", "none"].contains(&given.as_str())) {
            Some(given) if text == "none" => given,
            Some(given) => format!("{given};{text}"),
            None => text.to_owned(),
        }
    }

    pub(super) fn set(&mut self, rule: &Rule, text: &str) {
        self.0.insert(rule.key.into(), text.into());
    }

    pub(super) fn apply(&self, rules: &mut Rules) -> Result<()> {
        for (name, value) in &self.0 {
            let rule = rule_named(name)?;
            (rule.read)(rules, &rule_text(rule, value)).map_err(|error| error.about(rule.key))?;
        }
        Ok(())
    }
}

fn flag(rule: &'static Rule) -> Arg {
    let flag = Arg::new(rule.key).long(rule.key.replace('_', "-")).help(rule.help);
    // A value that clap checks is bad usage if it is wrong. A die is checked with the rules.
    let checked = ValueParser::new(|text: &str| {
        (rule.read)(&mut Rules::default(), text).map(|()| text.to_owned())
    });
    match rule.shape {
        Shape::Square => flag.value_name("S").value_parser(checked),
        Shape::Rolls => flag.value_name("ROLLS").value_parser(checked),
        Shape::Word(words) => {
            flag.value_name("RULE").value_parser(PossibleValuesParser::new(words))
        }
        Shape::Chance => flag.value_name("P").allow_negative_numbers(true),
        Shape::Switch => flag
            .value_name("BOOL")
            .value_parser(checked)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Shape::Dice => flag.value_name("SPEC").action(ArgAction::Append),
        Shape::Openings => flag.value_name("ROLL:A[,B…]").action(ArgAction::Append),
        Shape::Die => flag.value_name("SPEC").allow_hyphen_values(true),
    }
}

impl Args for RuleOptions {
    fn augment_args(command: Command) -> Command {
        command.args(RULES.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleOptions {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let given = |rule: &'static Rule| {
            let values: Vec<&str> =
                matches.get_many::<String>(rule.key)?.map(String::as_str).collect();
            Some((rule.key.to_owned(), values.join(";").into()))
        };
        Ok(Self(inserted(RULES.iter().filter_map(given))))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
