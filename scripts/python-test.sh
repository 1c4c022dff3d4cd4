#!/usr/bin/env bash
# Runs the Python package's tests, and checks its type stubs against the native module. Arguments go to pytest.
# LEXACT_NATIVE may name a build of that module, which is otherwise built here.
set -euo pipefail
cd "$(dirname "$0")/.."
sources=$PWD/crates/lexact-python/python

if [[ -n ${LEXACT_NATIVE:-} ]]; then
    scripts/python-env.sh --tools-only
    install "$LEXACT_NATIVE" "$sources/lexact/_native.abi3.so"
    export PYTHONPATH=$sources
else
    scripts/python-env.sh
fi
PATH=$PWD/target/python/venv/bin:$PATH
# The cluster tests start many processes. Without cached bytecode, each would compile Dask again.
unset PYTHONDONTWRITEBYTECODE
export PYTHONPYCACHEPREFIX=$PWD/target/python/bytecode

python -m mypy.stubtest --mypy-config-file pyproject.toml lexact._native
pytest --quiet "$@"
