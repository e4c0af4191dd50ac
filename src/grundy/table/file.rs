//! The table file: a game's values, in blocks with checksums. `docs/tables.md` describes the format.
//!
//! It holds nothing of how the values were found, so any kernel of any release can go on from it.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::cells::{Cell, Cells, with_values};
use crate::error::Error;
use crate::game::Game;
use crate::machine::journal::{Journal, zeros_left};
use crate::machine::memory::{self, OutOfMemory};
use crate::text::problem::Problem;
use crate::text::quote::quote_bytes;

const MAGIC: &[u8; 16] = b"primenim table\n\0";
const VERSION: u32 = 1;

/// The most piles in a block.
const LONGEST_BLOCK: usize = 1 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
enum FileFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a table file")]
    Foreign,
    #[error("it has format version {0}, and this release reads {VERSION}")]
    Version(u32),
    #[error("it holds the table of another game, {0}")]
    OtherGame(String),
    #[error("it is damaged from byte {0} on")]
    Damaged(u64),
    #[error("there is not enough memory for its table")]
    Memory,
}

impl From<OutOfMemory> for FileFault {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

impl FileFault {
    fn of(self, path: &Path) -> Error {
        let hint = match self {
            Self::Foreign | Self::OtherGame(_) => Some("give --table-file another path".into()),
            Self::Version(_) => Some("use a newer release of primenim".into()),
            Self::Damaged(good) => Some(
                format!("delete it, or truncate it to {good} bytes to keep the good part").into(),
            ),
            Self::Io(_) | Self::Memory => None,
        };
        Error::TableFile {
            problem: Problem::new(self.to_string()).at(path.display()).with_hints(hint),
        }
    }
}

pub(super) struct TableFile {
    journal: Journal,
    /// How many piles it has.
    pub(super) piles: usize,
}

impl TableFile {
    /// Opens or creates the file of `game`, and reads its values. It drops a torn end. A file with
    /// any other fault is left untouched.
    pub(super) fn open(path: &Path, game: &Game) -> Result<(Self, Cells), Error> {
        let open = || {
            let mut journal = Journal::open(path)?;
            let header = header(&game.to_string())?;
            let mut cells = Cells::new();
            let mut input = BufReader::new(&journal.file);
            let mut whole = 0;
            if let Some(bytes) = read_header(&mut input, game, &header, journal.len())? {
                whole = input.seek(SeekFrom::Start(bytes))?;
                while let Some(bytes) = read_block(&mut input, whole, &mut cells)? {
                    whole += bytes;
                }
            }
            journal.keep(whole)?;
            if whole == 0 {
                journal.append(&header)?;
            }
            Ok((Self { journal, piles: cells.len() }, cells))
        };
        open().map_err(|fault: FileFault| fault.of(path))
    }

    /// Appends the piles of `cells` that the file lacks.
    pub(super) fn save(&mut self, cells: &Cells) -> Result<(), Error> {
        while self.piles < cells.len() {
            let end = cells.len().min(self.piles + LONGEST_BLOCK);
            let block =
                with_values!(&cells.store, values => block(self.piles, &values[self.piles..end]));
            let saved = block.and_then(|block| Ok(self.journal.append(&block)?));
            saved.map_err(|fault| fault.of(&self.journal.path))?;
            self.piles = end;
        }
        Ok(())
    }
}

/// Appends the checksum of `bytes` from `start` on.
fn seal(bytes: &mut Vec<u8>, start: usize) {
    bytes.extend(crc32fast::hash(&bytes[start..]).to_le_bytes());
}

fn header(spelling: &str) -> Result<Vec<u8>, FileFault> {
    let len = u32::try_from(spelling.len()).map_err(|_| FileFault::Memory)?;
    let mut header =
        [&MAGIC[..], &VERSION.to_le_bytes(), &len.to_le_bytes(), spelling.as_bytes()].concat();
    seal(&mut header, 0);
    Ok(header)
}

fn block<T: Cell>(first: usize, values: &[T]) -> Result<Vec<u8>, FileFault> {
    let width = match values.iter().max().map_or(0, |largest| largest.index()) {
        ..=0xff => 1,
        0x100..=0xffff => 2,
        _ => 4,
    };
    let mut block = Vec::new();
    memory::reserve(&mut block, HEAD + values.len() * width + 8)?;
    block.extend((first as u64).to_le_bytes());
    block.extend([values.len(), width].map(|number| (number as u32).to_le_bytes()).as_flattened());
    seal(&mut block, 0);
    let start = block.len();
    for &value in values {
        block.extend_from_slice(&value.into().to_le_bytes()[..width]);
    }
    seal(&mut block, start);
    Ok(block)
}

/// The bytes of a block's head, without its checksum.
const HEAD: usize = 16;

/// The number that `bytes` hold, the lowest byte first.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Up to `len` bytes.
fn read(input: &mut impl Read, len: usize) -> Result<Vec<u8>, FileFault> {
    let mut bytes = Vec::new();
    memory::reserve(&mut bytes, len)?;
    input.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The length of the header of a file of `len` bytes; `None` if it is torn. `expected` is the header
/// that a new file of `game` gets.
fn read_header(
    input: &mut impl Read,
    game: &Game,
    expected: &[u8],
    len: u64,
) -> Result<Option<u64>, FileFault> {
    /// Enough to name another game, and for the whole of any rule.
    const SPELLING_READ: usize = 8 << 10;

    let mut found = read(input, expected.len())?;
    if found == expected {
        return Ok(Some(expected.len() as u64));
    }
    let written = found.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let is_torn = len <= expected.len() as u64 && expected.starts_with(&found[..written]);
    if is_torn {
        return Ok(None);
    }
    found.extend(read(input, SPELLING_READ)?);
    let Some((numbers, rest)) = found.strip_prefix(MAGIC).and_then(|rest| rest.split_at_checked(8))
    else {
        return Err(FileFault::Foreign);
    };
    let version = number(&numbers[..4]) as u32;
    if version != VERSION {
        return Err(FileFault::Version(version));
    }
    let without_checksum = &expected[..expected.len() - 4];
    if found.starts_with(without_checksum) {
        return Err(FileFault::Damaged(0));
    }
    let spelling_len = number(&numbers[4..]) as usize;
    let spelling = &rest[..rest.len().min(spelling_len)];
    // The file may hold a spelling of the same game that is refused when it is typed.
    if let Ok(spelling) = str::from_utf8(spelling)
        && Game::stored_as(spelling).as_ref() == Some(game)
    {
        let stored = header(spelling)?;
        let is_whole = found.starts_with(&stored);
        return if is_whole { Ok(Some(stored.len() as u64)) } else { Err(FileFault::Damaged(0)) };
    }
    Err(FileFault::OtherGame(quote_bytes(spelling)))
}

/// Appends the values of the block at byte `at`, and returns its length. `None` at the end of the
/// file, which may be torn.
fn read_block(
    input: &mut BufReader<impl Read>,
    at: u64,
    cells: &mut Cells,
) -> Result<Option<u64>, FileFault> {
    let mut read_sealed = |len: usize| {
        let mut bytes = read(input, len + 4)?;
        if bytes.len() < len + 4 {
            return Ok(None);
        }
        let checksum = bytes.split_off(len);
        if number(&checksum) == u64::from(crc32fast::hash(&bytes)) {
            return Ok(Some(bytes));
        }
        // A write that was cut short can leave zeros from there to the end of the file.
        let is_torn = checksum[3] == 0 && zeros_left(input)?.is_some();
        if is_torn { Ok(None) } else { Err(FileFault::Damaged(at)) }
    };
    let Some(head) = read_sealed(HEAD)? else { return Ok(None) };
    let first = number(&head[..8]);
    let piles = number(&head[8..12]) as usize;
    let width = number(&head[12..]) as usize;
    if first != cells.len() as u64 || piles > LONGEST_BLOCK || ![1, 2, 4].contains(&width) {
        return Err(FileFault::Damaged(at));
    }
    let Some(bytes) = read_sealed(piles * width)? else { return Ok(None) };
    match width {
        1 => cells.extend(bytes.iter().map(|&byte| byte.into())),
        2 => cells.extend(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).into())),
        _ => cells.extend(bytes.as_chunks().0.iter().map(|&four| u32::from_le_bytes(four))),
    }?;
    Ok(Some((HEAD + bytes.len() + 8) as u64))
}
