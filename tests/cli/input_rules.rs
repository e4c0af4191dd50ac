//! The tables of `docs/input.md` give input that is read and input that is refused. This runs both.

use super::pipe;

#[test]
fn each_example_is_read_or_refused_as_the_manual_says() {
    let page = std::fs::read_to_string("docs/input.md").unwrap().replace('\r', "");
    let (mut examples, mut wrong) = (0, Vec::new());
    for table in page.split("\n\n") {
        let statuses = match table.lines().next() {
            Some(header) if header.ends_with("| Read | Refused |") => [0, 1],
            Some(header) if header.ends_with("| as in | but not |") => [1, 0],
            _ => continue,
        };
        for row in table.lines().skip(2) {
            for (cell, status) in row.split('|').skip(2).zip(statuses) {
                for example in cell.split('`').skip(1).step_by(2) {
                    let run = pipe(example.replace('⏎', "\n") + "\n", "");
                    if run.status != status {
                        wrong.push(format!("{example}: {run:?}"));
                    }
                    examples += 1;
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(examples > 120, "only {examples} examples were found");
}
