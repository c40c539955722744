#!/usr/bin/env bash
# Configures a build folder, as a release unless the options say otherwise, and builds targets in it.
# Usage: scripts/build.sh FOLDER [-DOPTION=VALUE]... TARGET...
set -euo pipefail

folder=$1
shift
options=(-DCMAKE_BUILD_TYPE=Release)
while [[ $1 == -D* ]]; do
    options+=("$1")
    shift
done
if command -v ccache >/dev/null; then
    options+=(-DCMAKE_C_COMPILER_LAUNCHER=ccache)
fi

# Configuring each time picks up packages that were installed since the last.
cmake -S "$(dirname "$0")/.." -B "$folder" -G Ninja --log-level=NOTICE "${options[@]}"
cmake --build "$folder" --target "$@"
