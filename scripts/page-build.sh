#!/usr/bin/env bash
# Builds the page into target/page: static files that work from any folder of any web server.
# LEXACT_BIND may name a build of the tool that writes the JavaScript glue, which is otherwise built here.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/page-tools.sh
source scripts/page-tools.sh

need_node_packages
bind=${LEXACT_BIND:-target/bind/debug/bind}
# The module's last steps use one core, so the tool is built beside it.
[[ -n ${LEXACT_BIND:-} ]] || CARGO_PROFILE_DEV_DEBUG=false nice cargo build --locked --quiet --target-dir target/bind \
    --package lexact-web --features bind --bin bind &
wasm_cargo build
wait $!
"$bind" "target/wasm/$wasm/page/lexact_web.wasm" target/glue
node "$web/tools/bundle.js"
echo "The page is in target/page."
