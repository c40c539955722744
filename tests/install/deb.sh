#!/usr/bin/env bash
# The Debian package holds the libraries and the tools, and names what they need.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$BUILD/CPackConfig.cmake" -B "$work"
dpkg-deb --extract segue_*.deb root
root/usr/bin/segue --version
for file in segue.h libsegue.a libsegue.so.0 segue.pc SegueConfig.cmake SeguePack.cmake segue.1 copyright; do
    [[ -n $(find root/usr -name "$file") ]] || fail "The package has no $file."
done
[[ $(dpkg-deb --field segue_*.deb Depends) == *libjansson* ]] || fail "The package does not depend on Jansson."
