#!/usr/bin/env bash
# Fills a folder for SEGUE_DEPENDENCY_SOURCES from the distribution's source packages, once, and prints its path.
# It needs no root, and leaves the system's apt configuration alone.
set -euo pipefail

sources=${XDG_CACHE_HOME:-$HOME/.cache}/segue/sources
declare -A package_of=([ogg]=libogg [vorbis]=libvorbis [flac]=flac [opus]=opus [opusfile]=opusfile [jansson]=jansson
    [cmocka]=cmocka)

private_apt_get() {
    apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=- -o Dir::Cache="$work" \
        -o Dir::State::lists="$work/lists" -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 "$@" >&2
}

# Lists the source archive beside each binary archive of this machine's own release.
list_source_archives() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands these fields.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        "Release: $release" 'Identifier: Packages' | grep -E ' (main|universe)$' | sort -u
}

unpack() {
    local name=$1 package=${package_of[$1]}
    private_apt_get source --download-only "$package"
    mkdir "$name"
    tar --extract --file "$package"_*.orig.tar.?z --directory "$name" --strip-components 1 --no-same-owner
    mv --no-target-directory "$name" "$sources/$name"
}

missing=()
for name in "${!package_of[@]}"; do
    [[ -d $sources/$name ]] || missing+=("$name")
done

if ((${#missing[@]} > 0)); then
    echo "Fetching the sources of ${missing[*]} into $sources" >&2
    mkdir -p "$sources"
    work=$(mktemp -d "$sources/.fetch.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    mkdir -p lists/partial
    list_source_archives >sources.list
    private_apt_get update
    for name in "${missing[@]}"; do
        unpack "$name"
    done
fi
echo "$sources"
