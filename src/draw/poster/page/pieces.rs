//! The page to cut up: counters, and each die as the net of a cube or as a spinner.

use std::f64::consts::TAU;

use super::plan::Plan;
use crate::board::Roll;
use crate::draw::picture::element::{
    Element, Spot, dot, group, path, rectangle, stroke, text, through,
};
use crate::draw::picture::lettering::{REGULAR, size_to_fit, width, wrapped};
use crate::draw::poster::cells::BRIGHT;
use crate::draw::poster::colours::{NAVY, WHITE};
use crate::draw::poster::layout::SIDE;
use crate::draw::poster::scenery::placed;
use crate::error::{Error, Result};
use crate::plain_text::shortened;
use crate::rules::{Die, DieKind, Game};
use crate::text::how_to_play::{HOW_TO_FOLD, HOW_TO_SPIN, WHAT_IS_SPUN, numbers_drawn};

const COUNTERS: [&str; 8] =
    ["#ff7d7d", "#7db8ff", "#ffd95e", "#7ddc8f", "#c9a8ff", "#ffb066", "#7fe0dc", "#ffb8dc"];
const GAP: f64 = 18.0;
const HINT_SIZE: f64 = 14.0;
/// Of a larger handful, one die is printed, with the times to use it.
const MOST_COPIES: usize = 4;
/// A chance of more parts than this is settled by drawing lots, and gets no spinner.
const MOST_NUMBERS: u64 = 20;
const LARGEST_CUBE_MM: f64 = 35.0;
const LEAST_POINTS: f64 = 5.0;

/// One thing to cut out.
#[derive(Clone)]
struct Cutout {
    /// Each face, and how many equal parts it has.
    faces: Vec<(Roll, u64)>,
    /// The parts of all the faces.
    parts: u64,
    is_cube: bool,
    /// Whether it is a spinner in place of a die or of cards.
    stands_in: bool,
    caption: String,
}

pub fn pieces(game: &Game, plan: &Plan) -> Result<Element> {
    let drawn = numbers_drawn(game);
    let sides = || drawn.iter().copied();
    // Lots can be drawn with no spinner, so those give way if the game's own dice need the room.
    page(game, &cutouts(game, sides().filter(|&sides| sides <= MOST_NUMBERS)), plan)
        .or_else(|_| page(game, &cutouts(game, sides().filter(|&sides| sides == 6)), plan))
}

fn page(game: &Game, cutouts: &[Cutout], plan: &Plan) -> Result<Element> {
    let (width, height) = plan.panel;
    let radius = (0.3 * SIDE * plan.scale).min(width / COUNTERS.len() as f64 / 2.4);
    let mut page = group().set("fill", NAVY).add(counters(width, radius));
    let top = 2.0 * (radius + GAP);
    let hints = hints(game, cutouts, width);
    let foot = height - hints.len() as f64 * 1.4 * HINT_SIZE;
    for (hint, row) in hints.iter().zip(1..) {
        let y = foot + (1.4 * f64::from(row) - 0.4) * HINT_SIZE;
        page.push(text((width / 2.0, y), "middle", hint).set("font-size", HINT_SIZE));
    }
    let slot_in = |columns: usize| {
        (width / columns as f64, (foot - top) / cutouts.len().div_ceil(columns) as f64)
    };
    let shorter_side = |&columns: &usize| slot_in(columns).0.min(slot_in(columns).1) as u32;
    let columns = (1..=cutouts.len()).rev().max_by_key(shorter_side).unwrap_or(1);
    let slot = slot_in(columns);
    let room = (slot.0 - 2.0 * GAP, slot.1 - 4.0 * GAP);
    for (place, cutout) in cutouts.iter().enumerate() {
        let across = (place % columns) as f64 + 0.5;
        let down = (place / columns) as f64 + 0.5;
        let (drawing, depth) =
            if cutout.is_cube { net(cutout, room, plan) } else { spinner(cutout, room, plan)? };
        let size = size_to_fit(&cutout.caption, room.0, HINT_SIZE);
        let caption = text((0.0, depth / 2.0 + GAP), "middle", &cutout.caption);
        page.push(
            placed((across * slot.0, top + down * slot.1), 1.0)
                .add(drawing.bold())
                .add(caption.set("font-size", size)),
        );
    }
    Ok(page)
}

/// `for_chances` has the sides of each further die that is wanted.
fn cutouts(game: &Game, for_chances: impl Iterator<Item = u64>) -> Vec<Cutout> {
    let rules = game.rules();
    let mut cutouts = Vec::new();
    let lacking: Vec<Die> = for_chances
        .map(|sides| format!("d{sides}").parse().expect("a die may have so few sides"))
        .filter(|wanted| rules.dice().all(|die| single(die).1 != single(wanted).1))
        .collect();
    for die in rules.dice().chain(&lacking) {
        let (count, faces) = single(die);
        let parts: u64 = faces.iter().map(|face| face.1).sum();
        let is_alone = rules.or_die.is_empty() && lacking.is_empty();
        let name = if is_alone { String::new() } else { die.to_string() };
        let times = if count > MOST_COPIES { format!(" ×{count}") } else { String::new() };
        let is_cube = die.kind() == DieKind::Die && 6 % parts == 0;
        let cutout = Cutout {
            is_cube,
            stands_in: !is_cube && die.kind() != DieKind::Spinner,
            faces,
            parts,
            caption: shortened(&name, 40) + &times,
        };
        cutouts.extend(vec![cutout; if count > MOST_COPIES { 1 } else { count }]);
    }
    cutouts
}

/// How many dice are thrown together, and the faces of one.
fn single(die: &Die) -> (usize, Vec<(Roll, u64)>) {
    match die.sum_of() {
        Some((count, sides)) => {
            (count, (1..=sides as u32).map(|side| (Roll::Number(side), 1)).collect())
        }
        None => (1, die.faces().iter().map(|face| (Roll::of(face.roll), face.weight)).collect()),
    }
}

/// A board with its own rules has no words of ours.
fn hints(game: &Game, cutouts: &[Cutout], room: f64) -> Vec<String> {
    let has_cube = cutouts.iter().any(|one| one.is_cube);
    let has_spinner = cutouts.iter().any(|one| !one.is_cube);
    let stands_in = cutouts.iter().any(|one| one.stands_in);
    let mut hints = Vec::new();
    for (is_needed, hint) in
        [(has_cube, HOW_TO_FOLD), (stands_in, WHAT_IS_SPUN), (has_spinner, HOW_TO_SPIN)]
    {
        if is_needed && game.board().rules_text().is_none() {
            hints.extend(wrapped(hint, REGULAR * HINT_SIZE, room));
        }
    }
    hints
}

/// Each has a number, to tell them apart without colour.
fn counters(width: f64, radius: f64) -> Element {
    let mut row = group().set("class", "counters").bold();
    for (colour, number) in COUNTERS.into_iter().zip(1..) {
        let middle = (width * (f64::from(number) - 0.5) / COUNTERS.len() as f64, GAP + radius);
        row.push(dot(middle, radius, colour).stroked(NAVY, 1.5));
        row.push(dot(middle, 0.68 * radius, WHITE));
        row.push(centred(middle, &number.to_string(), radius));
    }
    row
}

fn centred((x, y): Spot, words: &str, size: f64) -> Element {
    text((x, y + 0.36 * size), "middle", words).set("font-size", (size * 10.0).floor() / 10.0)
}

/// A cross of six squares with seven tabs, round the origin, and its height.
fn net(cutout: &Cutout, room: Spot, plan: &Plan) -> (Element, f64) {
    /// The first and the last are opposite, and so on inwards, as on a real die.
    const SQUARES: [Spot; 6] =
        [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (1.0, 2.0), (3.0, 1.0), (2.0, 1.0)];
    const EDGE: &str = "M0 100L-25 120V180L0 200H100L75 220V280L100 300L120 325H180L200 300\
        L225 280V220L200 200H400V100H200L225 80V20L200 0L180-25H120L100 0L75 20V80L100 100Z";
    const FOLDS: &str = "M0 100V200M100 0V300M200 0V300M300 100V200\
        M100 0H200M100 100H200M100 200H200M100 300H200";
    let scale =
        (room.0 / 425.0).min(room.1 / 350.0).min(LARGEST_CUBE_MM * plan.millimetre() / 100.0);
    let mut net = placed((-187.5 * scale, -150.0 * scale), scale)
        .set("class", "net")
        .add(path(EDGE).set("fill", "#e4e7ee"));
    let sides =
        cutout.faces.iter().flat_map(|&(roll, own)| vec![roll; (6 * own / cutout.parts) as usize]);
    let has_pips = cutout.faces.iter().all(|face| matches!(face.0, Roll::Number(1..=6)));
    for ((column, row), roll) in SQUARES.into_iter().zip(sides) {
        let side = placed((100.0 * column + 50.0, 100.0 * row + 50.0), 1.0)
            .set("class", "side")
            .add(rectangle((-50.0, -50.0), (100.0, 100.0), WHITE).set("class", "plate"));
        let side = match roll.pips().filter(|_| has_pips) {
            Some(count) => with_pips(side, count),
            None => {
                // The stop tells a 6 from a 9 that is upside down.
                let stop = if matches!(roll, Roll::Number(6 | 9)) { "." } else { "" };
                let number = format!("{roll}{stop}");
                side.add(centred((0.0, 0.0), &number, size_to_fit(&number, 80.0, 56.0)))
            }
        };
        net.push(side);
    }
    let folds = stroke(FOLDS, NAVY, 1.0).set("stroke-dasharray", "5 4");
    (net.add(folds).add(stroke(EDGE, NAVY, 1.6)), 350.0 * scale)
}

fn with_pips(mut side: Element, count: u32) -> Element {
    const PAIRS: [Spot; 3] = [(26.0, -26.0), (26.0, 26.0), (26.0, 0.0)];
    let pip = |spot: Spot| dot(spot, 8.5, NAVY);
    for &(x, y) in &PAIRS[..count as usize / 2] {
        side = side.add(pip((x, y))).add(pip((-x, -y)));
    }
    if count % 2 == 1 { side.add(pip((0.0, 0.0))) } else { side }
}

/// A disc round the origin with a sector for each face, as wide as its chance, and its height.
fn spinner(cutout: &Cutout, room: Spot, plan: &Plan) -> Result<(Element, f64)> {
    let radius = (room.0.min(room.1) / 2.0).floor();
    let mut disc = group().set("class", "spinner");
    let names_colours = cutout.faces.iter().any(|face| matches!(face.0, Roll::Next(..)));
    let mut start = 0.0;
    for (place, &(roll, own)) in cutout.faces.iter().enumerate() {
        let sweep = TAU * own as f64 / cutout.parts as f64;
        let colour = match roll {
            Roll::Next(colour, _) => colour.fill(),
            // Any other fill would pass for a colour to move to.
            _ if names_colours => WHITE.into(),
            _ => BRIGHT[place % BRIGHT.len()].into(),
        };
        // Two arcs, since one cannot go all the way round.
        let arc_to = |angle: f64| {
            let (x, y) = towards(angle, radius);
            format!("A{radius} {radius} 0 0 1 {x:.2} {y:.2}")
        };
        let edge = through(&[(0.0, 0.0), towards(start, radius)])
            + &arc_to(start + sweep / 2.0)
            + &arc_to(start + sweep);
        let (name, size) = sector_name(roll, start + sweep / 2.0, sweep, radius);
        if size < LEAST_POINTS * plan.point() {
            let fault = format!("on this paper a spinner's sector for {roll} is too thin to mark");
            return Err(Error::limit(fault).with_hint("use fewer faces or dice").about("pieces"));
        }
        disc = disc.add(stroke(&(edge + "Z"), NAVY, 1.5).set("fill", colour)).add(name);
        start += sweep;
    }
    Ok((disc.add(dot((0.0, 0.0), 4.0, NAVY)), 2.0 * radius))
}

/// Angles run clockwise from the top.
fn towards(angle: f64, reach: f64) -> Spot {
    (reach * angle.sin(), -reach * angle.cos())
}

/// Upright if that leaves it large, and otherwise along the radius. It gives the size of type too.
fn sector_name(roll: Roll, middle: f64, sweep: f64, radius: f64) -> (Element, f64) {
    let words = roll.to_string();
    let length = width(&words, 1.0);
    let largest = 0.25 * radius;
    let reach = 0.68 * radius;
    let clear = (reach * (sweep.min(TAU / 2.0) / 2.0).sin()).min(0.28 * radius);
    let upright = (1.8 * clear / length.hypot(1.0)).min(largest);
    // The sector is narrowest at the inner end of the words.
    let rim = 0.94 * radius;
    let along =
        (0.9 * rim * sweep / (1.0 + length * sweep)).min(0.6 * radius / length).min(largest);
    if upright > 0.6 * along {
        return (group().add(centred(towards(middle, reach), &words, upright)), upright);
    }
    // On the left, the words would otherwise be upside down.
    let (side, turn) = if middle < TAU / 2.0 { (1.0, -90.0) } else { (-1.0, 90.0) };
    let name = centred((side * (rim - length * along / 2.0), 0.0), &words, along);
    let turned = group().set("transform", format!("rotate({:.2})", middle.to_degrees() + turn));
    (turned.add(name), along)
}
