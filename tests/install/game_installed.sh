#!/usr/bin/env bash
# The example game builds against the installed Segue, and plays its package.
# shellcheck source=tests/install/game.sh
source "$(dirname "$0")/game.sh"

ship_game -DCMAKE_PREFIX_PATH="$PREFIX"
needs shipped/bin/lantern libsegue.so.0 || fail "The game does not use the installed library."
play_game
