//! Where each square is, and where its number goes.

use crate::board::{Grid, Square};
use crate::draw::picture::element::Spot;

/// The shorter side of a square. Everything on the board is drawn to this scale.
pub const SIDE: f64 = 100.0;
pub const FRAME: f64 = 12.0;
/// Left of the squares, and above them, where the finish has its sign.
pub const ORIGIN: Spot = (20.0, 52.0);
const PAD_HEIGHT: f64 = 72.0;
const PAD_GAP: f64 = 20.0;
const PAD_WIDTH: f64 = 200.0;
const BELOW_PAD: f64 = 10.0;
/// From a square's corner to its number.
pub const NUMBER_INSET: Spot = (8.0, 10.0);
/// A bold digit's width and height, over the size of the font.
pub const DIGIT: Spot = (0.7, 0.73);

#[derive(Clone, Copy)]
pub struct Layout {
    pub grid: Grid,
    /// A square's width and height.
    pub cell: Spot,
    /// Whether square 0 is drawn, under square 1.
    pub has_pad: bool,
    /// A printer's point, in the board's units.
    pub point: f64,
}

impl Layout {
    /// With square cells, and type that suits a screen.
    pub fn new(grid: Grid, has_pad: bool) -> Self {
        Self { grid, cell: (SIDE, SIDE), has_pad, point: 1.8 }
    }

    /// The bottom right corner of the squares.
    pub fn grid_end(&self) -> Spot {
        (
            ORIGIN.0 + f64::from(self.grid.columns()) * self.cell.0,
            ORIGIN.1 + f64::from(self.grid.rows()) * self.cell.1,
        )
    }

    pub fn size(&self) -> Spot {
        let (right, bottom) = self.grid_end();
        let below = if self.has_pad { PAD_GAP + PAD_HEIGHT + BELOW_PAD } else { PAD_GAP };
        (right + ORIGIN.0, bottom + below)
    }

    /// The left, top, width and height.
    pub fn place(&self, square: Square) -> [f64; 4] {
        if square == Square::OFF_BOARD {
            let (right, bottom) = self.grid_end();
            return [ORIGIN.0, bottom + PAD_GAP, PAD_WIDTH.min(right - ORIGIN.0), PAD_HEIGHT];
        }
        let (column, row) = self.grid.cell(square);
        let rows_above = self.grid.rows() as i32 - 1 - row;
        [
            ORIGIN.0 + f64::from(column) * self.cell.0,
            ORIGIN.1 + f64::from(rows_above) * self.cell.1,
            self.cell.0,
            self.cell.1,
        ]
    }

    /// The spot that lies these parts of the way across a square and down it.
    pub fn within(&self, square: Square, (across, down): Spot) -> Spot {
        let [left, top, width, height] = self.place(square);
        (left + across * width, top + down * height)
    }

    /// The last square of each row but the top one, and the square above it.
    pub fn turns(&self) -> impl Iterator<Item = (Square, Square)> {
        let columns = self.grid.columns();
        (1..self.grid.rows())
            .map(move |row| (Square::new(row * columns), Square::new(row * columns + 1)))
    }

    /// The digits of nearly every number: the goal alone may have one more.
    pub fn digits(&self) -> f64 {
        f64::from((self.grid.squares() - 1).max(1).ilog10() + 1)
    }

    pub fn number_size(&self) -> f64 {
        const LARGEST: f64 = 25.0;
        const WIDEST: f64 = 53.0;
        LARGEST.min((WIDEST / DIGIT.0 / self.digits()).floor())
    }
}
