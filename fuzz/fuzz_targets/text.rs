#![no_main]

use primenim::input::Layout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let layouts = [Layout::Auto, Layout::Lines, Layout::Whole, Layout::Counted, Layout::Tests];
    let layout = layouts[usize::from(choice) % layouts.len()];
    primenim_fuzz::check(bytes, layout, |reader| reader.with_header(choice >= 128));
    let _ = primenim::input::takes(bytes);
    primenim::input::position(&String::from_utf8_lossy(bytes));
});
