//! `play`.

use super::*;

#[test]
fn play_explains_illegal_moves_and_asks_again() {
    let run = pipe("x\n3 2\n1 4\n1 7\n1 2 3\nhint\n1 3\n", "play 4 1");
    for reply in [
        "not a move or a command",
        "no pile 3",
        "takes a prime",
        "has only 4",
        "is not a move",
        "Hint: take 3 from pile 1",
    ] {
        assert!(run.out.contains(reply), "{reply}: {}", run.out);
    }
    assert!(run.out.ends_with("I cannot move. You win!\n") && run.status == 0);
}

#[test]
fn play_is_perfect_from_either_side() {
    for (input, words, end) in [
        ("1\n", "play -g classic 4", "You cannot move. I win!"),
        ("", "play --second 4", "You cannot move. I win!"),
        ("pass\n", "play 4", "You cannot move. I win!"),
        (
            "1\n",
            "play --second --misere -g classic 4",
            "I cannot move, and in misere play that wins. I win!",
        ),
        ("", "play --misere 1", "You cannot move, and in misere play that wins. You win!"),
        ("", "play", "left unfinished."),
        ("1 2\npass\nquit\n1 2\n", "play 100 1e9", "left unfinished."),
    ] {
        let run = pipe(input, words);
        assert!(run.out.trim_end().ends_with(end) && run.status == 0, "{words}: {run:?}");
    }
}

#[test]
fn play_takes_a_move_in_its_own_words() {
    for (words, typed) in [
        ("4 9", "take 3 from pile 1, leaving 1"),
        ("-g kayles 8", "take 2 from pile 1, leaving 3 and 3"),
        ("-g grundy 8", "split pile 1 into 1 and 7"),
    ] {
        let out = pipe(format!("hint\n{typed}.\n"), &format!("play {words}")).out;
        assert!(
            out.contains(&format!("Hint: {typed}.")) && out.contains(&format!("You {typed}.")),
            "{out}"
        );
    }
    for (words, typed, reply) in [
        ("-g kayles 8", "1 2 3", "You take 2 from pile 1, leaving 3 and 3."),
        ("8 12", "5 from 2", "You take 5 from pile 2, leaving 7."),
        ("8 12", "pile 2 take 5", "You take 5 from pile 2, leaving 7."),
        ("8 12", "5 stones from pile 2", "You take 5 from pile 2, leaving 7."),
        ("8 12", "5 2 from 1", "is not a move"),
        ("-g kayles 8", "2 from 1, leaving 3 and 3", "You take 2 from pile 1, leaving 3 and 3."),
        ("-g grundy 8", "3 and 5", "'and' is not a number"),
        ("-g grundy 8", "7", "You split pile 1 into 1 and 7."),
        ("-g grundy 8", "4", "That move is not allowed"),
        ("-g kayles 2", "1 2 3", "That does not add up"),
        ("9", "take 2 leaving 5", "does not add up"),
        ("9", "take 2 leaving 3 and 4", "That move is not allowed"),
        ("9 9", "take 2", "Which pile?"),
    ] {
        assert!(pipe(typed, &format!("play {words}")).out.contains(reply), "{words}: {typed}");
    }
}

#[test]
fn play_takes_moves_back_explains_and_names_the_losing_move() {
    let out = pipe("undo\n2\nundo\nwhy\n1\n3\n3\n", "play -g classic 9").out;
    for said in [
        "no move to take back",
        "taken back.\n\n  pile 1: 9",
        "smallest missing value is 1",
        "'take 2 from pile 1', or just '2'",
    ] {
        assert!(out.contains(said), "{said}: {out}");
    }
    assert!(out.ends_with("You win!\n") && out.lines().all(|line| line.len() <= 80), "{out}");
    let out = pipe("1\n1\n1\n", "play -g classic 9").out;
    assert!(
        out.contains(
            "You gave the win away with 'take 1 from pile 1, leaving 6'.\nYou could have won with 'take 3 from"
        ),
        "{out}"
    );
    assert!(pipe("1\n", "play -g classic 4").out.contains("No move of yours could have won"));
}

#[test]
fn a_word_is_told_where_the_commands_are() {
    assert!(pipe("moves\n", "play").out.contains("'moves' is not a move or a command"));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn on_a_terminal_the_up_arrow_brings_back_the_last_move() {
    // The terminal itself would echo what is typed before the first prompt.
    let script = r#"
        wait_for() { until [ "$(grep -c 'Your move' screen)" -ge "$1" ]; do sleep 0.05; done; }
        : > screen
        { wait_for 1; printf '1\r\033[A\r'; until grep -q win screen; do sleep 0.05; done; } |
            TERM=xterm script -qfec 'primenim play -g classic 8' /dev/null > screen
        grep -c 'You take 1' screen"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("play.sh"), script).unwrap();
    shell(&folder, "timeout 60 bash play.sh").gives(&["2"], 0, "");
}
