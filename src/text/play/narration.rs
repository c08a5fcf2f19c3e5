//! The sentences of a game in progress, which its lines, its screen and its scene all use.

use super::Commentary;
use super::move_words::{cost, place, told};
use crate::board::{JumpKind, Square};
use crate::error::{Error, Result};
use crate::plain_text::{capitalised, counted, grouped, listed, shortened};
use crate::play::{Move, Outlook, Pass, Play, Standing};
use crate::rules::{Event, OnMeet, verb};
use crate::text::actions::Kind;
use crate::text::numbers::{figure, percent};
use crate::text::{Block, Table};

const ADVISED_DRAW: &str = "If everyone follows the advice, no one wins.";
const TOO_COSTLY: &str = "With so many pieces that meet, the chances take too long to show.";

impl Play {
    /// What the advice is. Among rivals, a lone player's choice is only the quickest.
    pub(crate) fn advice_word(&self) -> &'static str {
        if self.duel.is_some() { "best" } else { "quickest" }
    }
}

/// A name for each seat, or none for a lone player who gave none. `given` is empty, or has one for each.
pub(crate) fn seat_names(players: usize, given: &[String]) -> Result<Vec<String>> {
    if !given.is_empty() && given.len() != players {
        return Err(Error::request(format!(
            "there must be a name for each player, not {} for {}",
            counted(given.len() as u64, "name"),
            counted(players as u64, "player")
        ))
        .about("names"));
    }
    let name = |seat: usize| match given.get(seat).map(|name| name.trim()) {
        Some(name) if !name.is_empty() => Some(shortened(name, 24)),
        _ => (players > 1).then(|| format!("Player {}", seat + 1)),
    };
    Ok((0..players).filter_map(name).collect())
}

impl Commentary {
    /// `seat` counts from 1.
    pub(super) fn name(&self, seat: usize) -> Option<&str> {
        self.names.get(seat - 1).map(String::as_str)
    }

    /// What a list of the players calls each.
    pub(crate) fn players(&self) -> Vec<&str> {
        if self.names.is_empty() {
            vec!["You"]
        } else {
            self.names.iter().map(String::as_str).collect()
        }
    }

    /// The last move, what its choices cost, and the turns that then passed.
    pub(crate) fn last_sentences(&self, play: &Play) -> Vec<String> {
        let blocks = self.last_move_blocks(play);
        blocks.iter().filter_map(Block::words).map(|text| text.trim().to_owned()).collect()
    }

    pub(super) fn last_move_blocks(&self, play: &Play) -> Vec<Block> {
        let Some(played) = play.moves().last() else { return self.passes_after(play, 0) };
        let meeting = self.meeting(play, played).unwrap_or_default();
        let told = told(play, played);
        let again = if play.is_mid_turn() && !told.ends_with(Kind::Again.meaning()) {
            let die = play.game().rules().die_at(play.best_die().unwrap_or(0));
            format!(" {} again.", capitalised(verb(die)))
        } else {
            String::new()
        };
        let mut blocks = vec![Block::Text(format!(
            "{}: {told}.{meeting}{again}",
            self.turn(play, played.turn, played.player)
        ))];
        let costs = play.regrets.iter().map(|regret| cost(regret, play.positions().len()));
        blocks.extend(costs.map(|cost| Block::Note(format!("  {cost}"))));
        blocks.extend(self.passes_after(play, played.turn));
        blocks
    }

    fn passes_after(&self, play: &Play, turn: u64) -> Vec<Block> {
        let earlier = play.passes().partition_point(|pass| pass.turn <= turn);
        play.passes()[earlier..].iter().map(|&pass| Block::Text(self.pass(play, pass))).collect()
    }

    /// Each player's turns are counted on their own, as at a table.
    fn turn(&self, play: &Play, turn: u64, seat: usize) -> String {
        match self.name(seat) {
            Some(name) => format!("{name}, turn {}", play.round_of(turn)),
            None => format!("Turn {turn}"),
        }
    }

    fn pass(&self, play: &Play, Pass { player, turn }: Pass) -> String {
        let square = play.positions()[player - 1];
        let is_alone = play.positions().iter().filter(|&&other| other == square).count() == 1;
        let is_held = is_alone && play.game().board().is_hold(square);
        format!(
            "{}: {} on {}.",
            self.turn(play, turn, player),
            if is_held { "stuck" } else { "misses this turn" },
            place(play.game(), square)
        )
    }

    fn meeting(&self, play: &Play, played: &Move) -> Option<String> {
        let is_beside =
            |&(seat, square): &(usize, Square)| seat != played.player && square == played.to;
        if play.events.contains(&Event::Caught) {
            let freed: Vec<&str> = (1..)
                .zip(play.positions())
                .filter(is_beside)
                .filter_map(|(seat, _)| self.name(seat))
                .collect();
            return (!freed.is_empty()).then(|| {
                format!(" That joins {}, and company frees a piece.", listed(freed, "and"))
            });
        }
        let meeting = play.meeting?;
        let others = listed(played.met().into_iter().filter_map(|seat| self.name(seat)), "and");
        Some(match play.game().rules().on_meet {
            OnMeet::Bump => format!(" That bumps {others} back to the start."),
            OnMeet::Swap => format!(" That swaps {others} to {}.", played.from),
            _ => format!(
                " But {} is taken by {others}, so the piece stays on {}.",
                meeting.square, played.from
            ),
        })
    }

    /// The outlook in a sentence, or why there is none.
    pub(crate) fn outlook_or_why(&self, play: &Play, outlook: Option<&Outlook>) -> Option<Block> {
        match outlook {
            Some(outlook) => Some(Block::Text(self.outlook(play, outlook))),
            None => self.forecast.is_too_costly.then(|| Block::Note(TOO_COSTLY.into())),
        }
    }

    pub(super) fn outlook(&self, play: &Play, outlook: &Outlook) -> String {
        match outlook {
            Outlook::StuckAsAdvised => ADVISED_DRAW.into(),
            Outlook::Stuck if play.game().interacts(play.states.len()) || play.duel.is_some() => {
                "A draw: no one can win any more.".into()
            }
            Outlook::Stuck => "Trapped: the goal can no longer be reached.".into(),
            Outlook::TurnsLeft(mean) => {
                let after = if play.is_mid_turn() { " after this one" } else { "" };
                format!("Expected turns left{after}: {}.", figure(*mean, 1))
            }
            Outlook::FinishChance(chance) => {
                format!("Chance of ever finishing: {}.", percent(chance.min(1.0 - 1e-12), 1))
            }
            Outlook::WinChances(wins, draw) => {
                let shown = |chance: f64| {
                    if chance > 0.0 && chance < 0.001 { "<0.1%".into() } else { percent(chance, 1) }
                };
                let chance = |(seat, &chance): (usize, &f64)| {
                    format!("{} {}", self.name(seat).unwrap_or_default(), shown(chance))
                };
                let mut chances = (1..).zip(wins).map(chance).collect::<Vec<_>>().join(", ");
                if *draw > 0.0 {
                    chances += &format!("; a draw {}", shown(*draw));
                }
                format!("Chance to win: {chances}.")
            }
        }
    }

    /// How the game ended, and the tallies.
    pub(crate) fn ending(&self, play: &Play, standing: Option<Standing>) -> Vec<Block> {
        let mut blocks = self.verdict(play, standing);
        blocks.push(Block::Gap);
        blocks.extend(self.tallies(play));
        blocks
    }

    pub(super) fn verdict(&self, play: &Play, standing: Option<Standing>) -> Vec<Block> {
        let turns = play.turns();
        let rolls = play.moves().len() as u64;
        let length = if turns == rolls {
            counted(turns, "move")
        } else {
            format!("{} ({})", counted(turns, "turn"), counted(rolls, "roll"))
        };
        let lead = match play.winner().map(|winner| self.name(winner)) {
            None if play.is_over() => format!("No one can win. Stopped after {length}."),
            None if play.is_stuck() => format!("{ADVISED_DRAW} Stopped after {length}."),
            None => format!("Stopped after {length}."),
            Some(None) => format!("You win in {length}!"),
            Some(Some(name)) => {
                format!("{name} wins in {}!", counted(play.round_of(turns), "turn"))
            }
        };
        let mut blocks = vec![Block::Lead(lead)];
        blocks.extend(standing.map(luck).map(Block::Text));
        blocks
    }

    /// What each player did, and how often each jump was taken.
    fn tallies(&self, play: &Play) -> Vec<Block> {
        let row = |(seat, square): (usize, Square)| {
            let rolls = play.moves().iter().filter(|played| played.player == seat).count();
            let jumps = play.jumps_by_seat[seat - 1];
            let name = shortened(self.name(seat).unwrap_or("You"), 14);
            let rolls = grouped(rolls as u64);
            [name, square.to_string(), rolls, grouped(jumps.ladders), grouped(jumps.chutes)]
        };
        let rows = (1..).zip(play.positions()).map(row);
        let mut blocks =
            vec![Block::Table(Table::new(["", "Square", "Rolls", "Ladders", "Chutes"], rows))];
        for (kind, heading) in
            [(JumpKind::Ladder, "Ladders climbed"), (JumpKind::Chute, "Chutes slid down")]
        {
            let mut told = Vec::new();
            for ((_, jump), times) in play.game().board().jumps_of(kind).zip(play.tally(kind)) {
                match times {
                    0 => {}
                    1 => told.push(jump.to_string()),
                    _ => told.push(format!("{jump} ×{times}")),
                }
            }
            if !told.is_empty() {
                blocks.push(Block::Text(format!("{heading}: {}.", told.join(", "))));
            }
        }
        blocks
    }
}

/// In words that suit a child.
fn luck(Standing { slower, as_long, all_end }: Standing) -> String {
    let in_a_hundred = (100.0 * slower).round() as u64;
    let verdict: String = match in_a_hundred {
        100.. => "That was amazingly quick! Almost every game takes longer.".into(),
        65.. => format!("That was quick! {in_a_hundred} games in 100 take longer."),
        _ if (100.0 * (slower + as_long)).round() >= 35.0 => {
            "That is about as long as most games take.".into()
        }
        _ => "That was a long way round, and you kept going. Well done!".into(),
    };
    verdict + if all_end { "" } else { " Games that never end are left out." }
}
