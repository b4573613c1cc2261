#!/usr/bin/env bash
# Builds the fuzz targets into $OUT, each with its seeds and dictionary, as OSS-Fuzz and
# ClusterFuzzLite expect. Their image supplies the nightly toolchain, cargo-fuzz and zip.
set -euo pipefail

mkdir -p "${OUT:?the folder for the targets}"
OUT=$(realpath "$OUT")
cd "$(dirname "$0")/../fuzz"

# For a coverage build the image supplies its own compiler flags.
sanitizer=${SANITIZER:-address}
[[ $sanitizer == coverage ]] && sanitizer=none
built=$PWD/target/sanitizer-$sanitizer
host=$(rustc --print host-tuple)
cargo fuzz build --sanitizer "$sanitizer" --codegen-units 16 \
    --target "$host" --target-dir "$built"

for target in $(cargo fuzz list); do
    cp "$built/$host/release/$target" "$OUT/"
    seeds=$(mktemp -d)
    ./seed "$target" "$seeds" "$OUT/$target.dict"
    zip -qj "$OUT/${target}_seed_corpus.zip" "$seeds"/*
    rm -r "$seeds"
    printf '[libfuzzer]\nmax_len = 10000\n' >"$OUT/$target.options"
done
