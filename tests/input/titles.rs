//! What stands above the first position.

use super::*;

#[test]
fn the_lines_above_the_first_row_decide_the_header() {
    check(
        Layout::Auto,
        false,
        &[
            // Cells.
            ("Club night\nid,a\n7,4", &["\"7\"=[4]"]),
            ("Name,Ann\nid,a,b\n7,2,3", &["\"7\"=[2, 3]"]),
            ("Pile game, week two\nid,a\n7,4", &["\"7\"=[4]"]),
            ("Problem 1, two pile game\n2,3", &["stop:*put # before it"]),
            ("Problem, Pile size\n2, 3", &["[3]"]),
            ("id,a\n---,---\nx,y\n7,4", &["\"x\"=!3:*", "\"7\"=[4]"]),
            ("name, coins\n#1, 4\n#2, 9\nBo, 5", &["\"#1\"=[4]", "\"#2\"=[9]", "\"Bo\"=[5]"]),
            ("name,\"Pile, 1\",\"Pile, 2\"\nx,2,3", &["\"x\"=[2, 3]"]),
            ("piles,\"score, 2025\"\n2 3,4", &["[2, 3]"]),
            ("Annie,\"[2, 3]\"\n4", &["!1:*", "[4]"]),
            ("Annie, 4; easy one\n2 3", &["!1:*", "[2, 3]"]),
            // Words.
            ("trial stones\n3 10", &["[10]"]),
            ("Pile sizes\n2 3", &["[2, 3]"]),
            ("Round one\n2 3", &["[2, 3]"]),
            ("Test piles\n2, 3", &["[2, 3]"]),
            ("stones limit\n3 10", &["!2:*'limit' looks like"]),
            ("num_piles\n3", &["!2:*--columns num_piles"]),
            // Comments.
            ("# id,a,b\n4,2,3", &["\"4\"=[2, 3]"]),
            ("Mine\n# id a b\n4 2 3", &["\"4\"=[2, 3]"]),
            ("# id,stones\n4,9", &["\"4\"=[9]"]),
            ("# id,a,b\n2,3", &["[2, 3]"]),
            ("# id,coins\n2,3", &["[2, 3]"]),
            ("# trial stones\n2 3", &["[2, 3]"]),
            ("# Week 3, pile sizes\n2,3", &["[2, 3]"]),
            ("# piles, one a line\n2 3", &["[2, 3]"]),
            ("# 4,0\n2,3", &["[2, 3]"]),
            ("a,b\n# id,stones\n2,3", &["[2, 3]"]),
            ("# id,\"a,1\",\"a,2\"\n\"x,y\",2,3", &["\"x,y\"=[2, 3]"]),
            ("# id,a,b\n4,2,", &["\"4\"=[2]"]),
            // Numbers.
            ("n\u{a0}=\u{a0}4\nInput:\u{a0}n\u{a0}= 9", &["[4]", "[9]"]),
            ("Week 12\n2 3", &["[2, 3]"]),
            ("Mine\nCase 1: 2 3\n\nmore\n4", &["!2:*", "!4:*", "[4]"]),
            ("Takes 1 2 3\nn\n10", &["!1:*", "!2:*", "[10]"]),
            ("Case 1: 2 3", &["!1:*"]),
            ("Scores for weeks 11 12\nid,a\n7,4", &["\"7\"=[4]"]),
            ("0,1,2\n2,3,0", &["stop: line 1*--header*--no-header"]),
            ("0;1\n2;3", &["stop: line 1*--header"]),
            ("0\t1\n2\t3", &["stop: line 1*--header"]),
            ("0, 1\n2, 3", &["[0, 1]", "[2, 3]"]),
            ("0,1\n# no more", &["[0, 1]"]),
            ("0 1\n2 3", &["[0, 1]", "[2, 3]"]),
        ],
    );
    let columns: Options = &|reader| reader.with_columns(vec!["a".into(), "b".into()]);
    check_with(Layout::Auto, columns, &[("# id,a,b,total\n7,2,3,5", &["\"7\"=[2, 3]"])]);
}

#[test]
fn a_title_that_may_choose_the_game_ends_the_input_unless_an_option_states_that() {
    for (title, option) in [
        ("game: classic", "--game"),
        ("takes = [1,2,3]", "--game"),
        ("max_take: 3", "--game"),
        ("Mode: classic", "--game"),
        ("Game variant: Wythoff", "--game"),
        ("misere: true", "--misere"),
        ("Misère Nim, week 3", "--misere"),
        ("Note: the last to move loses", "--misere"),
    ] {
        for below in ["4", "id,piles\n,4"] {
            let text = format!("{title}\n{below}");
            check(Layout::Auto, false, &[(&text, &[&format!("stop: line 1*{option}")])]);
            let stated: Options = &|reader| {
                reader
                    .with_game_chosen(option == "--game")
                    .with_convention_chosen(option == "--misere")
            };
            check_with(Layout::Auto, stated, &[(&text, &["[4]"])]);
        }
    }
    for title in
        ["Teacher: Lucas", "Variant: Prime Nim", "Rules: see below", "Time limit: 1 second"]
    {
        check(Layout::Auto, false, &[(&format!("{title}\n4"), &["[4]"])]);
    }
}

#[test]
fn to_name_the_piles_does_not_settle_what_their_headings_say() {
    let columns: Options = &|reader| reader.with_columns(vec!["1".into(), "2".into()]);
    check_with(Layout::Auto, columns, &[("Misere, round two\n3,4", &["!2:*--no-misere"])]);
}

#[test]
fn a_line_about_the_game_is_never_a_position() {
    let text = "4\ntakes = [1,2]\n9";
    check(Layout::Lines, false, &[(text, &["[4]", "!2:*--game"])]);
    check(Layout::Whole, false, &[(text, &["!2:*not a position"])]);
    let stated: Options = &|reader| reader.with_game_chosen(true);
    check_with(Layout::Lines, stated, &[(text, &["[4]", "!2:*not a position", "[9]"])]);
    let pattern: Options = &|reader| reader.with_pattern("pile take*2".parse().unwrap(), None);
    check_with(Layout::Auto, pattern, &[("4\ntakes = [1,2]", &["[4] <1,2>"])]);
}

#[test]
fn a_name_before_the_piles_gets_the_option_that_reads_it() {
    for line in ["Ann,2,3", "Ann: 2 3", "1. 2 3", "Ann Lee; 2; 3"] {
        check(Layout::Auto, false, &[(line, &["!1:*--id 1"])]);
        let id: Options = &|reader| reader.with_id("1".into()).with_ids(false);
        check_with(Layout::Auto, id, &[(line, &["[2, 3]"])]);
    }
    assert!(!events(b"Ann: 2,3", Layout::Auto, false)[0].contains("--id"));
}
