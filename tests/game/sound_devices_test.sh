#!/bin/bash
# The title's music follows the default device of a PulseAudio that is the test's own, and comes back
# whenever there is a device again.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
command -v pulseaudio >/dev/null || exit 77
export HOME=$scratch XDG_RUNTIME_DIR=$scratch PULSE_SERVER=unix:$scratch/socket ALSOFT_DRIVERS=pulse
export DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus
unset ALSOFT_CONF PULSE_SINK PULSE_RUNTIME_PATH PULSE_STATE_PATH
server_pid=''

stop_server() {
    [ -z "$server_pid" ] || { kill "$server_pid" && wait "$server_pid"; } || true
    server_pid=''
}
trap 'stop_server; clean_up' EXIT

answering() {
    pactl info >/dev/null 2>&1
}

start_server() {
    pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm \
        --realtime=no --high-priority=no 2>/dev/null \
        -L "module-native-protocol-unix socket=$scratch/socket auth-anonymous=1" &
    server_pid=$!
    await answering
}

# Prints the number by which to unplug it.
plug() {
    pactl load-module module-null-sink "sink_name=$1" norewinds=1
}

# Counts the bytes that are not silence in a fifth of a second.
loudness() {
    parec -d "$1.monitor" --latency-msec=30 --format=s16le --rate=20000 --channels=1 2>/dev/null |
        head -c 8000 | tr -d '\0\1\377' | wc -c || true
}

heard() {
    (($(loudness "$1") > 1000))
}

start_display
start_server
start_game --seed 1
grep -q 'no audio device' "$scratch/errors" || fail 'nothing said that there is no device'
speakers=$(plug speakers)
await heard speakers

headphones=$(plug headphones)
pactl set-default-sink headphones
await heard headphones
! heard speakers || fail 'the speakers play on'
pactl unload-module "$headphones"
await heard speakers

pactl unload-module "$speakers"
await grep -q 'was disconnected' "$scratch/errors"
plug television >/dev/null
await heard television

stop_server
start_server
plug speakers >/dev/null
await heard speakers
stop_game
! grep -v 'audio device\|no report' "$scratch/errors" || fail 'there were other messages'

# Someone who has told OpenAL to stay on one device is obeyed.
printf '[pulse]\nallow-moves = false\n' >"$HOME/.alsoftrc"
start_game --seed 1
await heard speakers
plug headphones >/dev/null
pactl set-default-sink headphones
await_frames 2
! heard headphones || fail 'the setting in .alsoftrc was overridden'
await heard speakers
stop_game
