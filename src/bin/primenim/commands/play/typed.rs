//! Reading the move that the user typed.

use primenim::input::{self, quote};
use primenim::{Game, Move};

use crate::output::words::{Person, of_move};

/// A move may be typed with up to this many equal parts.
const MOST_PARTS: u64 = 1 << 24;

/// The parts of a move that the user has given.
#[derive(Default)]
struct Typed {
    pile: Option<u64>,
    take: Option<u64>,
    /// What is to be left: one pile, or the parts of a split.
    left: Vec<u64>,
    /// The one number in `left` is a part of a split, not all that is left.
    is_part: bool,
    /// The move says only what to leave, and the take follows from that.
    implies_take: bool,
}

/// Whether it is known that no move takes a stone. That holds only for Grundy's game.
fn takes_nothing(game: &Game) -> bool {
    "grundy".parse().as_ref() == Ok(game)
}

/// The number of the only pile that allows a move, if there is just one.
fn only_pile(game: &Game, piles: &[u64]) -> Option<u64> {
    let mut in_play = (1..).zip(piles).filter(|&(_, &pile)| game.moves(&[pile]).next().is_some());
    let (number, _) = in_play.next()?;
    if in_play.next().is_some() { None } else { Some(number) }
}

/// How to type a move in this position, shown by one that is legal.
pub fn instructions(game: &Game, piles: &[u64]) -> String {
    // A split shows the most. Distinct numbers show which is which in the short form.
    let drawbacks = |example: &Move| {
        let (pile, part) = (example.index as u64 + 1, example.split.map(|parts| parts[0]));
        let pairs_alike = [pile == example.take, part == Some(pile), part == Some(example.take)];
        let repeats = pairs_alike.into_iter().filter(|&are_alike| are_alike).count();
        (!example.splits(), repeats)
    };
    let Some(example) = game.moves(piles).take(100).min_by_key(drawbacks) else {
        return String::new();
    };
    let mut in_words = of_move(example, Person::Plain);
    // Unless the move splits the pile, what it leaves goes without saying.
    if !example.splits()
        && let Some(comma) = in_words.find(',')
    {
        in_words.truncate(comma);
    }
    if example.pile_count() > 2 || example.adds_stones() {
        return format!("Type a move such as '{in_words}'.");
    }
    let mut short = Vec::new();
    if only_pile(game, piles).is_none() || example.splits() {
        short.push(("pile", example.index as u64 + 1));
    }
    if !takes_nothing(game) {
        short.push(("amount", example.take));
    }
    if let Some(parts) = example.split {
        short.push(("size of one new pile", parts[0]));
    }
    if let [(_, number)] = short[..] {
        return format!("Type a move such as '{in_words}', or just '{number}'.");
    }
    let (meanings, numbers): (Vec<&str>, Vec<String>) =
        short.into_iter().map(|(meaning, number)| (meaning, number.to_string())).unzip();
    format!(
        "Type a move such as '{in_words}', or '{}' for short ({}).",
        numbers.join(" "),
        meanings.join(", ")
    )
}

/// The legal move that the lower-case `line` spells, or why there is none.
pub fn read(line: &str, game: &Game, piles: &[u64]) -> Result<Move, String> {
    let help = || instructions(game, piles);
    let makes_a_sentence = |word| ["take", "split", "leave", "replace", "from"].contains(&word);
    let is_sentence = line.split_whitespace().any(makes_a_sentence);
    let typed = if is_sentence { in_words(line) } else { in_numbers(line, game) };
    let typed = typed.map_err(|cause| format!("{cause}. {}", help()))?;
    let number = typed
        .pile
        .or_else(|| only_pile(game, piles))
        .ok_or_else(|| format!("Which pile? {}", help()))?;
    if number == 0 || number > piles.len() as u64 {
        return Err(match piles.len() {
            1 => format!("There is no pile {number}: there is only pile 1."),
            count => format!("There is no pile {number}: they are numbered 1 to {count}."),
        });
    }
    let index = number as usize - 1;
    let total = typed.left.iter().try_fold(0_u64, |sum, &part| sum.checked_add(part));
    let implied_take = match total {
        Some(total) if typed.implies_take => piles[index].saturating_sub(total),
        _ => 0,
    };
    let take = typed.take.unwrap_or(implied_take);
    let description = game.describe();
    if !game.allows(take) {
        return Err(format!("You cannot take {take}. A move {description}."));
    }
    if piles[index] == 0 {
        return Err(format!("Pile {number} is empty."));
    }
    let Some(rest) = piles[index].checked_sub(take) else {
        return Err(format!("You cannot take {take}: pile {number} has only {}.", piles[index]));
    };
    let does_not_add_up = || {
        let stones = if take == 0 {
            format!("the size of pile {number} is {rest}")
        } else {
            format!("taking {take} from pile {number} leaves {rest}")
        };
        format!("That does not add up: {stones}, so you cannot leave what you typed.")
    };
    let may_add_stones = typed.implies_take && take == 0 && typed.left.len() > 1;
    if !typed.left.is_empty() && !typed.is_part && !may_add_stones && total != Some(rest) {
        return Err(does_not_add_up());
    }
    let left = match typed.left[..] {
        [] => vec![rest],
        [part] if part > rest => return Err(does_not_add_up()),
        [part] => vec![part, rest - part],
        _ => typed.left.clone(),
    };
    let legal = game.move_leaving(piles, index, &left).map_err(|error| error.to_string())?;
    legal.ok_or_else(|| format!("That move is not allowed. A move {description}. {}", help()))
}

/// A move as bare numbers: the pile, the take and one part of a split. The pile may be left out,
/// and so may the take in a game whose moves take nothing.
fn in_numbers(line: &str, game: &Game) -> Result<Typed, String> {
    if !line.contains(char::is_numeric) {
        return Err(format!("{} is not a move or a command", quote(line)));
    }
    let record = input::position(line);
    let numbers = record.piles().map_err(|problem| problem.cause.clone())?;
    let mut typed = Typed { is_part: true, ..Typed::default() };
    match *numbers {
        [part] if takes_nothing(game) => typed.left.push(part),
        [pile, part] if takes_nothing(game) => {
            typed.pile = Some(pile);
            typed.left.push(part);
        }
        [take] => typed.take = Some(take),
        [pile, take] => {
            typed.pile = Some(pile);
            typed.take = Some(take);
        }
        [pile, take, part] if !game.is_subtraction() => {
            typed.pile = Some(pile);
            typed.take = Some(take);
            typed.left.push(part);
        }
        _ => return Err(format!("{} is not a move", quote(line))),
    }
    Ok(typed)
}

/// A move in the words of [`of_move`]. Each number is what the word before it says, and a number
/// at the very start is the take.
fn in_words(line: &str) -> Result<Typed, String> {
    let mut typed = Typed::default();
    let mut keyword = "take";
    for word in line.split_whitespace().map(|word| word.trim_end_matches([',', '.'])) {
        match word {
            "take" | "split" | "from" | "pile" | "leaving" | "into" | "by" | "with" | "and"
            | "of" => keyword = word,
            "leave" | "replace" => {
                keyword = word;
                typed.implies_take = true;
            }
            "stone" | "stones" | "piles" => {}
            _ => {
                let number = input::number(word).map_err(|problem| problem.cause)?;
                match keyword {
                    "take" if typed.take.is_none() => typed.take = Some(number),
                    "from" | "pile" if typed.pile.is_none() => typed.pile = Some(number),
                    "leave" | "leaving" | "into" | "by" | "with" | "and" => typed.left.push(number),
                    "" if !typed.left.is_empty() => typed.left.push(number),
                    // In "4 piles of 3", the number before was a count.
                    "of" if matches!(typed.left.last(), Some(1..=MOST_PARTS))
                        && typed.left.len() as u64 <= MOST_PARTS =>
                    {
                        let count = typed.left.pop().unwrap_or(0) as usize;
                        typed.left.extend(std::iter::repeat_n(number, count));
                    }
                    "of" if matches!(typed.left.last(), Some(1..)) => {
                        return Err(format!("A typed move may leave {MOST_PARTS} piles at most"));
                    }
                    _ => return Err(format!("{} is not a move", quote(line))),
                }
                // A keyword applies to one number only.
                keyword = "";
            }
        }
    }
    Ok(typed)
}
