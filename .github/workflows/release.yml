name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # musl is linked in, so this runs on any distribution, however old its C library.
          - { target: x86_64-unknown-linux-musl, os: ubuntu-latest }
          # This needs only DLLs that come with Windows, and is the target that .ci/windows tests.
          - { target: x86_64-pc-windows-gnu, os: ubuntu-latest, linker: gcc-mingw-w64-x86-64-win32, suffix: .exe }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-apple-darwin, os: macos-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: rustup target add "$TARGET"
      - if: matrix.linker
        run: .ci/apt ${{ matrix.linker }}
      - run: cargo build --locked --release --package followspec --target "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/${{ matrix.target }}/release/followspec${{ matrix.suffix }}
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v7
        with:
          pattern: "*-*-*"
          path: target/binaries
      - run: .ci/pack "$GITHUB_REF_NAME" target/binaries
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: target/dist

  # Each archive is used on its own system, with no checkout, before any is published.
  try:
    needs: pack
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, os: ubuntu-latest }
          - { target: x86_64-pc-windows-gnu, os: windows-latest }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives
      - run: |
          name=followspec-${GITHUB_REF_NAME#v}-$TARGET
          case $RUNNER_OS in
          Windows) unzip -q "$name.zip" -d "$name" ;;
          # Decompressed first, as Safari leaves it.
          macOS) gunzip "$name.tar.gz" && shasum -a 256 --check --ignore-missing SHA256SUMS && tar -xf "$name.tar" ;;
          *) tar -xf "$name.tar.gz" ;;
          esac
          cd "$name"
          ./followspec verify
          ./followspec run examples/scenarios/tour.toml --html tour.html
          ./followspec check tests/data/observed.jsonl --reading observed

  publish:
    needs: try
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives
      # A tag that was made on GitHub's page for releases has its release already.
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" followspec-* SHA256SUMS --clobber
