//! What Markdown's headings and other comments still say of the jumps below them.

use super::header::{Header, Heading};
use super::row::Row;
use crate::board::{Jump, JumpKind};
use crate::error::Result;
use crate::plain_text::has_digit;
use crate::read::draft::{Draft, check_some_are};
use crate::read::typed::Line;
use crate::read::words::{self, Field};

/// The comments, and any other rows that name a kind.
pub(super) fn among(rows: &[Row]) -> Vec<Row> {
    let is_one = |row: &&Row| {
        row.cells.iter().any(|cell| cell.contains(|c: char| c.is_alphabetic() || "#/".contains(c)))
            && (row.is_comment() || words::jumps_label(&row.text()).is_some())
    };
    rows.iter().filter(is_one).cloned().collect()
}

/// The number of `#` that a heading within a Markdown page begins with.
pub(super) fn depth(row: &Row) -> Option<usize> {
    let (marks, _) = row.cells.first()?.split_once(' ')?;
    (marks.len() > 1 && marks.chars().all(|mark| mark == '#')).then_some(marks.len())
}

/// Where there is both a `## Ladders` and a `## Snakes`, they are headings. Below a header they only
/// part its rows, and a number above them, as under `## Die`, must not become a title.
pub(super) fn make_headings(rows: &mut [Row]) {
    let kind_of = |(place, pair): (usize, &[Row])| {
        depth(&pair[0])?;
        let text = pair[0].whole_text();
        let kind = words::jumps_label(&text)??;
        let is_set_aside = Line::several(&text, 0).iter().all(Line::is_jump);
        (!is_set_aside && !pair[1].is_comment()).then_some((place, kind))
    };
    let named: Vec<(usize, JumpKind)> = rows.windows(2).enumerate().filter_map(kind_of).collect();
    let Some(&(first, kind)) = named.first() else { return };
    if named.iter().all(|other| other.1 == kind)
        || rows[..first].iter().any(|row| Header::of(row).is_some() || row.has_number())
    {
        return;
    }
    for (place, kind) in named {
        rows[place].cells = vec![format!("{kind}s")];
    }
}

pub(super) fn check(draft: &Draft, remarks: &[Row]) -> Result<()> {
    check_kinds(draft, remarks)?;
    JumpKind::BOTH.into_iter().try_for_each(|kind| check_one_section(draft, remarks, kind))
}

/// Some of the jumps under `# snakes` must go down.
fn check_kinds(draft: &Draft, remarks: &[Row]) -> Result<()> {
    // Its own jumps may have been made comments too.
    let names_jumps = |row: &&Row| {
        let text = row.whole_text();
        words::jumps_label(&text).is_some() || has_digit(&text)
    };
    let names: Vec<&Row> = remarks.iter().filter(names_jumps).collect();
    let names_above = |jump: &(Jump, usize)| names.partition_point(|row| row.line <= jump.1);
    for jumps in draft.jumps.chunk_by(|one, next| names_above(one) == names_above(next)) {
        let comment = names[..names_above(&jumps[0])].last().filter(|row| row.is_comment());
        let heading = comment.and_then(|row| Heading::of(&row.whole_text()));
        if let Some(Heading::Jumps(Some(kind), _)) = heading {
            check_some_are(kind, jumps)?;
        }
    }
    Ok(())
}

/// After `## Ladders`, the `2-6` under `## Players` is no ladder, and `# Board 2` begins another board.
fn check_one_section(draft: &Draft, remarks: &[Row], kind: JumpKind) -> Result<()> {
    let lines = || draft.jumps.iter().filter(|jump| jump.0.kind() == kind).map(|jump| jump.1);
    let Some((first, last)) = lines().min().zip(lines().max()) else { return Ok(()) };
    let above = remarks.iter().filter(|row| row.line < first);
    let own_depth = above.filter_map(depth).next_back();
    let begins_another = |row: &&Row| {
        let is_a_section = row.is_after_gap && (Some(1)..=own_depth).contains(&depth(row));
        (first..last).contains(&row.line) && (is_a_section || names_a_board(row))
    };
    let Some(other) = remarks.iter().rfind(begins_another) else { return Ok(()) };
    Err(other
        .refusal(&format!("has more {kind}s under it, or numbers that are no jumps"))
        .with_hint("join them to the others, or remove them"))
}

/// As `# Board 2` and `# Hard level` do, but not `# upper board`.
fn names_a_board(row: &Row) -> bool {
    let text = row.whole_text();
    let (boards, others): (Vec<String>, Vec<String>) =
        words::parts(&text).into_iter().partition(|word| words::field(word) == Some(Field::Board));
    let tells_apart = |word: &String| {
        word.len() == 1 || ["two", "second", "easy", "medium", "hard"].contains(&word.as_str())
    };
    !boards.is_empty() && others.iter().all(tells_apart) && (has_digit(&text) || !others.is_empty())
}
