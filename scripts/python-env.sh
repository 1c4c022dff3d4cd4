#!/usr/bin/env bash
# Makes target/python/venv: the Python tools, and the package as it stands in the checkout, on a debug build.
# Run it again after a change to the Rust code. With --tools-only it builds nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
venv=$PWD/target/python/venv
tools=crates/lexact-python/tests/requirements.txt
export PIP_DISABLE_PIP_VERSION_CHECK=1

if ! cmp -s "$tools" "$venv/requirements.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --no-compile --requirement "$tools"
    cp "$tools" "$venv/requirements.txt"
fi
[[ ${1:-} == --tools-only ]] && exit
VIRTUAL_ENV=$venv "$venv/bin/maturin" develop --quiet --locked --profile dev
