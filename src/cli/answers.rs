//! Runs the command that was typed, and prints or saves its answer.

use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, CommandFactory};
use serde::Serialize;

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::flags::{Flags, GamesOutput, TableFormat, TableOutput, Typed};
use crate::cli::input::{context, files_of, read_games};
use crate::cli::interrupt::Interrupt;
use crate::cli::output_file::{OutputArg, OutputFile, second_file};
use crate::cli::set_folder::{folder_for_a_set, write_set};
use crate::cli::{output, play, progress, server};
use crate::command::{
    CheckCommand, Command, Compare, Context, DesignCommand, Designed, GameOptions, ImportCommand,
};
use crate::text::export::board_file;
use crate::text::game::TableOf;
use crate::text::{BuiltInBoards, Described, json};
use crate::{
    Error, Export, ExportOptions, ReportOptions, Result, ShowOptions, SimulationOptions, Verdict,
};

/// `as_typed` has the text of the command's flags.
pub fn give(typed: Typed, as_typed: &ArgMatches) -> Outcome {
    match typed {
        Typed::Analyze(flags) => flags.output.print_result(&flags.run()?),
        Typed::Simulate(flags) => simulate(&flags),
        Typed::Check(flags) => check(&flags),
        Typed::Play(flags) => {
            play::check_input(&flags.options, &flags.game)?;
            play::go_on(flags.run()?, &flags.options, &flags.output, as_typed)
        }
        // With no game to begin with, the page opens on the last board that its browser kept.
        Typed::Serve(flags) if has_no_game(as_typed) => server::serve("", &flags.output),
        Typed::Serve(flags) => server::serve(&flags.run()?, &flags.output),
        Typed::Odds(flags) => flags.output.print_result(&flags.run()?),
        Typed::Explain(flags) => {
            output::print(flags.run()?.document().written_in(flags.options.format))
        }
        Typed::Compare(flags) => compare(&flags),
        Typed::Show(flags) => show(&flags),
        Typed::Plot(flags) => flags
            .file(Destination::PICTURES)?
            .not_the_terminal("chart.png")?
            .write_picture(&flags.run()?),
        Typed::Report(flags) => flags
            .file(ReportOptions::EXTENSIONS)?
            .not_the_terminal("report.html")?
            .write(flags.run()?),
        Typed::Export(flags) => export(&flags),
        Typed::Import { options, output } => import(&options, &output),
        Typed::Design(flags) => design(&flags),
        Typed::Boards(format) => format.print_result(&BuiltInBoards::new()?),
        Typed::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Typed::command(), "chutes", &mut script);
            output::print(script)
        }
    }
}

fn has_no_game(serve: &ArgMatches) -> bool {
    // Clap lists a struct of flags beside those of its flags that have values.
    serve.ids().all(|id| ["ServerOutput", "port", "no_open"].contains(&id.as_str()))
}

impl<Options: Args + Command, Output: Args> Flags<Options, Output> {
    fn run(&self) -> Result<Options::Answer> {
        self.options.run(&mut context(&self.game))
    }
}

impl<Options: Args> Flags<Options, OutputArg> {
    fn file(&self, extensions: &[&str]) -> Result<OutputFile> {
        self.output.open(extensions, &files_of(&self.game))
    }

    /// A board file may be changed in place.
    fn board_file(&self) -> Result<OutputFile> {
        let spared = self.game.word_file();
        let file = self.output.open(Export::Board.extensions(), spared.as_slice())?;
        if let Some(destination) = &file.0 {
            destination.check_may_edit(self.game.file().as_slice())?;
        }
        Ok(file)
    }
}

impl TableOutput {
    /// A reader who has seen enough stops neither the chart nor the verdict.
    fn print(&self, result: &(impl Described + Serialize), csv: &dyn Fn() -> String) -> Outcome {
        let printed = output::print(match self.format {
            TableFormat::Text => result.document().to_text(output::style_of(&io::stdout())),
            TableFormat::Json => json(result) + "\n",
            TableFormat::Csv => csv(),
            TableFormat::Markdown => result.document().to_markdown(),
        });
        if matches!(self.format, TableFormat::Csv) {
            output::remark(&result.document().notes().to_text(output::style_of(&io::stderr())));
        }
        if matches!(printed, Err(Failure::ClosedPipe)) { Ok(()) } else { printed }
    }
}

fn simulate(flags: &Flags<SimulationOptions, GamesOutput>) -> Outcome {
    let each = second_file(flags.output.each.as_deref(), &["csv"], &files_of(&flags.game))?;
    let simulation = flags.run()?;
    if let Some(each) = each {
        // Ctrl-C must not leave a half-written draft behind.
        let interrupt = Interrupt::catch();
        let progress = interrupt.progress();
        let written = each.stream(&|file| simulation.write_games(file, &progress));
        written
            .map_err(|error| if progress.is_cancelled() { Error::cancelled() } else { error })?;
        if simulation.race.is_some() {
            output::remark("Each row of the file is a game of one player alone, and not a race.\n");
        }
    }
    flags.output.format.print_result(&simulation)
}

fn compare(flags: &Flags<Compare, TableOutput>) -> Outcome {
    let inputs: Vec<&Path> = flags.options.vary.files().chain(files_of(&flags.game)).collect();
    let chart =
        OutputFile(second_file(flags.output.output.as_deref(), Destination::PICTURES, &inputs)?);
    let compared = flags.run()?;
    flags.output.print(&compared, &|| compared.to_csv())?;
    if compared.variants.iter().all(|variant| variant.figures.is_none()) {
        return Err(Error::board("every variant was refused").into());
    }
    if chart.0.is_none() {
        return Ok(());
    }
    chart.write_picture(&compared.to_picture().with_font(flags.output.font.clone()))
}

fn show(flags: &Flags<ShowOptions, OutputArg>) -> Outcome {
    let file = flags.file(Destination::PICTURES)?;
    if flags.options.print.is_some() {
        return file.not_the_terminal("board.pdf")?.write_picture(&flags.run()?);
    }
    if flags.output.output.is_some() {
        return file.write_picture(&flags.run()?);
    }
    let options = ShowOptions { progress: progress::callback(), ..flags.options.clone() };
    let game = context(&flags.game).game()?;
    output::print(crate::show_board_text(&game, &options, output::style_of(&io::stdout()))?)
}

fn export(flags: &Flags<ExportOptions, OutputArg>) -> Outcome {
    let what = flags.options.what;
    let file =
        if what == Export::Board { flags.board_file() } else { flags.file(what.extensions()) }?;
    let (game, content) = flags.run()?;
    file.write(content)?;
    // CSV has no comments, so the rules in force are stated beside it.
    if what.extensions() == ["csv"] {
        output::remark_on(&TableOf(&game));
    }
    Ok(())
}

fn import(options: &ImportCommand, output: &OutputArg) -> Outcome {
    let file = output.open(Export::Board.extensions(), &[&options.file])?;
    let import = options.run(&mut context(&GameOptions::default()))?;
    output::remark_on(&import);
    file.write(board_file::toml(&import.game)?)
}

fn design(flags: &Flags<DesignCommand, OutputArg>) -> Outcome {
    let path = flags.output.output.as_deref();
    let folder = flags.options.count.map(|count| folder_for_a_set(path, count));
    let folder = folder.transpose()?;
    let file = match folder {
        Some(_) => OutputFile(None),
        None => flags.board_file()?,
    };
    let interrupt = Interrupt::catch();
    let progress = interrupt.progress();
    let design = match flags.options.run(&mut Context { progress, ..context(&flags.game) })? {
        Designed::One(design) => *design,
        Designed::Set(set) => return write_set(&set, folder.unwrap_or(Path::new("."))),
    };
    let board = board_file::toml(&design.game)?;
    // Only a board that does all that was asked may take the place of the one that it came from.
    let kept = flags.game.file().filter(|_| !design.meets_target || design.was_cancelled);
    let written = match &file.0 {
        Some(file) => {
            file.check_is_not(kept.as_slice()).and_then(|()| file.write(board.as_bytes()))
        }
        None => Ok(()),
    };
    // The search is not lost with the file.
    if file.0.is_none() || written.is_err() {
        output::print(&board)?;
    }
    output::remark_on(&design);
    match written.map_err(|error| error.with_hint("the new board is on standard output")) {
        // The status says first that the search fell short.
        Err(error) if kept.is_some() => output::error(&error),
        written => written?,
    }
    if design.was_cancelled {
        return Err(Error::cancelled().into());
    }
    if design.meets_target { Ok(()) } else { Err(Failure::FellShort) }
}

fn check(flags: &Flags<CheckCommand, TableOutput>) -> Outcome {
    let paths = &flags.options.paths;
    if flags.output.output.is_some() && paths.len() > 1 {
        let fault = Error::request("a chart shows the games of one file");
        return Err(fault.with_hint("check that file alone").into());
    }
    let inputs: Vec<&Path> =
        paths.iter().map(PathBuf::as_path).chain(files_of(&flags.game)).collect();
    let chart =
        OutputFile(second_file(flags.output.output.as_deref(), Destination::PICTURES, &inputs)?);
    let checked =
        flags.options.run(&mut Context { files: Some(&read_games), ..context(&flags.game) })?;
    let unread: Vec<&Error> = checked.files.iter().filter_map(|file| file.error.as_ref()).collect();
    let refusal = match unread[..] {
        [] => None,
        [only] if paths.len() == 1 => Some(only.clone()),
        _ => Some(Error::file(format!("{} of the files could not be read", unread.len()))),
    };
    let is_in_words = matches!(flags.output.format, TableFormat::Text | TableFormat::Markdown);
    // In words, the refusal says all that there is to say of one file.
    if !(is_in_words && unread.len() == 1 && paths.len() == 1) {
        flags.output.print(&checked, &|| checked.to_csv())?;
    }
    if let Some(picture) = chart.0.as_ref().and_then(|_| checked.to_picture(0)) {
        chart.write_picture(&picture.with_font(flags.output.font.clone()))?;
    }
    if checked.files.iter().any(|file| file.verdict == Some(Verdict::Differs)) {
        return Err(Failure::FellShort);
    }
    refusal.map_or(Ok(()), |error| Err(error.into()))
}
