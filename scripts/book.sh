#!/usr/bin/env bash
# Makes the built-in opening book with the command itself: the five best openers for the games' own lists.
# Usage: scripts/book.sh [SECONDS_FOR_EACH]     An opening that is not proven in time is stored as unproven.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
book=crates/lexact/data/book.txt

# The command must not read the old book while it makes the new one.
: >"$book"
cargo build --release -p lexact-cli
LEXACT_BOOK=$(mktemp -d)
export LEXACT_BOOK
trap 'rm -r "$LEXACT_BOOK"' EXIT

for puzzle in "wordle" "wordle --hard" "bulls" "jotto" "nerdle"; do
    read -ra options <<<"$puzzle"
    "${CARGO_TARGET_DIR:-target}/release/lexact" solve "${options[@]}" --rank 5 --time-limit "$seconds"
done
cat "$LEXACT_BOOK"/* >"$book"
