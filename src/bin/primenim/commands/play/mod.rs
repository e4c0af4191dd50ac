//! `primenim play`: a game against perfect play.

mod typed;

use anyhow::Context;
use primenim::input::Layout;
use primenim::{Analysis, Convention, Move, Solver};

use super::clock::Clock;
use super::piles::{position, within_pile_limit};
use super::setup;
use crate::args::subcommands::Play;
use crate::args::values::convention;
use crate::output::answer::Solution;
use crate::output::board;
use crate::output::explain::Why;
use crate::output::words::{self, Person, of_move};
use crate::terminal::prompt::Prompt;
use crate::terminal::report::{Report, Unproved};
use crate::terminal::stdout::Stdout;

const NO_MEMORY: &str = "there is not enough memory for the piles";

const DEFAULT_PILES: [u64; 3] = [7, 12, 20];

pub fn run(args: Play, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let first_pile = args.piles.first().map(|pile| pile.to_string_lossy());
    let (game, factory) =
        setup::open(&args.common, Clock::default(), first_pile.as_deref(), report)?;

    let mut piles = DEFAULT_PILES.to_vec();
    if !args.piles.is_empty() {
        let record = position(&args.piles, Layout::Auto)?;
        piles = record.piles().map_err(Clone::clone)?.to_vec();
    }
    let mut solver = factory.solver(game.game);
    let convention = convention(args.misere);
    let outcome = factory.finish(solver.analyse(&piles, convention))?.outcome();
    if !outcome.proved {
        let what = if outcome.winner_proved { Unproved::Values } else { Unproved::Winner };
        report.unproved("", what)?;
    }
    let prompt = Prompt::new(stdout)?;
    let may_pass = !args.second;
    let max_table = factory.max_table;
    Match { solver, max_table, convention, piles, may_pass, turns: Vec::new(), stdout, prompt }
        .play()
}

/// One of the user's turns.
struct Turn {
    before: Vec<u64>,
    /// `None` for a pass.
    made: Option<Move>,
}

/// How the user's turn ended.
enum TurnEnd {
    Moved,
    Undid,
    Left,
}

struct Match<'a> {
    solver: Solver,
    max_table: u64,
    convention: Convention,
    piles: Vec<u64>,
    /// The user has the first turn, and may pass it.
    may_pass: bool,
    turns: Vec<Turn>,
    stdout: &'a Stdout,
    prompt: Prompt<'a>,
}

impl Match<'_> {
    fn say(&self, text: impl AsRef<str>) -> anyhow::Result<()> {
        Ok(self.stdout.line(words::wrap(text.as_ref()))?)
    }

    fn analyse(&mut self) -> anyhow::Result<Analysis<'_>> {
        Ok(self.solver.analyse(&self.piles, self.convention)?)
    }

    fn can_pass(&self) -> bool {
        self.may_pass && self.turns.is_empty()
    }

    fn help(&self) -> String {
        let pass = if self.can_pass() {
            "\nYou move first; type 'pass' to move second instead."
        } else {
            ""
        };
        let moves = typed::instructions(self.solver.game(), &self.piles);
        format!("{moves}\nOr type 'hint', 'why', 'undo', 'help' or 'quit'.{pass}")
    }

    fn play(&mut self) -> anyhow::Result<()> {
        self.say(words::how_to_play(self.solver.game(), self.convention))?;
        let mut users_turn = self.may_pass;
        let mut is_instructed = false;
        loop {
            board::draw(self.stdout, &self.piles)?;
            let Some(smallest) = self.smallest_move()? else { return self.end(users_turn) };
            if !users_turn {
                // With no winning move, take little and hope for a slip.
                let best = self.analyse()?.winning_move();
                self.make("I", best.unwrap_or(smallest))?;
                users_turn = true;
                continue;
            }
            if !is_instructed {
                self.say(self.help())?;
                is_instructed = true;
            }
            match self.users_turn()? {
                TurnEnd::Moved => users_turn = false,
                TurnEnd::Undid => {}
                TurnEnd::Left => return self.say("The game is left unfinished."),
            }
        }
    }

    /// The smallest take from the largest pile that allows a move.
    fn smallest_move(&self) -> anyhow::Result<Option<Move>> {
        let mut smallest: Option<Move> = None;
        for (index, &pile) in self.piles.iter().enumerate() {
            if smallest.is_none_or(|so_far| pile >= self.piles[so_far.index])
                && let Some(mut first) = self.solver.game().moves(&[pile]).try_next()?
            {
                first.index = index;
                smallest = Some(first);
            }
        }
        Ok(smallest)
    }

    /// Keeps the user's turn, for `undo` and the review.
    fn remember(&mut self, made: Option<Move>) -> anyhow::Result<()> {
        let mut before = Vec::new();
        before.try_reserve_exact(self.piles.len()).ok().context(NO_MEMORY)?;
        before.extend(&self.piles);
        self.turns.push(Turn { before, made });
        Ok(())
    }

    fn make(&mut self, who: &str, made: Move) -> anyhow::Result<()> {
        self.say(format!("{who} {}.", of_move(made, Person::Plain)))?;
        within_pile_limit(made, self.max_table)?;
        let room = self.piles.try_reserve(made.pile_count() as usize);
        room.ok().context(NO_MEMORY)?;
        made.apply(&mut self.piles);
        Ok(())
    }

    fn end(&mut self, users_turn: bool) -> anyhow::Result<()> {
        let stuck_player_wins = self.convention == Convention::Misere;
        let user_wins = if users_turn { stuck_player_wins } else { !stuck_player_wins };
        if !user_wins && !self.turns.is_empty() {
            let review = self.review()?;
            self.say(review)?;
        }
        let who = |is_user: bool| if is_user { "You" } else { "I" };
        let reason = if stuck_player_wins { ", and in misere play that wins" } else { "" };
        self.say(format!("{} cannot move{reason}. {} win!", who(users_turn), who(user_wins)))
    }

    /// Names the last move at which the user, who has lost, could have won.
    fn review(&mut self) -> anyhow::Result<String> {
        for turn in self.turns.iter().rev() {
            let analysis = self.solver.analyse(&turn.before, self.convention)?;
            if let Some(best) = analysis.winning_move() {
                let made = turn.made.map_or("pass".into(), |made| of_move(made, Person::Plain));
                let best = of_move(best, Person::Plain);
                return Ok(format!(
                    "You gave the win away with '{made}'.\nYou could have won with '{best}'."
                ));
            }
        }
        Ok("No move of yours could have won against perfect play.".into())
    }

    /// Asks until the user moves, takes a move back, or leaves.
    fn users_turn(&mut self) -> anyhow::Result<TurnEnd> {
        while let Some(line) = self.next_line()? {
            let reply = match line.as_str() {
                "quit" | "q" | "exit" => break,
                "pass" if self.can_pass() => {
                    self.remember(None)?;
                    return Ok(TurnEnd::Moved);
                }
                "pass" => "You may pass only before the first move.".into(),
                "undo" | "u" => match self.turns.pop() {
                    Some(turn) => {
                        self.piles = turn.before;
                        self.say("Your last move and my reply are taken back.")?;
                        return Ok(TurnEnd::Undid);
                    }
                    None => "You have made no move to take back.".into(),
                },
                "" | "help" | "?" => self.help(),
                "hint" | "h" => match self.analyse()?.winning_move() {
                    Some(best) => format!("Hint: {}.", of_move(best, Person::Plain)),
                    None => "Hint: every move loses against perfect play.".into(),
                },
                "why" | "why?" => self.why()?,
                _ => match typed::read(&line, self.solver.game(), &self.piles) {
                    Ok(made) => {
                        self.remember(Some(made))?;
                        self.make("You", made)?;
                        return Ok(TurnEnd::Moved);
                    }
                    Err(cause) => cause,
                },
            };
            self.say(reply)?;
        }
        Ok(TurnEnd::Left)
    }

    fn why(&mut self) -> anyhow::Result<String> {
        let piles = &self.piles[..];
        let convention = self.convention;
        let mut analysis = self.solver.analyse(piles, convention)?;
        let facts = analysis.explain()?;
        let solution = Solution::of(&analysis);
        let why = Why { piles, solution, convention, facts: &facts, names: ["Alice", "Bob"] };
        Ok(format!("In this explanation, you are Alice and I am Bob.\n{}", why.text()))
    }

    /// The user's next line, in lower case; `None` at the end of the input.
    fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        let Some(line) = self.prompt.ask("Your move: ")? else { return Ok(None) };
        // A byte order mark, spaces and the quotes that the help shows are no part of the move.
        let bare = line.trim_start_matches('\u{feff}').trim().trim_matches('\'');
        Ok(Some(bare.to_lowercase()))
    }
}
