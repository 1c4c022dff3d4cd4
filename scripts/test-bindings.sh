#!/usr/bin/env bash
# Every check of the Python package and the browser page. It installs what they need, mostly under target/.
set -euo pipefail
cd "$(dirname "$0")"

./python-lint.sh
./python-test.sh
./python-install.sh
./page-lint.sh
./page-test.sh
