#!/usr/bin/env bash
# The layer check refuses each kind of forbidden include, and allows the permitted ones.
set -euo pipefail
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cp -r "$TEST_SOURCE/engine" "$tree"

expect() {
    local wanted=$1 file=$2 status=0
    mkdir -p "$(dirname "$tree/$file")"
    printf '#include %s\n%s\n' "$3" "${4-}" >"$tree/$file"
    "$TEST_SOURCE/scripts/check_layers.py" "$tree" 2>/dev/null || status=$?
    rm "$tree/$file"
    [ "$status" -eq "$wanted" ] || { echo "$file including $3 gave status $status"; exit 1; }
}

expect 0 game/modes/a/rules/x.c '<swarf/sim.h>'
expect 0 game/shell/x.c '"modes/a/rules/a.h"'
expect 0 game/modes/a/show/x.c '"modes/a/rules/a.h"'
expect 0 game/modes/a/rules/x.c '"modes/a/show/a.h"' 'const sw_mode a_mode = {0};'
expect 1 game/modes/a/rules/x.c '"modes/a/show/a.h"'
expect 1 game/modes/a/show/x.c '"modes/a/view/a.h"'
expect 1 game/modes/a/show/x.c '<swarf/render.h>'
expect 1 engine/view/x.c '<swarf/play.h>'
expect 1 engine/core/x.c '<swarf/sim.h>'
expect 1 engine/sim/x.c '"view/gfx/device.h"'
expect 1 engine/sim/x.c '<SDL.h>'
expect 1 game/modes/a/rules/x.c '<swarf/render.h>'
expect 1 game/modes/a/rules/x.c '"modes/b/rules/b.h"'
expect 1 game/modes/a/view/x.c '"shell/shell.h"'
expect 1 game/shell/x.c '"sim/physics/world.h"'

# Two files of a mode's rules may call one way, but not both.
printf 'int first(void)\n{\n    return second();\n}\n' >"$tree/game/modes/a/rules/first.c"
expect 0 game/modes/a/rules/x.c '<swarf/sim.h>' $'int second(void)\n{\n    return 1; /* first() */\n}'
expect 1 game/modes/a/rules/x.c '<swarf/sim.h>' $'int second(void)\n{\n    return first();\n}'
