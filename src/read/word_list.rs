//! A list of words to put on a board: a line each, or one column of a table or a workbook.

use super::{decode, format, sheet};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{
    has_a_lone_quotation_mark, has_commas_between_cells, is_digits, plain_digit, quoted,
    without_stray_marks,
};

/// What a spreadsheet's one column may be headed.
const HEADERS: [&str; 6] = ["word", "words", "label", "labels", "text", "vocabulary"];
/// The last three are Word's, from its symbol fonts.
pub(super) const BULLETS: [&str; 12] =
    ["•", "◦", "▪", "●", "·", "・", "-", "–", "*", "\u{f0b7}", "\u{f0a7}", "\u{f0d8}"];
/// Those bullets that are also signs, as in a list of steps such as `- 2` and `· 5`.
const SIGNS: [&str; 3] = ["-", "–", "·"];
const AFTER_NUMBERS: [char; 6] = ['.', ')', '-', '、', '．', '）'];
const ORDINAL_ENDINGS: [&str; 5] = ["º", "ª", "ᵃ", "ᵉ", "er "];
/// A title, and a header for the numbers and for the words.
const MOST_CELLS_ABOVE: usize = 3;
/// In a shorter list, a stray empty line could well follow the first word by chance.
const FEWEST_LINES_WITH_A_TITLE: usize = 5;

/// Row by row, each with its column.
type Cells = Vec<(usize, String)>;

pub(super) struct WordList {
    pub words: Vec<String>,
    /// The title and the headers.
    pub left_out: Vec<String>,
}

pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<WordList> {
    limits::FILE_BYTES.check(bytes.len())?;
    if sheet::is_workbook(bytes) {
        let sheet = sheet::only_sheet(bytes)?;
        let has_title = has_title(sheet.cells.keys().map(|place| place.0 as usize));
        let cells = sheet.cells.iter().map(|(place, text)| (place.1 as usize, text.clone()));
        let list = only_column(cells.collect(), has_title)?;
        list.words.iter().try_for_each(|word| sheet.check_is_as_shown(word, None))?;
        return Ok(list);
    }
    let text = format::without_fences(decode::text(bytes)?);
    if text.starts_with("{\\rtf") {
        return Err(Error::board("this is rich text").with_hint("save it as plain text"));
    }
    let is_a_table = format::extension(file_name) == "csv";
    let is_empty = |line: &str| {
        matches!(line.trim(), "" | "\"\"")
            || (is_a_table && line.trim_matches([',', ';']).is_empty())
    };
    let filled = text.lines().enumerate().filter(|line| !is_empty(line.1));
    let has_title = has_title(filled.map(|line| line.0));
    let list = only_column(if is_a_table { table(&text)? } else { typed(&text) }, has_title)?;
    match &list.words[..] {
        [only] if only.matches([',', ';', '，', '、', '،']).count() > 1 => {
            Err(Error::board(format!("{} could be one phrase or several words", quoted(only)))
                .with_hint("put each word on a line of its own"))
        }
        _ => Ok(list),
    }
}

/// Whether an empty line parts the first from the others, which follow without one.
fn has_title(lines: impl Iterator<Item = usize>) -> bool {
    let lines: Vec<usize> = lines.collect();
    let mut has_gap = lines.windows(2).map(|pair| pair[1] > pair[0] + 1);
    lines.len() >= FEWEST_LINES_WITH_A_TITLE
        && has_gap.next() == Some(true)
        && !has_gap.any(|has_gap| has_gap)
}

/// A spreadsheet parts every row alike. A comma in only a few lines belongs to their phrases.
fn table(text: &str) -> Result<Cells> {
    if has_a_lone_quotation_mark(text) {
        return Err(Error::board("a quotation is never closed"));
    }
    let text =
        if text.starts_with("sep=") { text.split_once('\n').unwrap_or_default().1 } else { text };
    let begins_with_a_decimal = |line: &&str| {
        line.split_once(',').is_some_and(|(whole, rest)| {
            whole.parse::<u64>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let decimals: Vec<&str> = text.lines().filter(begins_with_a_decimal).collect();
    let is_a_header = |line: &str| has_commas_between_cells(line) && !begins_with_a_decimal(&line);
    let has_two_headings = text.lines().next().is_some_and(is_a_header);
    if !has_two_headings
        && 2 * decimals.len() > text.lines().filter(|line| !line.is_empty()).count()
    {
        let first = quoted(decimals[0]);
        return Err(Error::board(format!("{first} could be one number or two columns"))
            .with_hint("save one column as .txt, or give each of two a heading"));
    }
    let rows_by = |delimiter: char| -> Vec<csv::StringRecord> {
        sheet::csv_reader(text, delimiter).into_records().flatten().collect()
    };
    let is_parted = |rows: &Vec<csv::StringRecord>| {
        2 * rows.iter().filter(|row| row.len() > 1).count() > rows.len()
    };
    let delimiters = match text.lines().next() {
        _ if !has_greek_questions(text) => "\t;,",
        Some(first) if has_commas_between_cells(first) => "\t,",
        _ => "\t",
    };
    // No text has a null character, so that one parts nothing.
    let rows = delimiters.chars().map(rows_by).find(is_parted).unwrap_or_else(|| rows_by('\0'));
    Ok(rows.iter().flat_map(|row| row.iter().map(str::to_owned).enumerate()).collect())
}

/// In Greek, `;` is the question mark. After every one of some single words, it only begins an empty column.
fn has_greek_questions(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let ends_words =
        |line: &str| line.find(';').is_none_or(|mark| mark > 0 && mark + 1 == line.len());
    text.contains(|letter| ('Α'..='ω').contains(&letter))
        && text.contains(';')
        && lines().all(ends_words)
        && lines().any(|line| line.contains(' ') || !line.ends_with(';'))
}

/// A spreadsheet saves text with quotation marks round a cell that has a line break.
fn lines_with_wrapped_cells_whole(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut opened = None;
    for line in text.lines() {
        lines.push(line.to_owned());
        if !has_a_lone_quotation_mark(line) {
            continue;
        }
        if let Some(first) = opened.take().filter(|_| line.ends_with('"')) {
            let cell = lines.split_off(first).join("\n");
            lines.push(cell);
        } else if line.starts_with('"') {
            opened = Some(lines.len() - 1);
        }
    }
    lines
}

/// Lines, which may have bullets or numbers, or a spreadsheet's tabs.
fn typed(text: &str) -> Cells {
    let all = lines_with_wrapped_cells_whole(text);
    let lines = || all.iter().map(|line| trimmed(line)).filter(|line| !line.is_empty());
    let mut marked = Cells::new();
    for line in lines() {
        // No numbering begins as the title "3. Klasse" does.
        let is_a_title = |mark| marked.is_empty() && place_in_list(mark) > Some(1);
        match mark_and_words(line).filter(|&(mark, _)| !is_a_title(mark)) {
            Some((mark, words)) => {
                marked.push((0, mark.to_owned()));
                marked.extend((1..).zip(words.trim().split('\t').map(str::to_owned)));
            }
            None => marked.push((1, line.to_owned())),
        }
    }
    let items = || marked.windows(2).filter(|cells| cells[0].0 == 0 && !cells[1].1.is_empty());
    let is_mostly_marked = 2 * items().count() > lines().count();
    // Only their numbers tell "1. Klasse" and "2. Klasse" apart.
    let differ =
        |(_, rest): (usize, Cells)| rest.len() < 2 || rest.iter().any(|cell| *cell != rest[0]);
    let is_a_sign = |cells: &[(usize, String)]| {
        SIGNS.contains(&cells[0].1.as_str()) && cells[1].1.replace(',', ".").parse::<f64>().is_ok()
    };
    if is_mostly_marked && !items().all(is_a_sign) && without_marks(&marked).is_some_and(differ) {
        return marked;
    }
    lines().flat_map(|line| line.split('\t').map(unquoted).enumerate()).collect()
}

/// A bare number before a space is part of its phrase, as in "2 cats".
fn mark_and_words(line: &str) -> Option<(&str, &str)> {
    let mut before = ' ';
    let begins_the_words = |c: char| match std::mem::replace(&mut before, c) {
        _ if c.is_whitespace() || c.is_alphabetic() => true,
        // A sum may follow with no space, but our own brackets are also a sum's, as in "(1)(4)".
        '）' => !matches!(c, '、' | '．' | '.'),
        ')' => c.is_ascii_digit(),
        '、' | '．' => !c.is_numeric(),
        bullet @ ('・' | '•') => c != bullet,
        _ => false,
    };
    let (mark, words) = line.split_at(line.find(begins_the_words).unwrap_or(line.len()));
    let is_a_number = mark.ends_with(AFTER_NUMBERS) && place_in_list(mark).is_some();
    // As in "1.º", "-ing" and "2-way", or the sum "3- 1".
    let belongs_to_the_words = ORDINAL_ENDINGS.iter().any(|ending| words.starts_with(ending))
        || (mark.ends_with(['-', '–', '*']) && words.starts_with(char::is_alphabetic))
        || (is_a_number && mark.ends_with('-') && words.trim().starts_with(char::is_numeric));
    ((is_a_number || BULLETS.contains(&mark)) && !belongs_to_the_words).then_some((mark, words))
}

/// Without spaces, or the unseen marks of direction that an editor leaves there.
fn trimmed(text: &str) -> &str {
    without_stray_marks(text.trim()).trim()
}

/// A spreadsheet puts quotation marks round a phrase that holds a comma or one of them.
fn unquoted(cell: &str) -> String {
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !inside.replace("\"\"", "").contains('"') => inside.replace("\"\"", "\""),
        _ => cell.to_owned(),
    }
}

fn only_column(cells: Cells, has_title: bool) -> Result<WordList> {
    let tidied = cells.into_iter().map(|(column, text)| (column, trimmed(&text).to_owned()));
    let all: Cells = tidied.filter(|cell| !cell.1.is_empty()).collect();
    let begins_as_a_title = |cell: &(usize, String)| !cell.1.starts_with(char::is_lowercase);
    let title = usize::from(has_title && all.first().is_some_and(begins_as_a_title));
    let has_header = all.get(title).is_some_and(|cell| HEADERS.contains(&&*cell.1.to_lowercase()));
    let header = title + usize::from(has_header);
    let (above, cells) = without_marks(&all).unwrap_or_else(|| (header, all[header..].to_vec()));
    if let Some((_, other)) = cells.iter().find(|cell| cell.0 != cells[0].0) {
        let fault =
            format!("{} and {} stand in different columns", quoted(&cells[0].1), quoted(other));
        return Err(
            Error::board(fault).with_hint("keep one column, with a word or a phrase in each row")
        );
    }
    let texts = |cells: &[(usize, String)]| cells.iter().map(|cell| cell.1.clone()).collect();
    Ok(WordList { words: texts(&cells), left_out: texts(&all[..above]) })
}

/// If the first column only has bullets or counts the rows: the number of cells above its first mark,
/// which are a title or a header, and the rest.
fn without_marks(cells: &Cells) -> Option<(usize, Cells)> {
    let column = cells.iter().map(|cell| cell.0).min()?;
    let is_a_mark = |text: &str| BULLETS.contains(&text) || place_in_list(text).is_some();
    let above = cells.iter().position(|cell| cell.0 == column && is_a_mark(&cell.1))?;
    let (marks, rest): (Cells, Cells) =
        cells[above..].iter().cloned().partition(|cell| cell.0 == column);
    // The numbering may begin again.
    let mut last = 0;
    let follows = |(_, mark): &(usize, String)| match place_in_list(mark) {
        Some(place) => place == std::mem::replace(&mut last, place) + 1 || place <= 1,
        None => BULLETS.contains(&mark.as_str()),
    };
    (above <= MOST_CELLS_ABOVE && !rest.is_empty() && marks.iter().all(follows))
        .then_some((above, rest))
}

fn place_in_list(mark: &str) -> Option<u64> {
    let digits = mark.trim_start_matches(['(', '（']).trim_end_matches(AFTER_NUMBERS);
    let digits: String = digits.chars().map(plain_digit).collect();
    digits.parse::<u32>().ok().filter(|_| is_digits(&digits)).map(u64::from)
}
