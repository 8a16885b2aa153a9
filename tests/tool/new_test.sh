#!/bin/bash
# What `swarf new` writes, and where it refuses to. The tests in install/ build it.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"
swarf=$TEST_BUILD/bin/swarf

# Expects a folder to give this program name and this C string for a title.
named() {
    "$swarf" new "$1" >"$scratch/output" 2>"$scratch/errors" || fail "refused $1"
    grep -qxF "add_executable($2 main.c)" "$1/CMakeLists.txt" || fail "$1 is not called $2"
    grep -qF ".title = \"$3\"" "$1/main.c" || fail "$1 is not titled $3"
}
named mygame mygame mygame
named "deep/er/Tower Defence 2!/" tower_defence_2 "Tower Defence 2!"
named 'say "100%s"' say_100_s 'say \"100%s\"'
named Игра game Игра
named test my_test test
mkdir empty-one
(cd empty-one && named . empty-one empty-one)

[ "$(wc -l <mygame/main.c)" -lt 200 ] || fail "the starter has grown to 200 lines"
! grep -rIl '@NAME@\|@TITLE@' mygame || fail "a placeholder is left"

mkdir hidden
touch hidden/.keep file
for taken in mygame hidden file file/below; do
    status=0
    "$swarf" new "$taken" >output 2>errors || status=$?
    [ "$status" = 1 ] || fail "status $status for $taken"
    grep -q "^$taken: " errors || fail "nothing said about $taken"
done
[ "$(ls -A hidden)" = .keep ] || fail "wrote into a folder that was not empty"
