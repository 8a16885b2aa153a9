#!/bin/bash
# A program that is built anew goes on from the moment, in its window's place. An installed one, and
# one whose new file is not whole, is left alone.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
# Nobody looks at the pixels, so Mesa need not make any. It then frees nothing.
export GALLIUM_NOOP=1 GALLIUM_THREAD=0 ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
export TMPDIR=$scratch/temporary
mkdir "$scratch/bin" "$TMPDIR"
ln -s "$TEST_BUILD/share" "$scratch/share"
built=$game
game=$scratch/bin/scrapstorm

# As a linker does, this leaves the running file whole.
link_with() {
    rm -f "$game"
    "$@" "$built" >"$game"
    chmod +x "$game"
}

runs_its_file() {
    [ "$(readlink "/proc/$game_pid/exe")" = "$game" ]
}

place() {
    xdotool getwindowgeometry --shell "$window" | grep -v WINDOW
}

start_display
link_with cat
start_game arena --seed 1
xdotool windowmove "$window" 40 30 keydown w
await_frames 20
xdotool keyup w key Escape
await_frames 2
before=$(place)
cp "$XDG_DATA_HOME/scrapstorm/continue/arena.save" "$scratch/paused.save"

link_with head -c 5000
sleep 1
await_frames 2
! runs_its_file || fail 'a part of a program was started'
link_with cat
await runs_its_file
await answers "$(screenshots)"
[ "$(place)" = "$before" ] || fail "the window is at $(place), and was at $before"
stop_game
expect "hash == $("$built" --load "$scratch/paused.save" --headless --ticks 1 --report 2>/dev/null |
    grep -oP '"hash": \K"\w+"')"
! grep -qs '"arena"' "$XDG_DATA_HOME/scrapstorm/scores.json" || fail 'it set a score'
[ -z "$(ls "$TMPDIR")" ] || fail 'the moment was left behind'

rm "$scratch/share"
mkdir -p "$scratch/share/scrapstorm"
ln -s "$TEST_BUILD"/share/scrapstorm/* "$scratch/share/scrapstorm"
start_game rush --seed 1
link_with cat
sleep 1
await_frames 2
! runs_its_file || fail 'an installed game was started again'
stop_game
