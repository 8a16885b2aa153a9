#!/usr/bin/env bash
# Rules, the engine under them, Bullet and Recast call no maths function of the system's, but for
# those whose result is exact and so the same everywhere.
set -euo pipefail
export LC_ALL=C
game=$TEST_BUILD/bin/scrapstorm
exact='^(sqrt|fabs|floor|ceil|trunc|l?l?round|l?l?rint|nearbyint|fmod|remainder|modf|frexp|ldexp|scalbn|copysign)f?$'

library() {
    ldd "$game" | awk -v name="$1" '$1 ~ name { print $3 }'
}
names() {
    nm "$@" | awk 'NF >= 2 { sub(/@.*/, "", $NF); print $NF }' | sort -u
}
# Prints those of the names on standard input that the game would take from the system's library.
foreign() {
    comm -12 - <(names -D --defined-only "$(library '^libm\\.so')") | grep -vE "$exact" |
        comm -23 - <(names "$@" --defined-only --extern-only "$game") || true
}

own=("$TEST_BUILD"/game/*rules*.a "$TEST_BUILD"/engine/libswarf_{core,asset,sim}.a)
mapfile -t shared < <(library 'Bullet|LinearMath|Recast')
[ ${#shared[@]} -ge 4 ] || { echo "Bullet and Recast were not found"; exit 1; }
names -u "${own[@]}" | grep -x cosf >/dev/null || { echo "the rules' calls were not found"; exit 1; }
[ "$(echo erff | foreign)" = erff ] || { echo "a foreign function goes unnoticed"; exit 1; }

found=$(names -u "${own[@]}" | foreign; names -D -u "${shared[@]}" | foreign -D)
[ -z "$found" ] || { printf 'taken from the system; see cmake/Math.cmake:\n%s\n' "$found"; exit 1; }

# cglm's SIMD paths round differently. A game gets its flags from here, as from CMake.
read -r -a flags < <(sed -n 's/^Cflags: [^ ]*//p' "$TEST_BUILD/packaging/swarf.pc")
simd=$(cc -E -dM -march=native "${flags[@]}" "$TEST_SOURCE/engine/include/swarf/math.h" \
    -I "$TEST_SOURCE/engine/include" | grep -E '^#define CGLM_(SSE|AVX|NEON|SIMD)' || true)
[ -z "$simd" ] || { printf 'cglm uses SIMD:\n%s\n' "$simd"; exit 1; }
