name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      SHARD: ${{ matrix.shard }}/4
      # New cases every night. A failure prints its seed.
      SEED: ${{ github.run_number }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo run --locked --release -- verify --exhaustive --shard "$SHARD"
      - run: cargo run --locked --release -- verify --seconds 3600 --seed "$SEED" --shard "$SHARD"
      - if: matrix.shard == 1
        run: cargo run --locked --release -- verify --in examples/plays/playground.toml --seconds 600 --seed "$SEED"
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: verify-findings-${{ matrix.shard }}
          path: followspec-failure-*

  properties:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      FOLLOWSPEC_SEED: ${{ github.run_id }}
      FOLLOWSPEC_EFFORT: 200
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: echo "To repeat this run, set FOLLOWSPEC_SEED=$FOLLOWSPEC_SEED FOLLOWSPEC_EFFORT=$FOLLOWSPEC_EFFORT"
      - run: cargo test --locked

  fuzz-targets:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    outputs:
      targets: ${{ steps.list.outputs.targets }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo install cargo-fuzz --locked --debug
      - id: list
        # Naming the shell turns on pipefail.
        shell: bash
        run: cargo fuzz list | jq --raw-input --null-input --raw-output '"targets=\([inputs])"' >>"$GITHUB_OUTPUT"

  fuzz:
    needs: fuzz-targets
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.fuzz-targets.outputs.targets) }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo install cargo-fuzz --locked
      - uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.target }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.target }}-
      - run: fuzz/night 1h --target "$TARGET"
      # A night that finds something has grown the corpus too.
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.target }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: fuzz-findings-${{ matrix.target }}
          path: fuzz/findings
