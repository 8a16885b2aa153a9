#!/bin/bash
# The commands and the code of docs/first-game.md work as they stand. scripts/check-exports does its
# last step.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"
# shellcheck source=tests/support/first_game.sh
source "$TEST_SOURCE/tests/support/first_game.sh"

install_component engine
PATH=$prefix/bin:$PATH
# Not as part of a list, where the first command that fails would not end it.
trap 'cat "$scratch/errors" >&2' ERR
follow_first_game "" >output 2>errors
! grep -i warning errors || fail "following the page gave a warning"
report=$(grep '^{.*"outcome"' output)
expect "outcome == 'won'"
(($(stat -c %s quest/shot.png) > 100000)) || fail "the picture shows next to nothing"

report=$(quest/build/quest --bot --headless --seed 1 --report)
expect "outcome == 'won' and counts['fury'] == counts['kill'] > 0"
