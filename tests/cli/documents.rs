//! The completions in the real shells, and the manual page.

use std::fs;

use super::*;

/// What is typed before a tab, and the last word afterwards.
const CASES: [(&str, &str); 17] = [
    ("tab", "table"),
    ("--expl", "--explain"),
    ("2 3 --expl", "--explain"),
    ("--max-moves 5 2 3 --format cs", "csv"),
    ("--input whol", "whole"),
    ("-g offi", "officers"),
    ("verify --mer", "--merge"),
    ("table --format sv", "svg"),
    ("table --wid", "--width"),
    ("-g kayles table 9 --format gr", "grid"),
    ("period kay", "kayles"),
    ("verify --merge folder/log my", "my piles.txt"),
    ("play 4 9 --sec", "--second"),
    ("-f my", "my piles.txt"),
    ("-f fol", "folder/"),
    ("table --table-file my", "my piles.txt"),
    ("verify --merge folder/l", "folder/log"),
];

/// A folder with the script of the shell `name`, and files to complete.
fn folder_for(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = format!(
        "mkdir folder; touch folder/log 'my piles.txt'; primenim completions {name} >_primenim"
    );
    shell(&folder, &files).gives(&[], 0, "");
    folder
}

/// Types `setup` and then each case on a terminal. There, `primenim` only logs its last word.
fn assert_completes(name: &str, flags: &str, setup: &str) {
    let folder = folder_for(name);
    let logger = r#"primenim() { printf '%s\n' "${@: -1}" >>words; }"#;
    let cases: String = CASES.iter().map(|(typed, _)| format!("primenim {typed}\t\n")).collect();
    fs::write(folder.path().join("keys"), format!("{setup}\n{logger}\n{cases}exit\n")).unwrap();
    let script =
        format!("HOME=$PWD TERM=xterm timeout 100 script -qec '{name} {flags} -i' /dev/null <keys");
    let screen = shell(&folder, &script).out;
    let words = fs::read_to_string(folder.path().join("words")).unwrap_or_default();
    assert_eq!(words.lines().collect::<Vec<_>>(), CASES.map(|case| case.1), "{screen}");
}

#[test]
fn bash_completes() {
    assert_completes("bash", "--norc", "source ./_primenim");
}

#[test]
fn zsh_completes() {
    if !is_missing("zsh") {
        let setup = "unsetopt auto_remove_slash; fpath+=$PWD; autoload compinit; compinit -u";
        assert_completes("zsh", "-f", setup);
    }
}

#[test]
fn fish_completes() {
    if is_missing("fish") {
        return;
    }
    let folder = folder_for("fish");
    for (typed, word) in CASES {
        let fish =
            format!(r#"fish --no-config -c 'source _primenim; complete -C "primenim {typed}"'"#);
        shell(&folder, &format!("HOME=$PWD {fish} | cut -f1")).gives(&[word], 0, "");
    }
}

#[test]
fn the_manual_page_is_well_formed() {
    if !is_missing("mandoc") {
        shell(".", "set -o pipefail; primenim man | mandoc -T lint -W warning").gives(&[], 0, "");
    }
}
