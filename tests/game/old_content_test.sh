#!/bin/bash
# A user's content folder from version 1 still checks, and plays in every mode.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
stored=$TEST_SOURCE/tests/fixtures/v1
tool=$TEST_BUILD/bin/swarf

"$tool" check "$stored/content" >"$scratch/errors" 2>&1 || fail "old content has problems"
"$game" --check-content "$stored/content" >"$scratch/errors" 2>&1 || fail "old tuning has problems"
for mode in arena rush dungeon brawl breach; do
    report=$("$game" $mode --content "$stored/content" --bot --headless --seed 1 --ticks 2400 --report)
    expect "mode == '$mode' and seed == 1 and ticks > 0 and outcome and score > 0 and hash and player and counts"
done
