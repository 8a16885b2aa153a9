#!/bin/bash
# Two servers behind nginx with TLS, configured as docs/serving.md says.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
PATH=$PATH:/usr/sbin
hash nginx openssl curl 2>/dev/null || exit 77
cd "$scratch"
servers=()
trap 'kill "${servers[@]}" $(jobs -p) 2>/dev/null || true; wait; clean_up' EXIT

mkdir web
echo '<p>page' >web/index.html
for server in 1 2; do
    "$game" serve 127.0.0.1:0 --web web >address$server 2>log$server &
    servers+=($!)
    await test -s address$server
done
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -keyout game.key -out game.pem 2>errors || fail openssl

# nginx cannot ask for a free port itself.
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
{
    echo "daemon off; master_process off; pid nginx.pid; events {} http { access_log access;"
    printf '%s_temp_path temporary;\n' client_body proxy fastcgi uwsgi scgi
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    sed -n '/^```nginx/,/^```$/{/```/!p}' "$TEST_SOURCE/docs/serving.md" |
        sed -e "s|192.0.2.1:27460|$(grep -o '127[0-9.:]*' address1)|" \
            -e "s|192.0.2.2:27460|$(grep -o '127[0-9.:]*' address2)|" \
            -e "s|listen 443|listen 127.0.0.1:$port|" -e "s|/etc/ssl|$scratch|"
    echo "}"
} >nginx.conf
[ "$(grep -cE '^ *(server|listen) 127\.0\.0\.1:' nginx.conf)/$(grep -cE '^ *(server|listen) [^{]' nginx.conf)" = 3/3 ] ||
    fail "the manual's addresses have changed"
nginx -p "$scratch" -c nginx.conf -e errors &
servers+=($!)
site=https://localhost:$port
await curl --silent --fail --noproxy '*' --cacert game.pem --output page "$site/"
cmp page web/index.html || fail "the page did not come"

playing=(--bot --headless --report)
! "$game" join "$site/#join=TRUSTNOBODY" "${playing[@]}" >/dev/null 2>errors ||
    fail "a certificate that nobody vouches for was taken"
! grep -q /room/ access || fail "a request went out under a certificate that nobody vouches for"
export SSL_CERT_FILE=$scratch/game.pem

rooms_made() {
    (($(cat log1 log2 | grep -c 'has come') > $1))
}

# Where a room lands depends on the servers' ports, so rooms are played until each has had one.
for ((room = 0; room < 30; room++)); do
    code=SECRET$room
    before=$(cat log1 log2 | grep -c 'has come' || true)
    "$game" brawl --server "$site" --code $code --players 2 --ticks 30 "${playing[@]}" \
        >host 2>errors &
    game_pid=$!
    await rooms_made "$before"
    "$game" join "$site/#join=$code" "${playing[@]}" >guest 2>>errors || fail "the guest of $code"
    wait "$game_pid" || fail "the host of $code"
    game_pid=''
    report=$(cat host)
    expect "ticks == 30 and players == 2 and hash == $(cat guest)['hash']"
    ! [ -s log1 ] || ! [ -s log2 ] || break
done
[[ -s log1 && -s log2 ]] || fail "one server got every room"
grep -q 'GET /room/.. .* 101 ' access || fail "the proxy saw no WebSocket"
! grep SECRET access log1 log2 || fail "a code was logged"
