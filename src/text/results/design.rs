//! What `design` says about the board that it found.

use super::race::{at_a_pace, until_a_win};
use crate::design::{Design, Goal, Scope};
use crate::plain_text::counted;
use crate::text::numbers::{compact, figure, percent, precise};
use crate::text::{Block, Described, Document, game};

impl Described for Design {
    fn document(&self) -> Document {
        let options = &self.request;
        let unit = self.unit();
        let who = match options.players {
            1 => " with one player".into(),
            players => format!(" with {players} players"),
        };
        let until = until_a_win(options.players);
        let is_edit = matches!(options.scope, Scope::Edits(_));
        let before = self
            .mean_before
            .filter(|_| is_edit)
            .map_or(String::new(), |mean| format!(" (it was {})", precise(mean.into())));
        let mut blocks = vec![Block::Lead(format!(
            "A game{who} takes {} {unit}s on average{until}{before}.",
            precise(self.mean.into())
        ))];
        if let Some((minutes, seconds)) = self.minutes.zip(options.seconds_per_turn) {
            blocks.push(Block::Text(format!(
                "{}, it takes {} minutes on average{until}.",
                at_a_pace(seconds),
                figure(minutes, 2)
            )));
        }
        if let Some(minutes) = self.all_finish_minutes.filter(|_| options.players > 1) {
            let minutes = figure(minutes, 2);
            blocks.push(Block::Text(format!(
                "Until everyone is home, it takes {minutes} minutes on average."
            )));
        }
        blocks.extend(self.beside_the_target());
        blocks.extend(self.caveats());
        if !self.meets_target {
            blocks.push(Block::Lead("The target was missed. This is the best board found.".into()));
        }
        if self.ran_out_of_time {
            blocks
                .push(Block::Text("Time ran out; a longer search may find a better board.".into()));
        }
        if self.was_cancelled {
            blocks
                .push(Block::Text("The search was stopped. This is the best board so far.".into()));
        }
        if is_edit {
            blocks.extend((!self.traps_before.is_empty()).then(|| {
                let traps = game::squares(&self.traps_before);
                Block::Text(format!("On the board that was given, a piece can be trapped on {traps}. On this one it cannot."))
            }));
            let heading = if self.edits.is_empty() { "No edit was made." } else { "Edits:" };
            blocks.extend([Block::Gap, Block::Text(heading.into())]);
            blocks.extend(self.edits.iter().map(|edit| Block::Text(format!("  {edit}"))));
        }
        blocks.push(Block::Gap);
        blocks.extend(game::summary(&self.game));
        blocks.push(Block::Note(format!("Seed {}.", options.seed)));
        Document::of(blocks)
    }
}

impl Design {
    fn unit(&self) -> &'static str {
        if self.request.players == 1 { "turn" } else { "round" }
    }

    /// Whether this is a new board that meets its deadline.
    fn fills_its_time(&self) -> bool {
        let Goal::Deadline { chance: wanted, .. } = self.request.goal else { return false };
        !matches!(self.request.scope, Scope::Edits(_)) && self.deadline_chance >= Some(wanted)
    }

    /// Each figure that was asked for, beside what was found.
    pub(super) fn beside_the_target(&self) -> Vec<Block> {
        let options = &self.request;
        let mut blocks = Vec::new();
        if let (Goal::Deadline { minutes, chance: wanted }, Some(chance)) =
            (options.goal, self.deadline_chance)
        {
            let within = if options.players == 1 { "The game ends" } else { "Someone wins" };
            let unit = if minutes == 1.0 { "minute" } else { "minutes" };
            blocks.push(Block::Text(format!(
                "{within} within {} {unit} with chance {}; {} was asked for.",
                compact(minutes),
                percent(chance, 2),
                percent(wanted, 2)
            )));
            if options.scope.is_too_quick(chance, wanted) {
                let advice = "That is quicker than it need be, and a new board should fill its time. \
                              Use more squares or more chutes, or an earlier deadline.";
                blocks.push(Block::Text(advice.into()));
            }
        } else if let Some(wanted) = options.target() {
            let achieved = self.minutes.filter(|_| matches!(options.goal, Goal::Minutes(_)));
            let miss = (achieved.unwrap_or(self.mean) - wanted).abs();
            let verdict = if miss <= options.tolerance { "within" } else { "outside" };
            blocks.push(Block::Text(format!(
                "The target of {} is {} away, {verdict} the tolerance of {}.",
                compact(wanted),
                figure(miss, 4),
                compact(options.tolerance)
            )));
        }
        if let Some(((turns, wanted), chance)) = options.finish_by.zip(self.finish_chance) {
            let is_short = chance < wanted && !self.meets_target;
            let turns = counted(turns, self.unit());
            let chance = percent(chance, 3);
            let wanted = percent(wanted, 3);
            let ending = if options.players == 1 { "of finishing" } else { "that someone wins" };
            blocks.push(Block::Text(format!(
                "The chance {ending} within {turns} is {chance}; {wanted} was asked for."
            )));
            if is_short && self.fills_its_time() {
                let advice = "A new board fills its time, and so may be too slow for that. Use an earlier deadline.";
                blocks.push(Block::Text(advice.into()));
            }
        }
        blocks
    }

    /// Whose figures these are, where a reader might take them for another game's.
    pub(super) fn caveats(&self) -> Vec<Block> {
        let players = self.request.players;
        let quickest = (players > 1 && self.game.rules().allow_choices())
            .then(|| "These figures are for quickest play, as if each player were alone.".into());
        let quickest = quickest.or(game::if_choosing_alone(&self.game, players));
        let caveats = [game::if_meant_for_several(&self.game, players), quickest];
        caveats.into_iter().flatten().map(Block::Text).collect()
    }
}
