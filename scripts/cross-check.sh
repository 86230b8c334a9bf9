#!/usr/bin/env bash
# Runs clippy on the workspace and its tests for Windows and macOS. Any warning fails it.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/cross-toolchain.sh

if ! has_cross_targets; then
  export PATH="$CROSS_TOOLCHAIN/bin:$PATH"
  export "CARGO_TARGET_$(rustc --print host-tuple | tr a-z- A-Z_)_LINKER=cc"
fi
out="${CARGO_TARGET_DIR:-$PWD/target}/cross"
mkdir -p "$out"

# Two dependencies compile C, which takes the other system's headers. A check reads none of that, so
# their compiler and archiver are a script that only creates the files it is asked for.
cat >"$out/no-cc" <<'SCRIPT'
#!/bin/sh
for word; do
  word=${word#-Fo}
  word=${word#-out:}
  case $word in /*.o | /*.a | /*.lib) [ -e "$word" ] || : >"$word" ;; esac
done
SCRIPT
chmod +x "$out/no-cc"
for target in "${CROSS_TARGETS[@]}"; do
  export "CC_${target//-/_}=$out/no-cc" "AR_${target//-/_}=$out/no-cc"
done

cargo clippy --locked --workspace --all-targets --keep-going --target-dir "$out" \
  "${CROSS_TARGETS[@]/#/--target=}" "$@" -- -D warnings
