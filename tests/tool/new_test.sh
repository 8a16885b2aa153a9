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

declare -A limits=([shooter]=220 [adventure]=300 [empty]=17)
for template in "${!limits[@]}"; do
    mkdir "$template"
    "$swarf" new "$template/mygame" --template "$template" >output
    (($(wc -l <"$template/mygame/main.c") < limits[$template])) ||
        fail "$template has grown to ${limits[$template]} lines"
    ! grep -rIl '@NAME@\|@TITLE@' "$template" || fail "a placeholder is left"
done
diff -r mygame shooter/mygame || fail "the shooter is not the default"

status=0
"$swarf" new racer --template racer >output 2>errors || status=$?
[[ $status == 2 && ! -e racer ]] || fail "status $status for an unknown template"
grep -q adventure errors || fail "the templates were not named"

mkdir hidden
touch hidden/.keep file
for taken in mygame hidden file file/below; do
    status=0
    "$swarf" new "$taken" >output 2>errors || status=$?
    [ "$status" = 1 ] || fail "status $status for $taken"
    grep -q "^$taken: " errors || fail "nothing said about $taken"
done
[ "$(ls -A hidden)" = .keep ] || fail "wrote into a folder that was not empty"
