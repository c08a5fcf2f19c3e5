//! The HTML report.

use chutes::{Board, Game, Grid, Jump, ReportOptions, Rules};

use crate::pictures::CHARTS;
use crate::running::stdout;

/// Whatever stands between each `open` and the next `close`.
fn between<'a>(page: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    page.split(open).skip(1).map(|rest| rest.split(close).next().unwrap()).collect()
}

#[test]
fn the_report_is_whole_and_needs_no_network() {
    let page = stdout("report --seed 77");
    assert_eq!(page.matches("<svg").count(), 1 + CHARTS.len() + 3);
    assert!(
        ["39.225122", "48.28%", "Seed 77", "type=\"range\""].iter().all(|part| page.contains(part))
    );
    assert!(
        !page.replace("http://www.w3.org/2000/svg", "").contains("http") && !page.contains("src=")
    );
}

#[test]
fn the_headline_says_how_many_play() {
    for (players, opening) in
        [(1, "For one player, a game takes"), (3, "With 3 players, a game takes")]
    {
        let page = stdout(&format!("report --board mini --games 0 --players {players}"));
        assert!(between(&page, "<p class=\"lead\">", "<")[0].starts_with(opening));
    }
}

#[test]
fn the_contents_lead_to_every_section_and_no_table_repeats_a_heading() {
    let page = stdout("report --board mini --special 5:miss --players 2 --games 100");
    let sections = between(&page, "<section id=\"", "\"");
    assert_eq!(sections.len(), 5);
    assert_eq!(between(&page, "<a href=\"#", "\""), sections);
    for head in between(&page, "<thead>", "</thead>") {
        let mut headings = between(head, "<th scope=\"col\">", "<");
        headings.sort_unstable();
        assert!(headings.windows(2).all(|pair| pair[0] != pair[1]), "{head}");
    }
}

#[test]
fn a_report_stays_under_five_megabytes() {
    // The first board is small enough to number, but has too many long ladders to draw so.
    for (rows, columns, every) in [(32, 32, 2), (100, 100, 20)] {
        let goal = rows * columns;
        let jumps =
            (1..goal - 99).step_by(every).map(|from| Jump::new(from, goal - 2 * (from % 40)));
        let board = Board::new("large", Grid::new(rows, columns).unwrap(), jumps).unwrap();
        let mut options = ReportOptions::default();
        options.games = Some(0);
        let page = chutes::report(&Game::new(board, Rules::default()).unwrap(), &options).unwrap();
        assert!(page.len() < 5_000_000 && page.contains("Expected turns left"), "{}", page.len());
    }
}

#[test]
fn the_opening_says_how_choices_are_made_and_runs_a_description_on() {
    let board =
        "description = \"By 3B.\\nAges 5 to 7.\"\nsquares = 9\nladders = [[2, 6]]\ndie = 'd3'\n";
    let page = crate::running::fed("report --board - --or-die d20 --games 0", board).stdout;
    assert!(page.contains("By 3B. Ages 5 to 7."));
    assert!(page.contains("With quickest play, the shortest game is 2 turns"));
}

#[test]
fn the_squares_most_landed_on_are_those_with_landings() {
    let squares = |flags: &str| {
        let page = stdout(&format!("report --games 0 --board blank --size 6 {flags}"));
        let table = between(&page, "Landings a game</th>", "</table>")[0];
        let first_cell = |row: &str| between(row, ">", "<")[0].to_owned();
        between(table, "<tr>", "</tr>").into_iter().map(first_cell).collect::<Vec<_>>()
    };
    assert_eq!(squares("--die 2"), ["2", "4", "6"]);
    assert_eq!(squares("--die '6,to 0:3'"), ["0", "6"]);
}
