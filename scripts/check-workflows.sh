#!/usr/bin/env bash
# Lints the GitHub workflows with actionlint: the one on PATH, or else conda-forge's.
set -euo pipefail
cd "$(dirname "$0")/.."
own=$PWD/target/tools/actionlint
PATH=$PATH:$own/bin:$PWD/target/python/venv/bin
command -v actionlint > /dev/null ||
    micromamba create --quiet --yes --prefix "$own" --override-channels --channel conda-forge --no-deps actionlint=1.7.12
actionlint .github/workflows/*.yml
