//! The log: one JSON object a line for each finished block. `docs/verifying.md` describes it.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::block::{Block, Failure};
use super::fault::{self, VerifyError};
use crate::grundy::prime::classes::VALUES;
use crate::interval::Interval;
use crate::machine::journal::{Journal, zeros_left};
use crate::machine::memory;

const VERSION: u64 = 1;

/// How every line starts, and so how a torn one does.
const OPENING: &[u8] = br#"{"version":"#;

/// Far longer than any line that is written.
const LONGEST_LINE: u64 = 4096;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    version: u64,
    from: u64,
    to: u64,
    ok: bool,
    counts: [u64; VALUES],
    primes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crc: Option<u32>,
}

impl Line {
    /// The block's line, whose `crc` is that of the line without it.
    fn of(block: &Block) -> serde_json::Result<Self> {
        let &Block { piles, counts, primes, failure } = block;
        let mut line = Self {
            version: VERSION,
            from: piles.first,
            to: piles.last,
            ok: failure.is_none(),
            counts,
            primes,
            failure,
            crc: None,
        };
        line.crc = Some(crc32fast::hash(&serde_json::to_vec(&line)?));
        Ok(line)
    }
}

fn parse(text: &[u8]) -> Result<Block, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let unreadable = |_| "it is not a block of a verify log".to_owned();
    let Versioned { version } = serde_json::from_slice(text).map_err(unreadable)?;
    if version != VERSION {
        return Err(format!("it has format version {version}, and this release reads {VERSION}"));
    }
    let line: Line = serde_json::from_slice(text).map_err(unreadable)?;
    let Line { from, to, counts, primes, failure, .. } = line;
    let block = Block { piles: Interval::new(from, to), counts, primes, failure };
    let expected = Line::of(&block).map_err(unreadable)?;
    if line.crc != expected.crc || line.ok != expected.ok {
        return Err("its checksum is wrong".into());
    }
    if from > to || line.ok && !block.is_complete() {
        return Err("its counts do not fit its range".into());
    }
    Ok(block)
}

/// What a log holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) blocks: Vec<Block>,
    pub(super) damage: Vec<VerifyError>,
    /// The length of a last line that a kill cut short.
    pub(super) torn: u64,
    /// Whether the last line is whole but for its line end.
    unterminated: bool,
}

pub(super) fn read(path: &Path, input: impl Read) -> Result<Contents, VerifyError> {
    /// A file with more damage than this is no log, and may be endless.
    const MOST_DAMAGE: usize = 20;

    let mut input = BufReader::new(input);
    let mut contents = Contents::default();
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let length = (&mut input)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .map_err(fault::io_error(path))?;
        let ended = line.ends_with(b"\n");
        let overlong = length as u64 == LONGEST_LINE;
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if length == 0 || contents.damage.len() == MOST_DAMAGE {
            break;
        }
        // A power cut may leave any number of zeros in place of the line's end.
        let written = text.split(|&byte| byte == 0).next().unwrap_or(text);
        let opens_like_a_line = written.iter().zip(OPENING).all(|(a, b)| a == b);
        let is_only_zeros = written.is_empty() && overlong;
        let is_log = !contents.blocks.is_empty() || opens_like_a_line && !is_only_zeros;
        let is_cut_short = match serde_json::from_slice::<serde::de::IgnoredAny>(written) {
            // The JSON is whole, so only zeros after it show a cut.
            Ok(_) => written.len() < text.len(),
            Err(error) => error.is_eof(),
        };
        if !ended
            && is_log
            && is_cut_short
            && !text.is_empty()
            && let Some(zeros) = zeros_left(&mut input).map_err(fault::io_error(path))?
        {
            contents.torn = length as u64 + zeros;
            break;
        }
        if overlong {
            contents.damage.push(fault::damaged(path, number, "it is far too long".into()));
            break;
        }
        match parse(text) {
            Ok(block) => memory::push(&mut contents.blocks, block).map_err(fault::no_memory)?,
            Err(_) if text.is_empty() => {}
            Err(cause) => contents.damage.push(fault::damaged(path, number, cause)),
        }
        contents.unterminated = !ended;
    }
    Ok(contents)
}

/// A log that one run appends to.
pub(super) struct Log(Journal);

impl Log {
    /// Opens or creates the log, and drops a torn last line. A damaged file is left untouched:
    /// it may not be a log at all.
    pub(super) fn open(path: &Path) -> Result<(Self, Vec<Block>), VerifyError> {
        let failed = fault::io_error(path);
        let mut journal = Journal::open(path).map_err(&failed)?;
        let mut contents = read(path, &journal.file)?;
        if !contents.damage.is_empty() {
            return Err(contents.damage.swap_remove(0));
        }
        journal.keep(journal.len().saturating_sub(contents.torn)).map_err(&failed)?;
        if contents.unterminated {
            journal.append(b"\n").map_err(&failed)?;
        }
        Ok((Self(journal), contents.blocks))
    }

    pub(super) fn append(&mut self, block: &Block) -> Result<(), VerifyError> {
        let mut write = || {
            let mut line = serde_json::to_vec(&Line::of(block)?)?;
            line.push(b'\n');
            self.0.append(&line)
        };
        write().map_err(fault::io_error(&self.0.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(first: u64, failure: Option<Failure>) -> Block {
        Block { piles: Interval::new(first, first + 11), counts: [1; VALUES], primes: 5, failure }
    }

    fn written(blocks: &[Block]) -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (mut log, _) = Log::open(file.path()).unwrap();
        blocks.iter().for_each(|block| log.append(block).unwrap());
        drop(log);
        std::fs::read(file.path()).unwrap()
    }

    #[test]
    fn a_log_cut_at_any_byte_keeps_its_whole_lines_and_goes_on() {
        let blocks = [block(0, None), block(12, Some(Failure::NoWitness { pile: 14, value: 2 }))];
        let bytes = written(&blocks);
        let next = block(u64::MAX - 11, None);
        let file = tempfile::NamedTempFile::new().unwrap();
        for cut in 0..=bytes.len() {
            std::fs::write(file.path(), &bytes[..cut]).unwrap();
            let whole = bytes.iter().take(cut + 1).filter(|&&byte| byte == b'\n').count();
            let (mut log, found) = Log::open(file.path()).unwrap();
            assert_eq!(found, blocks[..whole], "cut at {cut}");
            log.append(&next).unwrap();
            drop(log);
            assert_eq!(
                Log::open(file.path()).unwrap().1,
                [&blocks[..whole], std::slice::from_ref(&next)].concat()
            );
        }
    }

    #[test]
    fn a_tail_of_zeros_is_torn_only_in_a_log() {
        let line = written(&[block(0, None)]);
        for (cut, zeros) in [(6, 3), (0, 200), (50, 10_000), (line.len() - 1, 1)] {
            let torn = [&line[..cut], &vec![0; zeros]].concat();
            for (before, blocks) in [(&line[..], 1), (&[], 0)] {
                let log = read(Path::new("log"), &[before, &torn].concat()[..]).unwrap();
                assert_eq!(
                    (log.blocks.len(), log.torn, log.damage.len()),
                    (blocks, torn.len() as u64, 0)
                );
            }
        }
        let hole = [&line[..], &[0; 10_000], &line].concat();
        assert_eq!(read(Path::new("log"), &hole[..]).unwrap().damage.len(), 1);
        assert_eq!(read(Path::new("other"), std::io::repeat(0)).unwrap().damage.len(), 1);
        assert_eq!(read(Path::new("other"), &b"[1, 2"[..]).unwrap().damage.len(), 1);
    }

    #[test]
    fn any_changed_byte_is_damage() {
        let bytes = written(&[block(24, None)]);
        for at in 0..bytes.len() - 1 {
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            let contents = read(Path::new("log"), &changed[..]).unwrap();
            assert_eq!((contents.blocks.len(), contents.damage.len()), (0, 1), "byte {at}");
        }
    }

    #[test]
    fn counts_must_fit_the_range() {
        let bytes = written(&[Block { counts: [2; VALUES], ..block(0, None) }]);
        assert!(parse(&bytes).unwrap_err().contains("counts"));
    }

    #[test]
    fn two_runs_cannot_share_a_log() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let _first = Log::open(file.path()).unwrap();
        assert!(
            Log::open(file.path()).is_err_and(|error| error.to_string().contains("another run"))
        );
    }
}
