//! The whole study as one HTML page that needs no network.

mod maps;
mod sections;

use quick_xml::escape::escape;

use crate::analysis::HeatMap;
use crate::crosscheck::Study;
use crate::plain_text::as_title;
use crate::text::html;
use maps::{Detail, Maps};
use sections::Section;

/// Beyond these, numbers would be too small to read in half a page.
const MOST_NUMBERED_SQUARES: u32 = 1_024;
const LONGEST_NUMBERED_SIDE: u32 = 64;
/// Small enough to send by mail. The plainer maps always come in under it.
const MOST_BYTES: usize = 4_500_000;

/// `positions` are the frames of the slider.
pub(crate) fn report_page(
    study: &Study,
    positions: &[HeatMap],
    title: Option<&str>,
    bins: usize,
) -> String {
    let written = |detail| page(study, &Maps::new(study, positions, detail), title, bins);
    let grid = study.analysis.game.board().grid();
    if grid.squares() <= MOST_NUMBERED_SQUARES
        && grid.rows().max(grid.columns()) <= LONGEST_NUMBERED_SIDE
    {
        let page = written(Detail::Numbered);
        if page.len() <= MOST_BYTES {
            return page;
        }
    }
    written(Detail::Overview)
}

fn page(study: &Study, maps: &Maps, title: Option<&str>, bins: usize) -> String {
    let title = as_title(title.unwrap_or(study.analysis.game.board().name()));
    let sections = sections::all(study, maps, bins);
    let link =
        |Section { id, title, .. }: &Section| format!("\n<li><a href=\"#{id}\">{title}</a></li>");
    format!(
        include_str!("page.html"),
        name = escape(title),
        style = include_str!("page.css"),
        opening = html(&sections::opening(study)),
        contents = String::from_iter(sections.iter().map(link)),
        board = maps.draw(None).svg(),
        sections = String::from_iter(sections.iter().map(section_html)),
        script = include_str!("slider.js"),
    )
}

fn section_html(Section { id, title, body }: &Section) -> String {
    format!("\n<section id=\"{id}\">\n<h2>{title}</h2>{body}\n</section>")
}
