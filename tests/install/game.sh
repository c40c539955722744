# shellcheck shell=bash
# The example game, for the tests that build it.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# ship_game [OPTION]... builds and installs a copy of the game, and then deletes its sources, content and build.
ship_game() {
    cp -r "$SOURCE/examples/game" lantern
    cp -r "$BUILD/demo/content" lantern/content
    build_project lantern lantern/build -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON "$@"
    cmake --install lantern/build --prefix "$work/shipped"
    rm -rf lantern
}

# play_game lets the shipped game play itself, with SDL writing its sound to a file.
play_game() {
    "$BUILD/bin/segue" verify shipped/share/lantern/content
    SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw XDG_DATA_HOME=$work \
        shipped/bin/lantern --autoplay 4
    local sounding_bytes
    sounding_bytes=$(tr -d '\0' <heard.raw | wc -c)
    ((sounding_bytes > 48000)) || fail "The game was silent."
}
