#!/bin/bash
# Drives the viewer's real window: keys, the mouse and a save each change the picture.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"

picture() {
    find "$XDG_DATA_HOME" -name '*.png' -printf '%T@ %p\n' | sort -n | tail -1 | cut -d' ' -f2- |
        xargs cksum | cut -d' ' -f1
}

differs_from() {
    await_frames 1
    [ "$(picture)" != "$1" ]
}

changes_picture() {
    await_frames 1
    local before
    before=$(picture)
    "$@"
    await differs_from "$before"
}

drag() {
    xdotool mousemove --window "$window" 100 90 mousedown 1
    await_frames 1
    xdotool mousemove --window "$window" 160 90
    await_frames 1
    xdotool mouseup 1
}

start_display
cp "$TEST_SOURCE/content/models/melee.glb" "$scratch/model.glb"
"$TEST_BUILD/bin/swarf" view "$scratch/model.glb" --size 320x180 --quality medium --time 0.1 \
    2>"$scratch/errors" &
game_pid=$!
await answers 0
await_frames 1
if differs_from "$(picture)"; then
    fail "the picture changes by itself, so a change would show nothing"
fi

changes_picture drag
changes_picture xdotool click 4
for key in k Down b Right; do
    changes_picture xdotool key "$key"
done
changes_picture cp "$TEST_SOURCE/content/models/bomb.glb" "$scratch/model.glb"

xdotool key Escape
wait "$game_pid" || fail "the viewer ended with status $?"
game_pid=''
