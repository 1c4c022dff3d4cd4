#!/usr/bin/env bash
# rustdoc with JSON output, for scripts/public_api.py. That output is unstable, so it needs RUSTC_BOOTSTRAP. Setting
# the variable here and not for cargo keeps the dependencies whose build scripts watch it from being built again.
RUSTC_BOOTSTRAP=1 exec rustdoc -Z unstable-options --output-format json "$@"
