#!/bin/bash
# Rush from the command line, and in a real window.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"

for arguments in "0" "-1" "1e9" "fast" "1 0" "1 -3" "1 1000000" "1 many" "--speed 0" "--lives 0"; do
    read -ra words <<<"$arguments"
    status=0
    "$game" rush "${words[@]}" --headless 2>"$scratch/errors" || status=$?
    [ "$status" = 2 ] || fail "status $status from: rush $arguments"
    grep -qE -- "--(speed|lives) must be" "$scratch/errors" || fail "no advice for: rush $arguments"
done

report=$("$game" rush 1.2 25 a --seed 1 --headless --report)
expect "outcome == 'lost' and counts['life.lost'] == 25 + counts.get('life.gained', 0)"

start_display
start_game rush 0.1 --seed 1 --fps 10
xdotool key space keydown a
await_frames 3
xdotool keyup a key p
await_frames 1
xdotool key q
await_frames 7
xdotool key q
wait "$game_pid" || fail "the game ended with status $?"
game_pid=''
report=$(cat "$scratch/report")
expect "outcome == 'running' and player[0] > 1 and counts['jump'] == 1"

# However the program is made to end, the score is in the table. A log-out takes the display away.
scores=$XDG_DATA_HOME/scrapstorm/scores.json
for way in TERM INT HUP display; do
    rm -f "$scores"
    start_game rush --skip-tutorial --seed 1 --fps 10
    await_frames 3
    if [ $way = display ]; then
        kill "$display_pid"
        wait "$game_pid" || true
    else
        kill -$way "$game_pid"
        wait "$game_pid" || fail "status $? after $way"
    fi
    game_pid=''
    report=$(cat "$scores") || fail "no score after $way"
    expect "[(e['score'] > 0, e['marks']) for e in tables['rush']['standard']['normal']] ==\
        [(True, {'chosen_seed': True, 'fixed_frames': True})]"
done
