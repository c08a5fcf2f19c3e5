//! A game in progress, told a line at a time or shown on one screen.

mod commentary;
mod move_words;
mod narration;
#[cfg(feature = "cli")]
pub(crate) mod prompts;
#[cfg(feature = "cli")]
pub(crate) mod screen;

pub use commentary::Commentary;
pub(crate) use narration::seat_names;
