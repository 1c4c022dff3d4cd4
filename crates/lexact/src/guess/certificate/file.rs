//! Writes a proof in the certificate format.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use foldhash::HashMap;
use serde_json::Value;

use super::node::Key;
use super::prover::Claim;

/// The claims that `root` rests on, one for each position. Neighbours in this order compress well.
pub(super) fn needed(root: &Claim) -> Vec<&Claim> {
    let mut best: HashMap<Key, &Claim> = HashMap::default();
    let mut level = vec![root];
    while !level.is_empty() {
        let mut premises: Vec<&Claim> = Vec::new();
        for claim in level.iter().flat_map(|claim| &claim.premises) {
            if best.get(&claim.key).is_none_or(|known| known.bound < claim.bound) {
                best.insert(claim.key, claim);
                premises.push(claim);
            }
        }
        // A stronger claim on the same position stands in for a weaker one.
        premises.retain(|claim| best[&claim.key].bound == claim.bound);
        level = premises;
    }
    let mut claims: Vec<&Claim> = best.into_values().collect();
    claims.sort_unstable_by_key(|claim| (claim.path.len(), &claim.path, claim.secret));
    claims
}

pub(super) fn write<'a>(header: &Value, claims: impl Iterator<Item = &'a Claim>) -> io::Result<Vec<u8>> {
    let mut file = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    writeln!(file, "{header}")?;
    for claim in claims {
        serde_json::to_writer(&mut file, &(&claim.path, claim.secret, claim.bound, &claim.symmetries))?;
        writeln!(file)?;
    }
    file.into_inner()?.finish()
}
