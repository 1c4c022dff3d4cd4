#!/usr/bin/env bash
# Builds the page, lints it and checks its types.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/page-tools.sh
source scripts/page-tools.sh

scripts/page-build.sh
PATH=$PWD/$web/node_modules/.bin:$PATH
# The bindings exist on wasm only, so the workspace's own clippy does not see them.
wasm_cargo clippy --quiet -- -D warnings
prettier --log-level warn --check "$web"/{page,tests,tools,*.js}
eslint --config "$web/eslint.config.js" "$web" crates/lexact/src
tsc --project "$web"
tsc --project "$web/page/offline"
