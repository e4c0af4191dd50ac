//! What `verify --outcomes` prints.

use primenim::verify::{Case, OutcomeProof};

use super::words::listed;

pub fn json(case: &Case) -> String {
    serde_json::json!({ "residues": case.residues, "takes": case.takes }).to_string()
}

pub fn in_words(proof: &OutcomeProof) -> String {
    if proof.fault.is_some() {
        return "Not proved.".into();
    }
    let OutcomeProof { table_to, lost, cases, .. } = proof;
    let depth = cases.iter().map(|case| case.residues.len()).max().unwrap_or(0);
    let largest_take = cases.iter().map(|case| case.takes[1]).max().unwrap_or(0);
    [
        format!("A direct calculation up to {table_to} finds {} lost piles of even size.", lost.len()),
        format!(
            "Each larger even pile is in one of {} cases, according to its remainders modulo the first {depth} odd primes.",
            cases.len()
        ),
        format!("Each case has two takes, one of which wins. No take is above {largest_take}."),
        "A separate check confirms each case, and that the cases cover every even pile.".into(),
        format!("Proved: the only even piles that the first player loses are {}.", listed(lost)),
    ]
    .join("\n")
}
