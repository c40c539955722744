#!/usr/bin/env bash
# segue_install_content encodes as ENCODE says, and the manifest of the installation names the package.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

mkdir game
cp -r "$SOURCE/tests/fixtures/0.2/content" game
cat >game/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(Game C)
find_package(Segue 0.2 REQUIRED COMPONENTS cli)
segue_install_content(content DESTINATION plain ROOTS music/theme)
segue_install_content(content DESTINATION small ENCODE opus:24 ROOTS music/theme)
segue_install_content(content DESTINATION "one file.segue" ENCODE opus:24)
END
export XDG_CACHE_HOME=$work/cache
build_project game build -DCMAKE_PREFIX_PATH="$PREFIX"
cmake --install build --prefix "$work/shipped"

format_in() {
    "$PREFIX/bin/segue" info --json shipped/"$1"/audio/theme.* | sed -nE 's/.*"format": "(\w+)".*/\1/p'
}
[[ $(format_in plain) == flac ]] || fail "Without ENCODE the master was not copied."
[[ $(format_in small) == opus ]] || fail "With ENCODE the source is not Opus."
grep -qa OpusHead "shipped/one file.segue" || fail "The package in one file holds no Opus."
grep -qF "shipped/one file.segue" build/install_manifest.txt || fail "The manifest lacks the package."
for package in shipped/*; do
    "$PREFIX/bin/segue" verify "$package"
done
