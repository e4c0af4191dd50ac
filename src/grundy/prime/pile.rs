//! The Prime Nim rule for one pile, evaluated lazily.

use super::classes::{self, Classes, LAST_EXCEPTION, VALUES};
use crate::sieve::is_prime;

/// Marks a memo entry as the pile's value rather than its least remaining candidate.
const SETTLED: u8 = 0x80;

const REMEMBERED_TESTS: usize = 256;

pub(crate) struct LonePile {
    classes: &'static Classes,
    /// The pile asked about.
    top: u64,
    /// What is known of pile `top - index`. It grows freely: a chain can span a whole prime gap.
    memo: Vec<u8>,
    /// Recent odd numbers, with the lowest bit replaced by whether they are prime.
    tested: Box<[u64; REMEMBERED_TESTS]>,
}

impl LonePile {
    pub(crate) fn new(classes: &'static Classes) -> Self {
        Self { classes, top: 0, memo: Vec::new(), tested: Box::new([0; REMEMBERED_TESTS]) }
    }

    pub(crate) fn value(&mut self, pile: u64) -> u8 {
        self.top = pile;
        self.memo.clear();
        self.value_up_to(pile, VALUES as u8 - 1)
    }

    /// This is quicker than finding the value, since no larger value need be tried.
    pub(super) fn has_value(&mut self, pile: u64, value: u8) -> bool {
        if pile > LAST_EXCEPTION && !self.classes[value as usize].contains(pile) {
            return false;
        }
        self.top = pile;
        self.memo.clear();
        self.value_up_to(pile, value) == value
    }

    /// The pile's value, or something above `limit` if the value is.
    fn value_up_to(&mut self, pile: u64, limit: u8) -> u8 {
        if pile <= LAST_EXCEPTION
            && let Some((_, value)) = classes::exceptions(self.classes).find(|&(e, _)| e == pile)
        {
            return value;
        }
        let index = (self.top - pile) as usize;
        if index >= self.memo.len() {
            self.memo.resize(index + 64, 0);
        }
        let mut state = self.memo[index];
        while state <= limit {
            state = if self.qualifies(pile, state) { state | SETTLED } else { state + 1 };
        }
        self.memo[index] = state;
        state & !SETTLED
    }

    /// Whether `pile` is in the residue class of `value` and has no move to it.
    fn qualifies(&mut self, pile: u64, value: u8) -> bool {
        let class = &self.classes[value as usize];
        // The exceptions come first: a move to one spares the look at the pile below, which may
        // in turn have to look further down.
        if !class.contains(pile) || class.exception_in_reach(pile, |take| self.is_prime(take)) {
            return false;
        }
        let Some(below) = pile.checked_sub(class.modulus) else { return true };
        self.value_up_to(below, value) != value
    }

    fn is_prime(&mut self, number: u64) -> bool {
        if number.is_multiple_of(2) {
            return number == 2;
        }
        let entry = &mut self.tested[(number / 2) as usize % REMEMBERED_TESTS];
        if *entry | 1 != number {
            *entry = number - 1 + u64::from(is_prime(number));
        }
        *entry & 1 == 1
    }
}
