#!/usr/bin/env bash
# find_package gives the shared libraries, or the static ones on request.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

build_project "$SOURCE/tests/install/found" shared -DCMAKE_PREFIX_PATH="$PREFIX"
needs shared/consumer libsegue.so.0 || fail "The program does not use the shared library."
shared/consumer

build_project "$SOURCE/tests/install/found" static -DCMAKE_PREFIX_PATH="$PREFIX" -DSegue_USE_STATIC_LIBS=ON
! needs static/consumer libsegue || fail "The program uses a shared library of Segue's."
static/consumer
