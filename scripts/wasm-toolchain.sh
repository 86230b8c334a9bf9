# shellcheck shell=bash
# Finds a Rust that builds for wasm32. Where rustup can't add the target, conda-forge's compiler and
# its matching wasm32 library are kept in the user's cache, which every checkout shares.

WASM_RUST=1.96.0
WASM_TOOLCHAIN="${XDG_CACHE_HOME:-$HOME/.cache}/tabhand/rust-wasm-$WASM_RUST"

has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

has_cached_wasm_toolchain() { [ -f "$WASM_TOOLCHAIN/.installed" ]; }

cache_wasm_toolchain() {
  # An interrupted install leaves a folder that micromamba refuses.
  rm -rf "$WASM_TOOLCHAIN"
  micromamba create --yes --quiet --prefix "$WASM_TOOLCHAIN" --channel conda-forge \
    "rust=$WASM_RUST" "rust-std-wasm32-unknown-unknown=$WASM_RUST"
  touch "$WASM_TOOLCHAIN/.installed"
}
