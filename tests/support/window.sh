# shellcheck shell=bash
# For tests that are scripts. Sourcing this gives $scratch, a folder that ends with the test and
# holds the user's folders, and $game. Nothing here waits for a fixed time, so a busy machine
# makes a test slower and no less sure.
#
#   start_display                  an X server of the test's own; skips the test without one
#   start_game ARGS...             the game in a window, with --report; returns once it plays
#   await_frames N                 returns after the game has shown at least N more frames
#   stop_game                      ends it as SIGTERM does, and leaves the report in $report
#   expect 'PYTHON'                fails unless this is true of $report, whose keys are variables

set -euo pipefail

game=$TEST_BUILD/bin/scrapstorm
scratch=$(mktemp -d)
display_pid='' game_pid='' report=''
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
export MESA_SHADER_CACHE_DIR=${MESA_SHADER_CACHE_DIR:-$TEST_BUILD/shader-cache}
export ALSOFT_DRIVERS=null SWARF_LOOPBACK=1
mkdir "$XDG_DATA_HOME"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

clean_up() {
    for pid in $game_pid $display_pid; do
        kill "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    cat "$scratch/errors" >&2 2>/dev/null || true
    exit 1
}

# Runs a command again and again until it succeeds.
await() {
    local deadline=$((SECONDS + 180))
    until "$@"; do
        [ -z "$game_pid" ] || kill -0 "$game_pid" 2>/dev/null || fail "the game ended before: $*"
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.02
    done
}

start_display() {
    command -v Xvfb xdotool setxkbmap >/dev/null || exit 77
    Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
    display_pid=$!
    await test -s "$scratch/display"
    DISPLAY=:$(cat "$scratch/display")
    export DISPLAY
}

screenshots() {
    find "$XDG_DATA_HOME" -name '*.png' | wc -l
}

more_screenshots_than() {
    (($(screenshots) > $1))
}

# The game answers F12 with a file, and takes input in order: all that was sent before has been seen.
await_frames() {
    local frame count
    for ((frame = 0; frame < $1; frame++)); do
        count=$(screenshots)
        xdotool key F12
        await more_screenshots_than "$count"
    done
}

find_window() {
    window=$(xdotool search --onlyvisible --pid "$game_pid" 2>/dev/null | tail -1)
    [ -n "$window" ]
}

answers() {
    find_window && xdotool windowfocus "$window" key F12 2>/dev/null && sleep 0.2 &&
        more_screenshots_than "$1"
}

start_game() {
    local count
    count=$(screenshots)
    "$game" --size 320x180 --quality low --report "$@" >"$scratch/report" 2>"$scratch/errors" &
    game_pid=$!
    await answers "$count"
}

stop_game() {
    kill -TERM "$game_pid"
    wait "$game_pid" || fail "the game ended with status $?"
    game_pid=''
    report=$(cat "$scratch/report")
}

expect() {
    python3 -c 'import json, sys; sys.exit(not eval(sys.argv[1], json.loads(sys.argv[2])))' \
        "$1" "$report" || fail "expected $1 of $report"
}
