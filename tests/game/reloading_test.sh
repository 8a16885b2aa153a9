#!/bin/bash
# What hot reload costs the running game: no file calls in ordinary play, and none on the frame's
# thread while a user's folder is watched.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
command -v strace >/dev/null || exit 77
# The leak checker cannot work under strace.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
# Nobody looks at the pixels, so Mesa need not make any.
export GALLIUM_NOOP=1 GALLIUM_THREAD=0

# With -D the game keeps this process, whose number is that of the frame's thread.
printf '#!/bin/bash\nexec strace -D -f --seccomp-bpf -e trace=%%file -o %q %q "$@"\n' \
    "$scratch/trace" "$game" >"$scratch/traced"
chmod +x "$scratch/traced"
game=$scratch/traced

# Counts the calls that name any content, by the threads that match.
calls() {
    grep -cE "^$1 .*(/share/(scrapstorm|swarf)|$scratch/mod)" "$scratch/trace"
}

any_thread='[0-9]+'
watched_for() {
    (($(calls "$any_thread") > $1))
}

start_display
start_game arena --seed 1
before=$(calls "$any_thread")
sleep 1
await_frames 2
(($(calls "$any_thread") == before)) || fail 'ordinary play made file calls'
stop_game

mkdir "$scratch/mod"
start_game arena --seed 1 --content "$scratch/mod"
before=$(calls "$game_pid")
await_frames 2
await watched_for $(($(calls "$any_thread") + 2000))
(($(calls "$game_pid") == before)) || fail "watching made file calls on the frame's thread"

mkdir "$scratch/mod/Arena"
echo '{"sped": 1}' >"$scratch/mod/Arena/Player.json"
await grep -q 'Player.json.*sped' "$scratch/errors"
await_frames 2
burst=$(($(calls "$game_pid") - before))
echo "A save took $burst file calls."
((burst < 150)) || fail "a save took $burst file calls on the frame's thread"
stop_game
