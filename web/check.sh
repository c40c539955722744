#!/usr/bin/env bash
# Installs the pinned tools, and runs one of package.json's scripts with them.
# Usage: web/check.sh lint|test
set -euo pipefail
cd "$(dirname "$0")"

# Some builds of Node.js bring their own npm, which Debian's package would conflict with.
command -v npm >/dev/null || ../scripts/setup.sh npm
npm ci --no-audit --no-fund --prefer-offline
npm run --silent "$1"
