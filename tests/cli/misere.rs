//! Misère quotients, in every command.

use super::*;

#[test]
fn kayles_is_solved_at_any_size() {
    let best = "  take 2 from pile 1, leaving 1 and 999999999999999997";
    let more = "  and more; --max-moves raises the limit";
    run("-g kayles --misere --moves --max-moves 1 10^18").gives(&["Alice", best, more], 0, "");
    run("table -g kayles --misere --format losing 1e18").gives(&["1", "4", "9", "12", "20"], 0, "");
    let outcomes = run("table -g kayles --misere --format outcomes 5000").out;
    assert_eq!((outcomes.len(), outcomes.matches('L').count()), (5002, 5));
    let explained = run("-g kayles --misere --explain 500 500").out;
    assert!(explained.contains("quotient") && explained.ends_with("Bob\n"), "{explained}");
    let played = pipe("hint\n", "play -g kayles --misere 10^18").out;
    assert!(played.contains(&format!("Hint: {}.", best.trim())), "{played}");
}

#[test]
fn period_gives_the_quotient_or_says_how_far_it_got() {
    let kayles = "period 12, from pile 71 on, in a quotient of 40 classes, 9 of them lost";
    run("period kayles --misere").gives(&[kayles], 0, "");
    run("period kayles --misere --outcomes").gives(&["period 1, from pile 21 on"], 0, "");
    run("period kayles --misere --outcomes --max-table 1e3").gives(
        &[],
        2,
        "with: --max-table 10000000",
    );
    assert!(!run("period 0.6 --misere --outcomes").err.contains("--max-table"));
    run("period 0.07 --misere --max-table 1e4").gives(&[], 3, "with: --max-table 10000000");
    run("period 0.6 --misere").gives(&[], 3, "only up to pile 16, and beyond that it is too large");
    let survey = pipe("0.123\n0.07\n", "period --misere -f - --json --max-table 1e4");
    let found = r#"{"game":"0.123","preperiod":5,"period":5,"classes":20,"lost":5}"#;
    let none = r#"{"game":"0.07","preperiod":null,"period":null,"classes":null,"lost":null}"#;
    survey.gives(&[found, none], 3, "");
    pipe("grundy\nkayles\n", "period --misere -f -").gives(&["error", kayles], 1, "octal");
    for words in ["grundy", "2,5,7", "kayles --values", "kayles --guess 99"] {
        run(&format!("period --misere {words}")).gives(&[], 2, "--outcomes");
    }
}

#[test]
fn a_refusal_names_no_limit_if_no_quotient_was_built() {
    let refused = run("-g grundy --misere 1e18");
    assert_eq!(refused.status, 1);
    assert!(refused.err.contains("too hard: a direct search gave up"), "{refused:?}");
}
