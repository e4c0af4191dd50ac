//! `--explain`, `--moves` and `play`.

use super::*;

#[test]
fn explanations_give_the_reason_and_end_with_the_winner() {
    for (words, reason, winner) in [
        ("4 9", "takes 3 from pile 1, leaving 1: its value goes from 2 to 0", "Alice"),
        ("2 3", "every move loses", "Bob"),
        ("1 0", "Alice cannot move, and so loses", "Bob"),
        ("--misere 1", "Alice cannot move, and so wins", "Alice"),
        ("--misere 9", "from 0 to 1.\nThen no value is above 1", "Alice"),
        ("--misere -g nim 1 1 1", "the number of 1s, 3, is odd", "Bob"),
        ("--misere -g nim 2 2", "some values are above 1", "Bob"),
        ("--misere -g nim 2 3", "values above 1 still in play", "Alice"),
        ("--misere -g nim 1 5", "from 5 to 0.\nThen no value is above 1", "Alice"),
        ("--moves 12", "Winning moves:\n  take 11", "Alice"),
        ("0 0 0 0 0 0 0 0 2 2 2 2 2 4", "5 more", "Alice"),
    ] {
        let out = run(&format!("--explain {words}")).out;
        assert!(out.contains(reason) && out.lines().last() == Some(winner), "{words}:\n{out}");
    }
}

#[test]
fn moves_stop_at_the_limit() {
    run("--moves --max-moves 1 12").gives(
        &["Alice", "  take 11 from pile 1, leaving 1", "  and more; --max-moves raises the limit"],
        0,
        "",
    );
    run("--moves 2 3").gives(&["Bob"], 0, "");
    for (most, listed, more) in [(0, 0, true), (2, 2, true), (3, 3, false), (4, 3, false)] {
        let record = &run(&format!("--json --moves --max-moves {most} 12")).json()[0];
        assert_eq!(
            (record["moves"].as_array().unwrap().len(), &record["more_moves"]),
            (listed, &more.into())
        );
    }
}

#[test]
fn play_explains_illegal_moves_and_asks_again() {
    let run = pipe("x\n3 2\n1 4\n1 7\n1 2 3\nhint\n1 3\n", "play 4 1");
    for reply in [
        "not a number",
        "no pile 3",
        "takes a prime",
        "has only 4",
        "is not a move",
        "Hint: take 3 from pile 1",
    ] {
        assert!(run.out.contains(reply), "{reply}: {}", run.out);
    }
    assert!(run.out.ends_with("I cannot move. You win!\n") && run.status == 0);
}

#[test]
fn play_is_perfect_from_either_side() {
    for (input, words, end) in [
        ("1\n", "play -g classic 4", "You cannot move. I win!"),
        ("", "play --second 4", "You cannot move. I win!"),
        ("pass\n", "play 4", "You cannot move. I win!"),
        ("1\n", "play --second --misere -g classic 4", "I cannot move. I win!"),
        ("", "play --misere 1", "You cannot move. You win!"),
        ("", "play", "left unfinished."),
        ("1 2\npass\nquit\n1 2\n", "play 100 1e9", "left unfinished."),
    ] {
        let run = pipe(input, words);
        assert!(run.out.trim_end().ends_with(end) && run.status == 0, "{words}: {run:?}");
    }
}
