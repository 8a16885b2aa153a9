#!/bin/bash
# What programs and users' files may rely on since version 1 is all still there.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
frozen=$TEST_SOURCE/tests/fixtures/v1
tool=$TEST_BUILD/bin/swarf

headers_hold() {
    "$TEST_SOURCE/scripts/api_surface.py" "$1" "$frozen/headers.txt"
}

# Returns whether the headers hold after an edit by sed.
headers_hold_after() {
    rm -rf "$scratch/headers"
    cp -r "$TEST_SOURCE/engine/include/swarf" "$scratch/headers"
    sed -i "$1" "$scratch/headers"/*.h
    headers_hold "$scratch/headers" 2>/dev/null
}

headers_hold "$TEST_SOURCE/engine/include/swarf" || fail "a public header has lost something"
headers_hold_after 's/^} sw_blast;/    int more;\n&/' || fail "a struct may grow at its end"
for edit in 's/^typedef struct sw_blast {/&\n    int more;/' 's/sw_physics_blast(/sw_physics_boom(/' \
    's/SW_MOVE_LOBBED/SW_MOVE_THROWN/' 's/\(sw_rig_kick(sw_rig \*rig\), float/\1, int/'; do
    ! headers_hold_after "$edit" || fail "a break went unnoticed: $edit"
done

while IFS=: read -r command flags; do
    read -r -a words <<<"$command"
    help=$("$TEST_BUILD/bin/${words[0]}" "${words[@]:1}" --help)
    for flag in $flags; do
        grep -qE -e "$flag([^a-z-]|$)" <<<"$help" || fail "$command has lost $flag"
    done
done <"$frozen/flags.txt"

# Replays and users' files call the game's content by name.
while read -r name; do
    [ -e "$TEST_SOURCE/content/$name" ] || fail "content/$name is gone"
done <"$frozen/content.txt"

"$tool" check "$frozen/content" >"$scratch/errors" 2>&1 || fail "old content has problems"
"$game" --check-content "$frozen/content" >"$scratch/errors" 2>&1 || fail "old tuning has problems"
for mode in arena rush dungeon brawl breach; do
    report=$("$game" $mode --content "$frozen/content" --bot --headless --seed 1 --ticks 2400 --report)
    expect "mode == '$mode' and seed == 1 and ticks > 0 and outcome and score > 0 and hash and player and counts"
done
