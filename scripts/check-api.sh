#!/usr/bin/env bash
# Checks the Rust documentation, and that the public API still has all that each release had.
# With --list it prints today's API instead, which is saved in crates/lexact/tests/api at a release.
set -euo pipefail
cd "$(dirname "$0")/.."

# These are clippy's features in .ci/run, so that its work on the dependencies is used again.
RUSTDOC=$PWD/scripts/rustdoc-json.sh RUSTDOCFLAGS="-D warnings" \
    cargo doc --locked --quiet --workspace --all-features --no-deps
crates=("${CARGO_TARGET_DIR:-target}"/doc/{lexact,lexact_check,lexact_cli}.json)

if [[ ${1:-} == --list ]]; then
    exec python3 scripts/public_api.py "${crates[@]}"
fi
for listing in crates/lexact/tests/api/*.txt; do
    python3 scripts/public_api.py --against "$listing" "${crates[@]}"
    echo "The API has all of $listing."
done
