#!/usr/bin/env bash
# The shared libraries export exactly what the headers declare, and the static ones take no name that a game could want.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

sed -nE 's/^SEGUE_API [^(]*\b(segue_\w+)\(.*/\1/p' "$PREFIX"/include/segue/*.h "$SOURCE"/include/segue/internal/*.h |
    sort >declared
nm --dynamic --defined-only --just-symbols "$LIBRARIES"/libsegue*.so | grep -vE '^$|:$' | sort >exported
[[ -s declared ]] || fail "The headers declare nothing."
diff declared exported || fail "The headers (<) and the shared libraries (>) differ."

if nm --extern-only --defined-only --just-symbols "$LIBRARIES"/libsegue{,_disc,_device,_live}.a |
    grep -vE '^$|:$|^(segue|sg)_'; then
    fail "The static libraries define those names, which begin with neither segue_ nor sg_."
fi

needs "$LIBRARIES/libsegue_device.so" libsegue.so.0 || fail "The core library has no versioned name."
