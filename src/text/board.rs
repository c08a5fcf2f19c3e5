//! The board in characters.

use anstyle::{Ansi256Color, AnsiColor};
use textwrap::core::display_width;

use super::style::{BOLD, DIM, PLAIN, Style, colour_of};
use super::write::terminal::{WIDTH, page};
use crate::analysis::{BoardFacts, HeatMap};
use crate::board::{Action, Behaviour, Board, Colour, JumpKind, Special, Square};
use crate::order::Order;
use crate::plain_text::{as_title, embedded, listed, shortened};
use crate::rules::Game;
use crate::text::actions::{self, Kind, MOST_NOTED};
use crate::text::game::{die_mark, die_name};
use crate::text::shading::Shading;
use crate::text::{Block, game};

/// Yellow through blue to violet, in the 256-colour palette.
const SHADES: [u8; 6] = [230, 194, 158, 117, 111, 141];

pub(crate) fn board_text(
    game: &Game,
    facts: &BoardFacts,
    heat: Option<&HeatMap>,
    title: Option<&str>,
    style: Style,
) -> String {
    let board = game.board();
    let shading = heat.map(Shading::new);
    let arrows = "↑ ladder, ↓ chute, each with the square that it leads to.";
    let mut key = Vec::from_iter((!board.jumps().is_empty()).then(|| arrows.to_owned()));
    key.extend(special_key(board));
    key.extend(paint_key(board));
    key.extend(actions::notes(game, MOST_NOTED));
    key.extend(choice_notes(game, facts));
    let mut notes: Vec<Block> = key.into_iter().map(Block::Text).collect();
    let label = |(square, text)| format!("{square}: {}", embedded(text, usize::MAX));
    let labels: Vec<String> = board.labels().map(label).collect();
    notes.extend((!labels.is_empty()).then(|| Block::Note(labels.join(" │ "))));
    let mut scale = String::new();
    if let Some(shading) = &shading {
        let [low, high] = shading.ends();
        let shades = match style {
            Style::Plain => "to".into(),
            Style::Ansi => SHADES.map(|shade| style.paint(shaded(shade), "  ")).concat(),
        };
        scale = format!("{}: {low} {shades} {high}\n", shading.title());
        notes.push(Block::Note(shading.note(game)));
        if shading.covers_square_zero() {
            notes.push(Block::Text(format!("Off the board: {}", shading.label(0))));
        }
    }
    let mut head = Vec::from_iter(title.map(|title| Block::Lead(as_title(title))));
    head.extend(game::summary(game));
    let grid = grid(game, facts, shading.as_ref(), &[], style);
    page(&head, style) + &grid + &scale + &page(&notes, style)
}

fn sign(kind: Kind) -> &'static str {
    match kind {
        Kind::Miss => "Z",
        Kind::Again => "R",
        Kind::Forward => "+",
        Kind::Back => "-",
        Kind::To => "→",
        Kind::ByChance => "?",
        Kind::Repeat => "×2",
        Kind::Wait => "W",
        Kind::Hold => "#",
    }
}

/// The kind's sign, with its number.
pub(super) fn special_mark(special: &Special) -> String {
    let number = match &special.0 {
        Behaviour::Wait(rolls) if rolls.len() <= 2 && !actions::awaits_words(special) => {
            rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
        }
        Behaviour::OnArrival(lottery) => match lottery.certain_action() {
            Some(Action::Miss(turns)) if turns > 1 => turns.to_string(),
            Some(Action::Forward(squares, _) | Action::Back(squares, _)) => squares.to_string(),
            Some(Action::To(square, _) | Action::ToStart(square, _)) => square.to_string(),
            _ => String::new(),
        },
        _ => String::new(),
    };
    let more = sequel(special).map_or("", sign);
    format!("{}{number}{more}", sign(Kind::of(special)))
}

/// What follows a certain move.
fn sequel(special: &Special) -> Option<Kind> {
    let Behaviour::OnArrival(lottery) = &special.0 else { return None };
    let (_, second) = lottery.certain_action()?.in_two()?;
    Some(if second == Action::Again { Kind::Again } else { Kind::Miss })
}

/// The first letters of the colour's name, with as many as tell it from the board's others.
fn colour_mark(board: &Board, colour: Colour) -> &'static str {
    let name = colour.name();
    let is_its_own = |start: &&str| {
        board.paint().all(|(other, _)| other == colour || !other.name().starts_with(start))
    };
    (1..name.len()).map(|length| &name[..length]).find(is_its_own).unwrap_or(name)
}

/// The marks of a square's colours, and the look of the first.
pub(super) fn paint_mark(board: &Board, square: Square) -> Option<(String, u8)> {
    // The 256-colour palette has a cube of six levels, from 16.
    let level = |part: u8| part.saturating_sub(35) / 40;
    let [red, green, blue] = board.colours(square).next()?.tint().map(level);
    let marks: Vec<&str> = board.colours(square).map(|colour| colour_mark(board, colour)).collect();
    Some((shortened(&marks.join(","), 7), 16 + 36 * red + 6 * green + blue))
}

pub(super) fn paint_key(board: &Board) -> Option<String> {
    let entries: Vec<String> = board
        .paint()
        .map(|(colour, _)| format!("{} {colour}", colour_mark(board, colour)))
        .collect();
    (!entries.is_empty()).then(|| entries.join(", ") + ".")
}

pub(super) fn special_key(board: &Board) -> Option<String> {
    let sequels = board.special_squares().filter_map(|(_, special)| sequel(special));
    let mut kinds: Vec<Kind> = Kind::all_on(board).into_iter().chain(sequels).collect();
    kinds.order();
    kinds.dedup();
    let entries: Vec<String> = kinds
        .into_iter()
        .map(|kind| format!("{} {}", sign(kind), kind.meaning_on(board)))
        .collect();
    (!entries.is_empty()).then(|| entries.join(", ") + ".")
}

fn choice_notes(game: &Game, facts: &BoardFacts) -> Vec<String> {
    let rules = game.rules();
    let mut notes = Vec::new();
    if !rules.or_die.is_empty() {
        let mut note = String::from("Under each square is the quickest die");
        for die in 0..=rules.or_die.len() {
            let mark = die_mark(rules, die);
            let name = die_name(rules, die);
            if mark != name {
                note += &format!("; {mark} is the {name}");
            }
        }
        notes.push(note + ".");
        if let Some(die) = facts.best_die(Square::OFF_BOARD) {
            notes.push(format!("Off the board, use the {}.", die_name(rules, die)));
        }
    }
    let declined = facts.declined.iter().filter_map(|&square| game.board().jump_from(square));
    if !facts.declined.is_empty() {
        notes.push(format!("Do not climb {}.", listed(declined, "or")));
    }
    notes.extend((!notes.is_empty()).then(|| game::ADVICE_IS_FOR_ONE.into()));
    notes
}

fn shaded(shade: u8) -> anstyle::Style {
    Ansi256Color(16).on(Ansi256Color(shade))
}

struct Cell {
    square: Square,
    /// The jump or the pieces.
    mark: String,
    mark_look: anstyle::Style,
    /// The colour, the heat and the best die, each on a line.
    below: Vec<(String, anstyle::Style)>,
}

impl Cell {
    fn new(
        game: &Game,
        facts: &BoardFacts,
        square: Square,
        shading: Option<&Shading>,
        pieces: &[Square],
    ) -> Self {
        let end = game.board().destination(square);
        let seats: Vec<usize> =
            (1..=pieces.len()).filter(|seat| pieces[seat - 1] == square).collect();
        let piece = AnsiColor::Yellow.on_default().bold().invert();
        let (mark, mark_look) = match seats[..] {
            [] if end < square => (format!("↓{end}"), colour_of(Some(JumpKind::Chute))),
            [] if end > square => (format!("↑{end}"), colour_of(Some(JumpKind::Ladder))),
            [] => (game.board().special(square).map(special_mark).unwrap_or_default(), BOLD),
            [_] if pieces.len() == 1 => ("●".into(), piece),
            [seat] => (format!("●{seat}"), piece),
            [seat, ..] => (format!("●{seat}+"), piece),
        };
        let mut below = Vec::new();
        if game.board().paint().len() > 0 {
            let paint = paint_mark(game.board(), square);
            below.push(paint.map(|(mark, shade)| (mark, shaded(shade))).unwrap_or_default());
        }
        if let Some(shading) = shading {
            let shade =
                (shading.depth(square.index()) * (SHADES.len() - 1) as f64).round() as usize;
            let label = shading.label(square.index());
            let look = if label.is_empty() { PLAIN } else { shaded(SHADES[shade]) };
            below.push((label, look));
        }
        if let Some(die) = facts.best_die(square) {
            below.push((die_mark(game.rules(), die), if die == 0 { DIM } else { BOLD }));
        }
        Self { square, mark, mark_look, below }
    }

    /// The cell's lines, each `width` wide. `digits` is `None` if the mark needs a line of its own.
    fn lines(&self, width: usize, digits: Option<usize>, style: Style) -> Vec<String> {
        let mark = style.paint(self.mark_look, &self.mark);
        let number = self.square.number();
        let spare = width - display_width(&self.mark);
        let mut lines = match digits {
            Some(digits) => vec![format!("{number:>digits$}{mark}{}", " ".repeat(spare - digits))],
            None => vec![format!("{number:>width$}"), " ".repeat(spare) + &mark],
        };
        for (text, look) in &self.below {
            lines.push(style.paint(*look, &format!("{text:>width$}")));
        }
        lines
    }
}

/// Takes less room when it shows pieces, so that it fits on a screen beside the moves.
pub(super) fn grid(
    game: &Game,
    facts: &BoardFacts,
    shading: Option<&Shading>,
    pieces: &[Square],
    style: Style,
) -> String {
    let board = game.board();
    let shape = game.board().grid();
    let columns = shape.columns() as usize;
    let digits = board.goal().to_string().len();
    let cells: Vec<Cell> = board
        .squares()
        .skip(1)
        .map(|square| Cell::new(game, facts, square, shading, pieces))
        .collect();
    let widest = |part: fn(&Cell) -> usize| cells.iter().map(part).max().unwrap_or(0);
    let mark = widest(|cell| display_width(&cell.mark));
    let value =
        widest(|cell| cell.below.iter().map(|line| display_width(&line.0)).max().unwrap_or(0));
    let mark = mark.max(if pieces.len() > 1 { 3 } else { pieces.len() });
    let one_line = Some(digits).filter(|digits| columns * (digits + mark + 1) <= WIDTH);
    let width = one_line.map_or(digits.max(mark), |digits| digits + mark).max(value);
    let has_walls = columns * (width + 1) <= WIDTH || columns * width > WIDTH;
    let wall = style.paint(DIM, if has_walls { "│" } else { "" });
    let joint = if has_walls { "┼" } else { "" };
    let rule = style.paint(DIM, &vec!["─".repeat(width); columns].join(joint)) + "\n";
    let blank = " ".repeat(width);
    let row_text = |cells: &[Cell]| {
        // The lines of each cell. A short top row has cells with none.
        let mut row = vec![Vec::new(); columns];
        for cell in cells {
            row[shape.cell(cell.square).0 as usize] = cell.lines(width, one_line, style);
        }
        let line = |line: usize| {
            let parts: Vec<&str> =
                row.iter().map(|cell| cell.get(line).unwrap_or(&blank).as_str()).collect();
            parts.join(&wall).trim_end().to_owned() + "\n"
        };
        (0..row.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<String>()
    };
    let body: Vec<String> = cells.chunks(columns).rev().map(row_text).collect();
    let edge = rule.replace('┼', "─");
    format!("{edge}{}{edge}", body.join(if pieces.is_empty() { &rule } else { "" }))
}
