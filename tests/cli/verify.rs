//! `verify` and its logs.

use std::fs;

use serde_json::Value;

use super::*;

fn summary(folder: impl AsRef<Path>, words: &str) -> Value {
    let run = run_in(folder, &format!("verify --json {words}"), "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.json().remove(0)
}

#[test]
fn resumed_and_merged_runs_count_each_pile_once() {
    let folder = tempfile::tempdir().unwrap();
    let whole = summary(&folder, "--to 4e7 --threads 1");
    summary(&folder, "--from 1e6 --to 2e6 --log a");
    assert_eq!(summary(&folder, "--to 4e7 --log a --threads 3"), whole);
    let log = fs::read(folder.path().join("a")).unwrap();

    // Neither a finished run nor one that ends inside logged blocks adds to the log.
    assert_eq!(summary(&folder, "--to 4e7 --log a"), whole);
    assert_eq!(
        summary(&folder, "--from 7 --to 3e6 --log a"),
        summary(&folder, "--from 7 --to 3e6")
    );
    assert_eq!(fs::read(folder.path().join("a")).unwrap(), log);
    assert_eq!(summary(&folder, "--merge a a"), whole);

    fs::write(folder.path().join("a"), &log[..log.len() - 30]).unwrap();
    assert_eq!(summary(&folder, "--to 4e7 --log a"), whole);
    assert_eq!(fs::read(folder.path().join("a")).unwrap(), log);
}

#[test]
fn a_killed_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("a");
    let mut child = Command::new(binary())
        .args(["verify", "--from", "999000000", "--to", "1e12", "--log"])
        .arg(&log)
        .spawn()
        .unwrap();
    while !fs::read(&log).is_ok_and(|bytes| bytes.ends_with(b"\n")) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let range = "--from 999000000 --to 1001000000";
    assert_eq!(summary(&folder, &format!("{range} --log a")), summary(&folder, range));
    assert_eq!(fs::read_to_string(log).unwrap().matches("999000000").count(), 1);
}

#[test]
fn gaps_overlaps_and_damage_are_never_cover() {
    let folder = tempfile::tempdir().unwrap();
    for words in ["--to 99 --log a", "--from 101 --to 200 --log b", "--from 99 --to 100 --log c"] {
        summary(&folder, words);
    }
    let verify = |words: &str| run_in(&folder, &format!("verify {words}"), "");
    verify("--merge a b").gives(&["Not verified."], 3, "from 100 to 100");
    verify("--merge b").gives(&["Not verified."], 3, "from 0 to 100");
    verify("--merge a c b").gives(&[], 1, "partly overlap");
    assert_eq!(verify("--json --merge b a").json()[0]["to"], 99);

    let a = fs::read_to_string(folder.path().join("a")).unwrap();
    for (text, cause) in [
        (a.replace(r#""to":99"#, r#""to":100"#), "checksum"),
        (a.replace(r#""version":1"#, r#""version":2"#), "version 2"),
        (format!("{}\n{a}", &a[..40]), "line 1"),
        ("my notes".into(), "not a block"),
    ] {
        fs::write(folder.path().join("d"), &text).unwrap();
        verify("--merge d").gives(&["Not verified."], 1, cause);
        verify("--to 200 --log d").gives(&[], 1, cause);
        assert_eq!(fs::read_to_string(folder.path().join("d")).unwrap(), text);
    }
    fs::write(folder.path().join("e"), "").unwrap();
    verify("--merge e").gives(&["Not verified."], 3, "pile 0");
}

#[test]
fn the_printed_cases_share_out_the_even_piles() {
    let moduli: Vec<f64> = primal::Primes::all().skip(1).take(100).map(|q| q as f64).collect();
    let printed = run("verify --outcomes --json");
    assert_eq!((printed.status, printed.err.as_str()), (0, ""));
    assert!(printed.out.starts_with(r#"{"residues":[0,"#));
    let share = |case: &Value| {
        assert_eq!(case["takes"].as_array().unwrap().len(), 2);
        1.0 / moduli[..case["residues"].as_array().unwrap().len()].iter().product::<f64>()
    };
    assert!((printed.json().iter().map(share).sum::<f64>() - 1.0).abs() < 1e-12);
    for option in ["--to 9", "--from 9", "--log a", "--merge a", "--threads 2"] {
        run(&format!("verify --outcomes {option}")).gives(&[], 2, "cannot be used with");
    }
}
