#!/usr/bin/env bash
# Usage: scripts/package/wasm.sh [--if-possible]
# Builds the wasm file and its glue in target/wasm/pkg: optimised, and held to its size limit, unless
# TABHAND_PROFILE is dev. With --if-possible it does nothing on a machine that has no wasm toolchain,
# instead of installing one.
set -euo pipefail
cd "$(dirname "$0")/../.."
. scripts/wasm-toolchain.sh

LARGEST_GZIPPED=1750000

if [ "${1:-}" = --if-possible ] && ! has_wasm_target && ! has_cached_wasm_toolchain; then
  echo "Leaving out tabhand/wasm, which needs: rustup target add wasm32-unknown-unknown" >&2
  exit 0
fi

profile=wasm
if [ "${TABHAND_PROFILE:-}" = dev ]; then profile=wasm-dev; fi
scripts/with-wasm.sh cargo build --locked -p tabhand-wasm --profile $profile \
  --target wasm32-unknown-unknown --target-dir target/wasm
built=target/wasm/wasm32-unknown-unknown/$profile/tabhand_wasm.wasm
out=target/wasm/pkg
if [ "$out/$profile.done" -nt "$built" ]; then exit 0; fi

rm -rf "$out"
cargo run --quiet --locked -p tabhand-wasm-glue -- "$built" "$out"
if [ $profile = wasm-dev ]; then
  mv "$out/tabhand_bg.wasm" "$out/tabhand.wasm"
else
  # Functions that are alike compress best if they are left alike and put side by side, so this
  # gzips 5% smaller than -Oz does. The features are Rust's defaults.
  node_modules/.bin/wasm-opt -O2 --skip-pass=inlining-optimizing --skip-pass=simplify-locals \
    --skip-pass=simplify-locals-nostructure --reorder-functions-by-name \
    --strip-debug --strip-producers --enable-bulk-memory \
    --enable-multivalue --enable-mutable-globals --enable-sign-ext --enable-nontrapping-float-to-int \
    --enable-reference-types "$out/tabhand_bg.wasm" -o "$out/tabhand.wasm"
  size=$(gzip <"$out/tabhand.wasm" | wc -c)
  echo "tabhand.wasm is $size bytes gzipped, of $LARGEST_GZIPPED allowed." >&2
  # Another compiler's few bytes more are no reason to fail an install from git.
  [ "$size" -le $LARGEST_GZIPPED ] || [ "${1:-}" = --if-possible ]
fi
touch "$out/$profile.done"
