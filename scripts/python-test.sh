#!/usr/bin/env bash
# Every check of the Python code: lints, types, tests, and the package installed in two ways outside the checkout.
# It installs what it needs under target/. Debug builds keep it quick, since `cargo test` has made most of them.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
step() { printf '\n== Python: %s\n' "$1"; }

step "tools and build"
scripts/python-env.sh
tools=$checkout/target/python/venv/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target} LEXACT_BOOK=$work/book PIP_DISABLE_PIP_VERSION_CHECK=1

step "lints and types"
"$tools/ruff" check .
"$tools/ruff" format --check --exclude '*.md' .
"$tools/lint-imports" --no-cache
"$tools/mypy"
"$tools/python" -m mypy.stubtest --mypy-config-file pyproject.toml lexact._native

step "tests"
"$tools/pytest" --quiet

# Installs $2 in a fresh environment called $1, and runs the main job there.
try() (
    python3 -m venv --without-pip "$work/$1"
    cd "$work/$1"
    "$tools/pip" --python bin/python install --quiet "$2"
    PATH=$PWD/bin:$PATH
    python "$checkout/crates/lexact-python/tests/installed.py"
    lexact generate --count 100 --seed 1 --case | lexact judge - --all-secrets
    lexact check mastermind strategy.json --pegs 3
)

step "installing the wheel"
"$tools/maturin" build --quiet --locked --profile dev --strip --compression-level 1 --out "$work"
try from-wheel "$(echo "$work"/lexact-*-abi3-*.whl)"

step "installing from the last commit's git URL"
# A clone's crates are built anew. Unoptimised that is quick, and with settings of their own they do not
# replace the checkout's builds.
settings=profile.dev.package
MATURIN_PEP517_ARGS="--locked --profile dev --strip --compression-level 1 --config $settings.lexact.opt-level=0 \
--config $settings.lexact.debug=false --config $settings.lexact-check.debug=false" \
    try from-git "git+file://$checkout@$(git rev-parse HEAD)"
echo "Both installs work."
