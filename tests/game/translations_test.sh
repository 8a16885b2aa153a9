#!/bin/bash
# Every text of the engine and the game is translated, and the language changes nothing in a run.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Without the models, whose check takes long and is another test's.
(cd "$TEST_SOURCE" && find content \( -name '*.json' -o -name '*.po' \) -not -path '*/models/*' \
    -not -path '*/levels/*' -exec cp --parents -t "$scratch" {} +)
ln -s "$TEST_SOURCE"/{engine,export,game} "$scratch"
gaps() {
    "$TEST_BUILD/bin/swarf" check "$scratch/content" 2>&1 | grep '/languages/' || true
}
if gaps | sed "s|$scratch/||g" | grep .; then
    echo "Run scripts/translate, translate what it lists, and run it again."
    exit 1
fi
sed -i 's/"The Weaver"/"The Spinner"/' "$scratch/content/arena/enemies.json"
[ "$(gaps | grep -c 'lacks "The Spinner"')" = 3 ]

play() {
    GALLIUM_NOOP=1 ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 "$TEST_BUILD/bin/scrapstorm" dungeon \
        --bot --seed 1 --ticks 200 --size 160x90 --quality low --report --language "$1" \
        --screenshot "$scratch/$1.png" --save "$scratch/$1.save" | grep -o '"hash": *"[^"]*"'
}
[ "$(play en)" = "$(play ja)" ]
cmp "$scratch/en.save" "$scratch/ja.save"
