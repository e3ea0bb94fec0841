name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
      - run: cargo run --locked --release -- verify

  everything:
    # A container, so that .ci/run gets Debian 13's Mono, Chromium and Node 20. Its Rust is the
    # one that .ci/rust pins for the proof.
    runs-on: ubuntu-latest
    container: rust:1.95.0-trixie
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  site:
    # On the main branch, pages.yml runs this before it publishes.
    if: github.ref != 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: bash .ci/site
