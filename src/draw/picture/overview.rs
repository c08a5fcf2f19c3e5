//! A board that is too large to number, as a field of colour with a line for each jump.

use std::fmt::Write;

use super::Picture;
use super::board::{add_scale, board_sheet};
use super::element::{group, rectangle, segment, stroke, through};
use super::sheet::{MARGIN, RULE, Sample, colour_of};
use crate::analysis::HeatMap;
use crate::board::{Grid, JumpKind, Square};
use crate::rules::Game;
use crate::text::shading::{BLANK, LEVELS, Shading, colour};

const SIDE: f64 = 480.0;
/// A board of one row, or of one column, is stretched to this.
const LEAST_SIDE: f64 = 60.0;

/// A heat map has no jumps on it. The report's slider finds its colours by the class `level`.
pub(crate) fn overview(game: &Game, heat: Option<&HeatMap>) -> Picture {
    let shading = heat.map(Shading::new);
    let grid = game.board().grid();
    let columns = f64::from(grid.columns());
    let rows = f64::from(grid.rows());
    let [width, height] =
        [columns, rows].map(|count| (SIDE * count / columns.max(rows)).max(LEAST_SIDE));
    let mut sheet = board_sheet(game, shading.as_ref(), None, SIDE + 2.0 * MARGIN);
    let corner = (MARGIN + (SIDE - width) / 2.0, sheet.bottom);
    let cell = (width / columns, height / rows);
    let ground = if shading.is_some() { BLANK } else { "#fffdf7" };
    sheet.add(rectangle(corner, (width, height), ground).set("stroke", RULE));
    sheet.bottom += height + 8.0;
    if let Some(shading) = &shading {
        let upwards = format!(
            "translate({} {}) scale({} {})",
            corner.0,
            corner.1 + height - cell.1 / 2.0,
            cell.0,
            -cell.1
        );
        let mut field = group().set("transform", upwards).set("shape-rendering", "crispEdges");
        for (level, data) in runs_by_level(grid, shading).into_iter().enumerate() {
            field.push(stroke(&data, &colour(level), 1.0).set("class", "level"));
        }
        sheet.add(field);
        add_scale(&mut sheet, shading, game);
        return sheet.finish();
    }
    let middle = |square: Square| {
        let (column, row) = grid.cell(square);
        let x = corner.0 + (f64::from(column.max(0)) + 0.5) * cell.0;
        (x, corner.1 + height - (f64::from(row) + 0.5) * cell.1)
    };
    // The more lines there are, the finer each must be.
    let thickness = (12.0 / (game.board().jumps().len() as f64).sqrt()).min(1.5);
    let mut entries: Vec<(String, Sample)> = Vec::new();
    for kind in JumpKind::BOTH {
        let lines = game
            .board()
            .jumps_of(kind)
            .map(|(_, jump)| through(&[middle(jump.from), middle(jump.to)]));
        sheet.add(stroke(&String::from_iter(lines), colour_of(kind), thickness));
        let sample = move |(x, y)| segment((x, y), (x + 30.0, y), colour_of(kind), 2.0);
        entries.push((kind.to_string(), Box::new(sample)));
    }
    sheet.legend(entries);
    sheet.note("The board is too large to number here. Square 1 is at the bottom left.");
    sheet.finish()
}

/// For each level, path data with a line along each run of its squares, in columns and rows.
pub(crate) fn runs_by_level(grid: Grid, shading: &Shading) -> Vec<String> {
    let squares: Vec<_> = (1..grid.squares())
        .map(|number| (grid.cell(Square::new(number)), shading.level(number as usize)))
        .collect();
    let mut paths = vec![String::new(); LEVELS + 1];
    for run in squares.chunk_by(|one, other| one.0.1 == other.0.1 && one.1 == other.1) {
        let ((first, row), level) = run[0];
        let ((last, _), _) = run[run.len() - 1];
        if let Some(level) = level {
            _ = write!(paths[level], "M{} {row}h{}", first.min(last), run.len());
        }
    }
    paths
}
