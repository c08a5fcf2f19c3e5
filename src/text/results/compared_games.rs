//! Which games a comparison is of, beyond what its columns show.

use std::collections::{BTreeSet, HashSet};

use super::race::how_they_play;
use crate::analysis::{Figures, Variants};
use crate::order::in_groups;
use crate::plain_text::{embedded, listed, shortened};
use crate::rules::RULES;
use crate::text::game;
use crate::warning::Warning;

impl Variants {
    /// Each thing that is said of any solved variant, once, with the name of the rows that it holds for.
    fn said<T: ToString>(&self, say: &dyn Fn(&Figures) -> Vec<T>) -> Vec<(Option<String>, T)> {
        let mut all = Vec::new();
        for (row, variant) in self.variants.iter().enumerate() {
            let said = variant.figures.as_ref().map_or(Vec::new(), say);
            all.extend(said.into_iter().map(|thing| (thing.to_string(), (row, thing))));
        }
        let whose = |(_, alike): (String, Vec<(usize, T)>)| {
            let those = self.those(&alike.iter().map(|said| said.0).collect());
            Some((those, alike.into_iter().next()?.1))
        };
        in_groups(all).into_iter().filter_map(whose).collect()
    }

    /// Names some solved rows, by one setting if that is enough: "start 5 and 10". `None` for all.
    fn those(&self, rows: &BTreeSet<usize>) -> Option<String> {
        let is_other = |row: &usize| self.variants[*row].figures.is_some() && !rows.contains(row);
        let others: Vec<usize> = (0..self.variants.len()).filter(is_other).collect();
        if others.is_empty() {
            return None;
        }
        let places = self.differing();
        let by_one = |&place: &usize| {
            let label = |row: &usize| &self.variants[*row].labels[place];
            let theirs: HashSet<&String> = others.iter().map(label).collect();
            let ours = in_groups(rows.iter().map(|row| (label(row), ())));
            let ours = ours.iter().map(|(label, _)| *label);
            let is_enough = !ours.clone().any(|label| theirs.contains(label));
            is_enough.then(|| format!("{} {}", self.setting(place), listed(ours, "and")))
        };
        let one_by_one =
            || Vec::from_iter(rows.iter().map(|&row| self.variants[row].label(&places)));
        let name = places.iter().find_map(by_one).unwrap_or_else(|| one_by_one().join("; "));
        Some(embedded(&name, 100))
    }

    /// Those of every variant, each once.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let told = |(those, warning): (Option<String>, Warning)| match those {
            Some(those) => warning.within(&format!("with {those}")),
            None => warning,
        };
        Warning::first_few(self.said(&|figures| figures.warnings.clone()).into_iter().map(told))
    }

    /// The players, the board and the rules, as far as no column shows them.
    pub(crate) fn in_common(&self) -> Vec<String> {
        const MOST_TOLD: usize = 6;
        let Some(first) = self.solved().next() else { return Vec::new() };
        let board = game::name_and_contents(&first.game);
        let same_board = self.solved().all(|other| game::name_and_contents(&other.game) == board);
        let players = first.players();
        let same_players = players > 1 && self.solved().all(|other| other.players() == players);
        let mut shared = Vec::from_iter(same_players.then(|| format!("{players} players")));
        shared.extend(same_board.then_some(board));
        let mut of_some = Vec::new();
        for (those, rules) in in_groups(self.rules_without_a_column()) {
            match those {
                Some(those) => of_some.push(format!("With {those}: {}.", rules.join("; "))),
                None => shared.extend(rules),
            }
        }
        if of_some.len() > MOST_TOLD {
            of_some.splice(MOST_TOLD.., ["More rules differ than can be told here.".into()]);
        }
        let all = if self.solved().count() < self.variants.len() { "those solved" } else { "them" };
        let shared =
            (!shared.is_empty()).then(|| format!("In all of {all}: {}.", shared.join("; ")));
        shared.into_iter().chain((!same_board).then(|| self.board_names())).chain(of_some).collect()
    }

    /// A board brings its own rules, and one rule's words may depend on another's value.
    fn rules_without_a_column(&self) -> Vec<(Option<String>, String)> {
        let key = |place: usize| self.setting(place).replace('-', "_");
        let columns: Vec<String> = self.differing().into_iter().map(key).collect();
        let goals: HashSet<_> = self.solved().map(|figures| figures.game.board().goal()).collect();
        self.said(&|Figures { game, .. }| {
            let rules = RULES.iter().filter(|rule| !columns.iter().any(|key| key == rule.key));
            let sentences = rules.filter_map(|rule| game::rule_in_brief(rule, game));
            // On boards of several sizes, one rule would read differently for its goal's number alone.
            let past = format!("past {}", game.board().goal());
            let for_all = if goals.len() > 1 { "past the goal" } else { &past };
            sentences.map(|sentence| sentence.replace(&past, for_all)).collect()
        })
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
        let ways = self.said(&|figures| {
            let players = figures.players();
            let choices = how_they_play(figures.play(), players).map(String::from);
            let alone = [game::if_choosing_alone, game::if_meant_for_several]
                .map(|say| say(&figures.game, players));
            choices.into_iter().chain(alone.into_iter().flatten()).collect()
        });
        let told = |(those, ways): (Option<String>, Vec<String>)| {
            those.map_or(String::new(), |those| format!("With {those}: ")) + &ways.join(" ")
        };
        in_groups(ways).into_iter().map(told).collect()
    }
}
