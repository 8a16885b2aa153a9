#!/bin/bash
# The adventure and the empty starter build against an installed engine, and play. The shooter is in
# project_test.sh.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"

install_component engine
swarf=$prefix/bin/swarf

# Runs the game, which must not complain, and leaves its report.
play() {
    report=$("$game" --report "$@" 2>errors) || fail "$game $*"
    [ ! -s errors ] || fail "$game $* complained"
}

for name in empty adventure; do
    quietly "$swarf" new "My $name" --template $name
    quietly cmake -S "My $name" -B "$name build" -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" \
        "-DCMAKE_C_FLAGS=-Wall -Werror"
    quietly cmake --build "$name build"
    game=$scratch/"$name build"/my_$name
    quietly "$swarf" check "My $name/content" --game "$game"

    play --seed 1 --ticks 400 --size 160x90 --quality low --screenshot shot.png --save run.save
    (($(stat -c %s shot.png) > 5000)) || fail "$name drew next to nothing"
    saved=$report
    play --headless --load run.save --ticks 400
    [ "$report" = "$saved" ] || fail "the $name that was loaded is not the one that was saved"
done

play --bot --headless --seed 1 --record run.replay
expect "outcome == 'won' and counts['found.key'] == counts['unlock'] == 1"
expect "counts['kill'] > 5 and counts['jump'] > 8 and counts['roll'] > 0 and counts['checkpoint'] > 1"
quietly "$game" replay run.replay --verify
play --bot --headless --load run.save
expect "outcome == 'won'"
play --bot --headless --seed 2 --players 4
expect "outcome == 'won' and players == 4"
play --headless
expect "outcome == 'lost' and score == 0"

# The jump is the file's: with a weaker one, the first gap is too wide.
sed -i 's/"jump_speed": 10/"jump_speed": 2/' "My adventure/content/tuning.json"
play --bot --headless --ticks 1200 --content "My adventure/content"
expect "counts['respawn'] > 2 and 'checkpoint' not in counts"

# Words that are not marked would stay in English.
sed -i 's/SW_WORDS("Repair")/"Mend"/' "My adventure/main.c"
quietly cmake --build "adventure build"
quietly "$swarf" translate "My adventure/content" de
"$game" --check-content "My adventure/content" >problems && fail "an unmarked title passed"
[ "$(grep -o '".*" is in no .po file' problems)" = '"Mend" is in no .po file' ] ||
    fail "the unmarked title was not the one that was found"
