//! Tables that take long: their output, and their file when things go wrong.

use super::*;

#[test]
fn output_follows_the_work() {
    shell(".", "primenim table -g 0.007 1e7 | head -3").gives(&["0 0", "1 0", "2 0"], 0, "");
    let stopped = cut_short("table -g 0.007 1e7");
    let last = stopped.out.lines().count() - 1;
    assert_eq!((stopped.status, stopped.out), (1, run(&format!("table -g 0.007 {last}")).out));
}

#[test]
fn a_wait_of_years_is_refused_unless_it_is_expected() {
    run("table --format counts 1e18").gives(&[], 1, "would take ");
    // Nothing is printed before the first pile.
    run("table -g 0.767 9999999 1e7").gives(&[], 1, "--timeout");
    let folder = tempfile::tempdir().unwrap();
    let kept = "timeout 12 primenim table --format counts 1e18 --table-file kept --threads 1";
    shell(
        &folder,
        &format!("TERM=dumb script -qec '{kept}' /dev/null | grep -c 'done, with .* left'"),
    )
    .gives(&["1"], 0, "");
}

#[test]
fn a_full_disk_is_an_error_and_leaves_a_file_that_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let table = "table -g fibonacci --format counts 1e5";
    let script = format!("trap '' XFSZ; ulimit -f 20; primenim {table} --table-file kept");
    shell(&folder, &script).gives(&[], 1, "kept: File too large");
    let resumed = run_in(&folder, &format!("{table} --table-file kept"), "");
    assert_eq!((resumed.status, resumed.out), (0, run(table).out));
}

#[test]
fn a_file_of_takes_is_known_by_its_takes() {
    let folder = tempfile::tempdir().unwrap();
    let solve = "primenim -g @takes --table-file kept 9";
    shell(&folder, &format!("echo 2 4 7 >takes; {solve}")).gives(&["Bob"], 0, "");
    shell(&folder, "primenim -g 7,4,2 --table-file kept 9").gives(&["Bob"], 0, "");
    shell(&folder, &format!("echo 2 4 9 >takes; {solve}")).gives(&[], 1, "another game");
}

#[test]
fn an_error_of_a_survey_names_its_game() {
    assert_eq!(pipe("square\n", "period -f - --json").json()[0]["game"], "square");
}

#[test]
fn a_longer_file_does_not_widen_a_grid() {
    let (folder, grid) = (tempfile::tempdir().unwrap(), "table -g grundy --format grid 39");
    assert_eq!(run_in(&folder, "table -g grundy --table-file kept 3e4", "").status, 0);
    let plain = run(grid).out;
    assert_eq!(plain.lines().count(), 4);
    assert_eq!(run_in(&folder, &format!("{grid} --table-file kept"), "").out, plain);
}

#[test]
fn a_line_of_outcomes_that_is_cut_short_is_ended() {
    let stopped = cut_short("table -g 0.007 --format outcomes 1e7");
    assert!(stopped.status == 1 && stopped.out.starts_with("LLL") && stopped.out.ends_with('\n'));
}
