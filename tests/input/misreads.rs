//! Ordinary input that would get a wrong winner if a part of it were ignored.

use super::*;

#[track_caller]
fn check_in_prime_nim(cases: &[(&str, &[&str])]) {
    check_with(Layout::Auto, &|reader| reader.with_game_chosen(true).with_ids(false), cases);
}

#[test]
fn a_number_that_goes_with_the_piles_is_never_dropped() {
    for third in ["Piles 3", "P3", "Plie 3", "Pile 3 (max 10)", "Week 3", "third one"] {
        let sheet = format!("Pile 1,Pile 2,{third}\n2,3,4");
        check_in_prime_nim(&[(&sheet, &[&format!("!2: '{third}'*'Pile 1,Pile 2,{third}'")])]);
    }
    check_in_prime_nim(&[
        ("Pile 1,Plie 2,Pile 3\n2,3,4", &["!2: 'Plie 2'*"]),
        ("Plie 1,Pile 2,Pile 3\n2,3,4", &["!2: 'Plie 1'*"]),
        ("Pile 1,Pile 2,P3,P4\n2,3,4,5", &["!2: 'P3' and 'P4'*"]),
        ("heapA,heapB,haepC\n2,3,4", &["!2: 'haepC'*"]),
        ("min_pile,mid_pile,max_pile\n2,3,4", &["!2:*--columns min_pile,mid_pile,max_pile;"]),
        ("n,value1,value2\n2,2,3", &["!2:*--columns value1,value2;*--columns n;"]),
        ("Pile 1,Pile 2,Answer 3,Week,Team 2,Week 9,P3\n2,3,1,7,1,1,none", &["[2, 3]"]),
        ("n,score,max_piles\n2,2,3", &["[2]"]),
        (r#"{"n":[2,3],"value1":1,"value2":1,"max_pile":3}"#, &["[2, 3]"]),
    ]);
}

#[test]
fn a_list_or_an_object_under_the_name_of_an_id_counts() {
    check(
        Layout::Auto,
        false,
        &[
            (r#"{"n":2,"row":[2,3]}"#, &["!1: 'row'*--columns row;"]),
            ("n,row\n2,2 3", &["\"2 3\"=!2: 'row'*--columns row;"]),
            (r#"{"n":4,"case":{"misere":true}}"#, &["!1: 'case.misere'*--misere"]),
            (r#"{"n":4,"log":[[{"test":[{"max_take":2}]}]]}"#, &["!1:*--game"]),
            (r#"{"case":{"n":4}} {"row":[2,3]}"#, &["!1:*--columns case.n", "!1:*--columns row"]),
            (r#"{"id":[1,2],"n":4,"row":7,"name":"classic"}"#, &["[1,2]=[4]"]),
            (r#"{"id":{"row":[1,2]},"n":4,"notes":{"case":[3]}}"#, &[r#"{"row":[1,2]}=[4]"#]),
        ],
    );
    let named: Options = &|reader| reader.with_id("case".into()).with_ids(false);
    check_with(
        Layout::Auto,
        named,
        &[(r#"{"n":4,"case":{"misere":true}} {"n":4,"case":[1,2]}"#, &["[4]", "[4]"])],
    );
}
