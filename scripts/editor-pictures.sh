#!/bin/sh
# Renews the manual's pictures of the editor. Those of all its views, light and dark, stay in build/release/pictures.
set -eu
cd "$(dirname "$0")/.."
pictures=$PWD/build/release/pictures

scripts/setup.sh build editor test pictures
scripts/build.sh build/release segue_editor_pictures
mkdir -p "$pictures"
SEGUE_SCREENSHOTS=$pictures build/release/bin/segue-editor-pictures
for name in editor editor-sound editor-curves editor-mixer profiler; do
    convert "$pictures/$name-dark.png" -shave 5x5 png:- | pngquant --strip --speed 1 --nofs 128 >"docs/images/$name.png"
done
