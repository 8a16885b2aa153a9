#!/bin/bash
# --host and join between real processes, on this machine alone.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; clean_up' EXIT
unseen=(--bot --headless --report)

# Fails unless a command ends with status 1 and these words.
refused() {
    local status=0 said
    said=$("$game" "${@:2}" "${unseen[@]}" 2>&1) || status=$?
    [[ $status = 1 && $said = *"$1"* ]] || fail "expected \"$1\" and status 1, not $status: $said"
}

# Starts a host whose messages go to the file errors, and sets $host and $address.
start_host() {
    : >errors
    "$game" arena --host 127.0.0.1:0 "${unseen[@]}" "$@" >host 2>errors &
    host=$!
    await grep -q "hosting at" errors
    address=$(sed -n 's/.*hosting at \([^ ]*\).*/\1/p' errors)
}

ends_as_the_host() {
    report="{\"host\": $(cat host), \"guest\": $(cat "$1")}"
    expect 'all(host[key] == guest[key] for key in ("ticks", "hash", "score", "players"))'
    expect 'guest["net"]["resyncs"] == 0 < guest["net"]["bytes_sent"] and guest["ticks"] > 0'
}

start_host --ticks 90 --record host.replay
await grep -q "the code is" errors
code=$(sed -n 's/.*the code is //p' errors)
refused "code is wrong" join "$address" --code "not$code"
refused "$address" arena --host "$address"
"$game" join "$address" --code "${code,,}" "${unseen[@]}" --screenshot guest.png --size 64x36 --quality low >guest
wait $host
ends_as_the_host guest
expect 'host["ticks"] == 90 and host["players"] == 2'
[ -s guest.png ] || fail "the guest took no screenshot"
"$game" replay host.replay --verify >/dev/null

# A host that is told to quit ends the run for all at one tick. A replay grows once it has begun.
start_host --code open --seed 1
"$game" join "$address" --code open "${unseen[@]}" --name Bo --record guest.replay >guest 2>told &
guest=$!
has_played() { [ "$(stat -c %s guest.replay 2>/dev/null || echo 0)" -gt 4000 ]; }
await test -e guest.replay
refused "room is full" join "$address" --code open
await has_played
kill -TERM $host
wait $host
wait $guest
ends_as_the_host guest
grep -q "The host has" told || fail "the guest was not told why"
"$game" replay guest.replay --verify >/dev/null
