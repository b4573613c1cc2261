FROM gcr.io/oss-fuzz-base/base-builder-rust
COPY . $SRC/nomhtml
WORKDIR $SRC/nomhtml
RUN printf '#!/bin/bash -eu\nexec "$SRC/nomhtml/.clusterfuzzlite/build.sh"\n' >"$SRC/build.sh"
