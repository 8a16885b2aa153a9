#!/bin/bash
# Every example plays, does what it is about, and draws it without a warning.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"

declare -A shows=(
    [abilities]="counts['kill'] > 3 and counts['explosion'] > 0"
    [animation]="counts['clip'] == 3"
    [director]="2 <= counts['hit'] <= 8"
    [effects]="min(counts['spawn'], counts['kill'], counts['explosion']) > 0"
    [interface]="counts['coin'] == 5"
    [navmesh]="counts['arrive'] > 1"
    [physics]="counts['explosion'] == 2 and counts['hit'] > 10"
    [shaders]="outcome == 'running'"
    [swarm]="counts['touch'] > 0"
)
for source in "$TEST_SOURCE"/examples/*.c; do
    name=$(basename "$source" .c)
    report=$("$TEST_BUILD/examples/$name" --seed 1 --ticks 290 --size 160x90 --quality low \
        --screenshot "$name.png" --report 2>errors) || fail "$name failed"
    [ ! -s errors ] || fail "$name complained"
    expect "ticks == 290 and ${shows[$name]}"
done
[ "$(md5sum ./*.png | cut -d' ' -f1 | sort -u | wc -l)" = ${#shows[@]} ] || fail "pictures repeat"
