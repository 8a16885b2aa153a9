#!/bin/bash
# Dungeon in a real window: one click behind a pillar, and the hero walks round it.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"

start_display
start_game dungeon --seed 1 --start 1 --fps 10

# The opening scene begins after 1.6 s, and ignores presses at first. Each frame is 0.1 s.
await_frames 22
xdotool key Tab
await_frames 8 # for the camera to draw back

# The hero starts at (4, 4) and the pillar stands at (6.6, 6.6), straight up the screen. This pixel
# shows the pillar; its ray goes on to the floor behind.
xdotool mousemove --window "$window" 160 30 click 1
await_frames 20
stop_game
expect "counts['order.move'] == 1"
expect "8.5 < player[0] < 10.5 and abs(player[0] - player[2]) < 0.3"
