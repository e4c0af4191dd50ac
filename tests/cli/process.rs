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
        // The first answer is flushed during the work on the second, which would take days.
        "echo '[[4],[9e6]]' | timeout 60 primenim -g 0.007 --timeout 1e6",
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
fn endless_and_binary_input_is_refused_under_a_memory_cap() {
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
fn a_quotient_past_the_memory_cap_blames_the_memory() {
    for subject in ["", "--outcomes"] {
        let script =
            format!("ulimit -v 45000; primenim period 0.65 --misere {subject} --threads 1");
        shell(".", &script).gives(&[], 1, "memory");
    }
}

#[test]
fn one_huge_array_streams_under_a_memory_cap() {
    let batch = "(echo [; yes '[2,3,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],' | head -2000000; echo [4]]) | tr -d '\\n'";
    let run = shell(".", &format!("{batch} | (ulimit -v 60000; primenim) | uniq -c"));
    assert_eq!(run.out.split_whitespace().collect::<Vec<_>>(), ["2000000", "Bob", "1", "Alice"]);
}

#[test]
fn a_closed_pipe_takes_back_no_verdict() {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "verify --from 1e4 --to 2e4 --log gap", "");
    for (words, input, status) in [
        ("-e 2 3", "", 3),
        ("-e", "2 3\n", 3),
        ("verify --merge gap", "", 3),
        ("period -f -", "2,1e15\n", 3),
        ("", "x\n", 1),
        ("4", "", 0),
        ("play", "hint\n", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        std::fs::write(folder.path().join("in"), input).unwrap();
        let mut command = Command::new(binary());
        command.args(words.split_whitespace()).current_dir(&folder).stdout(writer);
        let output = command.stdin(std::fs::File::open(folder.path().join("in")).unwrap()).output();
        assert_eq!(output.unwrap().status.code(), Some(status), "{words}");
    }
}

#[test]
fn no_input_or_option_aborts_under_a_memory_cap() {
    let folder = tempfile::tempdir().unwrap();
    shell(&folder, r#"seq 1 2 3000000 >takes; head -c 20000000 /dev/zero | tr '\0' '\351' >long"#);
    let capped = |kib: u32, command: &str| {
        shell(&folder, &format!("set -o pipefail; ulimit -v {kib}; {command} | cksum"))
    };
    let is_refused =
        |run: &Run| matches!(run.status, 1 | 2) && run.err.contains("not enough memory");
    // No cap here has room for these.
    for command in [
        "primenim table -g fibonacci --format counts --max-table 1e9 1e9",
        "primenim generate --piles 1e9",
        "primenim -g 'leave n-1, n/2' --max-table 1e9 1e18",
        r#"(echo id,a; cat long; echo ,4) | primenim --format csv"#,
        r#"(tr '\351' , <long; echo x; echo 4) | primenim --header"#,
    ] {
        for kib in [30_000, 70_000] {
            let run = capped(kib, command);
            assert!(is_refused(&run), "{kib}: {command}: {run:?}");
        }
    }
    // These fit a large cap. Under a tight one they give that same answer if they are frugal, and
    // are refused if not.
    for (command, is_frugal) in [
        ("primenim table -g 1,3..5e6 --format counts 5e6", false),
        ("primenim -g @takes 5", false),
        ("primenim verify --to 3e8 --threads 64", true),
        ("primenim verify --outcomes", false),
        ("primenim table --format counts 3e8", true),
        ("primenim table -g composite --format counts 4e6", false),
        ("primenim play --second -g 'leave 3500000 of n-1' 2", false),
        ("primenim -g 0.137 --misere 60", true),
        ("primenim -g 'leave 9000001 of n-1' --json 2", true),
        (r#"(printf '{"n":4,"game":['; paste -sd, takes; echo ']}') | primenim --json"#, false),
        ("primenim --input whole --explain -f takes -g nim", false),
    ] {
        let (ample, tight) = (capped(1_000_000, command), capped(30_000, command));
        assert_eq!(ample.status, 0, "{command}: {ample:?}");
        if is_frugal {
            assert_eq!((tight.status, tight.out), (0, ample.out), "{command}");
        } else {
            assert!(is_refused(&tight), "{command}: {tight:?}");
        }
    }
}

#[test]
fn a_game_of_many_piles_holds_them_once_under_a_memory_cap() {
    // The piles after the first move take 28 MB.
    let script = "ulimit -v 55000; primenim play --second -g 'leave 3500000 of n-1' 2 | tail -1";
    assert_eq!(shell(".", script).out, "The game is left unfinished.\n");
}

#[test]
fn no_id_aborts_under_a_memory_cap() {
    let folder = tempfile::tempdir().unwrap();
    // Each byte of these grows: in decoding, in JSON's escapes, or in both.
    for (start, byte, end) in [
        (&b"id,a\n"[..], 0xe9, &b",4"[..]),
        (b"id,a\n", 0x80, b",4"),
        (b"id,a\n", 0x81, b",4"),
        (b"id,a\n", 0x01, b",4"),
        (b"id,a\n\"", b'"', b"\",4"),
        (b"id,a\nx,", 0xe9, b""),
        (b"{\"id\":\"", 0x7f, b"\",\"piles\":[4]}"),
        (b"{\"id\":\"", b'\\', b"\",\"n\":4}"),
    ] {
        let record = [start, &vec![byte; 2_000_000], end].concat();
        std::fs::write(folder.path().join("in"), record).unwrap();
        for format in ["csv", "json"] {
            // The cap rises past each allocation in turn, until all of them fit.
            let enough = (20_000..=160_000).step_by(7000).find(|kib| {
                let script =
                    format!("ulimit -v {kib}; primenim --format {format} -f in >/dev/null");
                let run = shell(&folder, &script);
                assert!(run.status <= 1, "{byte:x} {script}: {run:?}");
                !run.err.contains("memory")
            });
            assert!(enough.is_some_and(|kib| kib > 20_000), "{byte:x} {format}: {enough:?}");
        }
    }
}

#[test]
fn keys_that_all_differ_do_not_abort_under_a_memory_cap() {
    let folder = tempfile::tempdir().unwrap();
    let record = |at| {
        format!("{{\"piles\":[4],\"a{at}\":true,\"in\":{{\"b{at}\":[{{\"c{at}\":true}}]}}}}\n")
    };
    std::fs::write(folder.path().join("in"), (0..50_000).map(record).collect::<String>()).unwrap();
    // The program's own code counts towards the cap, and its size depends on the build.
    let runs_in = |mib: &u64| {
        shell(".", &format!("ulimit -v {}; primenim 2 3 || exit 1", mib << 10)).status == 0
    };
    let least = (6..64).find(runs_in).unwrap();
    for mib in [3, 7, 15].map(|more| least + more) {
        let run = shell(
            &folder,
            &format!("set -o pipefail; ulimit -v {}; primenim -f in | uniq -c", mib << 10),
        );
        assert_eq!((run.out.trim(), run.status), ("50000 Alice", 0), "{mib}: {}", run.err);
    }
}

#[test]
fn the_sets_of_a_rule_fit_a_memory_cap() {
    let rule = "take 1 if n in odd+2, odd+4, odd+6, odd+8, odd+10, odd+12, odd+14";
    let script = format!("ulimit -v 60000; primenim table -g '{rule}' --format counts 2e6");
    shell(".", &script).gives(&["0 1000002 0", "1 999999 3"], 0, "");
}

#[test]
fn told_layouts_answer_a_bad_line_at_once() {
    for (option, bad) in [
        ("--input jsonl", "[4,"),
        ("--input jsonl", "[[4,"),
        ("--input jsonl", "[]"),
        ("--no-header", "abc"),
        ("--no-header", "null"),
        ("--pattern pile", "abc"),
    ] {
        let script = format!(
            r#"coproc primenim {option}; for p in '{bad}' '[4]'; do echo $p >&${{COPROC[1]}}; read -t 20 a <&${{COPROC[0]}}; echo $a; done"#
        );
        assert_eq!(shell(".", &script).out, "error\nAlice\n", "{option}");
    }
}

#[test]
fn a_file_of_takes_may_have_any_name() {
    let folder = tempfile::tempdir().unwrap();
    shell(&folder, r"echo 2 >$'\xff'; primenim -g @$'\xff' 1").gives(&["Bob"], 0, "");
}

#[test]
fn only_a_no_color_that_is_not_empty_turns_colour_off() {
    for (value, coloured) in [("", true), ("1", false)] {
        let script = format!(
            "NO_COLOR={value} TERM=xterm script -qec 'primenim table --format grid 9' /dev/null"
        );
        assert_eq!(shell(".", &script).out.contains('\u{1b}'), coloured);
    }
}

#[test]
fn a_list_of_moves_streams_under_a_memory_cap_and_a_timeout_cuts_it_short() {
    let moves = "primenim -g kayles --moves --max-moves 1e18 1e18";
    shell(".", &format!("ulimit -v 300000; {moves} --timeout 600 | head -1")).gives(
        &["Alice"],
        0,
        "",
    );
    let cut = shell(".", &format!("set -o pipefail; {moves} --timeout 1 | tail -1"));
    cut.gives(&["  and more, perhaps; the list is cut short"], 1, "--timeout");
    let cut = shell(".", &format!("set -o pipefail; {moves} --timeout 1 --json | tail -c 21"));
    cut.gives(&[r#"],"more_moves":true}"#], 1, "--timeout");
}

#[test]
fn the_terms_of_a_period_stream_under_a_memory_cap() {
    let script = "ulimit -v 300000; primenim period 1..1e12 --values --max-table 1e13 | head -c 44";
    shell(".", script).gives(&["period 1000000000001, from pile 0 on: 0 1 2 "], 0, "");
}

#[test]
fn on_a_terminal_a_bad_game_is_refused_before_the_help_is_shown() {
    for (game, status, shown) in [("bogus", 2, "unknown game"), ("nim", 0, "Usage:")] {
        let run = shell(".", &format!("script -qec 'primenim -g {game}' /dev/null"));
        assert!(run.status == status && run.out.contains(shown), "{run:?}");
    }
}

#[test]
fn an_answer_does_not_wait_behind_a_slow_record() {
    for (game, pile) in [
        ("0.007", "1e7"),
        ("take 1 for a in 1..10^8 for b in 1..10^8 if n > 5 and a*b == n", "1e18"),
    ] {
        let batch = format!(r#"[[4],{{"game":"{game}","n":{pile}}}]"#);
        let script = format!(
            r#"coproc {{ exec primenim --max-table 1e12; }}; echo '{batch}' >&${{COPROC[1]}}; read -t 20 a <&${{COPROC[0]}}; kill $COPROC_PID; echo $a"#
        );
        assert_eq!(shell(".", &script).out, "Alice\n", "{game}");
    }
}

#[test]
fn a_wrapper_past_the_limit_shows_how_to_unwrap_it() {
    let run = shell(".", r#"(printf '{"by":"me","cases":['; yes '[4],') 2>/dev/null | primenim"#);
    run.gives(
        &["error"],
        1,
        "256 MiB\n  hint: if it wraps a batch, unwrap that with jq -c '.cases[]'",
    );
}
