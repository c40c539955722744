#!/usr/bin/env bash
# Prints the API reference, made from the comments of the public headers.
# Usage: scripts/api-reference.sh >docs/api.md
set -euo pipefail
cd "$(dirname "$0")/../include/segue"

headers=(base engine load sound bus music game save events inspect log output device files disc replay content analysis)

echo "# API reference"
echo
echo "Made from the headers' comments by \`scripts/api-reference.sh\`. \`<segue/segue.h>\` includes them all:"
echo
for header in "${headers[@]}"; do echo "[$header.h](#${header}h)"; done

# Each paragraph of a header is a comment, if it has one, and the code that follows it.
for header in "${headers[@]}"; do
    printf '\n## %s.h\n' "$header"
    awk -v RS= '
        {
            code = $0
            prose = ""
        }
        code ~ /^\/\*/ {
            prose = substr(code, 4, index(code, "*/") - 5)
            code = substr(code, index(code, "*/") + 3)
            gsub(/\n \* ?/, "\n", prose)
            gsub(/(segue|SEGUE)_[A-Za-z0-9_]*/, "`&`", prose)
        }
        code ~ /^SEGUE_API / {
            sub(/^SEGUE_API /, "", code)
            gsub(/\n          /, "\n", code)
        }
        code ~ /^typedef (struct|enum) / ? match(code, /segue_[a-z0-9_]+ /) : code !~ /^(#|enum)/ && match(code, /segue_[a-z0-9_]+[()]/) {
            printf "\n### %s\n", substr(code, RSTART, RLENGTH - 1)
        }
        prose != "" { printf "\n%s\n", prose }
        code !~ /^#/ { printf "\n```c\n%s\n```\n", code }
    ' "$header.h"
done
