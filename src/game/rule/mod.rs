//! Rules: games in which the user says what a move may do to a pile of `n` stones.
//!
//! A rule's text is cut into `tokens`, which `parse` turns into the tree of `syntax`. For a given
//! pile, `evaluate` works out its numbers and conditions, and `options` turns those into moves.

mod arithmetic;
mod conditions;
mod doubts;
mod evaluate;
mod fault;
mod lists;
mod options;
mod parse;
mod syntax;
mod tokens;

pub(crate) use fault::RuleFault;
pub(crate) use lists::Lists;
pub(crate) use options::Sink;
pub(crate) use syntax::Rule;
pub(super) use tokens::after_verb;
