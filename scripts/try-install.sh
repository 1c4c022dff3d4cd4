#!/usr/bin/env bash
# Installs the command outside the checkout, from the last commit's git URL and from the packaged
# crates, and runs each kind of command with both.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Unoptimised builds that share their dependencies keep this quick; what is tried is the packaging.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target} LEXACT_BOOK=$work/book
quickly=(--quiet --debug --config profile.dev.package.lexact.opt-level=0)

try() (
    PATH=$1/bin:$PATH
    cd "$1"
    lexact generate --count 100 --seed 1 --case | lexact judge - --all-secrets --time-limit 1
    lexact solve mastermind --out strategy.json
    lexact check mastermind strategy.json --out strategy.html
    lexact next wordle crane=..y.g audio=g....
    [[ $(lexact delete cba) == 0 ]]
)

cargo install "${quickly[@]}" --locked --root "$work/from-git" --git "file://$checkout" --rev "$(git rev-parse HEAD)" lexact-cli
try "$work/from-git"

cargo package --quiet --locked --workspace --exclude lexact-python --exclude lexact-web --no-verify --allow-dirty
patches=()
for crate in lexact-check lexact lexact-cli; do
    id=$(cargo pkgid --package "$crate")
    mkdir "$work/$crate"
    tar -xzf "$CARGO_TARGET_DIR/package/$crate-${id##*[#@]}.crate" --touch -C "$work/$crate" --strip-components 1
    ls "$work/$crate"/{LICENSE-MIT,LICENSE-APACHE,README.md} >/dev/null
    # crates.io shows a README without the files beside it, so a relative link would lead nowhere.
    grep -oE '\]\([^)]*' "$work/$crate/README.md" | grep -v '(https:' && exit 1
    [[ $crate == lexact-cli ]] || patches+=(--config "patch.crates-io.$crate.path='$work/$crate'")
done
ls "$work/lexact/data/LICENSE-SCOWL" >/dev/null
cargo install "${quickly[@]}" --root "$work/from-crates" --path "$work/lexact-cli" "${patches[@]}"
try "$work/from-crates"
echo "Both installs work."
