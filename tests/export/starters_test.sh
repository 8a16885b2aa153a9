#!/bin/bash
# The adventure and the empty starter draw on the desktops, and go on from one save everywhere.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"
start_wine

for name in empty adventure; do
    for target in linux windows; do
        quietly run_on $target $name --seed 1 --ticks 400 --size 160x90 --quality low \
            --screenshot $target.png --save first.save
        [ ! -s errors ] || fail "$name complained on $target"
        (($(stat -c %s $target.png) > 5000)) || fail "$name drew next to nothing on $target"
    done
    bot=(--bot)
    [ $name != empty ] || bot=()
    for target in linux windows node; do
        report=$(run_on $target $name --load first.save "${bot[@]}" --headless --ticks 12000 \
            --save $target.save --report 2>errors) || fail "$name did not go on, on $target"
        [ $name = empty ] || expect "outcome == 'won'"
        quietly "$TEST_BUILD/bin/swarf" diff linux.save $target.save
    done
done
