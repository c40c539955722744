#!/usr/bin/env bash
# Installs for the other tests, and moves the result, since nothing installed may remember where it was put.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$BUILD" --prefix "$work/first"
rm -rf "$PREFIX"
mv first "$PREFIX"

"$PREFIX/bin/segue" --version
if grep -rF -e "$work" -e "$SOURCE" "$LIBRARIES/cmake" "$LIBRARIES/pkgconfig"; then
    fail "An installed file names a folder of this machine."
fi
