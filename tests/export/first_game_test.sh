#!/bin/bash
# The last command of docs/first-game.md serves what the one before it exported.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"

port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
grep -q 127.0.0.1:8080 "$TEST_EXPORTS/made/serve.sh" || fail "the page serves somewhere else"
(cd "$TEST_EXPORTS/made/quest" && eval "exec $(sed "s/:8080/:$port/" ../serve.sh)") &>errors &
game_pid=$!

fetch() {
    python3 -c 'import sys, http.client as h
link = h.HTTPConnection("127.0.0.1", int(sys.argv[1]))
link.request("GET", "/")
sys.stdout.buffer.write(link.getresponse().read())' "$port" >page.html 2>/dev/null
}
await fetch
cmp page.html "$TEST_EXPORTS/quest-web/index.html" || fail "another page was served"
