#![no_main]

use primenim::input::Layout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let layouts = [Layout::Auto, Layout::Lines, Layout::Whole, Layout::Counted, Layout::Tests];
    primenim_fuzz::check(bytes, layouts[usize::from(choice) % layouts.len()], choice >= 128);
    primenim::input::position(&String::from_utf8_lossy(bytes));
});
