//! Rules: games in which the user says what a move may do to a pile of `n` stones.
//!
//! A rule's text is cut into `tokens`, which `parse` turns into the tree of `syntax`. For a given
//! pile, `evaluate`, `members` and `conditions` work the tree out, and `options` makes moves of that.
//! Numbers have the 64 bits of `arithmetic`, until one outgrows those and needs `wide`. With the
//! bounds of `span`, `cut` spares a `for` list the members that cannot give a move.

mod above_pile;
mod arithmetic;
mod conditions;
mod constants;
mod cut;
mod doubts;
mod evaluate;
mod fault;
mod hints;
mod lists;
mod members;
mod options;
mod parse;
mod span;
mod syntax;
mod tokens;
mod wide;

pub(crate) use fault::RuleFault;
pub(crate) use lists::Lists;
pub(crate) use options::Sink;
pub(crate) use syntax::Rule;
pub(super) use tokens::after_verb;
