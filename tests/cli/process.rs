//! The program among others: pipes, full disks, and hostile input under a cap on memory.

use super::*;

#[test]
fn it_works_as_a_coprocess() {
    for (first, second) in [("4", "2 3"), ("[4]", r#"{"n":9}"#), ("4\\r", "9\\r")] {
        let script = format!(
            r#"coproc primenim; for p in '{first}' '{second}'; do printf "$p\n" >&${{COPROC[1]}}; read -t 20 a <&${{COPROC[0]}}; echo $a; done"#
        );
        shell(".", &script).gives(&["Alice", "Bob"], 0, "");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    shell(".", "yes 4 | primenim | head -1; echo ${PIPESTATUS[1]}").gives(&["Alice", "0"], 0, "");
    shell(".", "primenim table 1e12 | head -1; echo ${PIPESTATUS[0]}").gives(&["0 0", "0"], 0, "");
}

#[test]
fn a_full_disk_is_an_error() {
    for command in [
        "primenim 4",
        "yes 4 | primenim",
        "primenim table 1e6",
        "primenim man",
        "primenim -h",
        "primenim play",
    ] {
        let run = shell(".", &format!("{command} >/dev/full"));
        run.gives(&[], 1, "No space");
        assert_eq!(run.err.lines().count(), 1);
    }
    shell(".", "primenim x 2>/dev/full").gives(&[], 1, "");
}

#[test]
fn endless_and_binary_input_is_refused() {
    for (source, cause) in [
        (r"tr '\0' 1 </dev/zero", "256 MiB"),
        (r"tr '\0' ' ' </dev/zero", "256 MiB"),
        (r"tr '\0' '[' </dev/zero", "128"),
        (r#"(printf '{"id":"'; tr '\0' a </dev/zero)"#, "256 MiB"),
        ("cat /dev/zero", "256 MiB"),
        ("while cat $(command -v primenim); do :; done", "binary"),
        ("yes title", "no position"),
    ] {
        let run = shell(".", &format!("ulimit -v 1000000; {source} 2>/dev/null | primenim"));
        assert!(
            run.status == 1 && run.err.contains(cause) && run.err.len() < 1000,
            "{source}: {run:?}"
        );
        assert!(run.out.lines().all(|line| line == "error"));
    }
}

#[test]
fn a_table_past_the_memory_cap_is_refused() {
    for game in ["fibonacci", "square", "1..300,602"] {
        let script = format!("ulimit -v 300000; primenim -g {game},1e9 --max-table 1e10 2e9");
        shell(".", &script).gives(&[], 1, "memory");
    }
}

#[test]
fn one_huge_array_streams() {
    let batch = "(echo [; yes '[2,3,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],' | head -2000000; echo [4]]) | tr -d '\\n'";
    let run = shell(".", &format!("{batch} | (ulimit -v 60000; primenim) | uniq -c"));
    assert_eq!(run.out.split_whitespace().collect::<Vec<_>>(), ["2000000", "Bob", "1", "Alice"]);
}
