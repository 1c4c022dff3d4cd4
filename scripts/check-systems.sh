#!/usr/bin/env bash
# Type-checks the command for Windows and macOS, with the oldest Rust that Cargo.toml allows. Nothing is linked, so it
# needs no SDK. With --all it checks the command and the Python module for this system too.
# It gets that Rust from conda-forge where micromamba is on PATH, and otherwise with rustup.
set -euo pipefail
cd "$(dirname "$0")/.."
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
others=(x86_64-pc-windows-msvc x86_64-apple-darwin)

if command -v micromamba > /dev/null; then
    own=$PWD/target/tools/rust-$oldest
    libraries=("$(rustc --print host-tuple)" "${others[@]}")
    libraries=("${libraries[@]/#/rust-std-}")
    [[ -d $own/lib/rustlib/${others[-1]} ]] || micromamba create --quiet --yes --prefix "$own" --override-channels \
        --channel conda-forge --no-deps "rust=$oldest" "${libraries[@]/%/=$oldest}"
    PATH=$own/bin:$PATH
else
    rustup toolchain install "$oldest" --profile minimal "${others[@]/#/--target=}"
    export RUSTUP_TOOLCHAIN=$oldest
fi

check=(cargo check --quiet --locked --target-dir target/systems --config "build.rustflags=['-Dwarnings']")
[[ ${1:-} != --all ]] || "${check[@]}" --package lexact-cli --package lexact-python
"${check[@]}" --package lexact-cli "${others[@]/#/--target=}"
echo "The code type-checks for Windows and macOS with $(rustc --version)."
