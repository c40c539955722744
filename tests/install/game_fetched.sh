#!/usr/bin/env bash
# The example game fetches Segue from a git URL, builds it as part of itself, and plays its package.
# shellcheck source=tests/install/game.sh
source "$(dirname "$0")/game.sh"

# A repository of the files as they are now, committed or not.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
mkdir segue
cp -r "$SOURCE"/{CMakeLists.txt,cmake,include,src,tools} segue
git -C segue init --quiet --initial-branch main
git -C segue add .
git -C segue -c user.name=test -c user.email=test@invalid commit --quiet --message Segue

ship_game -DSEGUE_GIT_URL="file://$work/segue"
rm -rf segue
[[ $(ls shipped/bin) == lantern && ! -e shipped/include ]] || fail "Segue installed itself with the game."
play_game
