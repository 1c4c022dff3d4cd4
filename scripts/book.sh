#!/usr/bin/env bash
# Makes the built-in opening book with the command itself: the five best openers for the games' own lists.
# Usage: scripts/book.sh [SECONDS_FOR_EACH]     An opening that is not proven in time is stored as unproven.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
book=crates/lexact/data/book.txt

# The command is built without the old book, which comes back if anything fails.
work=$(mktemp -d)
export LEXACT_BOOK=$work/entries
cp "$book" "$work/book"
trap 'cp "$work/book" "$book"; rm -r "$work"' EXIT
: >"$book"
cargo build --release -p lexact-cli

solve() { "${CARGO_TARGET_DIR:-target}/release/lexact" solve "$@" --rank 5 --time-limit "$seconds"; }
for game in wordle bulls jotto nerdle; do solve "$game"; done
solve wordle --hard
for length in 4 6 7 8; do solve wordle --length "$length"; done
solve nerdle --length 7
cat "$LEXACT_BOOK"/* >"$work/new"
mv "$work/new" "$work/book"
