//! Boards that are written a row at a time: tables, workbooks and typed lists.
//!
//! What a row means follows from its shape and its place. `split` or `workbook` makes the rows,
//! and `bands` puts tables that stand side by side one after another. The rows are then cut into
//! blocks at each heading and `header`. What stands above the first is the `title`, and each block
//! is a `table` or a typed `list`, which a note may follow.

mod archive;
mod bands;
mod header;
mod list;
mod remarks;
mod row;
mod setting;
mod split;
mod table;
mod title;
mod two_lines;
mod workbook;

use super::draft::{AS_A_JUMP, About, Draft, fault, several_boards};
use super::typed::Line;
use super::{number, unknown, words};
use crate::board::JumpKind;
use crate::error::{Error, Result};
use crate::plain_text::{counted, has_digit, quoted};
use header::{Header, Heading};
use row::Row;
pub(super) use split::csv_reader;
use workbook::Sheet;
pub(super) use workbook::{is_workbook, only_sheet};

pub(super) fn read_text(draft: &mut Draft, text: &str) -> Result<()> {
    let mut rows = split::rows(text)?;
    two_lines::join(&mut rows)?;
    let remarks = if text.contains(['#', '/']) { remarks::among(&rows) } else { Vec::new() };
    remarks::make_headings(&mut rows);
    read_blocks(draft, rows, None)?;
    remarks::check(draft, &remarks)
}

/// One sheet may hold all the jumps, or one the chutes and one the ladders. Others may hold settings.
pub(super) fn read_workbook(draft: &mut Draft, bytes: &[u8]) -> Result<()> {
    let sheets = workbook::sheets(bytes)?;
    let is_alone = sheets.len() == 1;
    let mut bare_list = None;
    let mut merged_bytes = 0;
    for mut sheet in sheets {
        let place = format!("the sheet {}", quoted(&sheet.name));
        if sheet.is_hidden {
            draft.pass_over(format!("{place} is hidden, and is not read"), 1);
            continue;
        }
        draft.doubt_sizes_in(&sheet.name, 1);
        let (before, title) = (draft.jumps.len(), draft.title.clone());
        let label = words::jumps_label(&sheet.name);
        sheet.fill_down(&mut merged_bytes)?;
        read_sheet(draft, &sheet, label.flatten()).map_err(|error| match label {
            _ if is_alone => error,
            Some(_) => error.within(&place),
            None => error.within(&format!("{place} (hide it if it is no part of the board)")),
        })?;
        let found = draft.jumps.len() - before;
        if found == 0 && !is_alone {
            // A sheet of notes does not name the board.
            draft.title = title;
            let kind = label.flatten().filter(|_| sheet.cells.values().any(|text| has_digit(text)));
            let doubt = Error::board(format!("{place} has numbers, but no jump is read there"));
            draft.jump_doubts.extend(kind.map(|kind| (kind, doubt.with_hint(AS_A_JUMP))));
        }
        if found > 0 && could_be_other_numbers(&sheet) {
            bare_list = Some((place, found));
        }
    }
    let Some((place, _)) = bare_list.filter(|list| list.1 < draft.jumps.len()) else {
        return Ok(());
    };
    Err(Error::board(format!("{place} has numbers with no heading, which need not be more jumps"))
        .with_hint("name it Ladders or Chutes, or hide it"))
}

fn read_sheet(draft: &mut Draft, sheet: &Sheet, kind: Option<JumpKind>) -> Result<()> {
    let mut rows = sheet.rows()?;
    two_lines::join(&mut rows)?;
    let earlier = draft.labels.len();
    read_blocks(draft, rows, kind)?;
    for (_, words, line) in &draft.labels[earlier..] {
        sheet.check_is_as_shown(words, Some(*line)).map_err(|error| error.on_line(*line))?;
    }
    Ok(())
}

/// Whether it has numbers with no heading, under a name such as `Results`. `Sheet2` or `Data` says nothing.
fn could_be_other_numbers(Sheet { name, cells, .. }: &Sheet) -> bool {
    let names_jumps =
        |text: &str| words::jumps_label(text).is_some() || words::kind(text).is_some();
    let is_a_heading = |text: &String| names_jumps(text) || header::field_named(text).is_some();
    let is_unnamed = (has_digit(name) && !name.contains(' '))
        || name.starts_with("Sheet")
        || words::is_plain_label(name);
    !names_jumps(name)
        && !is_unnamed
        && cells.values().any(|text| number::is_numeric(text))
        && !cells.values().any(is_a_heading)
}

/// Brackets in a table's cells or its title do not make it pasted code.
pub(super) fn has_header(text: &str) -> bool {
    let is_one = |row: &Row| {
        Header::of(row).is_some() || row.cells.iter().any(|cell| header::stands_alone(cell))
    };
    split::rows(text).is_ok_and(|rows| rows.iter().any(is_one))
}

/// A file's text, or a workbook's one sheet with tabs between its cells and each row on its line.
pub(crate) fn table_as_text(bytes: &[u8]) -> Result<String> {
    if !is_workbook(bytes) {
        return super::decode::text(bytes);
    }
    let as_text = |cell: &String| {
        // After a space, a ditto mark opens no quotation.
        let space = if cell.starts_with('"') { " " } else { "" };
        space.to_owned() + &cell.replace(['\n', '\t'], " ")
    };
    let mut lines = Vec::new();
    let rows = workbook::only_sheet(bytes)?.rows()?;
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    for mut row in rows {
        row.cells.resize(width, String::new());
        lines.resize(row.line - 1, String::new());
        lines.push(Vec::from_iter(row.cells.iter().map(as_text)).join("\t"));
    }
    Ok(lines.join("\n"))
}

#[derive(Default)]
struct Block {
    heading: Option<(Heading, Row)>,
    header: Option<Header>,
    rows: Vec<Row>,
}

/// `kind` is that of any jumps that have no heading.
fn read_blocks(draft: &mut Draft, rows: Vec<Row>, kind: Option<JumpKind>) -> Result<()> {
    for (place, part) in bands::parts(rows)?.into_iter().enumerate() {
        let (above, mut blocks) = cut(part);
        let mut above = without_settings(draft, above, None)?;
        if place > 0 {
            title::read_note(draft, &above, blocks.first().is_some_and(Block::lacks_heading), ",")?;
        } else {
            let has_heading = !blocks.is_empty();
            if !has_heading {
                let rows = above.split_off(list::start(&above));
                blocks.push(Block { rows, ..Block::default() });
            }
            let first = &blocks[0];
            match &first.header {
                Some(header) => title::check_above_table(&above, header)?,
                None => title::check_above_list(&above, &first.rows, has_heading)?,
            }
            let separator = first.header.is_none().then(|| list::separator(&first.rows));
            title::read(draft, &above, &separator.unwrap_or_default())?;
        }
        for (index, block) in blocks.iter().enumerate() {
            block.read(draft, kind, blocks.get(index + 1))?;
        }
    }
    Ok(())
}

/// The rows above the first block, and the blocks.
fn cut(rows: Vec<Row>) -> (Vec<Row>, Vec<Block>) {
    let mut above = Vec::new();
    let mut blocks: Vec<Block> = Vec::new();
    for row in rows {
        let text = row.text();
        let is_open =
            |block: &Block| block.header.is_none() && block.rows.iter().all(Row::is_comment);
        if let Some(header) = Header::of(&row) {
            match blocks.last_mut().filter(|block| is_open(block)) {
                Some(block) => block.header = Some(header),
                None => blocks.push(Block { header: Some(header), ..Block::default() }),
            }
        } else if let Some(heading) = Heading::of(&text) {
            blocks.push(Block { heading: Some((heading, row)), ..Block::default() });
        } else if has_own_heading(&text)
            && blocks.last().is_none_or(|block| block.heading.is_some() || block.header.is_some())
        {
            blocks.push(Block { rows: vec![row], ..Block::default() });
        } else {
            blocks.last_mut().map_or(&mut above, |block| &mut block.rows).push(row);
        }
    }
    (above, blocks)
}

/// "Snakes: 27-5, 43-18" is a heading as well as a list.
fn has_own_heading(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(label, _)| label.ends_with(['s', 'S']) && Heading::of(label).is_some())
        && Line::several(text, 0).iter().all(Line::is_jump)
}

/// Reads the rows that are settings or special squares, and gives the others.
fn without_settings(draft: &mut Draft, rows: Vec<Row>, block: Option<&Block>) -> Result<Vec<Row>> {
    let header = block.and_then(|block| block.header.as_ref());
    let is_among_rules =
        block.is_some_and(|block| matches!(block.heading, Some((Heading::Rules, _))));
    let mut others = Vec::new();
    let mut is_about_rolls = is_among_rules;
    let mut is_after_gap = false;
    for row in rows {
        is_after_gap |= row.is_after_gap;
        let is_in_table = header.is_some_and(|header| table::fits(header, &row));
        if !is_in_table && is_about_rolls {
            setting::refuse_a_roll(&row)?;
        }
        if let Some(above) = others.last().filter(|_| !is_in_table && !is_among_rules) {
            setting::refuse_a_jumps_start(above, &row)?;
        }
        if !is_in_table && row.is_comment() {
            // Some programs write the header as a comment, which matters if it is not from and to.
            if header.is_none() && title::reorders_columns(&row) {
                return Err(row.refusal("looks like a header; remove the # so that it is read"));
            }
            if remarks::depth(&row).is_some() {
                is_about_rolls =
                    is_among_rules || Heading::of(&row.whole_text()) == Some(Heading::Rules);
            }
            if row.numbered_comment().is_some_and(|rest| unknown::could_matter(&rest)) {
                draft.notice(
                    format!("{} is taken as a comment", row.quoted()),
                    row.line,
                    About::Remark,
                );
            }
        } else if is_in_table || !setting::read(draft, &row, is_among_rules)? {
            let text = row.text();
            if !has_digit(&text)
                || (is_about_rolls && Line::several(&text, row.line).iter().all(Line::is_jump))
            {
                is_about_rolls = is_among_rules || setting::could_head_rolls(&row);
            }
            others.push(Row { is_after_gap: std::mem::take(&mut is_after_gap), ..row });
        }
    }
    Ok(others)
}

impl Block {
    /// Whether words above it would be its heading.
    fn lacks_heading(&self) -> bool {
        self.heading.is_none() && self.header.is_some()
    }

    fn read(&self, draft: &mut Draft, kind: Option<JumpKind>, next: Option<&Self>) -> Result<()> {
        let first_special = draft.special.len();
        let mut rows = without_settings(draft, self.rows.clone(), Some(self))?;
        let separator = match &self.header {
            Some(header) => header.row.delimiter.to_string(),
            None => list::separator(&rows),
        };
        let begins_note = |row: &Row| row.is_after_gap && title::is_words(row, &separator);
        let note = rows.split_off(rows.iter().position(begins_note).unwrap_or(rows.len()));
        let (as_jumps, count) = match self.heading {
            Some((Heading::Jumps(own, count), _)) => (Some(own.or(kind)), count),
            Some(_) => (None, None),
            None => (kind.map(Some), None),
        };
        let before = draft.jumps.len();
        let mut count = count.zip(self.heading.as_ref().map(|heading| heading.1.line));
        match (&self.header, &self.heading) {
            (Some(header), _) => table::read(draft, header, &rows, as_jumps)?,
            (None, Some((Heading::Rules | Heading::NoJumps, _))) if !rows.is_empty() => {
                return Err(rows[0].refusal(
                    "is not a setting or a special square, like `size: 48` or `19: miss a turn`, and no header names its columns",
                ));
            }
            (None, _) => count = count.or(list::read(draft, &rows, as_jumps.flatten())?),
        }
        if count.is_none_or(|count| count.0 as usize != draft.jumps.len() - before) {
            draft.take_moves_as(as_jumps.flatten(), first_special);
        }
        let found = draft.jumps.len() - before;
        if let Some((count, line)) = count.filter(|count| count.0 as usize != found) {
            let found = counted(found as u64, "jump");
            let doubt = format!("{count} stands alone as a count, but the list has {found}");
            let hint =
                format!("correct or complete it, or write `size: {count}` if it is the size");
            return Err(fault(line, doubt).with_hint(hint));
        }
        let lacks_jumps = matches!((found, &self.heading), (0, Some((Heading::Jumps(..), _))));
        if let Some(row) = self.rows.iter().find(|row| lacks_jumps && setting::names_an_end(row)) {
            return Err(setting::could_be_an_end(row));
        }
        // `Ladders: go up` may have been one of the rules, and then `6: roll again` is another.
        self.rows.iter().filter(|_| lacks_jumps).try_for_each(setting::refuse_a_roll)?;
        let is_bare = self.heading.is_some() && self.rows.iter().all(Row::is_comment);
        let could_be_meant =
            |rest: String| lacks_jumps || (is_bare && unknown::could_matter(&rest));
        let is_lost = |row: &&Row| row.numbered_comment().is_some_and(could_be_meant);
        if let Some(row) = self.rows.iter().find(is_lost) {
            let refusal = row.refusal("is a comment, which leaves nothing under its heading");
            return Err(refusal.with_hint("remove the #, or the whole line"));
        }
        check_one_board(draft, before)?;
        title::read_note(draft, &note, next.is_some_and(Self::lacks_heading), &separator)
    }
}

/// Two blocks with ladders, or two with chutes, could be two boards.
fn check_one_board(draft: &Draft, before: usize) -> Result<()> {
    let (earlier, added) = draft.jumps.split_at(before);
    for kind in JumpKind::BOTH {
        let [earlier, added] =
            [earlier, added].map(|jumps| jumps.iter().find(|(jump, _)| jump.kind() == kind));
        if let (Some(_), Some(&(_, line))) = (earlier, added) {
            return Err(several_boards(&format!("a second list has {kind}s too")).on_line(line));
        }
    }
    Ok(())
}
