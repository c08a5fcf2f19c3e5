//! Text, pictures, charts, the report and the exports. Each takes results, and none solves.

mod chart;
mod comparison;
mod content;
pub(crate) mod export;
mod json;
mod lesson;
mod markdown;
mod numbers;
mod picture;
mod poster;
mod report;
mod shading;
mod terminal;
mod words;

pub use chart::Chart;
pub(crate) use chart::chart_picture;
#[cfg(feature = "cli")]
pub(crate) use content::choices::die_letter;
pub(crate) use content::choices::die_name;
pub(crate) use json::json;
pub use lesson::Markup;
pub(crate) use lesson::{lesson, lesson_sections};
pub use picture::Picture;
pub(crate) use picture::board_picture;
pub(crate) use poster::{artwork, poster};
pub(crate) use report::report_page;
pub(crate) use shading::Shading;
pub use terminal::Style;
pub(crate) use terminal::{Narrator, board_text};
#[cfg(feature = "cli")]
pub(crate) use terminal::{no_such_roll, screen};
pub(crate) use words::{Sections, action_examples};
