//! The summary of `verify`.

use primenim::verify::Summary;
use serde::Serialize;

#[derive(Serialize)]
struct JsonSummary<'a> {
    from: u64,
    to: Option<u64>,
    ok: bool,
    counts: &'a [u64],
    primes: u64,
}

/// The first and the last pile. There is no last if nothing was covered.
fn ends(summary: &Summary) -> (u64, Option<u64>) {
    summary.piles.as_ref().map_or((0, None), |piles| (*piles.start(), Some(*piles.end())))
}

pub fn json(summary: &Summary) -> serde_json::Result<String> {
    let (from, to) = ends(summary);
    let Summary { counts, primes, .. } = summary;
    serde_json::to_string(&JsonSummary { from, to, ok: summary.is_ok(), counts, primes: *primes })
}

pub fn in_words(summary: &Summary) -> String {
    let (from, to) = match ends(summary) {
        (from, Some(to)) if summary.is_ok() => (from, to),
        _ => return "Not verified.".into(),
    };
    let width = summary.counts.iter().map(|count| count.to_string().len()).fold(5, usize::max);
    let rows: String = summary
        .counts
        .iter()
        .enumerate()
        .map(|(value, count)| format!("{value:>5}  {count:>width$}\n"))
        .collect();
    let plural = if summary.primes == 1 { "" } else { "s" };
    let proviso = if from == 0 { "" } else { ", if it holds below" };
    format!(
        "value  {:>width$}\n{rows}The range has {} prime{plural}.\nVerified: the rule holds for every pile from {from} to {to}{proviso}.",
        "piles", summary.primes
    )
}
