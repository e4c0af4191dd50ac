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
        format!("The exact table to {table_to} has {} lost piles of even size.", lost.len()),
        format!(
            "Each larger even pile is in one of {} cases, which use its residues modulo {depth} primes.",
            cases.len()
        ),
        format!("In each case one of two takes wins, and no take is above {largest_take}."),
        "A separate check, by division alone, accepts every case and finds none missing.".into(),
        format!("Proved: the only even piles that the first player loses are {}.", listed(lost)),
    ]
    .join("\n")
}
