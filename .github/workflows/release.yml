# Builds the npm packages and the wheels for every platform. A version tag also publishes them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linux builds run on an old glibc, so that they load on any later one.
          - { name: linux-x64, runner: ubuntu-24.04, image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, image: quay.io/pypa/manylinux_2_28_aarch64 }
          - { name: darwin-x64, runner: macos-15-intel, image: "" }
          - { name: darwin-arm64, runner: macos-15, image: "" }
          - { name: win32-x64, runner: windows-2025, image: "" }
          - { name: win32-arm64, runner: windows-11-arm, image: "" }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - if: matrix.image == ''
        uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - if: matrix.image != ''
        run: echo /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - run: npm ci --ignore-scripts
      - run: node scripts/package/release.mjs native dist
      - run: python -m pip wheel --no-deps --wheel-dir dist --config-settings "maturin.build-args=--compatibility pypi" .
      - name: Load what was built
        run: |
          node -e 'require("./bindings-node/lib/native/${{ matrix.name }}/tabhand.node")'
          python -m pip install dist/*.whl
          python -c 'import tabhand; print(tabhand.__version__)'
          tabhand --version
      - uses: actions/upload-artifact@v5
        with: { name: "${{ matrix.name }}", path: dist }

  main:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with: { targets: wasm32-unknown-unknown }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - if: github.ref_type == 'tag'
        name: Check the tag against the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci --ignore-scripts
      - run: node scripts/package/release.mjs main dist/main
      - run: pipx run build --sdist --outdir dist
      - uses: actions/upload-artifact@v5
        with: { name: main, path: dist }

  # Each registry has a job of its own, so that a failure at one doesn't hold up the other.
  npm:
    if: github.ref_type == 'tag'
    needs: [native, main]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v6
        with: { path: dist, merge-multiple: true }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      # The main package goes last, so that it never names one that isn't there yet. What is there
      # already is passed over, so that the job can be run again.
      - run: |
          for tarball in ./dist/*.tgz ./dist/main/*.tgz; do
            package=$(tar -xOf "$tarball" package/package.json | jq -r '.name + "@" + .version')
            [ -n "$(npm view "$package" version 2>/dev/null)" ] || npm publish "$tarball"
          done

  pypi:
    if: github.ref_type == 'tag'
    needs: [native, main]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v6
        with: { path: dist, merge-multiple: true }
      - run: mkdir python && mv dist/*.whl dist/*.tar.gz python
      - uses: pypa/gh-action-pypi-publish@release/v1
        with: { packages-dir: python, skip-existing: true }
