#!/usr/bin/env bash
# Builds the page if it has changed, and serves it on this machine alone: scripts/page-serve.sh [PORT]
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/page-build.sh
exec node crates/lexact-web/tools/serve.js "${1:-8000}"
