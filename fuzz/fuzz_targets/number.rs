#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let value = primenim::input::number(text).ok();
    if let Ok(plain) = text.parse::<u64>() {
        assert_eq!(value, Some(plain));
    }
    // Parsing and conversion both round to the nearest float.
    if let (Some(value), Ok(float)) = (value, text.parse::<f64>()) {
        assert_eq!(value as f64, float);
    }
});
