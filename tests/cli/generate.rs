//! `generate`.

use super::*;

fn positions(words: &str) -> Vec<Vec<u64>> {
    let run = run(&format!("generate {words}"));
    assert_eq!(run.status, 0, "{words}: {}", run.err);
    run.out
        .lines()
        .map(|line| line.split(' ').map(|pile| pile.parse().unwrap()).collect())
        .collect()
}

/// These bytes are promised on every machine. They may change only to fix a fault.
#[test]
fn a_seed_gives_the_same_bytes() {
    run("generate --count 4 --seed 1").gives(
        &["3 4 57 28", "63 48 87", "69 89 74", "70 24 57"],
        0,
        "",
    );
    for (words, crc) in [
        ("", 1_166_138_387),
        ("--stones 0..2^64-1 --misere", 791_245_055),
        ("-g nim --stones 1..1e18 --piles 3..9", 2_781_053_638),
        ("-g square --stones 1e3..1e5", 3_975_517_102),
        ("-g kayles --stones 1..1e18 --lost 0.9", 4_248_233_633),
        ("-g 1e3 --stones 1..1001 --layout tests", 1_941_992_054),
    ] {
        let out = run(&format!("generate --count 2000 --seed 7 {words}")).out;
        assert_eq!(crc32fast::hash(out.as_bytes()), crc, "{words}");
    }
}

#[test]
fn half_are_lost_few_by_pairs_and_the_extremes_occur() {
    for (game, least, most) in [
        ("", 1, 100),
        ("--misere", 0, 30),
        ("", 1, u64::MAX),
        ("-g nim --misere", 1, 10_u64.pow(18)),
        ("-g classic --misere", 5, 1000),
        ("-g 2,5,7", 10_u64.pow(17), 10_u64.pow(18)),
        ("-g composite", 1, 50_000),
        ("-g grundy", 3, 5000),
    ] {
        let words = format!("{game} --count 400 --piles 1..6 --stones {least}..{most}");
        let all = positions(&words);
        let winners =
            pipe(run(&format!("generate {words}")).out, &format!("{game} --input lines")).out;
        let lost: Vec<bool> = winners.lines().map(|winner| winner == "Bob").collect();
        assert_eq!(lost.iter().filter(|&&lost| lost).count(), 200, "{words}");
        assert!(lost.windows(2).filter(|pair| pair[0] != pair[1]).count() > 150, "{words}");

        let is_pairs = |piles: &&Vec<u64>| {
            piles.iter().all(|pile| piles.iter().filter(|&other| other == pile).count() % 2 == 0)
        };
        assert!(
            all.iter().zip(&lost).filter(|(piles, lost)| **lost && is_pairs(piles)).count() < 10,
            "{words}"
        );
        let (sizes, piles) = (all.iter().map(Vec::len), all.iter().flatten());
        assert_eq!((sizes.clone().min(), sizes.max()), (Some(1), Some(6)), "{words}");
        assert_eq!((piles.clone().min(), piles.max()), (Some(&least), Some(&most)), "{words}");
    }
}

#[test]
fn every_layout_reads_back() {
    let solved = |layout: &str| {
        pipe(
            run(&format!("generate --layout {layout}")).out,
            &format!("--json --echo --input {layout}"),
        )
    };
    let expected = solved("lines");
    assert_eq!((expected.status, expected.json().len()), (0, 10));
    for layout in ["counted", "tests", "jsonl"] {
        solved(layout).gives(&expected.out.lines().collect::<Vec<_>>(), 0, "");
    }
}

#[test]
fn records_are_solved_with_no_option() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("takes"), "2 5 7").unwrap();
    for game in ["-g classic --misere", "-g kayles", "-g @takes", ""] {
        let made = |layout| run_in(&folder, &format!("generate {game} --layout {layout}"), "").out;
        let answers = pipe(made("records"), "--json --echo").json();
        let told = run_in(&folder, &format!("{game} --json --echo"), made("jsonl")).json();
        assert_eq!((answers.len(), told.len()), (10, 10), "{game}");
        for (id, (answer, told)) in (1..).zip(answers.iter().zip(&told)) {
            assert_eq!(answer["id"], id);
            for key in ["piles", "misere", "winner", "move"] {
                assert_eq!(answer[key], told[key], "{game}");
            }
        }
    }
}

#[test]
fn a_timeout_ends_the_table_or_the_positions() {
    run("generate -g 0.007 --stones 1..1e18 --timeout 0.1").gives(&[], 1, "--timeout");
    for size in ["--count 1e15", "--count 1000 --piles 1e6"] {
        let stopped = run(&format!("generate {size} --timeout 0.05"));
        assert!(stopped.status == 1 && stopped.err.contains("--timeout"), "{}", stopped.err);
    }
}

#[test]
fn a_rare_kind_is_found_and_an_impossible_one_is_refused() {
    for words in [
        "-g nim --piles 3 --stones 2^60-1..3458764513820540928",
        "-g nim --piles 2 --stones 5..9",
        "-g 1..1e17 --piles 1 --stones 1..1e18",
        "--piles 1001 --stones 2..8",
        "-g 1e18 --stones 1..1e18 --piles 7",
    ] {
        let game = if words.starts_with("-g") { words.split(" --").next().unwrap() } else { "" };
        let winners =
            pipe(run(&format!("generate {words}")).out, &format!("{game} --input lines")).out;
        assert_eq!((winners.matches("Bob").count(), winners.lines().count()), (5, 10), "{words}");
    }
    run("generate --piles 1 --stones 2..8 --layout tests").gives(&[], 1, "loses");
    run("generate -g nim --piles 3 --stones 4..7").gives(&[], 1, "loses");
    run("generate --stones 0..1").gives(&[], 1, "wins");
    assert_eq!(positions("--piles 1 --stones 2..8 --lost 0").len(), 10);
}
