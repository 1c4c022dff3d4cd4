#!/usr/bin/env bash
# Makes target/python/venv: the Python tools, and the package as it stands in the checkout, on a debug build.
# Run it again after a change to the Rust code.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-$PWD/target}
venv=$PWD/target/python/venv
sources=$PWD/crates/lexact-python/python
tools=crates/lexact-python/tests/requirements.txt

if ! cmp --silent "$tools" "$venv/requirements.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --requirement "$tools"
    cp "$tools" "$venv/requirements.txt"
fi
echo "$sources" >"$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/lexact.pth"

cargo build --quiet --locked --package lexact-python
ln -sf "$target/debug/liblexact_native.so" "$sources/lexact/_native.abi3.so"
