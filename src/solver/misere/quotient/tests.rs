//! The checker against wrong claims, and the quotients that are known.

use super::checker::{Checked, Finding};
use super::finder::{self, Moves};
use super::monoid::{Class, IDENTITY, Monoid, Proposal};
use crate::game::Options;
use crate::machine::limits::Pacer;
use crate::{Period, Solver};

const LAST: u64 = 14;

/// The finder's proposal for Kayles with every pile as a generator, and the class of each pile.
fn kayles() -> (Proposal, Vec<Class>) {
    let game: crate::Game = "kayles".parse().unwrap();
    let moves_of = |pile: u64| {
        let mut moves = Moves::default();
        for made in game.moves(&[pile]) {
            let count = |size| made.piles_left().filter(|&left| left == size).count() as u16;
            moves.number(&Vec::from_iter((1..pile).map(count))).unwrap();
        }
        moves
    };
    let moves: Vec<Moves> = (1..=LAST).map(moves_of).collect();
    let proposal = finder::find(&moves, u64::MAX, &mut Pacer::new(&mut |_| Ok(()))).unwrap();
    let classes = [IDENTITY].into_iter().chain(proposal.actions.iter().map(|action| action[0]));
    let classes = classes.collect();
    (proposal, classes)
}

fn is_accepted(proposal: &Proposal, classes: &[Class]) -> bool {
    let go_on = &mut |_| Ok(());
    let pacer = &mut Pacer::new(go_on);
    let Some(monoid) = Monoid::new(proposal, pacer).unwrap() else { return false };
    let options = &mut Options::new("kayles".parse().unwrap());
    let finding = Checked::check(monoid, classes.to_vec(), &[], options, pacer).unwrap();
    matches!(finding, Finding::Accepted(_))
}

#[test]
fn every_wrong_class_for_a_pile_is_rejected() {
    let (proposal, classes) = kayles();
    for pile in 0..classes.len() {
        for class in 0..proposal.is_lost.len() as Class {
            let mut claimed = classes.clone();
            claimed[pile] = class;
            assert_eq!(is_accepted(&proposal, &claimed), claimed == classes, "{pile} {class}");
        }
    }
}

#[test]
fn every_wrong_lost_class_is_rejected() {
    let (proposal, classes) = kayles();
    for class in 0..proposal.is_lost.len() {
        let mut changed = proposal.clone();
        changed.is_lost[class] ^= true;
        assert!(!is_accepted(&changed, &classes), "{class}");
    }
}

#[test]
fn a_changed_product_is_rejected() {
    let (proposal, classes) = kayles();
    let size = proposal.is_lost.len() as Class;
    let mut rng = fastrand::Rng::with_seed(270);
    for _ in 0..2000 {
        let mut changed = proposal.clone();
        let product =
            &mut changed.actions[rng.usize(..LAST as usize)][rng.usize(..usize::from(size))];
        *product = (*product + rng.u16(1..=size)) % (size + 1);
        assert!(!is_accepted(&changed, &classes));
    }
    // This is a sound monoid, but that of normal play with its lost class moved.
    let xor = |value: Class| (0..8).map(|class| class ^ value).collect();
    let is_lost = (0..8).map(|class| class == 1).collect();
    let nim_sums = Proposal { actions: [1, 2, 4].map(xor).into(), is_lost };
    assert!(is_accepted(&nim_sums, &[0, 1]) && !is_accepted(&nim_sums, &[0, 1, 2]));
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
