//! A game whose takes are listed in a file.

use std::io::Read;

use super::numbers::Numbers;
use super::record::Record;
use super::source::{Buffered, Source, Stop};
use crate::game::Game;
use crate::machine::memory;
use crate::text::number::Flaw;
use crate::text::problem::Problem;

/// Fewer lines of two numbers, the first counting up, could be chance.
const SHORTEST_B_FILE: usize = 3;

/// Reads a game's takes, written like one position over any number of lines, or as an OEIS b-file.
///
/// # Errors
/// If the input cannot be read, holds something else than numbers, or has no takes or a take of 0.
pub fn takes(input: impl Read) -> Result<Game, Problem> {
    read(&mut Buffered::new(input)).map_err(Stop::problem)
}

fn read(source: &mut Source) -> Result<Game, Stop> {
    let (mut numbers, mut record) = (Numbers::default(), Record::default());
    numbers.pile_reader.reads_takes = true;
    // In a b-file, each line has an index, one more than the last, and a term.
    let (mut lines, mut is_b_file, mut next_index) = (0, true, None);
    let mut starts_alone = false;
    // The first flaw that only a b-file may have: a negative index, or a huge term. 0 stands in.
    let mut excused = None;
    while numbers.has_more(source, &mut record)? {
        let (line, width) = (numbers.line.line, numbers.left);
        let mut index = None;
        for column in 0..width {
            let number = numbers.next(&mut record, |flaw, word| {
                excused.get_or_insert(format!("line {line}: a take {flaw}"));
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
        starts_alone |= lines == 0 && width == 1;
        is_b_file &= width == 2 && (lines == 0 || index == next_index);
        next_index = index.map(|index| index + 1);
        lines += 1;
    }
    numbers.pile_reader.finish(&mut record);

    let all = record
        .piles()
        .map_err(|why| Stop::refused(why.clone().at(format!("line {}", record.line))))?;
    let game = if is_b_file && lines >= SHORTEST_B_FILE {
        Game::from_takes(all.iter().skip(1).step_by(2).copied().filter(|&take| take > 0))
    } else if let Some(flaw) = excused {
        return Err(Stop::refused(flaw));
    } else if lines == 2 && starts_alone && all[0] > 1 && all[0] == all.len() as u64 - 1 {
        let problem =
            Problem::new("the first number could be a take, or just the count of the others")
                .hint("if it is a count, delete it")
                .hint("if it is a take, move it to the line with the others");
        return Err(Stop::refused(problem));
    } else {
        Game::from_takes(all.iter().copied())
    };
    game.map_err(|error| Stop::refused(error.problem()))
}
