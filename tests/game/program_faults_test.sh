#!/bin/bash
# Faults that are really produced round the running program. faults_test.c has more.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"

run=(rush --bot --seed 1 --ticks 20 --report --quality low --size 32x18)
expected=$("$game" "${run[@]}" --headless)

# Plays with the shell, through a command such as env, and expects the usual result.
plays() {
    [ "$("$@" "$game" "${run[@]}" --screenshot "$scratch/public/shot.png" 2>errors)" = "$expected" ] ||
        fail "no usual run with: $*"
    rm public/shot.png
}
mkdir -m 777 public
homeless=(env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_CACHE_HOME)

plays "${homeless[@]}" HOME="$scratch/дом ü 家"
plays "${homeless[@]}" HOME=/dev/null/missing

# Root may write anywhere, so root plays as nobody, if nobody can reach the build.
mkdir -m 555 locked
chmod 755 "$scratch"
user=()
[ "$(id -u)" != 0 ] || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
if "${user[@]}" test -x "$game"; then
    plays "${user[@]}" "${homeless[@]}" HOME="$scratch/locked" MESA_SHADER_CACHE_DIR="$scratch/public"
else
    echo "skipped: the read-only home"
fi

# A disk that fills in the middle of a run costs the rest of its replay and nothing else.
long=(arena --bot --headless --seed 1 --ticks 900 --report)
whole=$("$game" "${long[@]}" --record whole.replay)
blocks=$(($(stat -c %s whole.replay) / 2048))
[ "$(ulimit -f $blocks && "$game" "${long[@]}" --record full.replay 2>errors)" = "$whole" ] ||
    fail "a full disk changed the run"
grep -q "File too large" errors || fail "nothing said of the full disk"
report=$("$game" replay full.replay --verify --report 2>errors)
expect "180 <= ticks < 900"
! "$game" "${long[@]}" --record /dev/full >/dev/null 2>errors || fail "recorded to /dev/full"
grep -q "No space left" errors || fail "nothing said of /dev/full"
! "$game" "${run[@]}" --headless >/dev/full 2>errors || fail "a lost report passed for success"

# kill -9 while recording.
larger_than() {
    [ -f "$1" ] && (($(stat -c %s "$1") > $2))
}
"$game" arena --horde 500 --difficulty easy --bot --headless --seed 1 --record killed.replay &
game_pid=$!
await larger_than killed.replay 100000
kill -KILL $game_pid
wait $game_pid 2>/dev/null || true
game_pid=''
report=$("$game" replay killed.replay --verify --report 2>errors)
expect "ticks >= 180 and outcome == 'running'"
grep -q "cut short" errors || fail "a killed run's replay passed for whole"

# Missing content: it is named, and only music is done without.
mkdir -p installed/bin installed/share
cp "$game" installed/bin/
bare() {
    local status=0
    installed/bin/scrapstorm arena --bot --ticks 20 --size 32x18 --quality low "${@:3}" 2>errors || status=$?
    [ $status = "$1" ] || fail "status $status without $2"
    grep -q "$2" errors || fail "$2 was not named"
}
bare 1 "no content was found" --headless
bare 1 "no content was found" --screenshot bare.png
cp -rs "$TEST_BUILD/share/scrapstorm" installed/share/
rm installed/share/scrapstorm/music/arena.json
bare 0 music/arena --screenshot bare.png
rm installed/share/scrapstorm/models/blaster.model
bare 1 models/blaster --screenshot bare.png
rm installed/share/scrapstorm/levels/arena.model
bare 1 levels/arena --headless

# Ten seconds stopped dead are not caught up on, and a newer version's saves are left alone.
saves=("$XDG_CONFIG_HOME/scrapstorm/settings.json" "$XDG_DATA_HOME"/scrapstorm/{scores,progress}.json)
mkdir -p "$XDG_CONFIG_HOME/scrapstorm" "$XDG_DATA_HOME/scrapstorm"
echo '{"version": 2, "from": "the future"}' | tee "${saves[@]}" >newer.json
start_display
began=$SECONDS
start_game arena --seed 1 --bot
kill -STOP $game_pid
sleep 10
kill -CONT $game_pid
await_frames 2
stop_game
# However busy the machine, only catching up can make the game's time longer than it was awake.
expect "0 < ticks < 60 * ($SECONDS + 1 - $began - 10)"
grep -q "newer version" errors || fail "nothing said of the newer saves"
for save in "${saves[@]}"; do
    cmp -s newer.json "$save" || fail "$save was changed"
done

# A person's run is kept in a new home of any name, and a missing or read-only home is told.
for home in "$scratch/дом ü 家" /dev/null/missing; do
    "${homeless[@]}" HOME="$home" "$game" rush --ticks 5 --size 32x18 --quality low 2>errors
done
"$game" replay "дом ü 家"/.local/share/scrapstorm/replays/run-*.replay --verify >/dev/null ||
    fail "no replay in a new, non-ASCII home"
grep -q "cannot write" errors || fail "nothing said of a missing home"
if "${user[@]}" test -x "$game"; then
    "${user[@]}" "${homeless[@]}" HOME="$scratch/locked" MESA_SHADER_CACHE_DIR="$scratch/public" \
        "$game" rush --ticks 5 --size 32x18 --quality low 2>errors
    grep -q "scrapstorm.*Permission denied" errors || fail "nothing said of a read-only home"
fi
