//! A game whose takes are listed in a file.

use std::io::Read;

use super::error::InputError;
use super::note::{Note, NoteKind};
use super::numbers::Numbers;
use super::record::Record;
use super::source::{Buffered, Stop};
use crate::game::Game;
use crate::machine::memory;
use crate::text::number::Flaw;

/// Fewer lines of two numbers, the first counting up, could be chance.
const SHORTEST_B_FILE: usize = 3;

/// Reads a game's takes, written like one position over any number of lines, or as an OEIS b-file.
///
/// # Errors
/// If the input cannot be read, holds something else than numbers, or has no takes or a take of 0.
pub fn takes(input: impl Read) -> Result<(Game, Vec<Note>), InputError> {
    let refusal = |cause: &dyn ToString| InputError(cause.to_string());
    let mut source = Buffered::new(input);
    let mut record = Record::default();
    let mut numbers = Numbers::default();
    let mut lines = 0;
    let mut all_pairs = true;
    let mut first_width = 0;
    // The first line whose second number is too large, as the late terms of a b-file are.
    let mut huge = None;
    while numbers.has_more(&mut source, &mut record).map_err(|stop| refusal(&stop))? {
        let line = numbers.line.line;
        let width = numbers.left;
        if lines == 0 {
            first_width = width;
        }
        lines += 1;
        all_pairs &= width == 2;
        for column in 0..width {
            let number = numbers.next(&mut record, |flaw| flaw == Flaw::TooLarge && column == 1);
            if number.is_none() && huge.is_none() {
                huge = Some(line);
            }
            memory::push(&mut record.piles, number.unwrap_or(0))
                .map_err(|_| refusal(&Stop::Memory))?;
        }
    }
    numbers.pile_reader.finish(&mut record);
    let mut notes = std::mem::take(&mut record.notes);
    let numbers =
        record.piles().map_err(|error| InputError(format!("line {}: {error}", record.line)))?;

    let rows = numbers.as_chunks::<2>().0;
    let counts_up = || rows.windows(2).all(|pair| pair[0][0].checked_add(1) == Some(pair[1][0]));
    let game = if all_pairs && lines >= SHORTEST_B_FILE && counts_up() {
        let message =
            "the file is read as an OEIS b-file: the takes are its second column, less any 0";
        let dropped =
            if huge.is_some() { " and the terms above 2^64-1, which no pile allows" } else { "" };
        notes = vec![Note::new(NoteKind::BFile, format!("{message}{dropped}"))];
        Game::from_takes(rows.iter().map(|row| row[1]).filter(|&take| take > 0))
    } else if let Some(line) = huge {
        return Err(InputError(format!("line {line}: a take {}", Flaw::TooLarge)));
    } else {
        let may_be_count = lines == 2 && first_width == 1 && numbers[0] > 1;
        if may_be_count && numbers[0] == numbers.len() as u64 - 1 {
            let message =
                "the first line is read as a take; if it only counts the others, delete it";
            notes.push(Note::new(NoteKind::MaybeCounted, message.into()));
        }
        Game::from_takes(numbers.iter().copied())
    };
    Ok((game.map_err(|error| refusal(&error))?, notes))
}
