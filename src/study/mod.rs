//! Works out what the charts, the heat maps and the report show. `render` then draws it.

mod facts;
mod games;
mod heat;
mod paper;
mod sweep;
mod variants;

pub(crate) use facts::BoardFacts;
pub(crate) use games::Study;
pub use games::StudyOptions;
pub(crate) use heat::HeatMap;
pub use heat::{Heat, ShowOptions};
pub use paper::PaperSize;
pub(crate) use sweep::Sweep;
pub(crate) use variants::{Compared, Figures, MOST_OVERLAID};
pub use variants::{Variant, Variants, compare};
