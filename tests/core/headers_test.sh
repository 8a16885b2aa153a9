#!/usr/bin/env bash
# Each public header compiles alone as C, and all do as C++. The libraries define every function
# that the headers declare, and no name without the engine's prefix.
set -euo pipefail
export LC_ALL=C
include=$TEST_SOURCE/engine/include
setting() {
    sed -n "s/^$1:[A-Z]*=//p" "$TEST_BUILD/CMakeCache.txt"
}
refuse() {
    [ -z "$2" ] || { printf '%s:\n%s\n' "$1" "$2"; exit 1; }
}

# Clang calls an inline function unused when its header is the file being compiled.
flags=(-fsyntax-only -Wall -Wextra -Wno-unused-function -Werror -I "$include")
"$(setting CMAKE_C_COMPILER)" -std=c17 -Wpedantic "${flags[@]}" -x c "$include"/swarf/*.h
printf '#include "%s"\n' "$include"/swarf/*.h |
    "$(setting CMAKE_CXX_COMPILER)" -std=c++17 "${flags[@]}" -x c++ -

refuse "macros and types without a prefix" "$(
    grep -hE '^(#define|(typedef )?(struct|enum) [a-z]|\} [a-z])' "$include"/swarf/*.h |
        grep -vE '^(#define (SW_|SWARF_|CGLM_)|(typedef )?(struct|enum) sw_|\} sw_)' || true)"

# C++ names and those that a sanitizer adds start with an underscore or have a dot. The maths keeps
# its usual names.
defined=$(nm --defined-only --extern-only "$TEST_BUILD"/engine/libswarf_*.a |
    awk '/:$/ { object = $1 } NF == 3 && object != "musl_math.o:" && $3 !~ /^_|\./ { print $3 }' | sort -u)
refuse "symbols without a prefix" "$(grep -v '^sw_' <<<"$defined" || true)"

declared=$(grep -hvE '^(static|typedef)' "$include"/swarf/*.h | grep -E '^[a-z]' | grep -oE '\bsw_[a-z0-9_]+\(' |
    tr -d '(' | sort -u)
refuse "functions that are declared but not defined" \
    "$(comm -23 <(echo "$declared") <(echo "$defined"))"
