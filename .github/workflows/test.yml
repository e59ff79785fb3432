name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install --profile minimal --no-self-update ${{ env.RUSTUP_TOOLCHAIN }}
      # Each image has a C and C++ compiler already.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - run: cargo test --locked --no-fail-fast

  lint:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: source .ci/install && .ci/lint && .ci/lint-workers
