#!/usr/bin/env bash
# SW_DESCRIBE compiles only if it lists every member once, with no help from warnings.
set -euo pipefail
compiler=$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$TEST_BUILD/CMakeCache.txt")

expect() {
    local status=0
    printf '#include <swarf/sim.h>\ntypedef struct thing { %s } thing;\nSW_DESCRIBE(thing, %s);\n' "$2" "$3" |
        "$compiler" -std=c17 -fsyntax-only -w -I "$TEST_SOURCE/engine/include" -x c - 2>/dev/null || status=1
    [ "$status" -eq "$1" ] || { echo "{ $2 } described as ($3) gave status $status"; exit 1; }
}

members='int a; bool b; bool c; float d[2]; sw_vec3 e; int f;'
expect 0 "$members" 'a, b, c, SW_ARRAY_OF(d), e, f'
expect 1 "$members" 'b, c, SW_ARRAY_OF(d), e, f'
expect 1 "$members" 'a, b, SW_ARRAY_OF(d), e, f'
expect 1 "$members" 'a, b, c, e, f'
expect 1 "$members" 'a, b, c, SW_ARRAY_OF(d), f'
expect 1 "$members" 'a, b, c, SW_ARRAY_OF(d), e'
expect 1 "$members" 'a, b, b, SW_ARRAY_OF(d), e, f'
expect 0 'int a; void *b;' 'a, SW_FIXED(b)'
expect 1 'int a; void *b;' 'a, b'
