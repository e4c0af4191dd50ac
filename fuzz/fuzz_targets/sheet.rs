#![no_main]

use primenim::input::Layout;

/// Chance would take long to spell a header, so the first byte picks one.
const HEADERS: [&str; 8] = [
    "",
    "id,a,b\n",
    "a;name;game;misere;notes\n",
    "#,n,piles\n",
    "\"a\" \"b\"\n",
    "sep=|\n",
    "a\tid\tb\n",
    "\"id\",\"piles\"\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let input = [HEADERS[usize::from(choice % 8)].as_bytes(), bytes].concat();
    primenim_fuzz::check(&input, Layout::Auto, |reader| match choice / 8 % 6 {
        0 => reader,
        1 => reader.with_header(true),
        2 => reader.with_columns(vec!["a".into()]),
        3 => reader.with_columns(vec!["2".into()]).with_id("1".into()),
        4 => reader.with_kept(vec!["b".into(), "3".into()]),
        _ => reader.with_id("b".into()),
    });
});
