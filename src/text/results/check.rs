//! What `check` says: about one file in sentences, and about many as a table.

use crate::check::{Check, CheckedFile, Impossible, Misfit, Slip, Test, Verdict};
use crate::message::as_flag;
use crate::order::Order;
use crate::plain_text::{capitalised, counted, grouped, listed, one_line, quoted, shortened};
use crate::rules::{Chaining, Overshoot};
use crate::simulation::games_in;
use crate::text::document::Layout;
use crate::text::export::tables::{as_text, csv};
use crate::text::numbers::{MISSING, figure, percent};
use crate::text::{Block, Described, Document, Table, game};

/// More suspects or misfits than this are only named or counted.
const MOST_TOLD: usize = 4;

impl Slip {
    /// What "the program" does.
    pub(crate) fn deed(self) -> String {
        match self {
            Self::Overshoot(Overshoot::Win) => "lets a roll past the goal win".into(),
            Self::Overshoot(Overshoot::Bounce) => "bounces back from a roll past the goal".into(),
            Self::Overshoot(_) => "stays put on a roll past the goal".into(),
            Self::Start(square) => format!("starts on square {square}"),
            Self::Count(1..) => "counts one turn too many".into(),
            Self::Count(_) => "counts one turn too few".into(),
            Self::Die(low, high) => format!("rolls from {low} to {high}"),
            Self::RoundedDie(sides) => {
                format!("rolls 1 and {sides} only half as often as the rest")
            }
            Self::Shift(1..) => "has every jump one square too high".into(),
            Self::Shift(_) => "has every jump one square too low".into(),
            Self::Lacks(kind) => format!("takes no {kind}s"),
            Self::Without(jump) => format!("lacks {}", jump.named()),
            Self::Chain(Chaining::Follow) => "goes on from a jump that ends on another".into(),
            Self::Chain(_) => "stops after a jump that ends on another".into(),
            Self::NoRollAgain => "counts rolls and not turns, or never grants another roll".into(),
        }
    }

    fn where_to_look(self) -> &'static str {
        match self {
            Self::Overshoot(_) => {
                "Look at the test that ends the game (== or >=), and at what is done when the \
                 square and the roll add up to more than the goal."
            }
            Self::Start(_) => "Look at the position that is set before the first roll.",
            Self::Count(_) => {
                "Look at the counter's first value, and at whether the winning turn is counted \
                 just once."
            }
            Self::Die(..) => {
                "Look at the bounds of the random number. Python's randint includes its upper \
                 bound, but randrange and NumPy's randint do not, and a remainder begins at 0."
            }
            Self::RoundedDie(_) => {
                "Look at whether a random fraction is rounded to the nearest number, as by R's \
                 round(runif(1, 1, 6)). Draw a whole number instead."
            }
            Self::Shift(_) => {
                "Look at how the jumps are looked up: whether the squares are numbered from 0 in \
                 one place and from 1 in another."
            }
            Self::Lacks(_) => {
                "Look at whether the end of a jump is stored as the new position, for both kinds."
            }
            Self::Without(_) => {
                "Look at the table of jumps, and at whether a loop over it skips an entry."
            }
            Self::Chain(_) => "Look at whether the jumps are looked up once (if) or again (while).",
            Self::NoRollAgain => {
                "Look at whether the count goes up after a roll that grants another."
            }
        }
    }
}

impl Described for Check {
    fn document(&self) -> Document {
        let mut blocks = match &self.files[..] {
            [file] => self.one_file(file),
            _ => self.many_files(),
        };
        let rate = grouped((1.0 / self.false_alarm_rate) as u64);
        let note = format!(
            "The exact figures are for one player alone on the board. Right games are said to differ in at most 1 file of {rate}."
        );
        blocks.push(Block::Note(note));
        blocks.extend(game::if_choosing_alone(&self.game, 1).map(Block::Note));
        Document::of(blocks).section("game", game::summary(&self.game))
    }
}

impl Check {
    fn one_file(&self, file: &CheckedFile) -> Vec<Block> {
        if let Some(error) = &file.error {
            return vec![Block::Message(String::new(), error.message.clone())];
        }
        let mut blocks = vec![Block::Lead(verdict(file))];
        blocks.extend(file.impossible.map(|game| Block::Text(self.impossible(game))));
        if let Some(seen) = file.mean {
            let exact = self.mean.filter(|_| file.cut_off.is_none());
            let exact = exact.map(|mean| format!(", and the exact mean is {}", figure(mean, 2)));
            blocks.push(Block::Text(format!(
                "The mean of {} is {} turns{}.",
                self.games_with_a_length(file),
                figure(seen, 2),
                exact.unwrap_or_default()
            )));
        }
        let misfits = file.misfits.iter().filter_map(|misfit| self.misfit(misfit, file));
        let told = if file.suspects.is_empty() { MOST_TOLD } else { 1 };
        blocks.extend(misfits.take(told).map(Block::Text));
        blocks.push(Block::Gap);
        blocks.extend(match file.verdict {
            Some(Verdict::Agrees) => not_ruled_out(file, self.slips.len()),
            _ => self.suspects(file),
        });
        if file.verdict == Some(Verdict::Differs) && self.game.rules().allow_choices() {
            let other_play = "A right program differs too if its choices are not the quickest.";
            blocks.push(Block::Text(other_play.into()));
        }
        blocks.push(Block::Gap);
        let turns =
            file.turns_column.as_deref().map(|name| format!("the turns from {}", quoted(name)));
        let jumps = file.jump_columns.len() as u64;
        let jumps = (jumps > 0).then(|| format!("the jumps from {}", counted(jumps, "column")));
        let read: Vec<String> = turns.into_iter().chain(jumps).collect();
        blocks.extend(
            (!read.is_empty()).then(|| Block::Note(format!("Read {}.", listed(read, "and")))),
        );
        blocks.extend(file.notes.iter().cloned().map(Block::Note));
        blocks
    }

    fn impossible(&self, Impossible { game, row, turns, count }: Impossible) -> String {
        let length = &self.models[0].length;
        let point = length.at(turns as f64);
        let why = match length.first_turn(|point| point.by > 0.0) {
            None => "this game cannot be finished".into(),
            Some(fewest) if point.by == 0.0 => format!("a game takes at least {fewest}"),
            Some(_) if point.later == 0.0 => {
                "the chance of so long a game is 0, or too small to write".into()
            }
            Some(_) => "no game takes just so many".into(),
        };
        let place = if row as u64 == game {
            format!("The game in row {row}")
        } else {
            format!("Game {}, in row {row},", grouped(game))
        };
        let mut text =
            format!("{place} is impossible: it took {}, and {why}.", counted(turns, "turn"));
        if count > 1 {
            text += &format!(" In all, {} games are impossible.", grouped(count));
        }
        text
    }

    /// Lengths are compared among the games that end, which need not be all.
    fn games_with_a_length(&self, file: &CheckedFile) -> String {
        let all_end = games_in(&file.histogram) == file.games && self.models[0].length.never == 0.0;
        if all_end { "the games".into() } else { format!("the games that {}", finished(file)) }
    }

    /// `None` for what is said in another way.
    fn misfit(&self, misfit: &Misfit, file: &CheckedFile) -> Option<String> {
        let what = match &misfit.test {
            Test::Mean => return None,
            Test::Exactly { .. } if misfit.exact == 0.0 || !file.suspects.is_empty() => {
                return None;
            }
            Test::Finished => finished(file),
            Test::AtMost { turns } => format!("took {} or fewer", counted(*turns, "turn")),
            Test::Exactly { turns } => format!("took exactly {}", counted(*turns, "turn")),
            Test::Used { column, square } => {
                let jump = self.game.board().jump_from(*square);
                let name = jump.map_or(format!("square {square}"), |jump| jump.named());
                format!("used {name} ({})", quoted(column))
            }
        };
        let (seen, exact) = (percent(misfit.seen, 2), percent(misfit.exact, 2));
        let of_a_length = matches!(misfit.test, Test::AtMost { .. } | Test::Exactly { .. });
        let games = if of_a_length { self.games_with_a_length(file) } else { "the games".into() };
        Some(format!("Of {games}, {seen} {what}, where the exact chance is {exact}."))
    }

    fn suspects(&self, file: &CheckedFile) -> Vec<Block> {
        let (alike, others) = file.suspects.split_at(file.alike);
        let mut blocks = match alike {
            [] => vec![Block::Text(format!(
                "None of the {} slips that were tried fits these games. The program may have \
                 another slip, or several, or be playing another board, or a race.",
                self.slips.len()
            ))],
            [slip] => vec![
                Block::Lead(format!("The likeliest slip: the program {} ({slip}).", slip.deed())),
                Block::Text(slip.where_to_look().into()),
            ],
            _ => {
                let lead = "Several slips fit about equally well. The program:";
                let mut blocks = vec![Block::Lead(lead.into())];
                let mut advice = Vec::new();
                for slip in alike.iter().take(MOST_TOLD) {
                    blocks.push(Block::Item(format!("{} ({slip})", slip.deed())));
                    if !advice.contains(&slip.where_to_look()) {
                        advice.push(slip.where_to_look());
                    }
                }
                blocks.push(Block::Text(advice.join(" ")));
                blocks
            }
        };
        for (slips, how) in
            [(alike.get(MOST_TOLD..).unwrap_or(&[]), "about as well"), (others, "less well")]
        {
            if !slips.is_empty() {
                blocks.push(Block::Text(format!("Also fitting, {how}: {}.", names(slips))));
            }
        }
        blocks
    }

    fn many_files(&self) -> Vec<Block> {
        let having = |verdict| self.files.iter().filter(|file| file.verdict == verdict).count();
        let tally = [
            (Some(Verdict::Agrees), "agrees", "agree"),
            (Some(Verdict::Differs), "differs", "differ"),
            (None, "could not be read", "could not be read"),
        ];
        let tally = tally.into_iter().filter_map(|(verdict, one, many)| match having(verdict) {
            0 => None,
            1 => Some(format!("1 {one}")),
            count => Some(format!("{} {many}", grouped(count as u64))),
        });
        let files = counted(self.files.len() as u64, "file");
        let row = |file: &CheckedFile| {
            [
                tail_of(&file.file),
                file.verdict.map_or(MISSING.into(), |_| grouped(file.games)),
                file.mean.map_or(MISSING.into(), |mean| figure(mean, 2)),
                shortened(&in_brief(file), 60),
            ]
        };
        let table = Table::new(["File", "Games", "Mean", "Verdict"], self.files.iter().map(row));
        let mut blocks = vec![
            Block::Lead(format!("Of {files}, {}.", listed(tally, "and"))),
            Block::Gap,
            Block::Table(Table { layout: Layout::WithRemarks, ..table }),
            Block::Gap,
        ];
        for file in &self.files {
            let about = |text: &String| Block::Text(format!("{}: {text}", one_line(&file.file)));
            blocks.extend(file.impossible.map(|game| about(&self.impossible(game))));
            blocks.extend(file.notes.iter().map(about));
            let refusal = file.error.as_ref().map(|error| error.message.clone());
            blocks.extend(refusal.map(|message| Block::Message(String::new(), message)));
        }
        blocks.push(Block::Gap);
        for slip in &self.slips {
            let names_it = |file: &CheckedFile| file.suspects[..file.alike.min(2)].contains(slip);
            if self.files.iter().any(names_it) {
                blocks.push(Block::Text(format!("{slip}: the program {}.", slip.deed())));
            }
        }
        blocks.push(Block::Gap);
        blocks.extend(
            self.mean.map(|mean| Block::Note(format!("The exact mean is {}.", figure(mean, 2)))),
        );
        blocks.push(Block::Note(
            "A slip is open if the games cannot rule it out. Check one file alone to hear more."
                .into(),
        ));
        blocks
    }

    /// The table, or one file's sentences, in Markdown.
    pub fn to_markdown(&self) -> String {
        self.document().to_markdown()
    }

    /// A row for each file, with a sentence for its author.
    pub fn to_csv(&self) -> String {
        let spaced =
            |slips: &[Slip]| slips.iter().map(Slip::to_string).collect::<Vec<_>>().join(" ");
        let row = |file: &CheckedFile| {
            let blocks = self.one_file(file);
            let sentences: Vec<&str> = blocks.iter().filter_map(Block::words).collect();
            (
                as_text(&file.file),
                file.verdict.map(|_| file.games),
                file.mean,
                file.verdict,
                spaced(&file.suspects),
                spaced(&file.not_ruled_out),
                file.impossible.map(|game| game.row),
                file.error.as_ref().map(|error| as_text(&error.message.spelt(as_flag))),
                sentences.join(" "),
            )
        };
        let header = [
            "file",
            "games",
            "mean",
            "verdict",
            "suspects",
            "not_ruled_out",
            "impossible_row",
            "error",
            "feedback",
        ];
        csv(header, self.files.iter().map(row))
    }
}

/// "These 4,000 games agree with the exact figures."
pub(crate) fn verdict(file: &CheckedFile) -> String {
    let (these, ending) = if file.games == 1 { ("this", "s") } else { ("these", "") };
    let games = capitalised(&format!("{these} {}", counted(file.games, "game")));
    match file.verdict {
        Some(Verdict::Agrees) => format!("{games} agree{ending} with the exact figures."),
        _ => format!("{games} differ{ending} from the exact figures."),
    }
}

fn not_ruled_out(file: &CheckedFile, tried: usize) -> Vec<Block> {
    if file.not_ruled_out.is_empty() {
        return vec![Block::Text("They rule out every slip that was tried.".into())];
    }
    // A note may say why the file's own columns were not used.
    let help = if file.jump_columns.is_empty() && file.notes.is_empty() {
        ", or a column for each jump,"
    } else {
        ""
    };
    let they =
        if 2 * file.not_ruled_out.len() > tried { "That says little, since they" } else { "They" };
    vec![Block::Text(format!(
        "{they} cannot rule out {}. More games{help} may tell, where a slip changes the game.",
        names(&file.not_ruled_out)
    ))]
}

/// The slips' names, with all the lost jumps as one.
fn names(slips: &[Slip]) -> String {
    let start = |slip: &Slip| if let Slip::Without(jump) = slip { Some(jump.from) } else { None };
    let mut lost: Vec<_> = slips.iter().filter_map(start).collect();
    lost.order();
    let lost =
        (!lost.is_empty()).then(|| format!("the lack of the jump from {}", listed(lost, "or")));
    let others = slips.iter().filter(|slip| start(slip).is_none()).map(Slip::to_string);
    listed(others.chain(lost), "or")
}

fn in_brief(file: &CheckedFile) -> String {
    match (file.verdict, &file.suspects[..file.alike]) {
        (None, _) => "not marked; see below".into(),
        (Some(Verdict::Agrees), _) if file.not_ruled_out.is_empty() => "agrees".into(),
        (Some(Verdict::Agrees), _) => {
            format!("agrees ({} open)", counted(file.not_ruled_out.len() as u64, "slip"))
        }
        (_, []) => "differs: no known slip fits".into(),
        (_, [only]) => format!("differs: {only}"),
        (_, [first, second]) => format!("differs: {first} or {second}"),
        (_, [first, rest @ ..]) => format!("differs: {first} or {} more", rest.len()),
    }
}

/// A path is told from its fellows by its end.
fn tail_of(path: &str) -> String {
    const LONGEST: usize = 26;
    let letters: Vec<char> = one_line(path).chars().collect();
    match letters.len().checked_sub(LONGEST) {
        Some(extra @ 1..) => ['…'].iter().chain(&letters[extra + 1..]).collect(),
        _ => letters.into_iter().collect(),
    }
}

fn finished(file: &CheckedFile) -> String {
    let within = |turns| format!("finished within {}", counted(turns, "turn"));
    file.cut_off.map_or("finished".into(), within)
}
