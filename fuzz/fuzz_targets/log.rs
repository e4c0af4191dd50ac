#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    check(bytes.chunks_exact(2).map(line).collect::<String>().as_bytes());
});

/// Chance never finds a checksum, so each two bytes also stand for a sound line.
fn line(pair: &[u8]) -> String {
    let (from, piles) = (u64::from(pair[0]), u64::from(pair[1]) + 1);
    let to = from + piles - 1;
    let start = format!(
        r#"{{"version":1,"from":{from},"to":{to},"ok":true,"counts":[{piles},0,0,0,0,0,0,0,0,0,0,0],"primes":0"#
    );
    format!("{start},\"crc\":{}}}\n", crc32fast::hash(format!("{start}}}").as_bytes()))
}

fn check(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, bytes).expect("a scratch file");
    if let Ok(summary) = primenim::verify::merge(&[&file]) {
        let counted: u128 = summary.counts.iter().map(|&count| u128::from(count)).sum();
        assert_eq!(counted, summary.piles.map_or(0, |piles| u128::from(*piles.end()) + 1));
    }
}
