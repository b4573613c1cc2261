FROM gcr.io/oss-fuzz-base/base-builder-rust
# The image pins a nightly that is older than our minimum. Sanitizers rebuild the standard library.
ENV RUSTUP_TOOLCHAIN=nightly-2026-05-20
RUN rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
COPY . $SRC/nomhtml
WORKDIR $SRC/nomhtml
RUN printf '#!/bin/bash -eu\nexec "$SRC/nomhtml/.clusterfuzzlite/build.sh"\n' >"$SRC/build.sh"
