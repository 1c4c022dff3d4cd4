#!/usr/bin/env bash
# Every check of the Python package and the browser page. It installs what they need, mostly under target/.
set -euo pipefail
cd "$(dirname "$0")"
./python-test.sh
./page-test.sh
