#![no_main]

use primenim::input::{Layout, Record};
use serde_json::{Deserializer, Value};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    primenim_fuzz::check(bytes, Layout::JsonLines, |reader| reader);
    primenim_fuzz::check(bytes, Layout::Auto, |reader| {
        reader.with_columns(vec!["a".into()]).with_kept(vec!["b".into(), "input".into()])
    });
    let records = primenim_fuzz::check(bytes, Layout::Json, |reader| reader);
    let errors = || records.iter().filter_map(|record| record.piles().err());

    // Sound arrays and objects are never called broken, and mean what serde_json reads.
    let values: Result<Vec<Value>, _> = Deserializer::from_slice(bytes).into_iter().collect();
    if values.is_ok_and(|values| values.iter().all(|value| value.is_array() || value.is_object())) {
        assert!(errors().all(|error| !error.to_string().starts_with("broken JSON")));
    }
    if let Ok(batch) = serde_json::from_slice::<Vec<Vec<u64>>>(bytes) {
        assert!(records.iter().map(Record::piles).eq(batch.iter().map(|piles| Ok(&piles[..]))));
    }
});
