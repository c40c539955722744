#!/usr/bin/env bash
# Runs the tests of a build folder, on every core.
# Usage: scripts/test.sh FOLDER [CTEST OPTION]...
set -euo pipefail
exec ctest --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" --test-dir "$@"
