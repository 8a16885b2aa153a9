#!/bin/bash
# The title's music is heard on every layout of speakers. OpenAL writes what they would play.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
unset ALSOFT_DRIVERS
export ALSOFT_CONF=$scratch/openal.conf

heard() {
    [ -f "$scratch/$1.wav" ] && (($(tail -c +100 "$scratch/$1.wav" | tr -d '\0\1\377' | wc -c) > 20000))
}

start_display
for layout in mono stereo surround51; do
    printf '[general]\nchannels=%s\nsample-type=int16\ndrivers=wave\n[wave]\nfile=%s\n' \
        $layout "$scratch/$layout.wav" >"$ALSOFT_CONF"
    start_game --seed 1
    await heard $layout
    stop_game
done
