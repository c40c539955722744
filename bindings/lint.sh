#!/usr/bin/env bash
# Checks the format and the types of the Lua and the C#. The C# compiler's analysers run whenever the package is built,
# and the JavaScript is `make lint`'s.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! hash lua-language-server stylua 2>/dev/null; then
    PATH=$(scripts/toolchain.sh lua-tools lua-language-server=3.17.1 stylua=2.5.2)/bin:$PATH
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mapfile -t lua < <(git ls-files '*.lua' ':!*/generated/*')
mapfile -t csharp < <(git ls-files '*.cs' ':!*/Generated/*')

stylua --check --indent-type Spaces "${lua[@]}"
luacheck --quiet --config bindings/lua/.luacheckrc "${lua[@]}" bindings/lua/segue/generated
# The example is checked beside the module, as a game has them.
cp -R bindings/lua/{segue,.luarc.json} examples/love "$work"
lua-language-server --check "$work" --checklevel Warning --logpath "$work/log" --metapath "$work/log/meta"
bindings/csharp/dotnet.sh format whitespace --folder --verify-no-changes --include "${csharp[@]}"
