#!/usr/bin/env bash
# Makes the opening book of the game `daily`, normal and hard: the opener and the second guesses.
# Usage: scripts/daily-book.sh [--choose SECONDS | --first WORD] [--each SECONDS] [--threads N]
set -euo pipefail
cd "$(dirname "$0")/.."
book=crates/lexact/data/book-daily.txt

# The program is built without the old book, which comes back if anything fails.
work=$(mktemp -d)
cp "$book" "$work/book"
trap 'cp "$work/book" "$book"; rm -r "$work"' EXIT
: >"$book"
cargo run --release -p lexact-cli --example daily_book -- "$work/entries" "$@"
cargo run --release -p lexact-cli --example daily_book -- "$work/entries" "$@" --hard
cat "$work/entries"/* >"$work/new"
mv "$work/new" "$work/book"
