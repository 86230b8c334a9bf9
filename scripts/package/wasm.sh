#!/usr/bin/env bash
# Usage: scripts/package/wasm.sh [--if-possible]
# Builds the optimised wasm file and its glue in target/wasm/pkg. With --if-possible it does nothing
# on a machine that has no wasm toolchain, instead of installing one.
set -euo pipefail
cd "$(dirname "$0")/../.."
. scripts/wasm-toolchain.sh

if [ "${1:-}" = --if-possible ] && ! has_wasm_target && ! has_cached_wasm_toolchain; then
  echo "Leaving out tabhand/wasm, which needs: rustup target add wasm32-unknown-unknown" >&2
  exit 0
fi

scripts/with-wasm.sh cargo build --locked -p tabhand-wasm --profile wasm \
  --target wasm32-unknown-unknown --target-dir target/wasm
built=target/wasm/wasm32-unknown-unknown/wasm/tabhand_wasm.wasm
out=target/wasm/pkg
if [ "$out/tabhand.wasm" -nt "$built" ]; then exit 0; fi

cargo run --quiet --locked -p tabhand-wasm-glue -- "$built" "$out"
# The features are Rust's defaults.
node_modules/.bin/wasm-opt -Oz --strip-debug --strip-producers --enable-bulk-memory \
  --enable-multivalue --enable-mutable-globals --enable-sign-ext --enable-nontrapping-float-to-int \
  --enable-reference-types "$out/tabhand_bg.wasm" -o "$out/tabhand.wasm"
