//! Proving that a table repeats.

use super::cells::Cells;
use crate::game::Reach;
use crate::grundy::period::Period;

/// How a table can prove a period. Each kind of game has its own theorem, or none.
#[derive(Clone, Copy)]
pub(crate) struct Theorem {
    /// The takes that it is applied to.
    pub(super) reach: Reach,
    /// What it needs of a table of `len` piles.
    pub(super) evidence: fn(len: u64, largest_take: u64) -> Evidence,
}

/// The table's last `length` values must stand earlier in it too, starting at pile `from` or later.
pub(super) struct Evidence {
    pub(super) length: u64,
    pub(super) from: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) period: Period,
    /// The period holds up to here: the pile before the first take that the proof left out.
    pub(super) last_pile: u64,
}

impl Theorem {
    /// Looks for the evidence in the first `len` piles. The nearest copy gives the smallest period.
    pub(super) fn prove(self, cells: &Cells, len: u64) -> Option<Proof> {
        let evidence = (self.evidence)(len, self.reach.largest_take);
        let start = len.checked_sub(evidence.length).filter(|&start| start > evidence.from)?;
        let width = cells.width();
        let bytes =
            |first: u64, end: u64| &cells.bytes()[first as usize * width..end as usize * width];
        let finder = memchr::memmem::FinderRev::new(bytes(start, len));
        let mut earlier = bytes(evidence.from, len - 1);
        loop {
            let at = finder.rfind(earlier)?;
            if at.is_multiple_of(width) {
                let copy = evidence.from + (at / width) as u64;
                let value = |pile| cells.get(pile as usize);
                let period = Period::from_earliest(copy, start - copy, value);
                return Some(Proof { period, last_pile: self.reach.last_pile });
            }
            // That match straddles cells.
            earlier = &earlier[..at + finder.needle().len() - 1];
        }
    }
}
