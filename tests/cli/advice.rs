//! What a refusal advises can be pasted, and then works.

use super::run;

#[test]
fn a_table_past_the_limit_is_told_the_limit_that_it_needs() {
    run("-g square --max-table 1000 5000").gives(&[], 1, "with: --max-table 5000\n");
    assert_eq!(run("-g square --max-table 5000 5000").status, 0);
}

#[test]
fn a_table_that_would_be_a_long_wait_is_told_both_limits_at_once() {
    run("-g 0.007 2e7").gives(&[], 1, "--max-table 20000000 --timeout ");
}

#[test]
fn a_timeout_has_units() {
    for time in ["30", "30s", "0.5m", "2h", "1d"] {
        run(&format!("-g square --timeout {time} 5")).gives(&["Bob"], 0, "");
    }
    run("table -g 0.007 --format counts --timeout 0.001m 1e7").gives(&[], 1, "--timeout");
    for time in ["h", "3w", "0s", "1hh"] {
        run(&format!("--timeout {time} 5")).gives(&[], 2, "--timeout");
    }
}

#[test]
fn a_range_with_a_dash_is_shown_with_dots() {
    run("-g 1-3 5").gives(&[], 2, "1..3");
}

#[test]
fn a_guess_is_told_the_limit_that_stands_in_its_way() {
    run("period grundy --misere --outcomes --guess 1e4").gives(&[], 1, "misere play with a pile");
    run("-g square,2e6 --max-table 1e4 1e18").gives(
        &[],
        1,
        "--guess 20000000 --max-table 20000000",
    );
}
