#!/usr/bin/env bash
# Builds the source distribution from a clone of the last commit, installs it outside the checkout with the oldest Dask
# that it allows, and runs it there. It also checks that all of the package's extras can be installed together.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scripts/python-env.sh --tools-only
tools=$checkout/target/python/venv/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target} LEXACT_BOOK=$work/book PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

git clone --quiet "$checkout" "$work/clone"
(cd "$work/clone" && "$tools/maturin" sdist --out "$work")

# What is tried is the packaging, so the build is unoptimised. Profile settings of their own also keep these crates from
# replacing the checkout's builds.
settings=profile.dev.package
MATURIN_PEP517_ARGS="--profile dev --strip --compression-level 1 --config $settings.lexact.opt-level=0 \
--config $settings.lexact.debug=false --config $settings.lexact-check.debug=false" PATH=$tools:$PATH \
    pip wheel --quiet --no-deps --no-cache-dir --no-build-isolation --wheel-dir "$work" "$work"/lexact-*.tar.gz
wheel=$(echo "$work"/lexact-*-abi3-*.whl)

python3 -m venv --without-pip "$work/venv"
cd "$work/venv"
PATH=$PWD/bin:$PATH
install=("$tools/pip" --python bin/python install --quiet --no-compile)
"${install[@]}" --dry-run "${wheel}[cluster,slurm,kubernetes]"
oldest=$(sed -n 's/^cluster = \["distributed>=\(.*\)"\]/\1/p' "$checkout/pyproject.toml")
"${install[@]}" "${wheel}[cluster]" "distributed==$oldest"

python "$checkout/crates/lexact-python/tests/installed.py"
lexact generate --count 100 --seed 1 --case | lexact judge - --all-secrets --time-limit 1
lexact check mastermind strategy.json --pegs 3
lexact-cluster solve mastermind --pegs 3 --workers 1 --out cluster.json
cmp strategy.json cluster.json
echo "The source distribution installs and works, with Dask $oldest."
