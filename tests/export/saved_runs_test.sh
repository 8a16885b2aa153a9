#!/bin/bash
# A run saved on one platform goes on identically on all of them.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"
start_wine
targets=(linux windows node)

# Arguments: the target that saves, the game, and the options of its run.
check_save() {
    quietly run_on "$1" "$2" "${@:3}" --bot --headless --seed 4217 --ticks 900 --save first.save
    for target in "${targets[@]}"; do
        quietly run_on "$target" "$2" --load first.save --bot --headless --ticks 1500 \
            --save "$target.save" --record "$target.replay"
        quietly "$TEST_BUILD/bin/swarf" diff linux.save "$target.save"
        quietly run_on linux "$2" replay "$target.replay" --verify
    done
}

check_save linux scrapstorm arena --players 2
check_save windows scrapstorm arena --horde 1500
check_save node scrapstorm rush
check_save linux scrapstorm dungeon --players 2
check_save windows scrapstorm brawl --players 4
check_save node scrapstorm breach
check_save windows starter --players 2
