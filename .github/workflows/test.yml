# Every check on Linux. On macOS and Windows, the tests that need nothing of Linux's.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        target: [test, cross-check]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with: { components: "clippy,rustfmt,rust-docs" }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - if: matrix.target == 'test'
        name: Install what takes root, and let tests hide files from a browser
        run: |
          sudo apt-get update
          sudo apt-get install -y openbox tesseract-ocr xvfb
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          echo "TABHAND_CHROME=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: make ${{ matrix.target }}

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: macos-15, tesseract: brew install tesseract }
          - { runner: windows-2025, tesseract: choco install --yes tesseract }
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with: { components: rust-docs }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - run: ${{ matrix.tesseract }}
      - if: runner.os == 'Windows'
        run: echo "$PROGRAMFILES\\Tesseract-OCR" >> "$GITHUB_PATH"
      - run: npm ci --ignore-scripts
      - run: cargo test --locked --no-fail-fast
      - if: ${{ !cancelled() }}
        run: node --test tests/mcp/tools.test.mjs
