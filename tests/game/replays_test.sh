#!/bin/bash
# Recording, verifying and watching from the command line, in every mode.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"

# ./check tests a Clang build, and has made a GCC one: each must verify what the other records.
other=$TEST_SOURCE/build/bin/scrapstorm
[ -x "$other" ] || other=$game

for mode in $("$game" --help | sed -n '1s/.*\[\(.*|.*\)\] .*/\1/p' | tr '|' ' '); do
    played=$("$other" "$mode" --bot --headless --seed 3 --ticks 2400 --report --record "$mode.replay")
    [ "$("$game" replay "$mode.replay" --verify --report)" = "$played" ] || fail "$mode does not verify"
    "$game" "$mode" --bot --headless --seed 4 --start 2 --ticks 600 --record back.replay
    "$other" replay back.replay --verify || fail "$mode does not verify the other way round"
done
"$other" arena --horde 3000 --bot --headless --seed 1 --ticks 400 --record horde.replay
"$game" replay horde.replay --verify || fail "a horde does not verify"

# After a change of balance it still plays to the same score, and is not called a cheat.
mkdir -p balance/arena
sed 's/"speed": 7/"speed": 9/' "$TEST_SOURCE/content/arena/player.json" >balance/arena/player.json
[ "$("$game" replay arena.replay --content balance --screenshot end.png --size 64x36 --quality low --report)" = \
    "$("$game" replay arena.replay --headless --report)" ] || fail "a change of balance changed the replay"
! "$game" replay arena.replay --content balance --verify 2>errors || fail "it verified under other content"
grep -q "other content" errors || fail "other content was not named"

printf x | dd of=arena.replay bs=1 seek=2000 conv=notrunc status=none
printf y | dd of=arena.replay bs=1 seek=2001 conv=notrunc status=none
status=0
"$game" replay arena.replay --verify 2>errors || status=$?
[ $status = 1 ] || fail "a changed byte was not refused"
grep -q "arena.replay: is damaged" errors || fail "the damaged file was not named"

# Messages name a player's own level by its file, and a replay of one asks for it.
printf 'v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n' >plain.obj
"$game" arena --level plain.obj --headless --ticks 5 --record own.replay
"$game" replay own.replay --verify --level plain.obj >output || fail "no proof on an own level"
! "$game" replay own.replay --verify 2>errors || fail "it verified without its level"
grep -q -- "--level FILE" errors || fail "the level was not asked for"
! "$game" breach --level plain.obj --headless 2>errors || fail "breach played on a bare floor"
grep -q "plain.obj: " errors || fail "the level was not named: $(cat errors)"

# A proof shows all that the score was played with.
"$game" rush 1.5 999 a --difficulty easy --start 2 --seed 77 --bot --headless --ticks 5 --record eased.replay
"$game" replay eased.replay --verify --content balance >>output
for words in "level: plain.obj" "mode: rush" "seed: 77" "start: 2" "content: balance" \
    "difficulty easy" "speed 1.5" "lives 999" "skip_tutorial 1"; do
    grep -q "$words" output || fail "no '$words' in: $(cat output)"
done
