#!/usr/bin/env bash
# Installs packages of conda-forge's, once, into a folder outside the checkout, and prints its path.
# Usage: scripts/toolchain.sh NAME PACKAGE=VERSION...
set -euo pipefail

folder=${XDG_CACHE_HOME:-$HOME/.cache}/segue/$1
shift
if [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs $*, from conda-forge: install micromamba, or put those programs on the PATH." >&2
        exit 1
    fi
    echo "Installing $* into $folder" >&2
    [[ -d $folder/conda-meta ]] && verb=install || verb=create
    micromamba "$verb" --yes --quiet --prefix "$folder" --channel conda-forge "$@" >&2
    echo "$*" >"$folder/installed"
fi
echo "$folder"
