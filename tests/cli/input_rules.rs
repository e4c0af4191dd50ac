//! The tables of `docs/input.md` give input that is read and input that is refused. This runs both.

use super::pipe;

#[test]
fn each_example_is_read_or_refused_as_the_manual_says() {
    let page = std::fs::read_to_string("docs/input.md").unwrap().replace('\r', "");
    let (mut examples, mut wrong) = (0, Vec::new());
    for table in page.split("| Read | Refused |\n").skip(1) {
        for row in table.lines().skip(1).take_while(|line| line.starts_with('|')) {
            let cells: Vec<&str> = row.split('|').collect();
            for (cell, status) in [(cells[2], 0), (cells[3], 1)] {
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
    assert!(examples > 80, "only {examples} examples were found");
}
