//! A finite commutative monoid, some of whose classes are marked as lost.
//!
//! It is given by how each generator acts: which class it turns each class into. If those maps
//! commute, and lead from the identity to every class, then each class stands for exactly one
//! composition of them. So the product, which composes them, is commutative and associative.

use std::collections::VecDeque;

use crate::error::Interrupt;
use crate::machine::memory;
use crate::machine::pacer::Pacer;

pub(crate) type Class = u16;

/// The class of the empty position.
pub(super) const IDENTITY: Class = 0;

/// What is claimed to be such a monoid.
#[derive(Clone)]
pub(super) struct Proposal {
    /// For each generator, its product with each class.
    pub(super) actions: Vec<Vec<Class>>,
    pub(super) is_lost: Vec<bool>,
}

pub(super) struct Monoid {
    /// A row for each class.
    products: Vec<Class>,
    is_lost: Vec<bool>,
    /// How each class was first reached: from which class, and by which generator.
    origins: Vec<Option<(Class, usize)>>,
}

impl Monoid {
    /// `None` if `proposal` is no commutative monoid, or its identity is lost.
    pub(super) fn new(proposal: &Proposal, pacer: &mut Pacer) -> Result<Option<Self>, Interrupt> {
        let Proposal { actions, is_lost } = proposal;
        let size = is_lost.len();
        let is_map = |action: &Vec<Class>| {
            action.len() == size && action.iter().all(|&class| usize::from(class) < size)
        };
        if is_lost.first() != Some(&false)
            || size > Class::MAX.into()
            || !actions.iter().all(is_map)
        {
            return Ok(None);
        }
        for (index, f) in actions.iter().enumerate() {
            pacer.spend((index * size) as u64)?;
            let commutes =
                |g: &Vec<Class>| (0..size).all(|x| f[usize::from(g[x])] == g[usize::from(f[x])]);
            if !actions[..index].iter().all(commutes) {
                return Ok(None);
            }
        }

        let mut products = memory::filled(IDENTITY, size * size)?;
        (0..size).for_each(|x| products[x] = x as Class);
        let mut origins = vec![None; size];
        let mut reached = VecDeque::from([IDENTITY]);
        while let Some(class) = reached.pop_front() {
            pacer.spend((size / 2 + actions.len()) as u64)?;
            for (generator, action) in actions.iter().enumerate() {
                let from = usize::from(class);
                let to = usize::from(action[from]);
                if to != usize::from(IDENTITY) && origins[to].is_none() {
                    origins[to] = Some((class, generator));
                    reached.push_back(to as Class);
                    for x in 0..size {
                        products[to * size + x] = action[usize::from(products[from * size + x])];
                    }
                }
            }
        }
        let are_all_reached = origins[1..].iter().all(Option::is_some);
        Ok(are_all_reached.then(|| Self { products, is_lost: is_lost.clone(), origins }))
    }

    pub(super) fn len(&self) -> usize {
        self.is_lost.len()
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = Class> + use<> {
        0..self.len() as Class
    }

    #[inline]
    pub(super) fn is_lost(&self, class: Class) -> bool {
        self.is_lost[usize::from(class)]
    }

    /// The product of `class` with each class in turn.
    #[inline]
    pub(super) fn row(&self, class: Class) -> &[Class] {
        &self.products[usize::from(class) * self.len()..][..self.len()]
    }

    #[inline]
    pub(super) fn times(&self, x: Class, y: Class) -> Class {
        self.row(x)[usize::from(y)]
    }

    #[inline]
    pub(super) fn power(&self, class: Class, exponent: u64) -> Class {
        match exponent {
            0 => IDENTITY,
            1 => class,
            _ => {
                let half = self.power(self.times(class, class), exponent / 2);
                if exponent % 2 == 1 { self.times(half, class) } else { half }
            }
        }
    }

    /// Generators whose product is `class`, as few as can be.
    pub(super) fn factors(&self, class: Class) -> impl Iterator<Item = usize> {
        let origin = |class: Class| self.origins[usize::from(class)];
        std::iter::successors(origin(class), move |&(from, _)| origin(from))
            .map(|(_, generator)| generator)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.products[..]) + size_of_val(&self.origins[..])
    }
}
