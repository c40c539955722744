#!/usr/bin/env bash
# Installs what is missing of the packages that scripts/packages.txt lists for each purpose.
# Where there is no apt, or with SEGUE_SETUP=no, it only names them.
# Usage: scripts/setup.sh PURPOSE...
set -euo pipefail

packages_for() {
    awk -v wanted=" $* " 'index(wanted, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$(dirname "$0")/packages.txt" | sort -u
}

is_installed() {
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3 "$@"
}

mapfile -t wanted < <(packages_for "$@")
if ! command -v apt-get >/dev/null; then
    echo "If the build fails, install your system's equivalents of these Debian packages: ${wanted[*]}"
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

if [[ ${SEGUE_SETUP:-yes} == no ]]; then
    echo "Missing packages, which SEGUE_SETUP=no leaves to you: ${missing[*]}"
    exit 0
fi

echo "Installing missing packages: ${missing[*]}"
apt_get update || echo "Some package lists could not be updated; trying with the others." >&2
if ! apt_get install --yes --no-install-recommends "${missing[@]}" >/dev/null; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
fi
