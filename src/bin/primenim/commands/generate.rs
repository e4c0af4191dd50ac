//! `primenim generate`: test positions, of which a given share are lost.

use primenim::Plan;

use super::clock::Clock;
use super::setup;
use crate::args::subcommands::{Generate, GeneratedLayout as Layout};
use crate::args::values::convention;
use crate::output::escape::json_string;
use crate::output::number::put_list;
use crate::terminal::report::{Report, Unproved};
use crate::terminal::stdout::Stdout;

pub fn run(args: Generate, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let (game, factory) = setup::open(&args.common, Clock(args.timeout.timeout), None, report)?;
    let count = args.count;
    let mut plan = Plan::default();
    plan.count = count;
    plan.lost = args.lost;
    plan.piles = args.piles;
    plan.stones = args.stones;
    plan.convention = convention(args.misere);
    plan.seed = args.seed;

    // A record cannot name a file, so the takes of `@FILE` are spelled out. That may be long, so it
    // is done only for the layout that prints the game.
    let names_game = args.layout == Layout::Records;
    let spelling = if names_game { json_string(&game.game.to_string()) } else { String::new() };
    let mut solver = factory.solver(game.game);
    factory.clock.start(&mut solver);
    // Who wins a single pile is always proved.
    if !solver.is_proved(*plan.stones.end()) && *plan.piles.end() > 1 {
        report.unproved("", Unproved::Winner)?;
    }
    let mut generator = factory.finish(solver.generate(&plan))?;
    if args.layout == Layout::Tests {
        stdout.line(count.to_string())?;
    }
    for id in 1..=count {
        let Some(piles) = generator.next_position()? else { break };
        let (separator, end) = match args.layout {
            Layout::Lines => (b' ', ""),
            Layout::Counted | Layout::Tests => {
                stdout.line(itoa::Buffer::new().format(piles.len()))?;
                (b' ', "")
            }
            Layout::Jsonl => {
                stdout.text(r#"{"piles":["#)?;
                (b',', "]}")
            }
            Layout::Records => {
                let misere = args.misere;
                stdout.text(format!(
                    r#"{{"id":{id},"game":{spelling},"misere":{misere},"piles":["#
                ))?;
                (b',', "]}")
            }
        };
        put_list(stdout, piles.iter().copied(), separator)?;
        stdout.line(end)?;
    }
    Ok(())
}
