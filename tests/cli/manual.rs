//! Runs every `console` block of the manual, and compares what it prints on both streams.

use std::fs;

use super::*;

/// Examples with these are passed over where they are not installed.
const TOOLS: [&str; 2] = ["jq", "parallel"];

#[test]
fn the_examples_print_what_the_manual_says() {
    let missing: Vec<&str> = TOOLS.into_iter().filter(|tool| is_missing(tool)).collect();
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let mut examples = 0;
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0)
        {
            if missing.iter().any(|tool| block.contains(&format!("{tool} "))) {
                continue;
            }
            let folder = tempfile::tempdir().unwrap();
            // The published crate has no recorded run.
            match fs::canonicalize("data") {
                Ok(data) => std::os::unix::fs::symlink(data, folder.path().join("data")).unwrap(),
                Err(_) if block.contains("data/") => continue,
                Err(_) => {}
            }
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let printed = shell(&folder, &format!("exec 2>&1; {command}")).out;
                assert_eq!(
                    printed.trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples >= 20, "only {examples} examples were found");
}

#[test]
fn the_readmes_picture_is_what_its_command_makes() {
    let words = "table -g grundy --format svg 2e4";
    assert!(
        fs::read_to_string("README.md")
            .unwrap()
            .contains(&format!("primenim {words} > docs/grundy.svg"))
    );
    assert!(run(words).out == fs::read_to_string("docs/grundy.svg").unwrap());
}
