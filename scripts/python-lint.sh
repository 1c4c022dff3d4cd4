#!/usr/bin/env bash
# Lints the Python code, and checks its types and the direction of its imports.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/python-env.sh --tools-only
PATH=$PWD/target/python/venv/bin:$PATH

ruff check .
ruff format --check --exclude '*.md' .
PYTHONPATH=crates/lexact-python/python lint-imports --no-cache
mypy
