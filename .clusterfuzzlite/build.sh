#!/usr/bin/env bash
# Builds the fuzz targets into $OUT, each with its seeds and dictionary, as OSS-Fuzz and
# ClusterFuzzLite expect. Their image supplies cargo-fuzz and zip.
set -euo pipefail

mkdir -p "${OUT:?the folder for the targets}"
OUT=$(realpath "$OUT")
cd "$(dirname "$0")/../fuzz"

# For coverage the image's `cargo` turns every `cargo fuzz` command, even `list`, into a plain build
# with flags of its own. It ignores the arguments, but heeds the variable for the target folder.
sanitizer=${SANITIZER:-address}
export CARGO_TARGET_DIR=$PWD/target/sanitizer-$sanitizer
[[ $sanitizer == coverage ]] && sanitizer=none
host=$(rustc --print host-tuple)
cargo fuzz build --sanitizer "$sanitizer" --codegen-units 16 --target "$host"

for source in fuzz_targets/*.rs; do
    target=$(basename "$source" .rs)
    cp "$CARGO_TARGET_DIR/$host/release/$target" "$OUT/"
    seeds=$(mktemp -d)
    ./seed "$target" "$seeds" "$OUT/$target.dict"
    zip -qj "$OUT/${target}_seed_corpus.zip" "$seeds"/*
    rm -r "$seeds"
    printf '[libfuzzer]\nmax_len = 10000\n' >"$OUT/$target.options"
done
