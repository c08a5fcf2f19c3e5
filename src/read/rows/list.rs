//! Typed lists, a jump a line, and the counts that go with them.

use super::comments::SPREADSHEET_ERRORS;
use super::sections::{Section, sections};
use crate::board::{Jump, JumpKind};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{counted, quoted};
use crate::read::draft::{Draft, several_boards};
use crate::read::tree::Node;
use crate::read::typed::Line;
use crate::read::{array, leftovers, number, words};

pub fn read(text: &str) -> Result<Draft> {
    let mut draft = Draft::default();
    read_into(&mut draft, text, None)?;
    Ok(draft)
}

/// `kind` is that of any jumps before the first heading.
pub(super) fn read_into(draft: &mut Draft, text: &str, kind: Option<JumpKind>) -> Result<()> {
    let text: String = text.chars().map(narrowed).collect();
    let sections = sections(&text, kind, draft)?;
    let mut promised = None;
    for section in &sections {
        let before = draft.jumps.len();
        let count = read_section(draft, section, sections.len() == 1)?;
        match count {
            // A count above the first heading is of all the jumps.
            Some(count) if draft.jumps.is_empty() && section.kind.is_none() => {
                promised = Some(count)
            }
            Some(count) => check_count(count, draft.jumps.len() - before)?,
            None => {}
        }
    }
    promised.map_or(Ok(()), |count| check_count(count, draft.jumps.len()))?;
    if matches!(&sections[..], [only] if only.table.is_none() && kind.is_none()) {
        refuse_pair_of_counts(draft)?;
    }
    Ok(())
}

/// East Asian keyboards type full-width forms of the ASCII characters.
fn narrowed(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}

fn refuse_pair_of_counts(draft: &Draft) -> Result<()> {
    let Some((&(first, line), rest)) = draft.jumps.split_first() else { return Ok(()) };
    let count = |kind: JumpKind| rest.iter().filter(|(jump, _)| jump.kind() == kind).count() as u32;
    let [chutes, ladders] = JumpKind::BOTH.map(count);
    if !rest.is_empty() && [Jump::new(chutes, ladders), Jump::new(ladders, chutes)].contains(&first)
    {
        let message = format!(
            "{first} could be a jump, or the numbers of chutes and ladders; remove it, or put the header from,to above it"
        );
        return Err(Error::board(message).on_line(line));
    }
    Ok(())
}

fn check_count((count, line): (u32, usize), found: usize) -> Result<()> {
    if count as usize == found {
        return Ok(());
    }
    Err(Error::board(format!(
        "{count} stands alone, so it should count the jumps, but the list has {}; \
         correct it, complete it if it is half a jump, or write `size: {count}` if it is the size",
        counted(found as u64, "jump")
    ))
    .on_line(line))
}

/// Returns the section's count, if it gives one.
fn read_section(
    draft: &mut Draft,
    section: &Section,
    is_alone: bool,
) -> Result<Option<(u32, usize)>> {
    limits::SQUARES.check(section.lines.len() / 2)?;
    let mut lines = without_notes(draft, section)?;
    if is_alone && section.table.is_none() && is_array(&lines) {
        let entries = lines
            .iter()
            .flat_map(|line| line.numbers.iter().map(|text| Node::text(text, false, line.number)));
        return array::read(draft, &entries.collect::<Vec<_>>()).map(|()| None);
    }
    let mut count = section.count;
    if lines
        .first()
        .is_some_and(|first| count.is_none() && first.is_only_numbers() && first.numbers.len() == 1)
    {
        let first = lines.remove(0);
        count = Some((
            number::whole(&first.numbers[0]).map_err(|error| error.on_line(first.number))?,
            first.number,
        ));
    }
    drop_row_names(&mut lines)?;
    let mut heading = section.kind;
    for line in &lines {
        // "Snakes: 27-5, 43-18" is a heading as well as a list.
        heading = heading.and(line.own_heading().or(heading));
        line.add_to(draft, heading)?;
    }
    if let Some(table) = &section.table {
        table.read(draft, section.kind)?;
    }
    Ok(count)
}

/// Passes over titles and notes. A line that could be a damaged jump is kept, to be refused.
fn without_notes(draft: &mut Draft, section: &Section) -> Result<Vec<Line>> {
    let mut kept: Vec<Line> = Vec::new();
    for line in section.lines.iter().flat_map(|&(text, number)| Line::several(text, number)) {
        let is_title = kept.is_empty() && draft.jumps.is_empty() && section.kind.is_none();
        let has_words = !line.strangers.is_empty();
        let is_note = match line.numbers.len() {
            _ if is_title && has_words && section.table.is_some() => true,
            0 if SPREADSHEET_ERRORS.contains(&line.text().trim_matches([',', ';', '\t', ' '])) => {
                false
            }
            0 => {
                !line.strangers.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
                    || is_title
            }
            1 => is_title && has_words && !could_be_damaged_jump(&line),
            _ => false,
        };
        if !is_title && line.numbers.len() <= 1 && has_words {
            refuse_new_heading(&line)?;
        }
        if is_note {
            refuse_column_for_each_kind(&line)?;
            leftovers::note(draft, line.text(), line.number)?;
        } else {
            kept.push(line);
        }
    }
    Ok(kept)
}

/// For a line with one number: "n/a,25" and "4 -> 2S" could be, and "Our board 2024" could not.
fn could_be_damaged_jump(line: &Line) -> bool {
    let [word] = &line.strangers[..] else { return false };
    let is_two_cells =
        line.text().trim_matches([',', ';', '\t', ' ']).contains([',', ';', '\t', '>', '→']);
    let is_a_word = word.chars().all(char::is_alphabetic)
        && !["nan", "inf", "na", "null", "none"].contains(&words::plain(word).as_str());
    is_two_cells || !line.starts_with_stranger || !is_a_word
}

fn refuse_new_heading(line: &Line) -> Result<()> {
    let text = quoted(line.text());
    let is_board_title = line.strangers.len() <= 2
        && line.strangers.iter().any(|word| words::plain(word).starts_with("board"));
    if is_board_title {
        return Err(several_boards(&format!("{text} begins another list")).on_line(line.number));
    }
    if line.text().trim_end().ends_with(':') {
        return Err(Error::board(format!(
            "the heading {text} is not known; write Chutes:, Snakes: or Ladders:"
        ))
        .on_line(line.number));
    }
    Ok(())
}

fn refuse_column_for_each_kind(line: &Line) -> Result<()> {
    if line.kinds.len() > 1 && line.strangers.is_empty() && line.text().contains([',', ';', '\t']) {
        let message = format!(
            "{} seems to head a column for each kind; give one jump a row, as from and to",
            quoted(line.text())
        );
        return Err(Error::board(message).on_line(line.number));
    }
    Ok(())
}

/// Long rows of numbers, or one long column.
fn is_array(lines: &[Line]) -> bool {
    let is_column = lines.len() >= 4 && lines.iter().all(|line| line.numbers.len() == 1);
    lines.iter().all(Line::is_only_numbers)
        && (is_column || lines.first().is_some_and(|line| line.numbers.len() > 4))
}

/// Drops a first column that only names the rows: every row has one word, or counts on by one.
fn drop_row_names(lines: &mut [Line]) -> Result<()> {
    if lines.len() < 2 {
        return Ok(());
    }
    if lines.iter().all(|line| line.has_row_name() && line.numbers.len() == 2) {
        for line in lines {
            words::check_kind(&line.strangers.remove(0))
                .map_err(|error| error.on_line(line.number))?;
        }
        return Ok(());
    }
    let row = |line: &Line| {
        <[u32; 3]>::try_from(
            line.numbers.iter().map(|text| number::whole(text).ok()).collect::<Option<Vec<_>>>()?,
        )
        .ok()
    };
    let Some(rows) = lines.iter().map(row).collect::<Option<Vec<[u32; 3]>>>() else {
        return Ok(());
    };
    let counts_on = |index: usize| {
        let starts_again = rows[index][0] == 1 && lines[index].kinds != lines[index - 1].kinds;
        rows[index][0].wrapping_sub(1) == rows[index - 1][0] || starts_again
    };
    let could_be_lengths = rows.iter().all(|row| row[0].abs_diff(row[1]) == row[2]);
    if rows[0][0] <= 1 && (1..rows.len()).all(counts_on) && !could_be_lengths {
        for line in lines.iter_mut() {
            line.numbers.remove(0);
        }
    }
    Ok(())
}
