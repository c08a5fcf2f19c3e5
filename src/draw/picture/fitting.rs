//! Fits words into a box. It shrinks them before it breaks them, and never breaks within a word.

use super::element::{Element, Spot, directed_text};
use super::lettering::{self, Breaks, Paragraph, REGULAR, width};
use crate::plain_text::{run_on, shortened};

/// Letters are made no narrower than this part of their width.
const NARROWEST: f64 = 0.7;
/// More than a box can show in type that can be read.
const MOST_LETTERS: usize = 160;
const STEP: f64 = 0.5;

/// The sizes of type to try.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub largest: f64,
    /// Letters are made narrower before they are made smaller than this.
    pub easy: f64,
    /// Words that do not fit at this size are cut short.
    pub least: f64,
}

struct Line {
    words: String,
    is_bold: bool,
    is_right_to_left: bool,
}

pub struct Fitted {
    lines: Vec<Line>,
    size: f64,
    /// From one line to the next.
    leading: f64,
    room: Spot,
    /// Whether something was left out.
    pub is_cut: bool,
}

impl Line {
    fn width(&self, size: f64) -> f64 {
        width(&self.words, if self.is_bold { size } else { REGULAR * size })
    }
}

impl Fitted {
    /// The regular words stand above the bold ones. Either may be empty.
    pub fn new(regular: &str, bold: &str, room: Spot, sizes: Sizes) -> Self {
        let Sizes { largest, easy, least } = sizes;
        let is_too_long = [regular, bold].iter().any(|words| words.chars().count() > MOST_LETTERS);
        let [regular, bold] = [regular, bold].map(|words| shortened(&run_on(words), MOST_LETTERS));
        let paragraphs = [(Paragraph::new(&regular), false), (Paragraph::new(&bold), true)];
        let leading = lettering::leading(&regular).max(lettering::leading(&bold));
        let at = |size: f64, breaks: Breaks, squeeze: f64| {
            let mut lines = Vec::new();
            for &(ref paragraph, is_bold) in &paragraphs {
                let size = if is_bold { size } else { REGULAR * size };
                let is_right_to_left = paragraph.is_right_to_left;
                for words in paragraph.lines(size, room.0 / squeeze, breaks) {
                    lines.push(Line { words, is_bold, is_right_to_left });
                }
            }
            Self { lines, size, leading: size * leading, room, is_cut: is_too_long }
        };
        // Two large lines are easier to read than a very small one.
        let least_unbroken = easy.max(0.6 * largest);
        let stages = [
            (largest, least_unbroken, Breaks::AtSpaces, 1.0),
            (largest, easy, Breaks::WhereAllowed, 1.0),
            (easy, least, Breaks::WhereAllowed, NARROWEST),
        ];
        for (from, to, breaks, narrowest) in stages {
            // By degrees, so that the words take every line that there is room for.
            let squeezes =
                [1.0, 0.9, 0.8, NARROWEST].into_iter().filter(|&squeeze| squeeze >= narrowest);
            for step in 0..=((from - to) / STEP).ceil() as u32 {
                let size = (from - f64::from(step) * STEP).max(to);
                for squeeze in squeezes.clone() {
                    let fitted = at(size, breaks, squeeze);
                    if fitted.fits(narrowest) {
                        return fitted;
                    }
                }
            }
        }
        at(least, Breaks::WhereAllowed, 1.0).cut()
    }

    fn most_lines(&self) -> usize {
        (self.room.1 / self.leading) as usize
    }

    fn fits(&self, narrowest: f64) -> bool {
        self.lines.len() <= self.most_lines()
            && self.lines.iter().all(|line| narrowest * line.width(self.size) <= self.room.0)
    }

    /// The bold words matter more, but the others keep a line.
    fn cut(mut self) -> Self {
        while self.lines.len() > self.most_lines().max(1) {
            let regular = self.lines.iter().filter(|line| !line.is_bold).count();
            let last = if regular > 1 { regular } else { self.lines.len() } - 1;
            self.lines.remove(last);
            if !self.lines[last - 1].words.ends_with('…') {
                self.lines[last - 1].words.push('…');
            }
        }
        for line in &mut self.lines {
            while NARROWEST * line.width(self.size) > self.room.0 && line.words != "…" {
                line.words = shortened(&line.words, line.words.chars().count() - 1);
            }
        }
        Self { is_cut: true, ..self }
    }

    /// The width and the height that the words take.
    pub fn extent(&self) -> Spot {
        let widest = self.lines.iter().map(|line| line.width(self.size)).fold(0.0, f64::max);
        (widest.min(self.room.0), self.lines.len() as f64 * self.leading)
    }

    /// Each line, and whether it is bold, given the middle of the foot of their box.
    pub fn texts(&self, (x, foot): Spot) -> Vec<(Element, bool)> {
        let top = foot - self.extent().1;
        let mut texts = Vec::new();
        for (row, line) in self.lines.iter().enumerate() {
            let y = top + (row as f64 + 0.5) * self.leading + 0.33 * self.size;
            let squeeze = ((self.room.0 / line.width(self.size)).min(1.0) * 100.0).floor() / 100.0;
            let mut words =
                directed_text((x / squeeze, y), "middle", &line.words, line.is_right_to_left)
                    .set("font-size", self.size)
                    .set("font-weight", if line.is_bold { "bold" } else { "normal" })
                    .set("data-room", (self.room.0 / squeeze).floor());
            if squeeze < 1.0 {
                words = words.set("transform", format!("scale({squeeze} 1)"));
            }
            texts.push((words, line.is_bold));
        }
        texts
    }
}

#[test]
fn words_take_every_line_before_they_are_narrowed_much() {
    // They need four lines as they are, and at their narrowest would fit on two.
    let room = (0.9 * width("mmm mmm", REGULAR * 10.0) + 0.1, 35.0 * lettering::leading("m"));
    let sizes = Sizes { largest: 10.0, easy: 10.0, least: 5.0 };
    let fitted = Fitted::new("mmm mmm i mmm mmm i", "", room, sizes);
    assert_eq!((fitted.size, fitted.lines.len()), (10.0, 3));
}
