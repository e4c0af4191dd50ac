//! Noticing a `take` that needs members of a named set above n, where its `for` stops.
//!
//! `take p-1 for p in prime` cannot take a whole pile of 4, since that needs p = 5. To find out, the
//! rule is written again with a longer list, and the moves of both are compared on some small piles.

use std::collections::BTreeSet;
use std::ops::Range;

use super::doubts::{clause_starts, items_and_clauses};
use super::lists::Lists;
use super::options::Sink;
use super::syntax::{Choice, Clause, Comprehension, Item, Number, Rule};
use crate::error::Interrupt;
use crate::game::moves::Group;
use crate::game::readings::Readings;
use crate::game::takes::set::Takes;
use crate::machine::pacer::{Allowance, Pacer};
use crate::text::quote::quote;

/// The ends that are tried for the list, with the goal of each hint. The last is past any pile that
/// a table has, and works only where the list is [cut short](super::cut).
const ENDS: [(&str, &str); 3] = [
    ("n+1", "go up to n+1"),
    ("2*n+1", "go up to 2*n+1"),
    ("2^63-1", "go as far as a move needs, which may be slow"),
];

/// About a millisecond for each rule that is tried.
const ALLOWANCE: Allowance = Allowance { steps: 1 << 20, bytes: u64::MAX };

/// The readings of the `list` after `take`. `rule_with` gives the whole rule, with another `text` for that list.
pub(super) fn on_take(
    list: &Comprehension,
    text: &str,
    rule_with: impl Fn(&str) -> Option<Rule>,
) -> Option<Readings> {
    let starts = Vec::from_iter(clause_starts(text).chain([text.len()]));
    list.clauses.iter().zip(starts.windows(2)).find_map(|(clause, place)| {
        let Clause::For(slot, choices) = clause else { return None };
        // A member above n is not a move by itself.
        if list.items == [Item::Numbers(Choice::Single(Number::Name(*slot)))] {
            return None;
        }
        choices.iter().find(|choice| matches!(choice, Choice::Set(_)))?;
        let written = text[place[0]..place[1]].trim_end();
        let (name, members) = written["for".len()..].trim_start().split_once(" in")?;
        let (name, members) = (name.trim_end(), members.trim_start());
        let spelled = choices.iter().zip(items_and_clauses(members).0);
        let others = spelled.filter(|(choice, _)| !matches!(choice, Choice::Set(_)));
        let others = Vec::from_iter(others.map(|(_, spelling)| spelling));

        let with_clause =
            |new: String| [&text[..place[0]], &new, &text[place[0] + written.len()..]].concat();
        let longer = ENDS.map(|(end, goal)| {
            let list = [&others[..], &[&format!("1..{end}")]].concat().join(", ");
            let spelling = with_clause(format!("for {name} in {list} if {name} in {members}"));
            (goal, options_of(rule_with(&spelling)), spelling)
        });
        let own = options_of(rule_with(text));
        let mut differing =
            longer.iter().filter(|it| it.1.iter().zip(&own).any(|(new, old)| new != old));
        let complete = differing.clone().find(|it| it.1 == longer[ENDS.len() - 1].1);
        let (goal, spelling) = match complete {
            Some((goal, _, spelling)) => (*goal, spelling),
            None => ("go a little further, which may still miss moves", &differing.next()?.2),
        };

        let or_others = if others.is_empty() {
            String::new()
        } else {
            format!(" or {name} in {}", others.join(", "))
        };
        let doubt = format!(
            "in {}, {name} only goes up to the pile size n, but a larger {name} would give another move",
            quote(written)
        );
        let literal = with_clause(format!("{written} if {name} <= n{or_others}"));
        Some(Readings::new(doubt, "stop at n", literal).or(goal, spelling))
    })
}

/// For each of some small piles, the single piles that it can move to. It ends where the rule fails.
fn options_of(rule: Option<Rule>) -> Vec<BTreeSet<u64>> {
    let Some(rule) = rule else { return Vec::new() };
    let (mut lists, go_on) = (Lists::default(), &mut |_| Ok(()));
    let pacer = &mut Pacer::new(go_on).with_allowance(ALLOWANCE);
    let of_pile = |pile| {
        let mut left = BTreeSet::new();
        lists.cover(&rule, pile, pacer).ok()?;
        rule.options(pile, &mut lists, pacer, &mut left).ok().map(|()| left)
    };
    // A sparse set may have no member near the usual piles.
    let before_member = |set: &Takes| set.between(41, 20_000).next().map(|member| member - 1);
    let mut piles = BTreeSet::from_iter((1..=40).chain([100, 120, 255, 1008]));
    piles.extend(rule.sets.iter().filter_map(before_member));
    piles.into_iter().map_while(of_pile).collect()
}

impl Sink for BTreeSet<u64> {
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        self.extend(piles.clone());
        pacer.spend(16 * (piles.end - piles.start))
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        self.extend(
            groups.iter().filter(|group| width == 1 && group.count <= 1).map(|group| group.size),
        );
        Ok(())
    }
}
