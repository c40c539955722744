#!/usr/bin/env bash
# Fetches SuperTuxKart's audio for the benchmark, once, and prints its folder. The download is 600 MB, of which 85 stay.
set -euo pipefail

folder=${XDG_CACHE_HOME:-$HOME/.cache}/segue/supertuxkart
if [[ ! -d $folder ]]; then
    echo "Fetching SuperTuxKart's audio into $folder" >&2
    mkdir -p "${folder%/*}"
    work=$(mktemp -d "$folder.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download supertuxkart-data >&2
    dpkg --fsys-tarfile supertuxkart-data_*.deb | tar --extract --wildcards '*.ogg'
    mv usr/share/games/supertuxkart/data "$folder"
fi
echo "$folder"
