#!/bin/bash
# Arena in a real window, with a real keyboard and mouse.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"

# The key that a US keyboard calls W.
forward_key=25

# Holds that key for some frames, each of which is six ticks.
walk() {
    xdotool keydown $forward_key
    await_frames 3
    xdotool keyup $forward_key
}

# Prints where the report has the player, as a complex number.
place() {
    python3 -c 'import json, sys; p = json.loads(sys.argv[1])["player"]; print(complex(p[2], p[0]))' \
        "$report"
}

report=$("$game" arena --seed 1 --headless --ticks 0 --report)
start=$(place)
moved="(complex(player[2], player[0]) - $start)"

start_display
start_game arena --seed 1 --fps 10
icon=$(xprop -id "$window" -len 8 -f _NET_WM_ICON 32c _NET_WM_ICON)
[[ $icon == *"= 256"* ]] || fail "the window has no icon: $icon"
walk
stop_game
expect "abs($moved) > 1 and not any(name.startswith('shot') for name in counts)"
ahead="($(place) - $start)"

# 714 counts are a quarter turn. On a French keyboard the same key is marked Z.
setxkbmap fr
start_game arena --seed 1 --fps 10
xdotool mousemove_relative 714 0
await_frames 1
walk
xdotool click 1
await_frames 2
stop_game
expect "abs($moved) > 1 and ($moved / $ahead).imag < -2 * abs(($moved / $ahead).real)"
expect "any(name.startswith('shot') for name in counts)"

# A window shrunk to one pixel and back, with the debug view on.
start_game arena --seed 1 --bot --screenshot "$scratch/last.png"
xdotool key F3 windowsize "$window" 1 1
await_frames 2
xdotool windowsize "$window" 400 300
await_frames 2
stop_game
[ "$(od -An -tu1 -j18 -N6 "$scratch/last.png" | xargs)" = "1 144 0 0 1 44" ] ||
    fail "the picture did not follow the window to 400x300"

# A broken shader is reported, and the game plays on with the last good one.
mkdir -p "$scratch/mod/shaders"
start_game arena --seed 1 --bot --content "$scratch/mod"
echo "this is not GLSL" >"$scratch/mod/shaders/frame.glsl"
await grep -q "frame.glsl:1" "$scratch/errors"
await_frames 1
stop_game
