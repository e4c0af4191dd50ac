//! Who wins a position of misère play that the values do not decide, and by which moves.
//!
//! The judge has three methods. All give the same answers, so the choice is only about time and reach.
//! The quotient has half of the budget for the whole game, and the search has half for each question.

use super::quotient::{Class, Growth};
use super::search::Search;
use super::tame::Tameness;
use crate::error::{Error, Interrupt, Limit, Obstacle, Work};
use crate::game::convention::Convention;
use crate::game::{Game, Move, Order, Query};
use crate::grundy::Grundy;
use crate::grundy::nimber::Nimber;
use crate::machine::budget::needs_table;
use crate::machine::refusals::Refusals;
use crate::solver::context::Context;
use crate::solver::outcome::Method;
use crate::solver::position::{After, is_lone, largest, telling_piles};

/// The steps of each turn that the search and the quotient take. The first is some hundredths of a second.
/// They double, so that the work which a turn repeats is at most half of it.
const TURNS: [u64; 3] = [40_000_000, 80_000_000, 160_000_000];

/// All that has been found out about one game's misère play. It is kept from position to position.
pub(crate) struct Judge {
    tameness: Tameness,
    /// Its zeros are the lost lone piles, if the game is a rule that never splits one.
    pub(crate) lone_piles: Option<Grundy>,
    pub(super) growth: Growth,
    search: Search,
    /// The quotient was quicker than the search, the last time that they took turns.
    quotient_goes_first: bool,
    refused: Refusals<(Question, Vec<u64>)>,
}

/// What was asked about a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Winner,
    BestMove,
}

/// The answer for one position.
pub(crate) struct Ruling {
    pub(crate) wins: bool,
    pub(crate) method: Method,
    /// Under a quotient, and once moves are asked for: for each pile, the class of all the others.
    beside: Vec<Class>,
}

impl Judge {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            tameness: Tameness::default(),
            lone_piles: Grundy::of_lone_piles(game),
            growth: Growth::default(),
            search: Search::default(),
            quotient_goes_first: false,
            refused: Refusals::new(),
        }
    }

    /// Whether the values fail to decide a position with no pile above `largest`.
    #[inline]
    pub(crate) fn is_needed(
        &mut self,
        largest: u64,
        convention: Convention,
        context: &mut Context,
    ) -> Result<bool, Error> {
        Ok(convention == Convention::Misere && !self.tameness.holds_to(largest, context)?)
    }

    /// The same for the position of `piles`. A rule's lone pile that reaches few others needs no look
    /// at all piles below it.
    #[inline]
    pub(crate) fn is_needed_for(
        &mut self,
        piles: &[u64],
        largest: u64,
        convention: Convention,
        context: &mut Context,
    ) -> Result<bool, Error> {
        if convention == Convention::Misere
            && let Some(tables) = self.lone_piles.as_mut().and_then(Grundy::tables)
            && is_lone(piles)
            && !self.tameness.is_known_to(largest)
            && tables.is_for_reach(largest, &mut context.budget)?
        {
            return Ok(true);
        }
        self.is_needed(largest, convention, context)
    }

    /// Says whether the player to move wins `piles`.
    pub(crate) fn rule(&mut self, piles: &[u64], context: &mut Context) -> Result<Ruling, Error> {
        self.start_question(context);
        self.unless_refused(Question::Winner, piles, context, |judge, context| {
            judge.rule_on(After::no_move(piles), context)
        })
    }

    /// Gives the search a new allowance.
    pub(crate) fn start_question(&mut self, context: &Context) {
        self.search.start(context.budget.allowance().half());
    }

    /// Has `answer` answer a question, unless that was refused before.
    fn unless_refused<T>(
        &mut self,
        question: Question,
        piles: &[u64],
        context: &mut Context,
        answer: impl FnOnce(&mut Self, &mut Context) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let pile = largest(piles);
        // The order of the piles counts only in the choice of a move.
        let asked = (question, telling_piles(piles, question == Question::Winner)?);
        if let Some(obstacle) = self.refused.get(&asked) {
            return Err(context.budget.refusal(pile, obstacle));
        }
        let answered = answer(self, context);
        // A batch drops a solver that holds much memory, and would lose its refusals too.
        if self.refused.note(asked, &answered) && question == Question::Winner {
            self.search = Search::default();
        }
        answered
    }

    fn rule_on(&mut self, position: After, context: &mut Context) -> Result<Ruling, Error> {
        let ruling = |wins, method| Ruling { wins, method, beside: Vec::new() };
        let largest = largest(position.piles);
        if let Some(table) = &mut self.lone_piles
            && is_lone(position.piles)
        {
            debug_assert!(position.made.is_none(), "the table gives a lone pile's moves itself");
            let value = table.find_value(largest, &mut context.budget)?;
            return Ok(ruling(value != Nimber(0), Method::LonePiles));
        }
        if let Some(wins) = self.take_turns(position, context)? {
            return Ok(ruling(wins, Method::Search));
        }
        self.growth.extend_to(largest, context)?;
        if let Some(quotient) = self.growth.covering(largest) {
            return Ok(ruling(quotient.wins(position.groups()), Method::Quotient));
        }
        match self.search.wins(position, u64::MAX, context) {
            Ok(wins) => Ok(ruling(wins, Method::Search)),
            Err(Interrupt::Spent(limit)) => {
                Err(context.budget.refusal(largest, self.obstacle(largest, limit, context)))
            }
            Err(interrupt) => Err(interrupt.before(largest)),
        }
    }

    /// What stands in the way of `pile`, now that `limit` has ended the search.
    fn obstacle(&self, pile: u64, limit: Limit, context: &Context) -> Obstacle {
        let may_find_period =
            context.game.largest_octal_take().is_some() && !self.growth.is_final();
        Obstacle {
            work: Work::Search,
            limit,
            got_to: self.growth.quotient().map_or(0, |quotient| quotient.last_pile()),
            // With no period, either method holds something for each smaller pile, as a table does.
            is_final: !may_find_period && needs_table(pile).is_final,
        }
    }

    /// Lets the search and the quotient work in turns, and gives the search's answer if that comes first.
    ///
    /// A quotient answers at any size, but in a wild game it takes seconds to give up, where a search
    /// settles a few middling piles at once.
    fn take_turns(
        &mut self,
        position: After,
        context: &mut Context,
    ) -> Result<Option<bool>, Error> {
        let largest = largest(position.piles);
        for steps in TURNS {
            if self.quotient_goes_first {
                self.growth.work_towards(largest, steps, context)?;
            }
            if self.growth.covering(largest).is_some() || !self.growth.may_reach(largest, context) {
                break;
            }
            match self.search.wins(position, steps, context) {
                Ok(wins) => {
                    self.quotient_goes_first = false;
                    return Ok(Some(wins));
                }
                Err(Interrupt::Spent(Limit::Steps)) => {}
                Err(Interrupt::Spent(_) | Interrupt::OutOfMemory) => break,
                Err(interrupt) => return Err(interrupt.before(largest)),
            }
            if !self.quotient_goes_first {
                self.growth.work_towards(largest, steps, context)?;
                self.quotient_goes_first = self.growth.covering(largest).is_some();
            }
        }
        Ok(None)
    }

    /// The first winning move of `piles`, which have this `ruling`.
    pub(crate) fn best_move(
        &mut self,
        ruling: &mut Ruling,
        piles: &[u64],
        context: &mut Context,
    ) -> Result<Option<Move>, Error> {
        if !ruling.wins {
            return Ok(None);
        }
        self.unless_refused(Question::BestMove, piles, context, |judge, context| {
            for index in 0..piles.len() {
                context.budget.check_time()?;
                if let Some(found) = judge.winning_move(ruling, piles, index, None, context)? {
                    return Ok(Some(found.at(index)));
                }
            }
            Ok(None)
        })
    }

    /// The first winning move in pile `index`, or the next one `after` another. `ruling` is that of `piles`.
    pub(crate) fn winning_move(
        &mut self,
        ruling: &mut Ruling,
        piles: &[u64],
        index: usize,
        after: Option<Move>,
        context: &mut Context,
    ) -> Result<Option<Move>, Error> {
        let pile = piles[index];
        match (ruling.method, &mut self.lone_piles, self.growth.quotient()) {
            (Method::LonePiles, Some(table), _) => {
                table.move_to(pile, Nimber(0), after, &mut context.options, &mut context.budget)
            }
            (Method::Quotient, _, Some(quotient)) => {
                if ruling.beside.is_empty() {
                    let too_many = |_| Error::OutOfMemory { pile: largest(piles) };
                    ruling.beside = quotient.classes_beside(piles).map_err(too_many)?;
                }
                quotient.winning_move(pile, ruling.beside[index], after, context)
            }
            _ => self.try_each_move(piles, index, after, context),
        }
    }

    /// A position may be quick to search where some of its options are not, so each gets its own ruling.
    fn try_each_move(
        &mut self,
        piles: &[u64],
        index: usize,
        mut made: Option<Move>,
        context: &mut Context,
    ) -> Result<Option<Move>, Error> {
        let query = Query { pile: piles[index], order: Order::LargestTake, value: None };
        loop {
            made = context.next_move(query, made)?.map(|next| next.at(index));
            if made.is_none() || !self.rule_on(After { piles, made }, context)?.wins {
                return Ok(made);
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        let lone_piles = self.lone_piles.as_ref().map_or(0, |table| table.memory());
        lone_piles + self.growth.memory() + self.search.memory()
    }
}
