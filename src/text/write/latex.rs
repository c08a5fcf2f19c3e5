//! A whole LaTeX document that needs only the basic packages.

use super::pieces;
use crate::plain_text::{LEFT_TO_RIGHT, RIGHT_TO_LEFT, is_digits};
use crate::text::document::{Block, Document, Layout, Table};

/// About how many digits fit across the page.
const ROOM: usize = 88;

/// Without `lmodern`, the letters of T1 may come as bitmaps.
const PREAMBLE: &str = r"\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath}
\renewcommand{\arraystretch}{1.35}
\setlength{\parindent}{0pt}";

impl Document {
    pub fn to_latex(&self) -> String {
        let title = |title: &str| format!("{{\\LARGE {}\\par}}\\bigskip", escaped(title));
        let mut body = Vec::from_iter(self.title.as_deref().map(title));
        body.extend(self.blocks().iter().map(set));
        format!("{PREAMBLE}\n\\begin{{document}}\n{}\\end{{document}}\n", body.join("\n"))
    }
}

fn set(block: &Block) -> String {
    match block {
        Block::Gap => String::new(),
        Block::Heading(heading) => format!("\n\\section{{{heading}}}"),
        Block::Lead(text) => format!("\\textbf{{{}}}", escaped(text)),
        Block::Text(text) | Block::Note(text) | Block::Item(text) => escaped(text),
        Block::Message(words, message) => escaped(&format!("{words}{message}.")),
        Block::Mathematics(text) => {
            let piece = |(index, piece): (usize, &str)| {
                if index % 2 == 1 { format!("${}$", mathematics(piece)) } else { escaped(piece) }
            };
            text.split('$').enumerate().map(piece).collect()
        }
        Block::Equation(sides) => {
            let joint = if sides.concat().len() > 60 { " \\\\\n  &" } else { " " };
            let rest: Vec<String> = sides[1..].iter().map(|side| mathematics(side)).collect();
            let first = mathematics(&sides[0]);
            format!("\\begin{{align*}}\n{first} &{}\n\\end{{align*}}", rest.join(joint))
        }
        Block::Fraction(name, fraction) => format!("{}: ${}$", escaped(name), word(fraction)),
        Block::Table(table) => {
            // A fraction is stacked, and so only as wide as its longer line.
            let width = |cell: &str| {
                cell.split('/').map(|line| line.chars().count()).max().unwrap_or(0) + 1
            };
            let pieces = pieces(table, &table.widths(width), ROOM);
            pieces.iter().map(|columns| tabular(table, columns)).collect::<Vec<_>>().join("\n")
        }
    }
}

/// Whether `pdflatex` knows the character, and has it in its basic fonts.
fn is_known(letter: char) -> bool {
    let is_latin = matches!(letter, ' '..='~' | '\u{a0}'..='ž' | 'Ș'..='ț');
    (is_latin && !"ĦħĸĿŀŉŦŧ".contains(letter)) || "‐‑–—‘’‚“”„‹›…•†‡‰€™№".contains(letter)
}

/// Accents that follow their letters, as in a Mac's file names, each with its command.
const ACCENTS: [(char, &str); 14] = [
    ('\u{300}', "`"),
    ('\u{301}', "'"),
    ('\u{302}', "^"),
    ('\u{303}', "~"),
    ('\u{304}', "="),
    ('\u{306}', "u"),
    ('\u{307}', "."),
    ('\u{308}', "\""),
    ('\u{30a}', "r"),
    ('\u{30b}', "H"),
    ('\u{30c}', "v"),
    ('\u{326}', "textcommabelow"),
    ('\u{327}', "c"),
    ('\u{328}', "k"),
];

/// Text that LaTeX sets as it stands. A letter that would stop it is named by its number.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '`' => "\\textasciigrave{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        '[' | ']' => format!("{{{c}}}"),
        '→' => "$\\to$".into(),
        '×' => "$\\times$".into(),
        '−' => "$-$".into(),
        // French has it before ! and ?.
        '\u{202f}' => "\\,".into(),
        LEFT_TO_RIGHT | RIGHT_TO_LEFT => String::new(),
        _ if is_known(c) => c.into(),
        _ => format!("(U+{:04X})\\allowbreak{{}}", u32::from(c)),
    };
    let mut set = String::new();
    for letter in text.chars() {
        if let Some((_, accent)) = ACCENTS.iter().find(|accent| accent.0 == letter)
            && set.ends_with(|c: char| c.is_ascii_alphabetic())
        {
            let base = set.split_off(set.len() - 1);
            set += &format!("\\{accent}{{{base}}}");
            continue;
        }
        // Two of these would join as one other sign.
        if "-,'".contains(letter) && set.ends_with(letter) {
            set += "{}";
        }
        set += &escape(letter);
    }
    set
}

fn word(word: &str) -> String {
    let core = word.trim_matches(['(', ')']);
    let set = match (core.split_once('/'), core.split_once('e')) {
        (Some((top, bottom)), _) if is_digits(top) && is_digits(bottom) => {
            format!("\\frac{{{top}}}{{{bottom}}}")
        }
        (_, Some((digits, power))) if core.parse::<f64>().is_ok() => {
            format!("{digits} \\times 10^{{{power}}}")
        }
        _ if core.len() > 1 && core.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            format!("\\text{{ {core} }}")
        }
        _ => return word.into(),
    };
    word.replacen(core, &set, 1)
}

fn mathematics(text: &str) -> String {
    let symbols = [
        ("ᵗ⁻¹", "^{t-1}"),
        ("⁻¹", "^{-1}"),
        ("²", "^2"),
        ("−", "-"),
        ("×", "\\times"),
        ("÷", "\\div"),
        ("≈", "\\approx"),
        ("…", "\\cdots"),
    ];
    let words = text.split(' ').map(word).collect::<Vec<_>>().join(" ").replace(" } \\text{ ", " ");
    symbols.iter().fold(words, |text, (symbol, command)| text.replace(symbol, command))
}

fn tabular(table: &Table, columns: &[usize]) -> String {
    let cell = |cell: &String| {
        let is_a_number = cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(' ');
        let is_a_name = cell.len() == 1 || cell.starts_with("P[") || cell == "…";
        if table.layout == Layout::Matrix && (is_a_number || is_a_name) {
            format!("${}$", mathematics(cell))
        } else {
            escaped(cell)
        }
    };
    let line = |cells: &Vec<String>| {
        columns.iter().map(|&column| cell(&cells[column])).collect::<Vec<_>>().join(" & ") + " \\\\"
    };
    format!(
        "\\begin{{center}}\\begin{{tabular}}{{r|{}}}\n{} \\hline\n{}\n\\end{{tabular}}\\end{{center}}",
        "c".repeat(columns.len() - 1),
        line(&table.headers),
        table.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    )
}
