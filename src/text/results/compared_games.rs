//! Which games a comparison is of, beyond what its columns show.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::race::how_they_play;
use crate::analysis::{Compared, Figures, Variants};
use crate::order::in_groups;
use crate::plain_text::{capitalised, counted, embedded, listed, shortened};
use crate::rules::RULES;
use crate::text::game;
use crate::warning::Warning;

/// More names or notes than this would bury the table.
const MOST_TOLD: usize = 6;

/// What there is to say of one solved variant.
type Say<'a, T> = dyn Fn(&Compared, &Figures) -> Vec<T> + 'a;

impl Variants {
    /// Each thing that is said of any solved variant, once, with the name of the rows that it holds for.
    fn said<T: ToString>(&self, say: &Say<T>) -> Vec<(Option<String>, T)> {
        let mut all = Vec::new();
        for (row, variant) in self.variants.iter().enumerate() {
            let said = variant.figures.as_ref().map_or(Vec::new(), |figures| say(variant, figures));
            all.extend(said.into_iter().map(|thing| (thing.to_string(), (row, thing))));
        }
        let whose = |(_, alike): (String, Vec<(usize, T)>)| {
            let those = self.those(&alike.iter().map(|said| said.0).collect());
            Some((those, alike.into_iter().next()?.1))
        };
        in_groups(all).into_iter().filter_map(whose).collect()
    }

    /// Names some solved rows by as few settings as will do: "with start 5 and 10", or for boards
    /// alone "on mini". `None` for all of them.
    fn those(&self, rows: &BTreeSet<usize>) -> Option<String> {
        let is_other = |row: &usize| self.variants[*row].figures.is_some() && !rows.contains(row);
        let others: Vec<usize> = (0..self.variants.len()).filter(is_other).collect();
        if others.is_empty() {
            return None;
        }
        let label = |row: usize, place: usize| &self.variants[row].labels[place];
        let ours: Vec<HashSet<&String>> = (0..self.variants[0].labels.len())
            .map(|place| rows.iter().map(|&row| label(row, place)).collect())
            .collect();
        let are_enough = |places: &[usize]| {
            let is_alike =
                |&row: &usize| places.iter().all(|&at| ours[at].contains(label(row, at)));
            !others.iter().any(is_alike)
        };
        let mut places = self.differing();
        if !are_enough(&places) {
            let each = rows.iter().map(|&row| self.variants[row].label(&places));
            return Some(format!("with {}", first_few(each.collect()).join("; ")));
        }
        for spare in (0..places.len()).rev() {
            let fewer = [&places[..spare], &places[spare + 1..]].concat();
            if are_enough(&fewer) {
                places = fewer;
            }
        }
        let values = |place: usize| {
            let each = in_groups(rows.iter().map(|&row| (label(row, place).clone(), ())));
            listed(first_few(each.into_iter().map(|value| value.0).collect()), "and")
        };
        let named = |&place: &usize| format!("{} {}", self.setting(place), values(place));
        Some(match places[..] {
            [place] if self.setting(place) == "board" => format!("on {}", values(place)),
            _ => format!("with {}", Vec::from_iter(places.iter().map(named)).join(", ")),
        })
    }

    /// Those of every variant, each once.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let told = |(those, warning): (Option<String>, Warning)| {
            let by_its_file = warning.0.file.as_ref().map(|file| format!("on {file}"));
            match those.filter(|those| Some(those) != by_its_file.as_ref()) {
                Some(those) => warning.within(&those),
                None => warning,
            }
        };
        Warning::first_few(self.said(&|_, figures| figures.warnings.clone()).into_iter().map(told))
    }

    /// The players, the board and the rules, as far as no column shows them.
    pub(crate) fn in_common(&self) -> Vec<String> {
        let Some(first) = self.solved().next() else { return Vec::new() };
        let board = game::name_and_contents(&first.game);
        let same_board = self.solved().all(|other| game::name_and_contents(&other.game) == board);
        let players = first.players();
        let same_players = players > 1 && self.solved().all(|other| other.players() == players);
        let (rules, own_rules) = self.shared_and_own_rules();
        let players = same_players.then(|| format!("{players} players"));
        let parts =
            Vec::from_iter(players.into_iter().chain(same_board.then_some(board)).chain(rules));
        let all = if self.solved().count() < self.variants.len() { "those solved" } else { "them" };
        let shared = (!parts.is_empty()).then(|| format!("In all of {all}: {}.", parts.join("; ")));
        shared
            .into_iter()
            .chain((!same_board).then(|| self.board_names()))
            .chain(own_rules)
            .collect()
    }

    /// The rules of all, and notes on the others: first those of each board, and then those that are left.
    fn shared_and_own_rules(&self) -> (Vec<String>, Vec<String>) {
        let rules_of = self.rules_without_a_column();
        let mut of_board: HashMap<_, Vec<String>> = HashMap::new();
        for variant in &self.variants {
            let Some(rules) = variant.figures.as_ref().map(&rules_of) else { continue };
            let so_far = of_board.entry(board_of(variant)).or_insert_with(|| rules.clone());
            so_far.retain(|rule| rules.contains(rule));
        }
        let mut shared = of_board.values().next().cloned().unwrap_or_default();
        shared.retain(|rule| of_board.values().all(|rules| rules.contains(rule)));
        let without = |rules: &[String], told: &[String]| {
            Vec::from_iter(rules.iter().filter(|rule| !told.contains(rule)).cloned())
        };
        let by_board = self.said(&|variant, _| {
            let own = without(&of_board[&board_of(variant)], &shared);
            Vec::from_iter((!own.is_empty()).then(|| own.join("; ")))
        });
        let by_row = self
            .said(&|variant, figures| without(&rules_of(figures), &of_board[&board_of(variant)]));
        let told = |(those, rules): (_, Vec<String>)| as_a_note((those, rules.join("; ") + "."));
        let mut notes = Vec::new();
        for said in [by_board, by_row].map(in_groups) {
            let is_cut = said.len() > MOST_TOLD;
            notes.extend(said.into_iter().take(MOST_TOLD).map(told));
            if is_cut {
                notes.push("More rules differ than can be told here.".into());
                break;
            }
        }
        (shared, notes)
    }

    /// These too may differ, since a board brings its own and one rule's words may depend on another.
    fn rules_without_a_column(&self) -> impl Fn(&Figures) -> Vec<String> {
        let key = |place: usize| self.setting(place).replace('-', "_");
        let columns: Vec<String> = self.differing().into_iter().map(key).collect();
        let goals: HashSet<_> = self.solved().map(|figures| figures.game.board().goal()).collect();
        move |Figures { game, .. }| {
            let rules = RULES.iter().filter(|rule| !columns.iter().any(|key| key == rule.key));
            let sentences = rules.filter_map(|rule| game::rule_in_brief(rule, game));
            // On boards of several sizes, one rule would read differently for its goal's number alone.
            let past = format!("past {}", game.board().goal());
            let for_all = if goals.len() > 1 { "past the goal" } else { &past };
            sentences.map(|sentence| sentence.replace(&past, for_all)).collect()
        }
    }

    /// A board's name says if it was changed, which its value in the table does not.
    fn board_names(&self) -> String {
        let named = in_groups(self.solved().map(|figures| (game::name(&figures.game), ())));
        let names = listed(named.into_iter().map(|named| named.0), "and");
        format!("Played on {}.", shortened(&names, 150))
    }

    /// How the players choose, or that one plays a game for several. It names the variants that
    /// are meant, unless all are.
    pub(crate) fn ways_of_play(&self) -> Vec<String> {
        let ways = self.said(&|_, figures| {
            let players = figures.players();
            let choices = how_they_play(figures.play(), players).map(String::from);
            let alone = [game::if_choosing_alone, game::if_meant_for_several]
                .map(|say| say(&figures.game, players));
            let said = Vec::from_iter(choices.into_iter().chain(alone.into_iter().flatten()));
            Vec::from_iter((!said.is_empty()).then(|| said.join(" ")))
        });
        ways.into_iter().map(as_a_note).collect()
    }
}

/// `None` unless the board varies.
fn board_of(variant: &Compared) -> Option<&str> {
    variant.values.iter().find(|value| value.0 == "board").map(|value| value.1.as_str())
}

fn as_a_note((those, said): (Option<String>, String)) -> String {
    those.map_or(String::new(), |those| capitalised(&those) + ": ") + &said
}

/// Each is kept whole, and the rest are counted.
fn first_few(all: Vec<String>) -> Vec<String> {
    let more = (all.len() > MOST_TOLD).then(|| counted((all.len() - MOST_TOLD) as u64, "other"));
    all.iter().take(MOST_TOLD).map(|name| embedded(name, usize::MAX)).chain(more).collect()
}
