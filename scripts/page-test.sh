#!/usr/bin/env bash
# Builds the page, lints it, checks its types, and plays it in Chromium beside the command.
# LEXACT may name a build of the command, which is otherwise built here.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/page-tools.sh
source scripts/page-tools.sh

need_chromium &
scripts/page-build.sh
wait $!
need_command dev

PATH=$PWD/$web/node_modules/.bin:$PATH
# The bindings exist on wasm only, so the workspace's own clippy does not see them.
wasm_cargo clippy --quiet -- -D warnings &
prettier --log-level warn --check "$web"/{page,tests,tools,*.js}
eslint --config "$web/eslint.config.js" "$web" crates/lexact/src
tsc --project "$web"
wait $!

node --test --test-concurrency=2 --test-reporter=spec "$web"/tests/*.test.js
