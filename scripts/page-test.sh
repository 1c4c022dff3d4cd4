#!/usr/bin/env bash
# Builds the page, and plays it in Chromium, Firefox and WebKit.
# LEXACT may name a build of the command, which is otherwise built here.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/page-tools.sh
source scripts/page-tools.sh

need_browsers &
scripts/page-build.sh
wait $!
need_command dev

node --test --test-concurrency=2 --test-reporter=spec "$web"/tests/*.test.js
