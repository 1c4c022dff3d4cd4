#!/usr/bin/env bash
# Builds the page into target/page: static files that work from any folder of any web server.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/page-tools.sh
source scripts/page-tools.sh

need_node_packages
# The module's last steps use one core, so the tool is built beside it.
CARGO_PROFILE_DEV_DEBUG=false nice cargo build --locked --quiet --target-dir target/bind --package lexact-web \
    --features bind --bin bind &
wasm_cargo build
wait $!
target/bind/debug/bind "target/wasm/$wasm/page/lexact_web.wasm" target/glue
node "$web/tools/bundle.js"
echo "The page is in target/page."
