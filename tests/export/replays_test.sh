#!/bin/bash
# A run recorded on one platform has the same hash at every tick on the others.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"
start_wine
targets=(linux windows node)
ticks=3600

# Arguments: the game, and the replay.
verify_everywhere() {
    for target in "${targets[@]}"; do
        quietly run_on "$target" "$1" replay "$2" --verify
        grep -qE "verified: [0-9]{3,} ticks" errors || fail "$target did not verify $2"
    done
}

for mode in arena rush dungeon brawl breach; do
    quietly "$game" $mode --bot --headless --seed 4217 --ticks $ticks --record $mode.replay
    verify_everywhere scrapstorm $mode.replay
done
quietly "$game" arena --horde 1500 --bot --headless --seed 2 --ticks 900 --record horde.replay
verify_everywhere scrapstorm horde.replay

declare -A modes=([linux]=dungeon [windows]=brawl [node]=breach)
for maker in "${targets[@]}"; do
    quietly run_on "$maker" scrapstorm "${modes[$maker]}" --bot --headless --seed 2 --ticks $ticks \
        --record "Ελένη on $maker.replay"
    quietly "$game" replay "Ελένη on $maker.replay" --verify
    verify_everywhere scrapstorm "Ελένη on $maker.replay"
done

quietly run_on windows starter --bot --headless --seed 1 --ticks 1200 --record starter.replay
verify_everywhere starter starter.replay

# A proof can fail, and each platform's exit status says so.
for target in "${targets[@]}"; do
    status=0
    run_on "$target" scrapstorm replay "$TEST_SOURCE/tests/fixtures/v1/arena.replay" --verify &>errors ||
        status=$?
    [ $status = 1 ] || fail "a replay of older rules ended with $status on $target"
done
