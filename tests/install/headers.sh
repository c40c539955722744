#!/usr/bin/env bash
# Each installed header compiles alone, as C11 and as C++.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

for header in "$PREFIX"/include/segue/*.h; do
    flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$PREFIX/include" "$header")
    cc -std=c11 -x c "${flags[@]}"
    c++ -std=c++11 -x c++ "${flags[@]}"
done
