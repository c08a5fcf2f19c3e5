//! The commands, one to a file. The command line, the server, the page and Python all run these.
//!
//! A command is its options. That one struct gives the flags, through clap, and the keys of a
//! request, through serde. Its `run` does the work, and its `reply` puts the answer into JSON.
//! Where no other front end wants the answer, a function puts it straight into JSON.

mod about;
mod analyze;
mod artwork;
mod check;
mod compare;
mod context;
mod convert;
mod design;
mod each_game;
mod explain;
mod export;
mod game;
mod game_options;
mod glance;
mod heat;
mod held_file;
mod import;
mod link;
mod matrix;
mod odds;
mod old_words;
mod parsing;
mod placements;
mod play;
mod plot;
mod reply;
mod report;
mod request;
mod request_text;
mod rule_options;
mod rule_text;
mod show;
mod simulate;
mod sweep;

pub use explain::explain;
pub use export::{Export, ExportOptions, export};
pub use plot::{PlotOptions, plot};
pub use report::{ReportOptions, report};
pub use request::answer;
pub use show::{PictureStyle, ShowOptions, show_board, show_board_text};
#[cfg(feature = "cli")]
pub(crate) use {
    check::CheckCommand,
    compare::Compare,
    context::{Command, Context},
    design::{DesignCommand, Designed},
    explain::Explain,
    game_options::GameOptions,
    import::ImportCommand,
    link::Link,
    odds::OddsCommand,
    parsing::font_file,
    play::{PlayCommand, Played},
    reply::{PictureFormat, refusal},
};
