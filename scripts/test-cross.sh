#!/usr/bin/env bash
# Runs the runtime's tests on 64-bit ARM under qemu, or on Windows under Wine.
# Usage: scripts/test-cross.sh aarch64|mingw
set -euo pipefail
cd "$(dirname "$0")/.."

start_wine() {
    export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/segue/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    # Wine stores file names in the locale's encoding.
    export LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    # Started by a test, Wine's services would keep its output open, and ctest would wait for them.
    wineserver --persistent=600 </dev/null &>/dev/null || true
    trap 'wineserver --kill || true' EXIT
    wineboot --init </dev/null &>/dev/null
}

platform=$1
scripts/cross-build.sh "$platform" all
if [[ $platform == mingw ]]; then
    start_wine
    scripts/build.sh build/release cross_listener
    timeout 600 build/release/bin/cross_listener wine "$PWD/build/mingw/bin/cross_player.exe"
fi
# What follows a failed allocation or read is the same for every processor, and slow to emulate.
left_out=none
[[ $platform != aarch64 ]] || left_out=faults
scripts/test.sh "build/$platform" "$left_out"
