#!/usr/bin/env bash
# Runs clang-tidy on every C file, or on those named, with the flags of the first build that compiles it.
# Usage: scripts/tidy.sh [FILE]...
set -euo pipefail
cd "$(dirname "$0")/.."

arguments_for() {
    local build
    for build in build/release build/aarch64 build/mingw; do
        if grep -qsF "/$1\"" "$build/compile_commands.json"; then
            echo "$1 -p $build"
            return
        fi
    done
    # The rest is the browser's, or plain C. Emscripten's headers are for a later Clang, so WASI's stand in.
    echo "$1 -- -std=c11 -D_XOPEN_SOURCE=700 -Iinclude -Isrc -Itests --target=wasm32-wasi -msimd128"
}

git ls-files -- "${@:-*.c}" | while read -r file; do arguments_for "$file"; done |
    xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics
