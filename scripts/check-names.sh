#!/usr/bin/env bash
# Checks that a name in a header has one meaning: the headers of the runtime compile as one file, and so do the tools'.
set -euo pipefail
cd "$(dirname "$0")/.."

# together FLAGS PATHSPEC...
together() {
    local flags
    read -ra flags <<<"$1"
    shift
    git ls-files --cached --others --exclude-standard -- "$@" | sed 's/.*/#include "&"/' |
        cc -std=c11 -D_GNU_SOURCE -fsyntax-only -Werror -I. -Iinclude "${flags[@]}" -x c -
}

# The loops are templates, which each instruction set includes after its own definitions.
together "-Isrc $(pkg-config --cflags jansson)" 'src/*.h' ':!src/dsp/kernels/*_loops.h' ':!*/pitched_kernels.h'
together "-Itools -Itools/editor $(pkg-config --cflags libadwaita-1 libavformat jansson)" 'tools/*.h'
