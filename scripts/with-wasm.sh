#!/usr/bin/env bash
# Usage: scripts/with-wasm.sh COMMAND...
# Runs a command with a Rust that builds for wasm32 first on PATH, installing one if need be. That
# Rust may not be the machine's own, so give cargo `--target-dir target/wasm`.
set -euo pipefail
scripts=$(dirname "$0")
"$scripts/need.sh" wasm
. "$scripts/wasm-toolchain.sh"
has_wasm_target || export PATH="$WASM_TOOLCHAIN/bin:$PATH"
exec "$@"
