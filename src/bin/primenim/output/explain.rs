//! Why the winner wins, for people. The solver supplies the facts, and this puts them in words.

use primenim::input::{Record, quote};
use primenim::{Convention, Explanation, Formula, Method, Move, Nimber, Reason};

use super::answer::{Answer, Detail, Moves, Solution, Writer};
use super::escape::plain_id;
use super::name;
use super::number::digits;
use super::players::Players;
use super::words::{self, Person, of_move};
use crate::terminal::stdout::{OutputError, Stdout};

/// With more piles than this, the table sums up all but the first few and the one to move in.
const MOST_ROWS: usize = 12;
const FIRST_ROWS: usize = 8;

/// How the values decide misère play. In some games that holds only up to some size, hence "here".
const MISERE_SUMS: &str = "Misere play has two cases here. If some value is above 1, the player to move loses when the nim-sum is 0. Otherwise that player loses when an odd number of piles have the value 1.";
const MISERE_PILE: &str = "Misere play is simple here: the player to move loses if the pile's value is 1, and wins otherwise.";

pub struct ExplainWriter<'a> {
    pub stdout: &'a Stdout,
    pub players: Players,
    /// Whether an explanation came before, so that a blank line is due.
    pub follows: bool,
}

impl Writer for ExplainWriter<'_> {
    fn detail(&self) -> Detail {
        Detail::Explanation
    }

    fn answer(&mut self, answer: &Answer, moves: Option<Moves>) -> Result<(), OutputError> {
        if self.follows {
            self.stdout.line("")?;
        }
        self.follows = true;
        if let Some(id) = answer.record.id() {
            self.stdout.line(format!("Position {}", quote(&plain_id(id))))?;
        }
        if let Some((game, facts)) = answer.explanation {
            let Answer { piles, solution: &solution, convention, .. } = *answer;
            let names = [&self.players.first, &self.players.second].map(|player| &*player.text);
            let why = Why { piles, solution, convention, facts, names };
            let how_to_play = words::how_to_play(game, convention);
            self.stdout.line(words::wrap(&format!("{how_to_play}\n{}", why.text())))?;
        }
        if let Some(moves) = moves {
            name::list(self.stdout, Some("Winning moves:"), moves)?;
        }
        self.stdout.line(&self.players.winner(answer.outcome.first_player_wins).text)
    }

    fn error(&mut self, _: &Record, _: &str) -> Result<(), OutputError> {
        self.stdout.line("error")
    }
}

/// An explanation, with the position that it explains.
pub struct Why<'a> {
    pub piles: &'a [u64],
    pub solution: Solution<'a>,
    pub convention: Convention,
    pub facts: &'a Explanation,
    /// The player to move, and the other.
    pub names: [&'a str; 2],
}

/// A row of the table of values.
struct Row {
    label: String,
    stones: String,
    value: Nimber,
}

impl Why<'_> {
    pub fn text(&self) -> String {
        let mut lines = if self.solution.method == Method::Values {
            self.by_values()
        } else {
            self.without_values()
        };
        lines.extend(self.facts.replies.iter().map(|&(tried, reply)| self.reply(tried, reply)));
        if self.facts.has_more_moves {
            lines.push("  and so on".into());
        }
        lines.join("\n")
    }

    fn without_values(&self) -> Vec<String> {
        let [first, second] = self.names;
        let finding = match self.facts.winning {
            Some((best, _)) => format!(
                "{first} {}.\nAfter that, {second} loses with any move.",
                of_move(best, Person::Third)
            ),
            None if self.facts.reason == Reason::NoMove => self.reason(),
            None => format!("Whichever move {first} makes, {second} can win."),
        };
        let source = match self.solution.method {
            Method::Quotient => Some(
                "the game's misere quotient: a table that sorts all positions into a few classes, and says which classes lose. That table is proved correct for every pile in this position",
            ),
            Method::LonePiles => None,
            Method::Search | Method::Values => Some("a search of every line of play"),
        };
        let method = match source {
            Some(source) => format!(
                "With these rules, Grundy values are not a safe guide to misere play. The answer comes from {source}."
            ),
            None => {
                "The answer comes from working out who wins each smaller pile that can be reached from this one."
                    .into()
            }
        };
        vec![method, String::new(), finding]
    }

    fn by_values(&self) -> Vec<String> {
        let mut lines = vec![
            "To find a pile's Grundy value, list the values of the piles that one move can leave. The pile's value is the first of 0, 1, 2, ... that is missing from the list.".into(),
        ];
        if let Some(formula) = self.facts.formula {
            lines.push(formula_in_words(formula));
            if self.piles.len() == 1 {
                lines.push(strategy(formula, self.convention));
            }
        }
        let derived = self.facts.derivations.iter().flatten();
        let shows_a_split = self.facts.winning.iter().chain(derived).any(|(made, _)| made.splits());
        let has_sums = self.piles.len() > 1 || shows_a_split;
        if has_sums {
            lines.push(
                "The nim-sum of several piles is the XOR of their values: add them in binary, without carrying."
                    .into(),
            );
        }
        if self.convention == Convention::Misere {
            lines.push(if has_sums { MISERE_SUMS } else { MISERE_PILE }.into());
        }
        let derivations =
            Vec::from_iter(self.facts.derivations.iter().map(|options| self.derivation(options)));
        lines.extend(legend(&derivations));
        lines.push(String::new());
        lines.extend(derivations);
        let has_derivations = !self.facts.derivations.is_empty();
        if self.solution.values.len() > 1 {
            if has_derivations {
                if self.facts.derivations.len() < self.piles.len() {
                    lines.push("The other piles get their values in the same way.".into());
                }
                lines.push(String::new());
            }
            lines.push(self.table());
        } else if !has_derivations {
            lines.push(match self.solution.values.first() {
                Some(value) => format!("The pile has value {value}."),
                None => "There are no piles.".into(),
            });
        }
        lines.push(format!("\n{}", self.reason()));
        lines
    }

    fn derivation(&self, options: &[(Move, Nimber)]) -> String {
        let index = options.first().map_or(0, |(option, _)| option.index);
        let left = |(option, _): &(Move, Nimber)| {
            if option.splits() {
                words::parts(*option, "×").join("+")
            } else {
                option.leaves.to_string()
            }
        };
        let left: Vec<String> = options.iter().map(left).collect();
        let values: Vec<String> = options.iter().map(|(_, value)| value.to_string()).collect();
        let moves = format!(
            "Pile {} (size {}) can move to {}, with the value{} {}.",
            index + 1,
            self.piles[index],
            left.join(", "),
            if options.len() == 1 { "" } else { "s" },
            values.join(", "),
        );
        let least = format!("The smallest missing value is {}.", self.solution.values[index]);
        let gap = if moves.len() + least.len() < words::WIDTH { " " } else { "\n  " };
        moves + gap + &least
    }

    fn rows(&self) -> Vec<Row> {
        let Solution { values, best, .. } = self.solution;
        let nim_sum = values.iter().fold(Nimber(0), |sum, &value| sum ^ value);
        let is_shown = |index: usize| {
            values.len() <= MOST_ROWS
                || index < FIRST_ROWS
                || best.is_some_and(|best| best.index == index)
        };
        let row = |index: usize| Row {
            label: (index + 1).to_string(),
            stones: self.piles[index].to_string(),
            value: values[index],
        };
        let mut rows: Vec<Row> =
            (0..values.len()).filter(|&index| is_shown(index)).map(row).collect();
        if rows.len() < values.len() {
            let label = format!("{} more", values.len() - rows.len());
            let others = rows.iter().fold(nim_sum, |sum, row| sum ^ row.value);
            rows.push(Row { label, stones: String::new(), value: others });
        }
        rows.push(Row { label: "nim-sum".into(), stones: String::new(), value: nim_sum });
        rows
    }

    fn table(&self) -> String {
        let rows = self.rows();
        let largest = rows.iter().map(|row| row.value.0).max().unwrap_or(0);
        let bits = largest.checked_ilog2().map_or(1, |log| log as usize + 1);
        let label_width = rows.iter().map(|row| row.label.len()).fold(0, usize::max);
        let stones_width = rows.iter().map(|row| row.stones.len()).fold("stones".len(), usize::max);
        let value_width = digits(largest).max("value".len());
        let binary_width = bits.max("binary".len());
        // Huge values in binary would fit no screen.
        let has_binary =
            label_width + stones_width + value_width + binary_width + 6 <= words::WIDTH;
        let line = |label: &str, stones: &str, value: &str, binary: &str| {
            let binary =
                if has_binary { format!("  {binary:>binary_width$}") } else { String::new() };
            format!("{label:>label_width$}  {stones:>stones_width$}  {value:>value_width$}{binary}")
        };
        let mut lines = vec![line("pile", "stones", "value", "binary")];
        for Row { label, stones, value: Nimber(value) } in &rows {
            lines.push(line(label, stones, &value.to_string(), &format!("{value:0bits$b}")));
        }
        lines.join("\n")
    }

    fn reason(&self) -> String {
        let [first, second] = self.names;
        let sum = if self.piles.len() == 1 { "value" } else { "nim-sum" };
        let Some((best, after)) = self.facts.winning else {
            return match self.facts.reason {
                Reason::NoMove if self.convention == Convention::Misere => {
                    format!("{first} cannot move, and so wins.")
                }
                Reason::NoMove => format!("{first} cannot move, and so loses."),
                Reason::ZeroSum => format!(
                    "The {sum} is 0, so every move loses. Any move changes the {sum}, and {second} can then bring it back to 0."
                ),
                Reason::OddOnes if self.piles.len() == 1 => format!(
                    "The value is 1, so every move loses: whatever {first} does, {second} can make {first} move last."
                ),
                Reason::OddOnes => {
                    let ones =
                        match self.solution.values.iter().filter(|value| value.0 == 1).count() {
                            1 => "Only one pile has".into(),
                            count => format!("An odd number of piles ({count}) have"),
                        };
                    format!(
                        "{ones} the value 1, and no value is higher. So every move loses: whatever {first} does, {second} can make {first} move last."
                    )
                }
                Reason::ZeroSumWithLarge => format!(
                    "The nim-sum is 0 and some values are above 1, so every move loses. {second} brings the nim-sum back to 0 each time. When {first} leaves just one value above 1, {second} lowers it to 0 or 1, so that an odd number of piles have the value 1. {first} must then move last."
                ),
            };
        };
        let then = match self.facts.reason {
            Reason::ZeroSum | Reason::NoMove if best.splits() => "the nim-sum is 0".into(),
            Reason::ZeroSum | Reason::NoMove => format!("the {sum} is 0"),
            Reason::OddOnes if self.piles.len() == 1 && !best.splits() => "the value is 1".into(),
            Reason::OddOnes => {
                "no value in the position is above 1, and an odd number of piles have the value 1"
                    .into()
            }
            Reason::ZeroSumWithLarge => "the nim-sum is 0 and some values are still above 1".into(),
        };
        format!(
            "{first} {}.\nThat changes the pile's value from {} to {after}.\nThen {then}, so {second} loses.",
            of_move(best, Person::Third),
            self.solution.values[best.index],
        )
    }

    /// The size of pile `index` once `tried` has been made.
    fn pile_after(&self, tried: Move, index: usize) -> u64 {
        let (before, after) = (&self.piles[..tried.index], &self.piles[tried.index + 1..]);
        let mut piles =
            before.iter().copied().chain(tried.piles_left()).chain(after.iter().copied());
        piles.nth(index).unwrap_or(0)
    }

    fn reply(&self, tried: Move, reply: Option<Move>) -> String {
        let [first, second] = self.names;
        let reply = match reply {
            None => "cannot move, and wins".into(),
            // The split has shifted the numbers of the piles.
            Some(reply) if tried.splits() => {
                let pile = format!("the pile of {}", self.pile_after(tried, reply.index));
                words::of_move_in(&pile, reply, Person::Third)
            }
            Some(reply) => of_move(reply, Person::Third),
        };
        format!("  If {first} {}, {second} {reply}.", of_move(tried, Person::Third))
    }
}

/// What the signs in these `derivations` mean, if they have any.
fn legend(derivations: &[String]) -> impl Iterator<Item = String> {
    const SIGNS: [(char, &str); 2] = [
        (
            '+',
            "Below, + separates piles: 2+5 means a pile of 2 and a pile of 5. The value of such a split is the nim-sum of its piles.",
        ),
        ('×', "Below, × counts equal piles: 3×4 means 3 piles of 4 stones."),
    ];
    let is_shown = move |sign: char| derivations.iter().any(|line| line.contains(sign));
    SIGNS.into_iter().filter(move |&(sign, _)| is_shown(sign)).map(|(_, meaning)| meaning.into())
}

fn formula_in_words(Formula { modulus, band, .. }: Formula) -> String {
    let value: String = match (modulus, band) {
        (None, 1) => "n".into(),
        (None, _) => format!("n / {band}, rounded down"),
        (Some(modulus), 1) => format!("n mod {modulus}"),
        (Some(modulus), _) => format!("(n mod {modulus}) / {band}, rounded down"),
    };
    format!("In this game, a pile of n stones has the value {value}.")
}

/// The way to win with a single pile.
fn strategy(Formula { modulus, band, .. }: Formula, convention: Convention) -> String {
    // The lost piles have the value 0, or in misère play 1.
    let least = if convention == Convention::Misere { u128::from(band) } else { 0 };
    let few = match band {
        1 => least.to_string(),
        2 => format!("{least} or {}", least + 1),
        _ if least == 0 => format!("at most {}", band - 1),
        _ => format!("at least {least} and at most {}", least + u128::from(band - 1)),
    };
    let lost = match modulus {
        None => format!("a pile whose size is {few}"),
        Some(modulus) if few == "0" => format!("a multiple of {modulus}"),
        Some(modulus) => format!("a pile whose size mod {modulus} is {few}"),
    };
    format!("To win, leave {lost}.")
}
