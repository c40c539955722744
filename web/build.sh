#!/usr/bin/env bash
# Builds the browser's library, the demo page and the demo's package into build/web/site, and any TARGET given.
# Usage: web/build.sh [TARGET...]
set -euo pipefail
cd "$(dirname "$0")/.."

site=build/web/site
native=build/release

# An emcc on the PATH is used as it is. Otherwise one is installed, once, outside the checkout.
find_emscripten() {
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/segue/emscripten
    command -v emcc >/dev/null && return
    if [[ ! -x $folder/bin/emcc ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "The browser build needs Emscripten 4: put emcc on the PATH, or install micromamba to fetch it." >&2
            exit 1
        fi
        echo "Installing Emscripten into $folder (2 GB)"
        micromamba create --yes --quiet --prefix "$folder" --channel conda-forge emscripten=4.0.9
    fi
    PATH=$folder/bin:$PATH
}

(
    find_emscripten
    sources=${SEGUE_DEPENDENCY_SOURCES-$(scripts/dependency-sources.sh)}
    # conda-forge's binaryen is too old for what linking at -O2 asks of it.
    scripts/build.sh build/web \
        -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1 -DSEGUE_BUILD_DEPENDENCIES=ON -DSEGUE_DEPENDENCY_SOURCES="$sources" \
        segue_web "$@"
)

scripts/build.sh $native segue_cli segue_demo_content
$native/bin/segue pack $native/demo/content -o $site/content
cp -R web/index.html web/demo $site
