#!/usr/bin/env bash
# Builds targets for another platform, in build/PLATFORM, with the dependencies from source.
# Usage: scripts/cross-build.sh aarch64|mingw TARGET...
set -euo pipefail
cd "$(dirname "$0")/.."

platform=$1
shift
sources=$(scripts/dependency-sources.sh)
# On ARM Linux the device library is the same code as on x86-64, and qemu has no sound libraries to give it.
[[ $platform == mingw ]] && device=ON || device=OFF
scripts/build.sh "build/$platform" -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/$platform.cmake" \
    -DSEGUE_BUILD_DEPENDENCIES=ON -DSEGUE_DEPENDENCY_SOURCES="$sources" -DSEGUE_DEVICE="$device" "$@"
