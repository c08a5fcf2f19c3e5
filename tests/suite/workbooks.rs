//! Workbooks as pandas, openpyxl and xlwt write them, and ones made to be too large.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use chutes::{ErrorKind, Game, Jump, Setup};

use crate::running::{ROOT, run};

fn bytes_of(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(ROOT).join("tests/inputs/workbooks").join(name)).unwrap()
}

fn read(bytes: &[u8]) -> chutes::Result<Game> {
    let mut setup = Setup::read(bytes, "-")?;
    setup.set_grid("30".parse()?);
    setup.build()
}

/// A copy of a workbook with the first `old` in one of its parts replaced.
fn altered(name: &str, part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut source = zip::ZipArchive::new(Cursor::new(bytes_of(name))).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..source.len() {
        let mut file = source.by_index(index).unwrap();
        let path = String::from_utf8_lossy(file.name_raw()).into_owned();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        if path.ends_with(part) {
            assert!(text.contains(old));
            text = text.replacen(old, new, 1);
        }
        copy.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        copy.write_all(text.as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

#[test]
fn every_kind_of_workbook_gives_the_same_jumps() {
    for name in ["pandas.xlsx", "pandas.ods", "old.xls", "sheet-for-each-kind.xlsx"] {
        let game = read(&bytes_of(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(game.board().jumps(), [Jump::new(4, 25), Jump::new(27, 5)], "{name}");
    }
    assert_eq!(
        Setup::read(&bytes_of("old.xls"), "-").unwrap().build().unwrap().board().goal().number(),
        30
    );
}

#[test]
fn a_cell_is_what_it_shows() {
    let jumps = |bytes: Vec<u8>| read(&bytes).unwrap().board().jumps().to_vec();
    let picture = "<draw:frame><svg:desc>Our logo</svg:desc></draw:frame>";
    let header = "<text:p>Start</text:p>";
    let with_a_picture = altered("pandas.ods", "content.xml", header, &[header, picture].concat());
    assert_eq!(jumps(with_a_picture), jumps(bytes_of("pandas.ods")));
    let rounded = altered("pandas.xlsx", "sheet1.xml", "<v>25</v>", "<v>24.999999999999996</v>");
    assert_eq!(jumps(rounded), jumps(bytes_of("pandas.xlsx")));

    let whole = altered("label-as-a-percentage.xlsx", "sheet1.xml", "<v>0.5</v>", "<v>1</v>");
    assert!(read(&whole).unwrap_err().to_string().contains("`1`, and may show something else"));
}

#[test]
fn a_cell_that_is_merged_down_belongs_to_each_of_its_rows() {
    for name in ["merged.xlsx", "merged.ods", "merged.xls"] {
        let game = read(&bytes_of(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let special = game.board().special_squares();
        let special: Vec<_> = special.map(|(square, does)| format!("{square} {does}")).collect();
        assert_eq!(special, ["8 miss", "12 miss", "15 miss", "20 again"], "{name}");
    }
}

#[test]
fn a_merged_note_stays_out_of_the_rows_beside_it() {
    let game = read(&bytes_of("merged-note.xlsx")).unwrap();
    assert_eq!(game.board().jumps(), [Jump::new(4, 25), Jump::new(27, 5)]);
    assert_eq!(game.rules().die.to_string(), "d4");
}

#[test]
fn a_sheet_of_notes_does_not_name_the_board() {
    let game = Setup::read(&bytes_of("sheet-of-notes.xlsx"), "farm.xlsx").unwrap().build().unwrap();
    assert_eq!(game.board().name(), "farm");
}

#[test]
fn what_could_be_misread_is_refused() {
    for (name, cause) in [
        ("two-boards.xlsx", "several boards"),
        ("formulas.xlsx", "line 3"),
        ("dates.xlsx", "is a date"),
        ("jumps-as-times.xlsx", "line 1: a cell holds a time"),
        ("jumps-as-times.ods", "line 1: a cell holds a time"),
        ("struck-out.xlsx", "line 3: `9` is struck out"),
        ("sheet-of-scores.xlsx", "the sheet `Results` has numbers with no heading"),
        ("sheet-of-named-scores.xlsx", "the sheet `Results` has numbers with no heading"),
        ("sheet-of-games.xlsx", "`Results` (hide it if"),
        ("formulas.ods", "line 4: a formula here has never been worked out"),
        ("label-as-a-time.xlsx", "line 8: a cell holds a time, and may show"),
        ("label-as-a-percentage.xlsx", "line 8: a cell holds `0.5`, and may show"),
        ("spinner-as-a-date.xlsx", "could be a setting"),
    ] {
        let refusal = read(&bytes_of(name)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{name}: {refusal}");
    }
}

#[test]
fn a_formula_may_rightly_give_nothing_or_zero() {
    let ends = [(4, 25), (27, 5), (33, 49), (50, 69), (62, 45), (97, 78)];
    for name in ["formulas-that-give-nothing.xlsx", "formula-that-gives-0.xlsx"] {
        let game = Setup::read(&bytes_of(name), "-").unwrap().build().unwrap();
        assert_eq!(game.board().jumps(), ends.map(|(from, to)| Jump::new(from, to)), "{name}");
    }
    let asking = altered(
        "formula-that-gives-0.xlsx",
        "workbook.xml",
        "<calcPr",
        r#"<calcPr fullCalcOnLoad="1""#,
    );
    assert!(read(&asking).unwrap_err().to_string().contains("never been worked out"));
}

#[test]
fn a_sheet_of_games_gives_all_of_them_or_is_refused() {
    let checked = |name: &str| run(&format!("check tests/inputs/workbooks/games-{name}.xlsx"));
    for name in ["beside-a-summary", "with-ditto-marks"] {
        let said = checked(name).stdout;
        assert!(said.contains("These 24 games") && said.contains("38.42"), "{name}: {said}");
    }
    assert!(checked("merged-over-pairs").stderr.contains("line 3"));
    assert!(checked("in-two-blocks").stderr.contains("could be in `Turns` or `Turns`"));
}

#[test]
fn repeated_numbers_are_not_counted_as_their_markup() {
    let zeros = r#"<table:table-row table:number-rows-repeated="15000"><table:table-cell table:number-columns-repeated="20" office:value-type="float" office:value="0"><text:p>0</text:p></table:table-cell></table:table-row></table:table>"#;
    let refusal = read(&altered("pandas.ods", "content.xml", "</table:table>", zeros)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Board, "{refusal}");
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_sheet() {
    let padding = format!("{}<sheetData>", " ".repeat(31_000_000));
    let far_cell = r#"<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>"#;
    let repeats = r#"<table:table-row table:number-rows-repeated="9000"><table:table-cell office:value="1" table:number-columns-repeated="9000"/></table:table-row></table:table>"#;
    let cases = [
        (altered("pandas.xlsx", "sheet1.xml", "<sheetData>", &padding), "unpacked"),
        (altered("pandas.xlsx", "sheet1.xml", "</sheetData>", far_cell), "cells in a workbook"),
        (altered("pandas.ods", "content.xml", "</table:table>", repeats), "cells in a workbook"),
    ];
    for (bytes, limit) in cases {
        let refusal = read(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(limit), "{limit}: {refusal}");
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested = "<a>".repeat(200_000) + &"</a>".repeat(200_000);
    for (name, part, tag) in
        [("pandas.xlsx", "sheet1.xml", "</row>"), ("pandas.ods", "content.xml", "</table:table>")]
    {
        let game = read(&altered(name, part, tag, &format!("{nested}{tag}"))).unwrap();
        assert_eq!(game.board().jumps(), [Jump::new(4, 25), Jump::new(27, 5)], "{name}");
    }
}
