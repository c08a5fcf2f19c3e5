//! What the report says, and in what order.

use super::maps::Maps;
use crate::analysis::{Analysis, Heat, HeatMap, SquareStats};
use crate::crosscheck::Study;
use crate::draw::chart::{self, Chart, Paper};
use crate::draw::picture::Picture;
use crate::order::Order;
use crate::plain_text::shortened;
use crate::text::numbers::figure;
use crate::text::results::{analysis, choices, histogram, jumps, race, simulation};
use crate::text::{Block, Table, game};

/// Narrow enough that the labels can be read on a phone.
const CHART_WIDTH: f64 = 460.0;
const LONGEST_DESCRIPTION: usize = 2_000;

/// Something that stays in one piece as the page fills its two columns.
pub(super) enum Card {
    Picture(Picture),
    /// Its HTML.
    Slider(String),
    Words(Vec<Block>),
}

#[derive(Default)]
pub(super) struct Section {
    pub id: &'static str,
    pub title: &'static str,
    /// Across the whole page, above the cards and below them.
    pub above: Vec<Block>,
    pub cards: Vec<Card>,
    pub below: Vec<Block>,
}

/// The answer for as many players as were asked about, and then that for one.
pub(super) fn opening(study: &Study) -> Vec<Block> {
    let exact = &study.analysis;
    let for_all: Vec<Block> = race::blocks(exact).into_iter().take_while(is_not_a_gap).collect();
    let mut for_one = analysis::headlines(exact);
    if let Block::Lead(answer) = &for_one[0] {
        for_one[0] = if study.players > 1 {
            Block::Text(answer.clone())
        } else {
            let (first, rest) = answer.split_at(answer.ceil_char_boundary(1));
            Block::Lead(format!("For one player, {}{rest}", first.to_lowercase()))
        };
    }
    let mut blocks = Vec::new();
    if study.players > 1 {
        blocks.extend(for_all);
        blocks.push(Block::Lead(race::ALONE.into()));
    } else {
        // These are the minutes, if they were asked for.
        for_one.splice(1..1, for_all);
    }
    blocks.extend(for_one);
    let description = exact.game.board().description();
    blocks.extend(description.map(|text| Block::Note(shortened(text, LONGEST_DESCRIPTION))));
    blocks.extend(game::summary(&exact.game));
    for warning in &exact.warnings {
        blocks.push(Block::Message("Note: ".into(), Box::new(warning.0.clone())));
    }
    blocks
}

pub(super) fn all(study: &Study, maps: &Maps, bins: usize) -> Vec<Section> {
    let exact = &study.analysis;
    let at_the_table = race::blocks(exact).into_iter().skip_while(is_not_a_gap).collect();
    let mut sections = vec![
        Section {
            id: "table",
            title: "At the table",
            cards: cards(at_the_table),
            ..Section::default()
        },
        Section {
            id: "best",
            title: "Quickest play",
            above: choices::advice(exact),
            ..Section::default()
        },
        lengths(study, bins),
        features(study, bins),
        squares(study, maps),
        cross_check(study),
    ];
    for section in &mut sections {
        // One card alone would leave the other column empty.
        if let [Card::Words(blocks)] = &mut section.cards[..] {
            section.above.append(blocks);
            section.cards.clear();
        }
    }
    sections.retain(|section| !section.above.is_empty() || !section.cards.is_empty());
    sections
}

fn is_not_a_gap(block: &Block) -> bool {
    !matches!(block, Block::Gap)
}

/// A card for each run of blocks between gaps.
fn cards(blocks: Vec<Block>) -> Vec<Card> {
    let mut blocks = blocks.into_iter().peekable();
    let mut cards = Vec::new();
    while blocks.peek().is_some() {
        let run: Vec<Block> = blocks.by_ref().take_while(is_not_a_gap).collect();
        if !run.is_empty() {
            cards.push(Card::Words(run));
        }
    }
    cards
}

fn chart_card(study: &Study, chart: Chart, bins: usize) -> Card {
    let paper = Paper { width: CHART_WIDTH, title: None, notes: Vec::new(), bins, counts: false };
    Card::Picture(chart::draw(study, chart, &paper))
}

fn for_one_player(study: &Study, what: &str) -> Vec<Block> {
    if study.players == 1 {
        return Vec::new();
    }
    vec![Block::Text(format!("{what} are for one player alone on the board."))]
}

fn lengths(study: &Study, bins: usize) -> Section {
    let row = if study.players == 1 { "end within turns" } else { "one player's turns" };
    let mut below =
        vec![Block::Table(histogram::quantile_table(&[(row, study.analysis.turns.quantiles)]))];
    below.extend(simulation::source(study).map(Block::Note));
    let cards =
        [Chart::Turns, Chart::Cumulative].map(|chart| chart_card(study, chart, bins)).into();
    Section { id: "length", title: "How long it takes", above: Vec::new(), cards, below }
}

fn features(study: &Study, bins: usize) -> Section {
    let exact = &study.analysis;
    let mut blocks = jumps::tables(exact, jumps::MOST_ROWS);
    if blocks.is_empty() {
        return Section::default();
    }
    let remarks =
        blocks.iter().rposition(|block| matches!(block, Block::Gap)).map_or(0, |gap| gap + 1);
    let below = blocks.split_off(remarks);
    let mut all = Vec::new();
    for (chart, jumps) in [(Chart::Chutes, &exact.chutes), (Chart::Ladders, &exact.ladders)] {
        if !jumps.is_empty() {
            all.push(chart_card(study, chart, bins));
        }
    }
    all.push(chart_card(study, Chart::Effects, bins));
    all.extend(cards(blocks));
    let title = if exact.special.is_empty() {
        "The chutes and ladders"
    } else {
        "The chutes, ladders and special squares"
    };
    Section { id: "jumps", title, above: for_one_player(study, "The tables"), cards: all, below }
}

fn squares(study: &Study, maps: &Maps) -> Section {
    let exact = &study.analysis;
    let map = |heat| {
        Card::Picture(maps.draw(Some(&HeatMap::by_square(heat, &exact.squares, &study.passed))))
    };
    Section {
        id: "squares",
        title: "Square by square",
        above: for_one_player(study, "These"),
        cards: vec![
            map(Heat::Landings),
            Card::Words(vec![Block::Table(busiest_squares(exact))]),
            map(Heat::TurnsLeft),
            Card::Slider(maps.slider()),
        ],
        below: Vec::new(),
    }
}

fn busiest_squares(exact: &Analysis) -> Table {
    const ROWS: usize = 15;
    let mut squares: Vec<&SquareStats> = exact.squares.iter().skip(1).collect();
    squares.order_by(|one, other| other.expected_landings.total_cmp(&one.expected_landings));
    squares.truncate(ROWS);
    let row = |stats: &&SquareStats| [stats.square.to_string(), figure(stats.expected_landings, 3)];
    Table::new(["Squares most landed on", "Landings a game"], squares.iter().map(row)).with_bars(
        1,
        squares.iter().map(|stats| stats.expected_landings),
        None,
    )
}

fn cross_check(study: &Study) -> Section {
    let Some(seen) = &study.simulation else { return Section::default() };
    let mut blocks = simulation::race(seen);
    blocks.extend(simulation::turns(seen));
    Section {
        id: "check",
        title: "Cross-check by simulation",
        above: simulation::verdict(seen).into_iter().chain(simulation::lead(seen)).collect(),
        cards: cards(blocks),
        below: simulation::jumps(seen),
    }
}
