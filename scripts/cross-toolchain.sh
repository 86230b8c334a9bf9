# shellcheck shell=bash
# Finds a Rust that can check for Windows and macOS. Where rustup can't add those targets,
# conda-forge's compiler and its libraries for them are kept in the user's cache.

CROSS_TARGETS=(x86_64-pc-windows-msvc aarch64-apple-darwin)
CROSS_RUST=1.96.0
CROSS_TOOLCHAIN="${XDG_CACHE_HOME:-$HOME/.cache}/tabhand/rust-cross-$CROSS_RUST"

has_cross_targets() {
  local target
  for target in "${CROSS_TARGETS[@]}"; do
    [ -d "$(rustc --print target-libdir --target "$target" 2>/dev/null)" ] || return 1
  done
}

cache_cross_toolchain() {
  local libraries=("${CROSS_TARGETS[@]/#/rust-std-}")
  # An interrupted install leaves a folder that micromamba refuses.
  rm -rf "$CROSS_TOOLCHAIN"
  micromamba create --yes --quiet --prefix "$CROSS_TOOLCHAIN" --channel conda-forge \
    "rust=$CROSS_RUST" "${libraries[@]/%/=$CROSS_RUST}"
  touch "$CROSS_TOOLCHAIN/.installed"
}
