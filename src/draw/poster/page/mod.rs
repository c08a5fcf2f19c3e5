//! The printed page: a title, the board as large as it can be, and the rules.

mod pieces;
mod plan;

use super::colours::{GOLD, NAVY, RED, WHITE};
use super::draw;
use super::scenery::{self, placed};
use crate::board::{JumpKind, Square, unchanged_name};
use crate::draw::picture::element::{
    Element, Spot, directed_text, document, dot, group, rectangle, text,
};
use crate::draw::picture::lettering::{is_right_to_left, leading, size_to_fit, width, wrapped};
use crate::draw::picture::sheet::FONT_FAMILY;
use crate::draw::{PaperSize, Picture};
use crate::error::Result;
use crate::plain_text::{as_title, capitalised};
use crate::rules::Game;
use plan::{CARD_INSET, HEADER, INSET, Plan, RULE_GAP};

/// Refuses a board whose squares would be too small to play on.
pub(crate) fn poster(
    game: &Game,
    paper: PaperSize,
    title: Option<&str>,
    has_pieces: bool,
) -> Result<Picture> {
    let plan = Plan::best(game, paper)?;
    let (title, subtitle) = titles(game, title);
    let pieces = has_pieces.then(|| pieces::pieces(game, &plan)).transpose()?;
    Ok(Picture::of_pages(
        page(&plan, &title, panel(game, &plan, &title, subtitle)),
        pieces.map(|pieces| page(&plan, &title, pieces)),
    ))
}

/// The sheet of paper, with something inside its margin.
fn page(plan: &Plan, title: &str, panel: Element) -> String {
    let page = (plan.panel.0 + 2.0 * plan.margin, plan.panel.1 + 2.0 * plan.margin);
    let document = document()
        .set("width", format!("{}mm", plan.millimetres.0))
        .set("height", format!("{}mm", plan.millimetres.1))
        .set("viewBox", format!("0 0 {:.2} {:.2}", page.0, page.1))
        .set("role", "img")
        .set("font-family", FONT_FAMILY)
        .add(Element::new("title").saying(title))
        .add(rectangle((0.0, 0.0), page, WHITE))
        .add(placed((plan.margin, plan.margin), 1.0).add(panel));
    document.to_string() + "\n"
}

fn panel(game: &Game, plan: &Plan, title: &str, subtitle: Option<&str>) -> Element {
    let (width, height) = plan.panel;
    let board_size = plan.board_size();
    let spare = height - HEADER - board_size.1 - plan.card_height() - INSET;
    let corner = ((width - board_size.0) / 2.0, HEADER + 0.5 * spare);
    let foot_of_squares = corner.1 + plan.scale * plan.layout.grid_end().1;
    let (layers, _) = draw(game, &plan.layout);
    let board = layers.into_iter().fold(placed(corner, plan.scale), Element::add);
    let card_top = height - INSET - plan.card_height();
    let mut panel = group().add(scenery::backdrop(plan.panel, foot_of_squares - 40.0));
    panel.push(header(width, 0.25 * spare, title, subtitle));
    let meadow = card_top - foot_of_squares - 20.0 * plan.scale;
    if meadow > 24.0 {
        let [left, _, pad_width, _] = plan.layout.place(Square::OFF_BOARD);
        let left =
            if plan.layout.has_pad { corner.0 + plan.scale * (left + pad_width) } else { INSET };
        let height = (meadow - 8.0).min(56.0);
        panel.push(scenery::flowers(left + 10.0, width - INSET, card_top + 1.0, height));
    }
    panel.add(board).add(card(plan, (INSET, card_top)))
}

/// A board's name, such as `classic`, seldom says what the game is, so a second line does.
fn titles(game: &Game, title: Option<&str>) -> (String, Option<&'static str>) {
    const GAME: &str = "Snakes and Ladders";
    if let Some(title) = title {
        return (as_title(title), None);
    }
    let board = game.board();
    let name = capitalised(&as_title(unchanged_name(board.name())));
    if ["", "Blank", "Designed"].contains(&name.as_str()) {
        return (GAME.into(), None);
    }
    let has_both = JumpKind::BOTH.iter().all(|&kind| board.jumps_of(kind).next().is_some());
    let is_that_game = has_both && board.special_squares().len() <= board.jumps().len();
    let needs_saying =
        is_that_game && board.rules_text().is_none() && !name.to_lowercase().contains("ladder");
    (name, needs_saying.then_some(GAME))
}

fn header(page_width: f64, top: f64, title: &str, subtitle: Option<&str>) -> Element {
    const ONE_LINE_DOWN_TO: f64 = 26.0;
    let middle = (page_width / 2.0, top + 50.0);
    let room = page_width - 340.0;
    let mut size = size_to_fit(title, room, if subtitle.is_some() { 36.0 } else { 48.0 });
    let line_height = leading(title);
    let mut lines = vec![title.to_owned()];
    if size < ONE_LINE_DOWN_TO {
        let depth = if subtitle.is_some() { 40.0 } else { 60.0 };
        size = ONE_LINE_DOWN_TO;
        while wrapped(title, size, room).len() as f64 * size * line_height > depth {
            size -= 1.0;
        }
        lines = wrapped(title, size, room);
    }
    let widest = lines.iter().map(|line| width(line, size)).fold(300.0, f64::max);
    let mut header = group()
        .bold()
        .set("stroke-linejoin", "round")
        .add(scenery::sun((56.0, top + 50.0)))
        .add(scenery::cloud((112.0, top + 72.0), 0.8))
        .add(scenery::cloud((page_width - 130.0, top + 36.0), 0.9))
        .add(scenery::die((page_width - 92.0, top + 62.0), -16, true))
        .add(scenery::die((page_width - 44.0, top + 44.0), 18, false))
        .add(scenery::ribbon(middle, (widest + 56.0, 76.0)));
    let centre = middle.1 - if subtitle.is_some() { 11.0 } else { 0.0 };
    for (row, line) in lines.iter().enumerate() {
        let y =
            centre + size * (0.35 + line_height * (row as f64 - (lines.len() - 1) as f64 / 2.0));
        let words = directed_text((middle.0, y), "middle", line, is_right_to_left(title));
        header
            .push(words.set("data-room", widest.round()).set("font-size", size).set("fill", WHITE));
    }
    if let Some(subtitle) = subtitle {
        let words = text((middle.0, middle.1 + 26.5), "middle", subtitle);
        header.push(words.set("font-size", 16).set("fill", "#fff0b8"));
    }
    header
}

fn card(plan: &Plan, corner: Spot) -> Element {
    const BULLETS: [&str; 4] = [RED, "#2384e0", "#2fa84f", "#f0751f"];
    let size = plan.text_size;
    let width = plan.panel.0 - 2.0 * INSET;
    let paper = rectangle((0.0, 0.0), (width, plan.card_height()), "#fffdf5").set("rx", 12);
    let mut card = placed(corner, 1.0)
        .set("class", "rules")
        .set("font-size", size)
        .set("fill", NAVY)
        .add(paper.stroked(GOLD, 3.0));
    if plan.has_heading {
        let heading = text((CARD_INSET, plan.card_top() - 6.0), "start", "How to play");
        card.push(heading.set("font-size", 17).bold().set("fill", RED));
    }
    let pitch = (width - CARD_INSET) / plan.columns.len() as f64;
    let across = |read: f64| if plan.is_right_to_left { width - read } else { read };
    let anchor = if plan.is_right_to_left { "end" } else { "start" };
    let mut bullets = BULLETS.iter().cycle();
    for (place, column) in plan.columns.iter().enumerate() {
        let edge = CARD_INSET + place as f64 * pitch;
        let mut y = plan.card_top();
        for (lines, colour) in column.iter().zip(&mut bullets) {
            let bullet = (across(edge + 0.3 * size), y + (plan.rule_line - 0.35) * size);
            card.push(dot(bullet, 0.25 * size, colour));
            // A point in another script keeps its own direction, and the card's edge.
            let is_leftward = is_right_to_left(&lines.join(" "));
            for line in lines {
                y += plan.rule_line * size;
                let line = directed_text((across(edge + size), y), anchor, line, is_leftward);
                card.push(line.set("data-room", (pitch - CARD_INSET - size).round()));
            }
            y += RULE_GAP * size;
        }
    }
    card
}
