#![no_main]

use primenim::input::{Layout, Pattern};

const WORDS: [&str; 12] =
    ["pile", "take", "_", "n", "m", "(", ")", "*n", "*m", "*2", "*1e18", "pile*n"];

// The bytes before the first line end choose the pattern's words, and the rest is the input.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = String::from_utf8_lossy(bytes).parse::<Pattern>();
    let Some(end) = bytes.iter().position(|&byte| byte == b'\n') else { return };
    let words: Vec<&str> = bytes[..end].iter().map(|&byte| WORDS[usize::from(byte) % 12]).collect();
    let Ok(pattern) = words.join(" ").parse::<Pattern>() else { return };
    let records = primenim_fuzz::check(&bytes[end + 1..], Layout::Auto, |reader| {
        reader.with_pattern(pattern.clone(), None)
    });
    // No count can make positions out of nothing.
    assert!(records.len() <= bytes.len());
});
