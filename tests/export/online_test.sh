#!/bin/bash
# This build and the exports for Windows and Linux play together, by UDP and by WebSocket.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"
start_wine
playing=(--code WORD --bot --headless --report)

run_anywhere() {
    if [ "$1" = native ]; then
        "$game" "${@:2}"
    else
        run_on "$1" scrapstorm "${@:2}"
    fi
}

# Arguments: the host's target, and then each guest's target, "=" and the start of its address.
play_together() {
    local guest address pid pids=() reports=(host)
    : >errors
    run_anywhere "$1" arena --host 127.0.0.1:0 --players $# --ticks 180 "${playing[@]}" \
        >host 2>>errors &
    game_pid=$!
    await grep -qE '127\.0\.0\.1:[0-9]+[^0-9]' errors
    address=$(grep -m 1 -oE '127\.0\.0\.1:[0-9]+' errors)
    for guest in "${@:2}"; do
        reports+=("guest${#reports[@]}")
        run_anywhere "${guest%=*}" join "${guest#*=}$address" "${playing[@]}" \
            >"${reports[-1]}" 2>>errors &
        pids+=($!)
    done
    for pid in "${pids[@]}" $game_pid; do
        wait "$pid" || fail "a player of $* ended with status $?"
    done
    game_pid=''
    for guest in "${reports[@]}"; do
        report=$(cat "$guest")
        expect "(ticks, players, net['resyncs'], hash) == (180, $#, 0, $(cat host)['hash'])"
    done
}

play_together native windows= windows=ws:// linux=ws://
play_together windows native= native=ws:// linux=
