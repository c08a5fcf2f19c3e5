//! The board and the rules in force, in words.

use super::{Block, Described, Document};
use crate::board::{JumpKind, Square};
use crate::plain_text::{counted, embedded, listed, shortened};
use crate::rules::{Die, DieKind, Game, RULES, Rule, Rules, verb};

pub const ADVICE_IS_FOR_ONE: &str = "This advice is for one player alone.";

/// A long one keeps its end too, which may say "Question 2" or "(changed)".
pub fn name(game: &Game) -> String {
    let mut letters: Vec<char> = game.board().name().chars().collect();
    if letters.len() > 60 {
        letters.splice(35..letters.len() - 24, ['…']);
    }
    embedded(&String::from_iter(letters), 60)
}

/// "classic: 100 squares (10×10), 10 chutes, 9 ladders".
pub fn name_and_contents(game: &Game) -> String {
    format!("{}: {}", name(game), contents(game))
}

/// "100 squares (10×10), 10 chutes, 9 ladders".
pub fn contents(game: &Game) -> String {
    let board = game.board();
    let grid = game.board().grid();
    let shape = if grid.is_full() {
        format!(" ({}×{})", grid.rows(), grid.columns())
    } else {
        String::new()
    };
    let [chutes, ladders] =
        JumpKind::BOTH.map(|kind| counted(board.jumps_of(kind).count() as u64, &kind.to_string()));
    let special = match board.special_squares().len() {
        0 => String::new(),
        count => format!(", {}", counted(count as u64, "special square")),
    };
    format!("{}{shape}, {chutes}, {ladders}{special}", counted(grid.squares().into(), "square"))
}

/// A rule's sentence, cut short if it lists a great many faces or squares.
pub fn rule_in_brief(rule: &Rule, game: &Game) -> Option<String> {
    Some(cut_cleanly(&(rule.sentence)(game.rules(), game.board())?, 120))
}

/// As [`shortened`], but it ends on a whole word, and leaves out a bracket that it cannot close.
fn cut_cleanly(sentence: &str, most: usize) -> String {
    let short = shortened(sentence, most);
    let Some(kept) = short.strip_suffix('…') else { return short };
    let open_bracket = kept.rfind(" (").filter(|&place| !kept[place..].contains(')'));
    let kept = &kept[..open_bracket.or(kept.rfind(' ')).unwrap_or(kept.len())];
    let kept = kept.trim_end_matches(" and").trim_end_matches(" or").trim_end_matches(',');
    format!("{kept}…")
}

pub fn rules(game: &Game) -> String {
    let parts: Vec<String> = RULES.iter().filter_map(|rule| rule_in_brief(rule, game)).collect();
    format!("Rules: {}.", parts.join("; "))
}

pub fn summary(game: &Game) -> [Block; 2] {
    [Block::Note(name_and_contents(game) + "."), Block::Note(rules(game))]
}

/// For figures that leave out a rule between pieces, since they are of one player.
pub fn if_meant_for_several(game: &Game, players: usize) -> Option<String> {
    let reason = if game.board().has_hold() {
        "only another piece frees one that is held"
    } else {
        "a lone piece meets no one"
    };
    (players == 1 && game.interacts(2)).then(|| {
        format!("This game is meant for several players, since {reason}. These figures are for one alone.")
    })
}

/// For the figures of one player who has choices to make.
pub fn if_choosing_alone(game: &Game, players: usize) -> Option<String> {
    (players == 1 && game.rules().allow_choices())
        .then(|| "These figures are for quickest play.".into())
}

impl Described for Game {
    fn document(&self) -> Document {
        Document::of(summary(self))
    }
}

/// Whose figures a table has, which it has no room to say.
pub struct TableOf<'a>(pub &'a Game);

impl Described for TableOf<'_> {
    fn document(&self) -> Document {
        let whose = "The table is for one player alone, who makes any choice the quickest way.";
        Document::of(summary(self.0).into_iter().chain([Block::Note(whose.into())]))
    }
}

/// `a` for the first die, and so on.
pub fn die_letter(place: usize) -> char {
    char::from(b'a' + place as u8)
}

/// "d4", or "die 1,2,3". Dice whose names are cut short to the same have their numbers.
pub fn die_name(rules: &Rules, place: usize) -> String {
    let die = rules.die_at(place);
    let brief = |die: &Die| shortened(&die.to_string(), 24);
    let mut spec = brief(die);
    if spec.ends_with('…') && rules.dice().filter(|other| brief(other) == spec).count() > 1 {
        spec = format!("no. {} ({spec})", place + 1);
    }
    let sort = match die.kind() {
        DieKind::Die if die.sum_of().is_some() => return spec,
        DieKind::Die => "die",
        DieKind::Spinner => "spinner",
        DieKind::Cards => "deck",
    };
    // Half a list of faces is of use only to tell one die from another.
    if spec.ends_with('…') && rules.or_die.is_empty() {
        sort.into()
    } else {
        format!("{sort} {spec}")
    }
}

/// "roll the d4", or "draw from the deck …".
pub fn use_of(rules: &Rules, place: usize) -> String {
    let die = rules.die_at(place);
    let from = if die.kind() == DieKind::Cards { " from" } else { "" };
    format!("{}{from} the {}", verb(die), die_name(rules, place))
}

/// What a die gives: a roll, a spin or a card.
pub fn noun(die: &Die) -> &'static str {
    if die.kind() == DieKind::Cards { "card" } else { verb(die) }
}

/// What this game calls a roll, and the making of one.
pub fn roll_words(rules: &Rules) -> (&'static str, &'static str) {
    let making = match rules.die.kind() {
        kind if rules.dice().any(|die| die.kind() != kind) => return ("roll", "playing"),
        DieKind::Die => "rolling",
        DieKind::Spinner => "spinning",
        DieKind::Cards => "drawing",
    };
    (noun(&rules.die), making)
}

/// Short enough to stand on a square.
pub fn die_mark(rules: &Rules, place: usize) -> String {
    let has_short_names =
        rules.dice().all(|die| die.to_string().len() <= 4 && die.sum_of().is_some());
    if has_short_names { die_name(rules, place) } else { die_letter(place).into() }
}

/// "square 99", "squares 2–9 and 14".
pub fn squares(squares: &[Square]) -> String {
    runs(squares, "–", 12)
}

/// "from square 99 the goal cannot be reached".
pub fn no_way_from(traps: &[Square]) -> String {
    format!("from {} the goal cannot be reached", squares(traps))
}

/// `joint` stands between the ends of a run.
pub fn runs(squares: &[Square], joint: &str, most_runs: usize) -> String {
    let mut runs = squares.chunk_by(|a, b| a.number() + 1 == b.number());
    let told = |run: &[Square]| match run {
        [first, .., last] => format!("{first}{joint}{last}"),
        _ => run[0].to_string(),
    };
    let mut shown: Vec<String> = runs.by_ref().take(most_runs).map(told).collect();
    let others: usize = runs.map(|run| run.len()).sum();
    shown.extend((others > 0).then(|| format!("{others} more")));
    format!("square{} {}", if squares.len() == 1 { "" } else { "s" }, listed(shown, "and"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_rule_is_cut_at_a_word_and_outside_brackets() {
        assert_eq!(cut_cleanly("roll 10, 200 or 3000", 20), "roll 10, 200 or 3000");
        assert_eq!(cut_cleanly("roll 10, 200 or 3000", 19), "roll 10, 200…");
        assert_eq!(cut_cleanly("roll 10, 200 or 3000", 12), "roll 10…");
        assert_eq!(cut_cleanly("go (draw lots) to 1000", 21), "go (draw lots) to…");
        let candy_land = rules(&Game::builtin("candy-land").unwrap());
        assert!(candy_land.contains("which is then put back…; start off"), "{candy_land}");
    }
}
