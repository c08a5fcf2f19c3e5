//! A board worked through as a textbook would.

use dashu_ratio::RBig;

use crate::analysis::{JumpStats, WorkedJump, Working};
use crate::board::{Chance, Jump, Roll, Square};
use crate::plain_text::{capitalised, counted, listed};
use crate::rules::{Event, Outcome, RollPaths, State, Step, as_fraction};
use crate::text::actions::in_brief;
use crate::text::document::Layout;
use crate::text::game::die_name;
use crate::text::numbers::figure;
use crate::text::results::choices::what_to_choose;
use crate::text::{Block, Described, Document, Table, game};

const MOST_ROLLS: usize = 12;
/// A large matrix shows so many rows and columns at each end.
const CORNER: usize = 2;
/// A longer fraction teaches nothing in a sum.
const LONGEST_TERM: usize = 30;

impl Described for Working {
    fn document(&self) -> Document {
        let mut blocks = Vec::new();
        for chapter in [states, one_row, matrices, fundamental, mean, distribution, jump] {
            blocks.extend(chapter(self));
        }
        let title = format!("{}, step by step", game::name(&self.analysis.game));
        Document { title: Some(title), ..Document::of(blocks) }
    }
}

fn states(working: &Working) -> Vec<Block> {
    let game = &working.analysis.game;
    let graph = &working.base.graph;
    let board = game.board();
    let mut blocks = vec![Block::Text(format!("{}. {}", game::contents(game), game::rules(game)))];
    if (1..=12).contains(&board.features().len()) {
        let mut features: Vec<String> = board.jumps().iter().map(|jump| jump.named()).collect();
        for (square, special) in board.special_squares() {
            features.push(format!("the action “{}” on {square}", in_brief(special)));
        }
        blocks.push(Block::Text(format!("It has {}.", listed(features, "and"))));
    }
    let mut text = String::from(
        "All that follows is for one player alone. Where a piece goes next depends only on where it begins its turn, so those places are the states of a Markov chain.",
    );
    let squares: Vec<Square> = working
        .states
        .iter()
        .filter(|&&state| state <= graph.goal())
        .map(|&state| graph.square(state))
        .collect();
    let is_passed_through = |jump: &&Jump| {
        let is_used = |stats: &JumpStats| stats.jump == **jump && stats.expected_uses > 0.0;
        !squares.contains(&jump.from)
            && game.rules().chance_of(jump.kind()) == Chance::CERTAIN
            && graph.can_finish(jump.from.index())
            && working.analysis.jumps(jump.kind()).iter().any(is_used)
    };
    if let Some(jump) = board.jumps().iter().find(is_passed_through) {
        text += &format!(
            " Square {} is not one: a piece that lands there takes the {} at once.",
            jump.from,
            jump.kind()
        );
    }
    let verb = if working.states.len() == 1 { "is" } else { "are" };
    text += &format!(" There {verb} {}", counted(working.states.len() as u64, "transient state"));
    let owing = working.states.len() - squares.len();
    if working.is_exact() || owing > 0 {
        text += &format!(": {}", game::squares(&squares));
    }
    if owing > 0 {
        text += &format!(", and {owing} more for a piece that still has turns to miss");
    }
    text += &format!(". The goal, {}, is absorbing: a piece that gets there stays.", board.goal());
    if !working.analysis.traps.is_empty() {
        text += &format!(
            " {}, so that counts as one more absorbing state, the trap.",
            capitalised(&game::no_way_from(&working.analysis.traps))
        );
    }
    if graph.has_choices() {
        text += " Every choice is taken to be the quickest, which leaves only chance.";
    }
    blocks.extend([Block::Heading("The states"), Block::Mathematics(text)]);
    blocks.extend(
        working.analysis.best_play.iter().flat_map(|best| what_to_choose(&working.analysis, best)),
    );
    blocks
}

/// What one roll does, and where it can end.
fn roll_row(working: &Working, step: &Step, total: u64) -> Vec<String> {
    let graph = &working.base.graph;
    let paths = RollPaths::after(graph, step);
    let board = working.analysis.game.board();
    let by = |square: Square| match board.jump_from(square) {
        Some(jump) => format!(", a {}", jump.kind()),
        None => ", a special square".into(),
    };
    let landing = match step.event {
        // An opening may have several squares, each of its own kind.
        Event::Rolled(_, Outcome::Opened) => "its opening".into(),
        event => {
            let square = event.landing().map_or("stays".into(), |square| square.to_string());
            let passed_up = event.landing().and_then(|square| board.jump_from(square));
            let passed_up = passed_up.map(|jump| format!(", a {} not taken", jump.kind()));
            square + &paths.used().next().map(by).or(passed_up).unwrap_or_default()
        }
    };
    let ends = paths.ends(as_fraction);
    let end = |(state, chance): &(State, RBig)| {
        let again = if graph.is_between_turns(*state) { "" } else { " to roll again" };
        let chance = if chance.is_one() { String::new() } else { format!(" ({chance})") };
        format!("{}{again}{chance}", working.state_name(*state))
    };
    let told = if ends.len() > 2 {
        counted(ends.len() as u64, "place")
    } else {
        listed(ends.iter().map(end), "or")
    };
    let roll = step.event.roll().map_or("none".into(), |roll| Roll::of(roll).to_string());
    vec![roll, as_fraction(step.weight, total).to_string(), landing, told]
}

fn one_row(working: &Working) -> Vec<Block> {
    let graph = &working.base.graph;
    let start = working.start();
    let name = working.name(start);
    let steps = graph.steps(graph.start());
    let total = Step::total_weight(steps);
    let rows = steps.iter().take(MOST_ROLLS).map(|step| roll_row(working, step, total));
    let mut rolls = Table::new(["Roll", "Chance", "Lands on", "Ends on"], rows);
    rolls.rows.extend((steps.len() > MOST_ROLLS).then(|| vec!["…".into(); 4]));

    let to_states = (0..working.states.len()).map(|to| (working.name(to), working.q(start, to)));
    let endings =
        [(graph.goal().to_string(), working.r(start, 0)), ("trap".into(), working.r(start, 1))];
    let entries: Vec<_> = to_states.chain(endings).filter(|entry| !entry.1.is_zero()).collect();
    let mut row = Table::new(["j"], [[format!("P[{name}, j]")]]);
    for (to, chance) in entries.iter().take(MOST_ROLLS) {
        row.add_column(to, &|_| working.number(chance));
    }
    let rest = if entries.len() > MOST_ROLLS {
        "The row's first entries that are not 0 are"
    } else {
        "Every other entry is 0, and the row adds up to 1"
    };
    let die = die_name(working.analysis.game.rules(), graph.choice(graph.start()).unwrap_or(0));
    let longer = if graph.has_long_turns() {
        " A turn that rolls again is followed to its end, and the chances along the way are multiplied."
    } else {
        ""
    };
    vec![
        Block::Heading("One row of the matrix"),
        Block::Mathematics(format!(
            "Let $P[i, j]$ be the chance that a turn which begins on $i$ ends on $j$. From {name}, the {die} gives:"
        )),
        as_matrix(rolls),
        Block::Mathematics(format!(
            "Rolls that end in the same state add their chances.{longer} {rest}:"
        )),
        as_matrix(row),
    ]
}

fn matrices(working: &Working) -> Vec<Block> {
    let to_goal = |from: usize| working.r(from, 0);
    let to_trap = |from: usize| working.r(from, 1);
    let has_traps = !working.analysis.traps.is_empty();
    let endings: [(&str, &dyn Fn(usize) -> RBig); 2] =
        [(if has_traps { "R: goal" } else { "R" }, &to_goal), ("R: trap", &to_trap)];
    let side = working.states.len();
    let corners = if working.is_exact() { "" } else { " Here are their corners." };
    vec![
        Block::Heading("Q and R"),
        Block::Mathematics(format!(
            "The other rows are built alike. $Q$ is the ${side} × {side}$ part of $P$ between transient states, and $R$ is the part that ends the game.{corners}"
        )),
        working.matrix(
            "Q",
            &|from, to| working.q(from, to),
            &endings[..1 + usize::from(has_traps)],
        ),
    ]
}

fn fundamental(working: &Working) -> Vec<Block> {
    vec![
        Block::Heading("The fundamental matrix"),
        Block::Mathematics("After $k$ turns, the chance of being on $j$ is an entry of the $k$-th power of $Q$. Adding these over all $k$ counts the turns that begin on $j$:".into()),
        Block::Equation(vec!["N".into(), "= I + Q + Q² + …".into(), "= (I − Q)⁻¹".into()]),
        Block::Mathematics("So $N[i, j]$ is the expected number of visits to $j$, starting from $i$.".into()),
        working.matrix("N", &|from, to| working.n(from, to), &[("row sum", &|from| working.row_sum(from))]),
    ]
}

fn mean(working: &Working) -> Vec<Block> {
    let start = working.start();
    let terms = (0..working.states.len()).map(|to| working.number(&working.n(start, to)));
    let until = if working.analysis.traps.is_empty() { "" } else { " until the goal or the trap" };
    let mut blocks = vec![
        Block::Heading("The mean"),
        Block::Mathematics(format!(
            "Every turn begins on some transient state, so a row sum of $N$ is the mean number of turns from that state{until}. A game starts on {}:",
            working.name(start)
        )),
        working.equation("mean", terms.collect(), &working.row_sum(start)),
    ];
    if !working.analysis.traps.is_empty() {
        let through = |last: usize| working.n(start, last) * working.r(last, 0);
        let chance = (0..working.states.len()).map(through).fold(RBig::ZERO, |sum, way| sum + way);
        let text = "That mean counts a trapped game as over. The chance that a game reaches the goal is the start's entry of $N R$, in the goal's column:";
        blocks.push(Block::Mathematics(text.into()));
        blocks.push(working.equation("chance of finishing", Vec::new(), &chance));
    }
    blocks
}

fn distribution(working: &Working) -> Vec<Block> {
    let mut table = Table::new(["Turn"], [["Chance".to_owned()]]);
    table.rows.extend(working.is_exact().then(|| vec!["As a decimal".into()]));
    for (turn, chance) in &working.first_terms {
        let in_full = if working.is_exact() { chance.to_string() } else { decimal(chance, 6) };
        let cells = [in_full, decimal(chance, 4)];
        table.add_column(&turn.to_string(), &|row| cells[row].clone());
    }
    let fewest = working.first_terms[0].0;
    let first = if fewest > 1 {
        format!("It is 0 for fewer than {}, and then:", counted(fewest, "turn"))
    } else {
        "The first terms are:".into()
    };
    let column = if working.analysis.traps.is_empty() { "" } else { ", in the goal's column" };
    vec![
        Block::Heading("The distribution"),
        Block::Mathematics(format!(
            "A game ends on turn $t$ if it stays among the transient states for $t − 1$ turns and then reaches the goal. That chance is the start's entry of $Qᵗ⁻¹ R${column}. {first}"
        )),
        as_matrix(table),
    ]
}

fn jump(working: &Working) -> Vec<Block> {
    let Some(worked) = &working.jump else { return Vec::new() };
    let WorkedJump { jump, uses, chance, sources, .. } = worked;
    let kind = jump.kind();
    let name = |place: usize| working.name(place);
    let where_from = match sources.len() {
        0 => " A turn can have several rolls, so the terms are shown only where the matrices are whole."
            .into(),
        2..=8 if sources.iter().all(|source| source.1 == sources[0].1) => {
            let names = listed(sources.iter().map(|source| name(source.0)), "and");
            format!(" That is {} from each of {names}.", sources[0].1)
        }
        1..=8 => {
            let each = sources.iter().map(|(place, uses)| format!("{uses} from {}", name(*place)));
            format!(" Here that is {}.", listed(each, "and"))
        }
        count => format!(" Here it can be reached from {count} states."),
    };
    let adding = if sources.is_empty() { "Their sum is" } else { "Then add" };
    let term = |(source, uses): &(usize, RBig)| {
        format!("{} × {uses}", working.number(&working.n(working.start(), *source)))
    };
    let (for_the_chance, terms) = match worked.end {
        Some(end) => {
            let later = sources.iter().map(|(source, uses)| working.n(end, *source) * uses);
            let later = working.number(&later.fold(RBig::ZERO, |sum, uses| sum + uses));
            let method = format!(
                "The expected uses are the chance of any use, times the expected uses from the first one on. \
                 After a use the piece is on {0}, and the same sum over row {0} of $N$ gives {later} more. So:",
                name(end)
            );
            (method, vec![format!("uses ÷ (1 + {later})")])
        }
        None => {
            let method = format!(
                "The chance of any use needs a second chain, in which taking the {kind} is absorbing. \
                 The start's entry of $N R$ in that column is then:"
            );
            (method, Vec::new())
        }
    };
    vec![
        Block::Heading("One jump"),
        Block::Mathematics(format!(
            "Take {}. Multiply the visits to each state, in the start's row of $N$, by the {kind}'s expected uses in one turn from there.{where_from} {adding}:",
            jump.named()
        )),
        working.equation("uses", sources.iter().map(term).collect(), uses),
        Block::Mathematics(for_the_chance),
        working.equation("chance of use", terms, chance),
    ]
}

fn as_matrix(table: Table) -> Block {
    Block::Table(Table { layout: Layout::Matrix, ..table })
}

fn decimal(number: &RBig, decimals: usize) -> String {
    figure(number.to_f64().value(), decimals).replace(',', "")
}

/// How a worked example names its states and writes its numbers.
impl Working {
    /// "19", or "19 (owes 1)".
    fn state_name(&self, state: State) -> String {
        let piece = self.base.graph.moment(state).piece();
        match piece.owed {
            0 => piece.square.to_string(),
            owed => format!("{} (owes {owed})", piece.square),
        }
    }

    fn name(&self, place: usize) -> String {
        self.state_name(self.states[place])
    }

    fn number(&self, number: &RBig) -> String {
        if self.is_exact() { number.to_string() } else { decimal(number, 4) }
    }

    /// A sum, with its middle left out if it is long. Its result follows, as a fraction if there is
    /// a short one, and as a decimal.
    fn equation(&self, name: &str, mut terms: Vec<String>, result: &RBig) -> Block {
        let mut sides = vec![name.to_owned()];
        let (sign, most_terms) = if self.is_exact() { ('=', 7) } else { ('≈', 5) };
        if terms.len() > most_terms {
            terms.splice(2..terms.len() - 1, ["…".into()]);
        }
        if !terms.is_empty() && terms.iter().all(|term| term.len() <= LONGEST_TERM) {
            sides.push(format!("{sign} {}", terms.join(" + ")));
        }
        let fraction = format!("= {result}");
        let rounded = format!("≈ {}", decimal(result, 6));
        match self.is_exact() {
            true if result.denominator().is_one() => sides.push(fraction),
            true if fraction.len() <= 2 * LONGEST_TERM => sides.extend([fraction, rounded]),
            _ => sides.push(rounded),
        }
        Block::Equation(sides)
    }

    /// The places that are shown, with `None` for those left out.
    fn shown(&self) -> Vec<Option<usize>> {
        let count = self.states.len();
        if self.is_exact() {
            return (0..count).map(Some).collect();
        }
        (0..CORNER).map(Some).chain([None]).chain((count - CORNER..count).map(Some)).collect()
    }

    /// A row for each state: its cells under every state, and then under the columns of `more`.
    fn matrix(
        &self,
        name: &str,
        cell: &dyn Fn(usize, usize) -> RBig,
        more: &[(&str, &dyn Fn(usize) -> RBig)],
    ) -> Block {
        let dots = || "…".to_owned();
        let label = |place: Option<usize>| place.map_or_else(dots, |place| self.name(place));
        let written = |cell: Option<RBig>| cell.map_or_else(dots, |cell| self.number(&cell));
        let shown = self.shown();
        let mut table = Table::new([name], shown.iter().map(|&from| [label(from)]));
        for &to in &shown {
            let entry = |row: usize| written(shown[row].zip(to).map(|(from, to)| cell(from, to)));
            table.add_column(&label(to), &entry);
        }
        for &(header, cell) in more {
            table.add_column(header, &|row| written(shown[row].map(cell)));
        }
        as_matrix(table)
    }
}
