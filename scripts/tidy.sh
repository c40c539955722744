#!/usr/bin/env bash
# Runs clang-tidy on every C file, or on those named, with the flags of the first build that compiles it. A file that
# none of them compiles borrows the flags of its nearest neighbour in the first.
# Usage: scripts/tidy.sh [FILE]...
set -euo pipefail
cd "$(dirname "$0")/.."

builds=(build/release build/aarch64 build/mingw)

build_of() {
    local build
    for build in "${builds[@]}"; do
        if grep -qsF "/$1\"" "$build/compile_commands.json"; then
            echo "$build"
            return
        fi
    done
    echo "${builds[0]}"
}

git ls-files -- "${@:-*.c}" | while read -r file; do
    echo "-p=$(build_of "$file") $file"
done | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics
