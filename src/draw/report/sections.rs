//! What the report says, and in what order.

use super::maps::Maps;
use crate::analysis::{Analysis, Heat, HeatMap, SquareStats};
use crate::crosscheck::Study;
use crate::draw::chart::{self, Chart, Paper};
use crate::draw::picture::Picture;
use crate::order::Order;
use crate::plain_text::{run_on, shortened};
use crate::text::numbers::figure;
use crate::text::results::{analysis, choices, histogram, jumps, race, simulation};
use crate::text::{Block, Table, game, html};

/// Narrow enough that the labels can be read on a phone.
const CHART_WIDTH: f64 = 460.0;
const LONGEST_DESCRIPTION: usize = 2_000;

pub(super) struct Section {
    pub id: &'static str,
    pub title: &'static str,
    /// As HTML.
    pub body: String,
}

/// The answer for as many players as were asked about, and then that for one.
pub(super) fn opening(study: &Study) -> Vec<Block> {
    let exact = &study.analysis;
    let for_all: Vec<Block> =
        race::blocks(exact).into_iter().take_while(|block| !is_a_gap(block)).collect();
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
    blocks
        .extend(description.map(|text| Block::Note(shortened(&run_on(text), LONGEST_DESCRIPTION))));
    blocks.extend(game::summary(&exact.game));
    for warning in &exact.warnings {
        blocks.push(Block::Message("Note: ".into(), Box::new(warning.0.clone())));
    }
    blocks
}

/// Those that have something to say.
pub(super) fn all(study: &Study, maps: &Maps, bins: usize) -> Vec<Section> {
    let exact = &study.analysis;
    let race = race::blocks(exact);
    // The opening has all that comes before the first gap.
    let at_the_table = race.splitn(2, is_a_gap).nth(1).unwrap_or_default();
    let features_title = if exact.special.is_empty() {
        "The chutes and ladders"
    } else {
        "The chutes, ladders and special squares"
    };
    let mut sections = vec![
        Section { id: "table", title: "At the table", body: in_columns(&cards(at_the_table)) },
        Section { id: "best", title: "Quickest play", body: html(&choices::advice(exact)) },
        Section { id: "length", title: "How long it takes", body: lengths(study, bins) },
        Section { id: "jumps", title: features_title, body: features(study, bins) },
        Section { id: "squares", title: "Square by square", body: squares(study, maps) },
        Section { id: "check", title: "Cross-check by simulation", body: cross_check(study) },
    ];
    sections.retain(|section| !section.body.is_empty());
    sections
}

fn is_a_gap(block: &Block) -> bool {
    matches!(block, Block::Gap)
}

/// A card is an element that stays in one piece as the page fills its two columns.
fn in_columns(cards: &str) -> String {
    if cards.is_empty() { String::new() } else { format!("\n<div class=\"cards\">{cards}\n</div>") }
}

/// A card for each run of blocks between gaps.
fn cards(blocks: &[Block]) -> String {
    let runs = blocks.split(is_a_gap).filter(|run| !run.is_empty());
    runs.map(|run| format!("\n<div>{}</div>", html(run))).collect()
}

fn picture_card(picture: &Picture) -> String {
    format!("\n<figure>{}</figure>", picture.svg())
}

fn chart_card(study: &Study, chart: Chart, bins: usize) -> String {
    let paper = Paper { width: CHART_WIDTH, title: None, notes: Vec::new(), bins, counts: false };
    picture_card(&chart::draw(study, chart, &paper))
}

fn for_one_player(study: &Study, what: &str) -> String {
    if study.players == 1 {
        return String::new();
    }
    html(&[Block::Text(format!("{what} are for one player alone on the board."))])
}

fn lengths(study: &Study, bins: usize) -> String {
    let row = if study.players == 1 { "end within turns" } else { "one player's turns" };
    let mut below =
        vec![Block::Table(histogram::quantile_table(&[(row, study.analysis.turns.quantiles)]))];
    below.extend(simulation::source(study).map(Block::Note));
    let charts = [Chart::Turns, Chart::Cumulative].map(|chart| chart_card(study, chart, bins));
    in_columns(&charts.concat()) + &html(&below)
}

fn features(study: &Study, bins: usize) -> String {
    let exact = &study.analysis;
    let blocks = jumps::tables(exact, jumps::MOST_ROWS);
    // A gap follows each table.
    let Some(last_gap) = blocks.iter().rposition(is_a_gap) else { return String::new() };
    let (tables, remarks) = blocks.split_at(last_gap);
    let mut all = String::new();
    for (chart, jumps) in [(Chart::Chutes, &exact.chutes), (Chart::Ladders, &exact.ladders)] {
        if !jumps.is_empty() {
            all += &chart_card(study, chart, bins);
        }
    }
    all += &chart_card(study, Chart::Effects, bins);
    all += &cards(tables);
    for_one_player(study, "The tables") + &in_columns(&all) + &html(remarks)
}

fn squares(study: &Study, maps: &Maps) -> String {
    let exact = &study.analysis;
    let map = |heat| {
        let map = HeatMap::by_square(heat, &exact.squares, &study.passed, !exact.traps.is_empty());
        picture_card(&maps.draw(Some(&map)))
    };
    let busiest = cards(busiest_squares(exact).map(Block::Table).as_slice());
    let all = [map(Heat::Landings), busiest, map(Heat::TurnsLeft), maps.slider()];
    for_one_player(study, "These") + &in_columns(&all.concat())
}

fn busiest_squares(exact: &Analysis) -> Option<Table> {
    const ROWS: usize = 15;
    let mut squares =
        Vec::from_iter(exact.squares.iter().filter(|stats| stats.expected_landings > 0.0));
    squares.order_by(|one, other| other.expected_landings.total_cmp(&one.expected_landings));
    squares.truncate(ROWS);
    let row = |stats: &&SquareStats| [stats.square.to_string(), figure(stats.expected_landings, 3)];
    let table = Table::new(["Squares most landed on", "Landings a game"], squares.iter().map(row));
    let bars = squares.iter().map(|stats| stats.expected_landings);
    (!squares.is_empty()).then(|| table.with_bars(1, bars, None))
}

fn cross_check(study: &Study) -> String {
    let Some(seen) = &study.simulation else { return String::new() };
    let above = Vec::from_iter(simulation::verdict(seen).into_iter().chain(simulation::lead(seen)));
    let mut tables = simulation::race(seen);
    tables.extend(simulation::turns(seen));
    html(&above) + &in_columns(&cards(&tables)) + &html(&simulation::jumps(seen))
}
