//! Endless sets of positions, as decision diagrams over the counts of the generators.
//!
//! The generators are numbered from 1. A node at *level* g is a list S₀, S₁, … of lower nodes, and
//! stands for all positions X + k·g with X in Sₖ. The list has a lead-in and then repeats a loop.
//! Nodes are canonical and stored once, so two sets are equal exactly if their numbers are.

use hashbrown::HashMap;

use crate::error::Interrupt;
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::sieve::gcd;
use crate::solver::interner::Interner;

pub(super) type Node = u32;
pub(super) type Level = u16;

pub(super) const NOTHING: Node = 0;
pub(super) const EVERYTHING: Node = 1;

/// A longer list is a sign that the quotient is infinite.
pub(super) const LONGEST_LIST: usize = 200;

/// Roughly the steps to look a result up, and to store a node or a result. Most of them are spent
/// waiting for memory.
const LOOKUP_STEPS: u64 = 24;
const STORE_STEPS: u64 = 144;

/// A node is stored as its level, the length of its lead-in, and its list.
const HEAD: usize = 2;

/// How a list goes on for ever.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub(super) lead_in: usize,
    pub(super) of_loop: usize,
}

impl Lengths {
    /// Where entry `k` is stored.
    pub(super) fn place(self, k: usize) -> usize {
        if k < self.lead_in { k } else { self.lead_in + (k - self.lead_in) % self.of_loop }
    }
}

/// An operation, with its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Union(Node, Node),
    Shift(Node, Level, u16),
    /// These two are the finder's.
    Lost(Level, Node),
    Winning(Level, Node),
}

pub(super) struct Diagrams<'a, 'p> {
    nodes: Interner<u32>,
    answers: HashMap<Question, Node>,
    pub(super) pacer: &'a mut Pacer<'p>,
}

impl<'a, 'p> Diagrams<'a, 'p> {
    pub(super) fn new(pacer: &'a mut Pacer<'p>) -> Result<Self, Interrupt> {
        let mut nodes = Interner::default();
        for constant in [NOTHING, EVERYTHING] {
            nodes.number(&[0, 0, constant])?;
        }
        Ok(Self { nodes, answers: HashMap::new(), pacer })
    }

    /// The answer to `question`, which `work` finds if it is not known yet.
    #[inline]
    pub(super) fn remembered(
        &mut self,
        question: Question,
        work: impl FnOnce(&mut Self) -> Result<Node, Interrupt>,
    ) -> Result<Node, Interrupt> {
        self.pacer.spend(LOOKUP_STEPS)?;
        if let Some(&answer) = self.answers.get(&question) {
            return Ok(answer);
        }
        let answer = work(self)?;
        self.pacer.spend(STORE_STEPS)?;
        self.pacer.hold(self.nodes.memory() + self.answers.allocation_size())?;
        memory::make_room_in(&mut self.answers)?;
        self.answers.insert(question, answer);
        Ok(answer)
    }

    fn level(&self, node: Node) -> Level {
        self.nodes.get(node)[0] as Level
    }

    /// The lengths of the list of `node` at `level`. For a lower node, that list is constant.
    pub(super) fn lengths(&self, node: Node, level: Level) -> Lengths {
        match *self.nodes.get(node) {
            [own, lead_in, ref list @ ..] if own == u32::from(level) => {
                Lengths { lead_in: lead_in as usize, of_loop: list.len() - lead_in as usize }
            }
            _ => Lengths { lead_in: 0, of_loop: 1 },
        }
    }

    /// Entry `k` of that list.
    pub(super) fn entry(&self, node: Node, level: Level, k: usize) -> Node {
        if self.level(node) < level {
            return node;
        }
        self.nodes.get(node)[HEAD + self.lengths(node, level).place(k)]
    }

    pub(super) fn has_empty_position(&self, mut node: Node) -> bool {
        while node > EVERYTHING {
            node = self.nodes.get(node)[HEAD];
        }
        node == EVERYTHING
    }

    /// The node at `level` whose `list` repeats from entry `lead_in` on.
    pub(super) fn node(
        &mut self,
        level: Level,
        list: &[Node],
        mut lead_in: usize,
    ) -> Result<Node, Interrupt> {
        let looped = &list[lead_in..];
        let is_loop = |&len: &usize| {
            looped.len().is_multiple_of(len) && looped[len..] == looped[..looped.len() - len]
        };
        let of_loop = (1..looped.len()).find(is_loop).unwrap_or(looped.len());
        while lead_in > 0 && list[lead_in - 1] == list[lead_in - 1 + of_loop] {
            lead_in -= 1;
        }
        if lead_in + of_loop == 1 {
            return Ok(list[0]);
        }
        self.pacer.spend(STORE_STEPS)?;
        let stored = [&[level.into(), lead_in as u32], &list[..lead_in + of_loop]].concat();
        Ok(self.nodes.number(&stored)?)
    }

    /// The node at `level` with these `lengths`, whose entry k is `entry(k)`.
    fn build(
        &mut self,
        level: Level,
        lengths: Lengths,
        mut entry: impl FnMut(&mut Self, usize) -> Result<Node, Interrupt>,
    ) -> Result<Node, Interrupt> {
        let len = lengths.lead_in + lengths.of_loop;
        if len > LONGEST_LIST {
            return Err(Interrupt::WildQuotient);
        }
        self.pacer.spend(8 * len as u64)?;
        let mut list = Vec::with_capacity(len);
        for k in 0..len {
            list.push(entry(self, k)?);
        }
        self.node(level, &list, lengths.lead_in)
    }

    pub(super) fn unite(&mut self, a: Node, b: Node) -> Result<Node, Interrupt> {
        let (a, b) = (a.min(b), a.max(b));
        if a == NOTHING || a == b {
            return Ok(b);
        }
        if a == EVERYTHING {
            return Ok(EVERYTHING);
        }
        self.remembered(Question::Union(a, b), |this| {
            let level = this.level(a).max(this.level(b));
            let [of_a, of_b] = [a, b].map(|node| this.lengths(node, level));
            let common = gcd(of_a.of_loop as u64, of_b.of_loop as u64) as usize;
            let lengths = Lengths {
                lead_in: of_a.lead_in.max(of_b.lead_in),
                of_loop: of_a.of_loop / common * of_b.of_loop,
            };
            this.build(level, lengths, |this, k| {
                this.unite(this.entry(a, level, k), this.entry(b, level, k))
            })
        })
    }

    /// The positions that are in `set` once `count` piles of `generator` are added to them.
    pub(super) fn shift(
        &mut self,
        set: Node,
        generator: Level,
        count: u16,
    ) -> Result<Node, Interrupt> {
        let level = self.level(set);
        if level < generator || count == 0 {
            return Ok(set);
        }
        self.remembered(Question::Shift(set, generator, count), |this| {
            this.build(level, this.lengths(set, level), |this, k| {
                if level == generator {
                    Ok(this.entry(set, level, k + usize::from(count)))
                } else {
                    this.shift(this.entry(set, level, k), generator, count)
                }
            })
        })
    }
}
