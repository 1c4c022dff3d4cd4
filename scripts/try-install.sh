#!/usr/bin/env bash
# Packages the crates from a clone of the last commit, installs the command from those packages alone, and runs each
# kind of command. A file that is not committed, or not packaged, fails it. With --files-only it stops before it builds.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# What is tried is the packaging, so the build is unoptimised. It shares the checkout's dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target} LEXACT_BOOK=$work/book

git clone --quiet "$checkout" "$work/clone"
cd "$work/clone"
cargo package --quiet --locked --workspace --exclude lexact-python --exclude lexact-web --no-verify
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
[[ ${1:-} == --files-only ]] && exit
cargo install --quiet --debug --config profile.dev.package.lexact.opt-level=0 --root "$work/installed" \
    --path "$work/lexact-cli" "${patches[@]}"

cd "$work/installed"
PATH=$PWD/bin:$PATH
lexact generate --count 30 --seed 1 --case | lexact judge - --all-secrets --time-limit 1
lexact solve mastermind --pegs 3 --out strategy.json
lexact check mastermind strategy.json --pegs 3 --out strategy.html
lexact next wordle crane=..y.g audio=g....
[[ $(lexact delete cba) == 0 ]]
echo "The packaged crates install and work."
