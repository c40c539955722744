#!/usr/bin/env bash
# Runs the tests of a build folder, except those that have the label given.
# Usage: scripts/test.sh FOLDER [LABEL]
set -uo pipefail

ctest=(ctest --test-dir "$1" --output-on-failure --no-tests=error)
left_out=${2:-none}
real_time='sound|window'
status=0

# A busy machine leaves gaps in what a sound server plays, whatever the program does. So the tests that listen to one
# run alone, and get three tries. All the others get one.
listening=(--label-regex "$real_time" --label-exclude "$left_out")
if [[ $("${ctest[@]}" "${listening[@]}" --show-only) != *'Total Tests: 0' ]]; then
    "${ctest[@]}" "${listening[@]}" --repeat until-pass:3 || status=1
fi
"${ctest[@]}" --label-exclude "$real_time|$left_out" --parallel "$(getconf _NPROCESSORS_ONLN)" || status=1
exit $status
