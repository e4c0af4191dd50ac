//! A game whose takes are listed in a file.

use std::io::Read;

use super::error::InputError;
use super::numbers::Numbers;
use super::record::Record;
use super::source::{Buffered, Source, Stop};
use crate::game::Game;
use crate::machine::memory;
use crate::text::number::Flaw;

/// Fewer lines of two numbers, the first counting up, could be chance.
const SHORTEST_B_FILE: usize = 3;

/// Reads a game's takes, written like one position over any number of lines, or as an OEIS b-file.
///
/// # Errors
/// If the input cannot be read, holds something else than numbers, or has no takes or a take of 0.
pub fn takes(input: impl Read) -> Result<Game, InputError> {
    let mut record = Record::default();
    let shape = read(&mut Buffered::new(input), &mut record)
        .map_err(|stop| InputError(stop.to_string()))?;
    let at_line =
        |line: u64, cause: &dyn ToString| InputError(format!("line {line}: {}", cause.to_string()));
    let numbers = record.piles().map_err(|error| at_line(record.line, error))?;
    let game = if shape.is_b_file && shape.lines >= SHORTEST_B_FILE {
        Game::from_takes(numbers.iter().skip(1).step_by(2).copied().filter(|&take| take > 0))
    } else if let Some((line, flaw)) = shape.excused {
        return Err(at_line(line, &format!("a take {flaw}")));
    } else if shape.lines == 2
        && shape.first_width == 1
        && numbers[0] > 1
        && numbers[0] == numbers.len() as u64 - 1
    {
        let cure = "if so, delete it; if it is a take, put it on the line of the others";
        return Err(InputError(format!("the first number may only count the others; {cure}")));
    } else {
        Game::from_takes(numbers.iter().copied())
    };
    game.map_err(|error| InputError(error.to_string()))
}

/// How a file's numbers stand on its lines.
struct Shape {
    lines: usize,
    first_width: usize,
    /// Each line has an index, one more than the last, and a term.
    is_b_file: bool,
    /// The line of the first flaw that only a b-file may have: a negative index, or a huge term.
    excused: Option<(u64, Flaw)>,
}

/// Reads all numbers into the piles of `record`. Those with an excused flaw become 0.
fn read(source: &mut Source, record: &mut Record) -> Result<Shape, Stop> {
    let mut shape = Shape { lines: 0, first_width: 0, is_b_file: true, excused: None };
    let mut numbers = Numbers::default();
    let mut next_index: Option<i128> = None;
    while numbers.has_more(source, record)? {
        let (line, width) = (numbers.line.line, numbers.left);
        let mut index = None;
        for column in 0..width {
            let number = numbers.next(record, |flaw, word| {
                shape.excused.get_or_insert((line, flaw));
                if (column, flaw) == (0, Flaw::Negative) {
                    index = word.parse::<i64>().ok().map(i128::from);
                    return index.is_some();
                }
                (column, flaw) == (1, Flaw::TooLarge)
            });
            if column == 0 {
                index = index.or(number.map(i128::from));
            }
            memory::push(&mut record.piles, number.unwrap_or(0))?;
        }
        if shape.lines == 0 {
            shape.first_width = width;
        }
        shape.is_b_file &= width == 2 && (shape.lines == 0 || index == next_index);
        shape.lines += 1;
        next_index = index.map(|index| index + 1);
    }
    numbers.pile_reader.finish(record);
    Ok(shape)
}
