//! A game on one screen, for a terminal of any size.

mod grid;
mod line;
mod panel;
mod pieces;

use crate::board::{Board, Roll, Square};
use crate::play::{Outlook, Play};
use crate::rules::{Game, verb};
use crate::text::board::{paint_key, special_key};
use crate::text::style::{BOLD, DIM, PLAIN, Style};
use crate::text::write::terminal;
use crate::text::{Block, game};
use line::Line;
pub use pieces::Piece;

const PANEL_WIDTH: usize = 28;
/// Within its frame, so that it leaves the panel clear on a screen of 80 columns.
const CARD_WIDTH: usize = 46;
const CARD_FRAME: usize = 4;
const GAP: usize = 2;
/// Below this width, the panel goes under the board.
const SIDE_BY_SIDE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// One moment of a game, perhaps with a piece on its way.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub pieces: &'a [Piece],
    pub positions: Vec<Square>,
    /// The seat that is moving or is to roll. Here seats count from 0.
    pub seat: usize,
    pub is_mid_turn: bool,
    pub winner: Option<usize>,
    /// The seat that rolled last, what it rolled, and on which die if there is a choice.
    pub rolled: Option<(usize, u32, Option<usize>)>,
    pub outlook: Option<&'a Outlook>,
    /// The moves so far, oldest first.
    pub said: &'a [String],
    pub prompt: String,
    /// Takes the place of the list of keys.
    pub hint: Option<String>,
    /// Words that are laid over the board.
    pub card: Option<Vec<Block>>,
    /// Counts round the pages of a card that is too long for the screen.
    pub card_page: usize,
    pub style: Style,
}

pub fn help(play: &Play) -> Vec<Block> {
    let game = play.game();
    let verb = verb(&game.rules().die);
    let text = |text: &str| Block::Text(text.into());
    let mut blocks = vec![
        Block::Lead(format!("Be the first to reach square {}!", game.board().goal())),
        text("↑ is a ladder and ↓ is a chute. A number after it is where it goes."),
    ];
    blocks.extend(special_key(game.board()).map(Block::Text));
    blocks.extend(paint_key(game.board()).map(Block::Text));
    blocks.extend([Block::Gap, Block::Text(format!("Enter or Space   {verb}"))]);
    let numbers = game.rules().shown().filter(|roll| matches!(roll, Roll::Number(_)));
    if let Some(example) = numbers.take(4).last() {
        let keys = format!("{example}, then Enter");
        blocks.push(Block::Text(format!("{keys:16} use your own {verb}")));
    }
    if game.rules().shown().any(|roll| !matches!(roll, Roll::Number(_))) {
        blocks.push(text("f, then Enter    pick your own face"));
    }
    if !game.rules().or_die.is_empty() {
        blocks.push(text("Tab or arrows    pick another die"));
    }
    blocks.extend([
        text("any key          skip the moving"),
        Block::Text(format!("u                take a {verb} back")),
        text("q                stop playing"),
        Block::Gap,
        Block::Note(game::rules(game)),
        Block::Note(format!("Seed {}.", play.seed())),
    ]);
    blocks
}

fn framed(card: &[Block], page: usize, room: Size) -> Vec<Line> {
    let inside = room.width.saturating_sub(CARD_FRAME).min(CARD_WIDTH);
    let lines = terminal::lines(card, inside, Style::Plain);
    let pages: Vec<_> = lines.chunks(room.height.saturating_sub(2).max(1)).collect();
    let page = page % pages.len();
    let more = match pages.len() {
        1 => String::new(),
        pages => format!(" {} of {pages}: ↓ turns the page ", page + 1),
    };
    let width = inside + 2;
    let mut framed = vec![Line::plain(format!("╭{}╮", "─".repeat(width)))];
    for (text, look) in pages[page] {
        let words = Line::of(text, *look).fitted(inside, PLAIN);
        framed.push(Line::plain("│ ").then(words).then(Line::plain(" │")));
    }
    framed.push(Line::plain(format!("╰{more:─^width$}╯")));
    framed
}

impl Scene<'_> {
    fn board(&self) -> &Board {
        self.game.board()
    }

    /// One line for each row of the screen, none wider than it.
    pub fn lines(&self, size: Size) -> Vec<String> {
        let foot = [self.prompt_lines(size), self.hint_lines(size)].concat();
        // A third line at the foot pushes out the title, so that the board keeps its room.
        let room = Size { height: size.height.saturating_sub(foot.len().max(3)), ..size };
        let mut body = self.body(room);
        body.resize(room.height, Line::default());
        if let Some(card) = &self.card {
            lay_over(&mut body, framed(card, self.card_page, room));
        }
        let title = Line::of(game::name(self.game), BOLD)
            .then(Line::of(format!("  {}", game::contents(self.game)), DIM));
        let mut lines = [vec![title], body, foot].concat();
        lines.drain(..lines.len().saturating_sub(size.height));
        let painted = |line: Line| {
            let width = line.width().min(size.width);
            line.fitted(width, PLAIN).painted(self.style)
        };
        lines.into_iter().map(painted).collect()
    }

    fn prompt_lines(&self, size: Size) -> Vec<Line> {
        let mut margin = self.pieces[self.seat].counter().then(Line::plain(" "));
        let blank = Line::plain(" ".repeat(margin.width()));
        let wrapped = textwrap::wrap(&self.prompt, size.width.saturating_sub(blank.width()).max(1));
        let line =
            |words| std::mem::replace(&mut margin, blank.clone()).then(Line::of(words, BOLD));
        wrapped.into_iter().take(size.height.div_ceil(6)).map(line).collect()
    }

    fn hint_lines(&self, size: Size) -> Vec<Line> {
        let Some(hint) = &self.hint else {
            let verb = verb(&self.game.rules().die);
            return vec![Line::of(format!("Enter {verb}   u undo   h help   q quit"), DIM)];
        };
        let wrapped = textwrap::wrap(hint, size.width.max(1));
        wrapped.into_iter().take(size.height.div_ceil(12)).map(Line::plain).collect()
    }

    fn body(&self, room: Size) -> Vec<Line> {
        if room.width < SIDE_BY_SIDE {
            let least_panel = (self.pieces.len().min(4) + 3).min(room.height / 2);
            let mut lines = self.board_lines(Size { height: room.height - least_panel, ..room }).0;
            let height = room.height.saturating_sub(lines.len());
            lines.extend(panel::lines(self, Size { height, ..room }));
            return lines;
        }
        let beside_panel = room.width - PANEL_WIDTH - GAP;
        let (mut board, mut width) = self.board_lines(Size { width: beside_panel, ..room });
        if self.card.is_some() {
            width = width.max(beside_panel.min(CARD_WIDTH + CARD_FRAME));
        }
        let mut panel =
            panel::lines(self, Size { width: (room.width - width - GAP).min(56), ..room });
        board.resize(room.height, Line::default());
        panel.resize(room.height, Line::default());
        board
            .into_iter()
            .zip(panel)
            .map(|(left, right)| left.fitted(width + GAP, PLAIN).then(right))
            .collect()
    }

    /// With a line below for the pieces that have not entered. Also gives the width.
    fn board_lines(&self, room: Size) -> (Vec<Line>, usize) {
        let layout =
            grid::Layout::new(self, Size { height: room.height.saturating_sub(1), ..room });
        let mut lines = layout.lines(self);
        let waiting = grid::counters(self, Square::OFF_BOARD, layout.width().saturating_sub(6));
        lines.push(match waiting {
            Some(waiting) => Line::of("Start ", DIM).then(waiting),
            None if layout.shows_all(self.board()) => Line::default(),
            None => Line::of("The view follows the piece.", DIM),
        });
        (lines, layout.width().max(12))
    }
}

fn lay_over(body: &mut [Line], card: Vec<Line>) {
    let top = body.len().saturating_sub(card.len()) / 2;
    for (line, over) in body.iter_mut().skip(top).zip(card) {
        *line = line.under(over);
    }
}

#[cfg(test)]
mod tests {
    use textwrap::core::display_width;

    use super::*;
    use crate::text::Commentary;

    fn drawn(board: &str, at: &[u32], has_card: bool, style: Style, size: Size) -> Vec<String> {
        let game = Game::builtin(board).unwrap();
        let names: Vec<String> =
            (0..at.len()).map(|seat| format!("蛇蛇蛇蛇蛇蛇蛇蛇\x1b[2J{seat}")).collect();
        let play = Play::new(&game, at.len(), 1).unwrap();
        let commentary = Commentary::new(&play, &names, style, &Default::default()).unwrap();
        let scene = Scene {
            game: &game,
            pieces: &Piece::all(&commentary.players(), style),
            positions: at.iter().copied().map(Square::new).collect(),
            seat: at.len() - 1,
            is_mid_turn: false,
            winner: None,
            rolled: Some((0, 5, None)),
            outlook: Some(&Outlook::WinChances(vec![0.25; at.len()], 0.0)),
            said: &["The last move.".into()],
            prompt: "Your go!".into(),
            hint: None,
            card: has_card.then(|| commentary.ending(&play, None)),
            card_page: 0,
            style,
        };
        scene.lines(size)
    }

    #[test]
    fn the_whole_classic_game_shows_on_80_by_24() {
        let screen =
            drawn("classic", &[0, 50], false, Style::Plain, Size { width: 80, height: 24 })
                .join("\n");
        let numbers: Vec<&str> = screen.split(['│', ' ', '\n']).collect();
        assert!((1..=100).all(|square| numbers.contains(&square.to_string().as_str())), "{screen}");
        for part in ["↑100", "↓6", "Start [A]", "[B]", "●   ●", "25%", "The last move.", "Your go!"]
        {
            assert!(screen.contains(part), "{part}\n{screen}");
        }
    }

    #[test]
    fn a_card_leaves_the_panel_clear_beside_a_narrow_board() {
        let size = Size { width: 80, height: 24 };
        let screen = drawn("tiny", &[0, 5], true, Style::Plain, size);
        let last_move = screen.iter().find_map(|line| line.split_once("The last move."));
        assert!(display_width(last_move.unwrap().0) > CARD_WIDTH + CARD_FRAME);
    }

    #[test]
    fn every_size_of_screen_is_filled_and_never_overrun() {
        let crowds: [&[u32]; 3] = [&[0], &[7, 7, 7, 40], &[9; 32]];
        for width in [1, 2, 9, 23, 40, 63, 64, 80, 200] {
            for height in [1, 2, 3, 4, 9, 24, 70] {
                for (at, has_card) in crowds.into_iter().zip([true, false, true]) {
                    let lines = drawn("mini", at, has_card, Style::Ansi, Size { width, height });
                    assert_eq!(lines.len(), height);
                    assert!(
                        lines
                            .iter()
                            .all(|line| display_width(line) <= width && !line.contains("\x1b[2J"))
                    );
                }
            }
        }
    }
}
