# Builds the Python package: one abi3 wheel for each platform, and the source distribution.
name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["python/**", ".github/workflows/wheels.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out dist
          manylinux: auto
          rust-toolchain: stable
      - name: Test the wheel
        shell: bash
        run: |
          python -m pip install pytest pandas dist/*.whl
          pytest python/tests
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.runner }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v5
        with:
          name: sdist
          path: dist
