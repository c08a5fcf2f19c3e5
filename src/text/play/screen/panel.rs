//! What stands beside the board: the die, the players, and the last few moves.

use textwrap::core::display_width;

use super::line::Line;
use super::{Scene, Size};
use crate::board::Roll;
use crate::plain_text::{counted, shortened};
use crate::play::Outlook;
use crate::rules::DieKind;
use crate::text::play::move_words::rolled;
use crate::text::style::{BOLD, DIM, PLAIN};
use crate::text::write::terminal::bar;

/// The three rows of each face from 0 to 6.
const PIPS: [[&str; 3]; 7] = [
    ["     ", "     ", "     "],
    ["     ", "  ●  ", "     "],
    ["●    ", "     ", "    ●"],
    ["●    ", "  ●  ", "    ●"],
    ["●   ●", "     ", "●   ●"],
    ["●   ●", "  ●  ", "●   ●"],
    ["●   ●", "●   ●", "●   ●"],
];
const DIE_HEIGHT: usize = 5;
/// The die gives way if it would leave fewer lines than this for the moves.
const FEWEST_MOVE_LINES: usize = 4;

pub fn lines(scene: &Scene, room: Size) -> Vec<Line> {
    let mut lines = players(scene, room);
    if lines.len() + DIE_HEIGHT + 1 + FEWEST_MOVE_LINES <= room.height {
        lines.splice(0..0, die(scene));
    }
    if lines.len() + FEWEST_MOVE_LINES < room.height {
        lines.push(Line::default());
    }
    let height = room.height.saturating_sub(lines.len());
    lines.extend(moves(scene, Size { height, ..room }));
    lines
}

/// The top, the left, the right and the bottom.
fn outline(kind: DieKind) -> [&'static str; 4] {
    match kind {
        DieKind::Die => ["╭───────╮", "│", "│", "╰───────╯"],
        DieKind::Spinner => [" ╭──▼──╮ ", "(", ")", " ╰─────╯ "],
        DieKind::Cards => ["╔═══════╗", "║", "║", "╚═══════╝"],
    }
}

/// Pips, or a word to a row.
fn face(kind: DieKind, roll: Option<u32>) -> [String; 3] {
    if let Some(pips) =
        roll.filter(|_| kind == DieKind::Die).and_then(|roll| PIPS.get(roll as usize))
    {
        return pips.map(String::from);
    }
    let words = roll.map_or("?".into(), |roll| Roll::of(roll).to_string());
    let mut words: Vec<String> = words.split(' ').map(|word| shortened(word, 7)).collect();
    if words.len() == 1 {
        words.insert(0, String::new());
    }
    [0, 1, 2].map(|row| words.get(row).cloned().unwrap_or_default())
}

fn die(scene: &Scene) -> Vec<Line> {
    let place = scene.rolled.and_then(|(.., die)| die);
    let kind = scene.game.rules().die_at(place.unwrap_or(0)).kind();
    let [top, left, right, bottom] = outline(kind);
    let mut lines = vec![Line::plain(top)];
    lines.extend(face(kind, scene.rolled.map(|(_, roll, _)| roll)).map(|row| {
        Line::plain(left).then(Line::of(format!("{row:^7}"), BOLD)).then(Line::plain(right))
    }));
    lines.push(Line::plain(bottom));
    if let Some((seat, roll, _)) = scene.rolled {
        // Words might not fit here, and the face beside it has them.
        let is_a_number = Roll::of(roll).pips().is_some();
        let caption = if is_a_number { rolled(kind, roll) } else { kind.verbs().1.into() };
        let words = Line::of(format!(" {caption}"), BOLD);
        lines[2] =
            lines[2].clone().then(Line::plain("  ")).then(scene.pieces[seat].counter().then(words));
    }
    lines
}

/// Never rounded to a certainty that it is not.
fn rough_percent(chance: f64) -> String {
    match chance {
        _ if chance.is_nan() => "?".into(),
        0.0 | 1.0 | 0.005..0.995 => format!("{:.0}%", 100.0 * chance),
        ..0.005 => "<1%".into(),
        _ => ">99%".into(),
    }
}

fn players(scene: &Scene, room: Size) -> Vec<Line> {
    let players = scene.pieces.len();
    let won: Option<Vec<f64>> =
        scene.winner.map(|winner| (0..players).map(|seat| f64::from(seat == winner)).collect());
    let (chances, draw) = match scene.outlook {
        Some(Outlook::WinChances(chances, draw)) if won.is_none() => (Some(chances), *draw),
        _ => (won.as_ref().filter(|_| players > 1), 0.0),
    };
    let name_widths = scene.pieces.iter().map(|piece| display_width(&piece.name));
    let name_width = name_widths.max().unwrap_or(0).min(room.width / 3);
    let digits = scene.board().goal().to_string().len();
    let row = |seat: usize| {
        let piece = &scene.pieces[seat];
        let look = if seat == scene.seat { BOLD } else { PLAIN };
        let name = Line::of(format!(" {}", shortened(&piece.name, name_width)), look)
            .fitted(name_width + 1, look);
        let line = piece
            .counter()
            .then(name)
            .then(Line::of(format!(" {:>digits$} ", scene.positions[seat]), look));
        let Some(chances) = chances else { return line };
        let cells = room.width.saturating_sub(line.width() + 5).min(30);
        let filled =
            Line::of(bar(chances[seat].clamp(0.0, 1.0), cells), piece.ink()).fitted(cells, PLAIN);
        line.then(filled).then(Line::of(format!("{:>5}", rough_percent(chances[seat])), look))
    };
    // In a large party, the player to roll and those who come next.
    let shown = players.min((room.height / 2).max(2));
    let first = if shown < players { scene.seat } else { 0 };
    let mut lines: Vec<Line> = (0..shown).map(|place| row((first + place) % players)).collect();
    if chances.is_some() && room.height > shown + 2 * FEWEST_MOVE_LINES {
        lines.insert(0, Line::of(format!("{:>1$}", "chance to win", lines[0].width()), DIM));
    }
    let remark = match scene.outlook {
        Some(Outlook::TurnsLeft(mean)) if *mean < 1e6 => {
            let turns = mean.round() as u64;
            Some(match turns {
                0 if scene.is_mid_turn => "Probably the last turn.".into(),
                _ if scene.is_mid_turn => format!("About {} after this.", counted(turns, "turn")),
                _ => format!("About {} to go.", counted(turns, "more turn")),
            })
        }
        Some(Outlook::FinishChance(chance)) => {
            Some(format!("Chance to finish: {}", rough_percent(*chance)))
        }
        Some(Outlook::StuckAsAdvised) => Some("As advised, no one wins.".into()),
        None if players > 1 && scene.winner.is_none() => Some("The chances take too long.".into()),
        _ if draw > 0.0 => Some(format!("No one wins: {}", rough_percent(draw))),
        _ => None,
    };
    lines.extend(remark.map(|remark| Line::of(remark, DIM)));
    lines
}

/// The newest is last and bright, and is the one that is kept if only one fits.
fn moves(scene: &Scene, room: Size) -> Vec<Line> {
    let mut lines = Vec::new();
    for (age, sentence) in scene.said.iter().rev().enumerate() {
        let look = if age == 0 { PLAIN } else { DIM };
        let mut more = textwrap::wrap(sentence, room.width.max(1));
        if lines.len() + more.len() > room.height {
            if age > 0 {
                break;
            }
            more.truncate(room.height.saturating_sub(1).max(1));
            more.push("…".into());
        }
        lines.splice(0..0, more.into_iter().map(|line| Line::of(line, look)));
    }
    lines.truncate(room.height);
    lines
}
