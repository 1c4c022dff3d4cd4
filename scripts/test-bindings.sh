#!/usr/bin/env bash
# Every check of the Python package and the browser page. It installs what they need, mostly under target/.
set -euo pipefail
cd "$(dirname "$0")"

# Python's checks leave a core idle.
./page-lint.sh &
trap 'kill $(jobs -p) 2> /dev/null || true' EXIT
./python-test.sh
wait $!
./page-test.sh
