#!/usr/bin/env bash
# Runs fuzzers under the address and undefined-behaviour sanitizers, each for FUZZ_SECONDS (600), and stops at a fault.
# Inputs that reach new code, and any that fails, are kept under build/fuzz/corpus.
# Usage: scripts/fuzz.sh [NAME]...    without a name, every fuzzer in tests/fuzz
set -euo pipefail
cd "$(dirname "$0")/.."

build=build/fuzz
untraced=-fsanitize-coverage-ignorelist=$PWD/tests/fuzz/untraced.txt
names=("$@")
if [[ ${#names[@]} == 0 ]]; then
    mapfile -t names < <(sed -n 's/^ *segue_add_fuzzer(\([a-z0-9_]*\).*/\1/p' tests/fuzz/CMakeLists.txt)
fi

scripts/build.sh "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DSEGUE_FUZZ=ON \
    -DCMAKE_{C,CXX}_FLAGS="-O2 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all $untraced" \
    "${names[@]/#/fuzz_}" "${names[@]/#/test_fuzz_}"

words=$PWD/tests/fuzz
mkdir -p "$build/corpus"
cd "$build/corpus"
for name in "${names[@]}"; do
    options=(-max_total_time="${FUZZ_SECONDS:-600}" -timeout=30 -malloc_limit_mb=1024 -artifact_prefix="$name-")
    if [[ -f $words/$name.dict ]]; then
        options+=(-dict="$words/$name.dict")
    fi
    mkdir -p "$name"
    "../tests/bin/test_fuzz_$name" "$name"
    if ! "../bin/fuzz_$name" "${options[@]}" "$name" >"$name.log" 2>&1; then
        tail -n 60 "$name.log"
        exit 1
    fi
    echo "$name: $(grep '^Done' "$name.log")"
done
