#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, bytes).expect("a scratch file");
    if let Ok(summary) = primenim::verify::merge(&[&file]) {
        let counted: u128 = summary.counts.iter().map(|&count| u128::from(count)).sum();
        assert_eq!(counted, summary.piles.map_or(0, |piles| u128::from(*piles.end()) + 1));
    }
});
