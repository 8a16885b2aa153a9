#!/bin/bash
# A run that a signal ended is continued from the title, in a real window.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"

start_display
start_game rush --skip-tutorial --seed 1 --fps 10
await_frames 3
stop_game
left=$report

start_game --fps 10
await_frames 5
xdotool key Return
await_frames 3
stop_game
[ "$report" = "$left" ] || fail "the run was left as $left, and waits as $report"
