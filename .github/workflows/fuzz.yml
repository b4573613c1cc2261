name: Fuzz

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: read-all

jobs:
  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - name: Build the targets
        uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: address
      - name: Fuzz the change for ten minutes
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: address
          mode: code-change
          fuzz-seconds: 600

  fuzz:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - name: Build the targets
        uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: address
      - name: Fuzz for an hour
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: address
          mode: batch
          fuzz-seconds: 3600

  prune:
    if: github.event_name != 'pull_request'
    needs: fuzz
    runs-on: ubuntu-latest
    steps:
      - name: Build the targets
        uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: address
      - name: Minimise the corpus
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: address
          mode: prune
          fuzz-seconds: 600

  coverage:
    if: github.event_name != 'pull_request'
    needs: prune
    runs-on: ubuntu-latest
    steps:
      - name: Build the targets
        uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: coverage
      - name: Report what the corpus reaches
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: rust
          sanitizer: coverage
          mode: coverage
          fuzz-seconds: 600

  miri:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        include:
          - target: x86_64-unknown-linux-gnu
            flags: -C target-feature=+avx2
          - target: aarch64-unknown-linux-gnu
            flags: ""
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - name: Run the scanner's tests under Miri
        run: cargo +nightly miri test --target ${{ matrix.target }} --lib --no-default-features scan
        env:
          RUSTFLAGS: ${{ matrix.flags }}

  platforms:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        target: [aarch64-unknown-linux-gnu, wasm32-unknown-unknown, x86_64-pc-windows-gnu]
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add ${{ matrix.target }}
      - run: cargo check --locked --target ${{ matrix.target }} -p nomhtml
