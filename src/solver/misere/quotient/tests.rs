//! The checker against wrong claims, and the quotients that are known.

use super::checker::{Checked, Finding};
use super::finder::{self, Moves};
use super::monoid::{Class, IDENTITY, Monoid, Proposal};
use crate::game::Options;
use crate::machine::pacer::Pacer;
use crate::{Period, Solver};

/// Games, each with a last pile: tame and wild ones, one that takes nothing, and a rule that leaves
/// many piles.
const GAMES: [(&str, u64); 6] = [
    ("kayles", 14),
    ("0.123", 12),
    ("0.07", 14),
    ("4.3", 8),
    ("grundy", 15),
    ("take 1; leave k of n/k for k in divisors(n) if k > 2", 10),
];

/// The finder's proposal with every pile as a generator, and the class of each pile.
fn find(game: &str, last: u64) -> (Proposal, Vec<Class>) {
    let game: crate::Game = game.parse().unwrap();
    let piles: Vec<u64> = (1..=last).filter(|&pile| game.moves(&[pile]).next().is_some()).collect();
    let moves_of = |&pile: &u64| {
        let mut moves = Moves::default();
        for made in game.moves(&[pile]) {
            let count = |&size: &u64| made.piles_left().filter(|&left| left == size).count() as u16;
            let smaller = piles.iter().filter(|&&size| size < pile);
            moves.number(&Vec::from_iter(smaller.map(count))).unwrap();
        }
        moves
    };
    let moves: Vec<Moves> = piles.iter().map(moves_of).collect();
    let proposal = finder::find(&moves, &mut Pacer::new(&mut |_| Ok(()))).unwrap();
    let class = |pile| piles.binary_search(&pile).map_or(IDENTITY, |at| proposal.actions[at][0]);
    let classes = (0..=last).map(class).collect();
    (proposal, classes)
}

fn check(game: &str, proposal: &Proposal, classes: &[Class]) -> Option<Checked> {
    let go_on = &mut |_| Ok(());
    let pacer = &mut Pacer::new(go_on);
    let monoid = Monoid::new(proposal, pacer).unwrap()?;
    let options = &mut Options::new(game.parse().unwrap());
    match Checked::check(monoid, classes.to_vec(), &[], options, pacer).unwrap() {
        Finding::Accepted(checked) => Some(checked),
        Finding::Refused(_) => None,
    }
}

/// Whether two lists of classes for the piles give each position the same winner. Different lists can,
/// where the monoid has a symmetry.
fn decide_alike(proposal: &Proposal, ours: &[Class], theirs: &[Class]) -> bool {
    let monoid = Monoid::new(proposal, &mut Pacer::new(&mut |_| Ok(()))).unwrap().unwrap();
    let mut seen = std::collections::BTreeSet::new();
    let mut waiting = vec![(IDENTITY, IDENTITY)];
    while let Some((x, y)) = waiting.pop() {
        if seen.insert((x, y)) {
            let with_pile = |(&a, &b)| (monoid.times(x, a), monoid.times(y, b));
            waiting.extend(ours.iter().zip(theirs).map(with_pile));
        }
    }
    seen.into_iter().all(|(x, y)| monoid.is_lost(x) == monoid.is_lost(y))
}

#[test]
fn every_wrong_class_for_a_pile_is_rejected() {
    for (game, last) in GAMES {
        let (proposal, classes) = find(game, last);
        for pile in 0..classes.len() {
            for class in 0..proposal.is_lost.len() as Class {
                let mut claimed = classes.clone();
                claimed[pile] = class;
                let is_accepted = check(game, &proposal, &claimed).is_some();
                assert_eq!(
                    is_accepted,
                    decide_alike(&proposal, &classes, &claimed),
                    "{game} {pile} {class}"
                );
            }
        }
    }
}

#[test]
fn every_wrong_lost_class_is_rejected() {
    for (game, last) in GAMES {
        let (proposal, classes) = find(game, last);
        for class in 0..proposal.is_lost.len() {
            let mut changed = proposal.clone();
            changed.is_lost[class] ^= true;
            assert!(check(game, &changed, &classes).is_none(), "{game} {class}");
        }
    }
}

#[test]
fn a_changed_product_is_rejected() {
    let mut rng = fastrand::Rng::with_seed(270);
    for (game, last) in GAMES {
        let (proposal, classes) = find(game, last);
        let size = proposal.is_lost.len() as Class;
        for _ in 0..1000 {
            let mut changed = proposal.clone();
            let action = rng.choice(&mut changed.actions).unwrap();
            let product = rng.choice(action).unwrap();
            *product = (*product + rng.u16(1..=size)) % (size + 1);
            assert!(check(game, &changed, &classes).is_none(), "{game}");
        }
    }
    // This is a sound monoid, but that of normal play with its lost class moved.
    let xor = |value: Class| (0..8).map(|class| class ^ value).collect();
    let is_lost = (0..8).map(|class| class == 1).collect();
    let nim_sums = Proposal { actions: [1, 2, 4].map(xor).into(), is_lost };
    assert!(check("kayles", &nim_sums, &[0, 1]).is_some());
    assert!(check("kayles", &nim_sums, &[0, 1, 2]).is_none());
}

#[test]
fn a_pile_is_added_exactly_if_the_finder_needs_no_larger_monoid_for_it() {
    let [mut added, mut refused] = [0, 0];
    for (game, last) in GAMES {
        for pile in 4..=last {
            let (proposal, mut classes) = find(game, pile - 1);
            let mut checked = check(game, &proposal, &classes).unwrap();
            let options = &mut Options::new(game.parse().unwrap());
            let class = checked.add_pile(options, &mut Pacer::new(&mut |_| Ok(()))).unwrap();

            let is_enough = find(game, pile).0.is_lost.len() == proposal.is_lost.len();
            assert_eq!(class.is_some(), is_enough, "{game} {pile}");
            classes.extend(class);
            assert_eq!(checked.last_pile(), classes.len() as u64 - 1);
            assert!(check(game, &proposal, &classes).is_some(), "{game} {pile}");
            *if is_enough { &mut added } else { &mut refused } += 1;
        }
    }
    assert!(added > 20 && refused > 8, "{added} {refused}");
}

#[test]
fn a_period_needs_the_whole_of_its_bound() {
    let proves = |classes: &[Class]| {
        super::period::prove(classes, 2, &mut Pacer::new(&mut |_| Ok(()))).unwrap()
    };
    // Period 3 from pile 4 needs the piles up to 2·(4 + 3) + 2.
    let classes: Vec<Class> = (0..=16).map(|pile| if pile < 4 { 9 } else { pile % 3 }).collect();
    assert_eq!(proves(&classes), Some(Period { preperiod: 4, period: 3 }));
    assert!((1..=16).all(|len| proves(&classes[..len]).is_none()));
}

/// The figures are from Plambeck and Siegel, "Misère quotients for impartial games" (2008).
#[test]
fn the_known_quotients_are_found() {
    let quotient = |game: &str| Solver::new(game.parse().unwrap()).misere_quotient().unwrap();
    for (game, classes, lost, preperiod, period) in
        [("kayles", 40, 9, 71, 12), ("0.123", 20, 5, 5, 5)]
    {
        let found = quotient(game);
        assert_eq!((found.classes, found.lost), (classes, lost), "{game}");
        assert_eq!(found.period, Some(Period { preperiod, period }), "{game}");
    }
    let found = quotient("0.07");
    assert_eq!((found.classes, found.lost, found.last_pile, found.period), (638, 109, 33, None));
}
