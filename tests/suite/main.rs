//! The tests of the library and the binary, as one program so that they link once.

#![allow(clippy::disallowed_methods, reason = "only the library is slow to compile")]

mod accuracy;
mod checking;
mod command_line;
mod comparing;
mod compatibility;
mod compatibility_2;
mod design;
mod documented_commands;
mod doubtful_files;
mod exports;
mod faces;
mod front_ends;
mod games;
mod importing;
mod limits;
mod long_games;
mod meeting;
mod methods;
mod oracle;
mod oracle_roll;
mod picking_up;
mod pictures;
mod playing;
mod playing_to_win;
mod printing;
mod prism_race;
mod properties;
mod readers;
mod reference;
mod reports;
mod requests;
mod running;
mod serving;
mod sheets;
mod simulation;
mod special;
mod table;
mod teaching;
mod text;
mod words;
mod workbooks;
mod writing;
