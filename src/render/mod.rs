//! Text, pictures, charts, the report and the exports, all from the same result types.

mod chart;
mod content;
mod export;
mod json;
mod numbers;
mod picture;
mod report;
mod shading;
mod study;
mod terminal;

pub use chart::{Chart, plot};
pub use export::{Export, export};
pub use picture::{Picture, show_board};
pub use report::report;
pub use shading::{Heat, ShowOptions};
pub use study::StudyOptions;
pub use terminal::{Commentary, Style, show_board_text};
