#!/usr/bin/env bash
# Measures the page: scripts/page-bench.sh [size] [start] [speed]
# LEXACT may name a release build of the command, which is otherwise built here.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/page-tools.sh
source scripts/page-tools.sh

need_chromium
need_command release
scripts/page-build.sh >&2
node "$web/tools/bench.js" "$@"
