#!/usr/bin/env bash
# A program of each earlier release, whose headers are in tests/fixtures, runs with today's shared libraries.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

libraries=(-L "$LIBRARIES" "-Wl,-rpath,$LIBRARIES" -lsegue_live -lsegue_device -lsegue_disc -lsegue)

# describer INCLUDE writes a program that declares each call of those headers again and links to it, and that prints
# each constant, the place and size of each member, and the size of each struct that cannot grow.
describer() {
    local text
    text=$(cc -E -P -I "$1" "$1/segue/segue.h")
    printf '#include <segue/segue.h>\n#include <stdio.h>\n'
    awk '/^SEGUE_API/, /;$/' "$1"/segue/*.h
    printf '%s\n' '#define SHOW(value) printf("%s = %ld\n", #value, (long)(value));'
    echo '#define MEMBER(type, name) SHOW(offsetof(type, name)) SHOW(sizeof(((type *)0)->name))'
    echo 'int main(void) {'
    sed -nE 's/^SEGUE_API [^(]*\b(segue_\w+)\(.*/{ void (*volatile call)(void) = (void (*)(void))\1; SHOW(!call) }/p' "$1"/segue/*.h
    grep -oE '\bSEGUE_[A-Z0-9_]+' <<<"$text" | sort -u | sed 's/.*/SHOW(&)/'
    awk '/^typedef struct segue_[a-z0-9_]+ \{/ { type = $3; grows = 0; next }
         type && /^}/ { if (!grows) print "SHOW(sizeof(" type "))"; type = "" }
         type && match($0, /\(\*[a-z_]+\)/) { print "MEMBER(" type ", " substr($0, RSTART + 2, RLENGTH - 3) ")" }
         type && !/[()]/ && match($0, /[a-z_0-9]+(\[[0-9]+\])?;/) {
             name = substr($0, RSTART); sub(/[[;].*/, "", name)
             grows = grows || name == "size"
             print "MEMBER(" type ", " name ")"
         }' <<<"$text"
    echo '}'
}

for old in "$SOURCE"/tests/fixtures/*/include; do
    describer "$old" >describe.c
    cc -I "$old" describe.c "${libraries[@]}" -o before
    cc -I "$PREFIX/include" describe.c "${libraries[@]}" -o today
    ./before >before.txt
    ./today >today.txt
    grep -qF 'offsetof(segue_config, log_user)' before.txt || fail "The members in $old were not found."
    diff before.txt today.txt || fail "The headers in $old (<) and today's (>) differ."
done

cd "$SOURCE/tests/fixtures/0.1"
cc -I include "$SOURCE/tests/install/old_game.c" "${libraries[@]}" -o "$work/game"
needs "$work/game" libsegue.so.0 || fail "The library's name has changed, so no old program would find it."
"$work/game"
