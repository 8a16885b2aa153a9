#!/bin/bash
# The program as it is run with no display.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"

# Runs the game, and expects an exit status and one line on standard error that holds some words.
refused() {
    local expected=$1 words=$2 status=0
    shift 2
    "$game" "$@" >output 2>errors || status=$?
    [ "$status" = "$expected" ] || fail "status $status from: $*"
    [ ! -s output ] || fail "output from: $*"
    grep -q -- "$words" <(tail -1 errors) || fail "no '$words' from: $*"
    [ "$status" != 2 ] || [ "$(wc -l <errors)" = 1 ] || fail "more than one line from: $*"
}

"$game" --version | grep -qE '^scrapstorm [0-9]+\.[0-9]+\.[0-9]+$' || fail "--version"
"$game" --help >help
for option in seed bot headless ticks start horde level content size quality screenshot report; do
    grep -q -- "--$option" help || fail "--help lacks --$option"
done

refused 2 "did you mean arena" arnea
refused 2 "did you mean --horde" arena --hoard 5
refused 2 "100000" arena --horde 100001
refused 2 "easy, normal or hard" arena --difficulty cruel
refused 2 "levels 1 to" dungeon --headless --start 99
refused 1 "missing.glb" arena --headless --level missing.glb
refused 1 "nowhere" arena --headless --content nowhere
MESA_GL_VERSION_OVERRIDE=2.1 LIBGL_ALWAYS_SOFTWARE=1 refused 1 "OpenGL 3.3" arena --screenshot no.png
DISPLAY=$scratch/no-server:0 refused 1 "x11 not available.*no-server" arena
WAYLAND_DISPLAY=$scratch/no-server refused 1 "wayland not available.*no-server" arena
SDL_VIDEODRIVER=nonsense refused 1 "nonsense not available" arena

# No run below is a person's, so none may touch these, or even set the damaged ones aside.
mkdir -p {config,data}/scrapstorm data/scrapstorm/replays
for name in config/scrapstorm/settings.json data/scrapstorm/{scores.json,progress.json,replays/run-{10..21}.replay}; do
    echo "{" >"$name"
done
persons_files() {
    find config data -printf '%p %s %T@\n' | sort
}
before=$(persons_files)

# One seed is one run: twice over, with and without the view, and at any frame rate.
run=(arena --bot --ticks 420 --report --quality low)
expected=$("$game" "${run[@]}" --seed 7 --headless)
report=$expected
expect "(mode, seed, ticks, outcome) == ('arena', 7, 420, 'running')"
expect "len(hash) == 16 and len(player) == 3 and counts['round'] == 1 and score >= 0"
for way in "--headless" "--screenshot one.png --size 1x1" "--screenshot 30.png --size 64x36 --fps 30" \
    "--screenshot 60.png --size 64x36 --fps 60" "--screenshot 240.png --size 64x36 --fps 240"; do
    read -ra options <<<"$way"
    [ "$("$game" "${run[@]}" --seed 7 "${options[@]}")" = "$expected" ] || fail "$way changed the run"
done
[ -s one.png ] || fail "no screenshot"
other=$("$game" "${run[@]}" --seed 8 --headless)
expect "hash not in '''$other'''"

# A screenshot that fast-forwards past the outcome stops there.
idle=(arena --seed 2 --start 12 --report --quality low --size 64x36)
report=$("$game" "${idle[@]}" --ticks 99999 --screenshot end.png --record end.replay)
expect "outcome == 'lost'"
[ "$report" = "$("$game" "${idle[@]}" --headless)" ] || fail "the view changed an idle run"
[ "$(echo end*.replay)" = end.replay ] || fail "one run left two replays"

refused 2 "must name a .png" arena --cubemap sky.jpg
"$game" rush --ticks 1 --size 64x36 --quality low --cubemap sky.png
[ -s sky.png ] || fail "no cube map"

"$game" --size 160x90 --ticks 60 >output 2>errors
grep -q "no display" errors || fail "nothing said about the display"
grep -q "The bot scored" output || fail "no result without a display"
[ -s "$(sed -n 's/^Screenshot: //p' output)" ] || fail "no screenshot without a display"
[ "$(persons_files)" = "$before" ] || fail "a person's files changed: $(persons_files)"

mkdir -p mod/cues mod/menus
"$game" --check-content mod >output || fail "the game's own content: $(cat output)"
echo '{"cues": {"kill": {"effect": "explosoin"}}}' >mod/cues/arena.json
echo '{"blrub": 1}' >mod/menus/arena.json
if "$game" --check-content mod >output; then
    fail "a misspelt effect passed"
fi
grep -q "cues/arena.json.*effects/explosion.json" output || fail "unclear: $(cat output)"
grep -q "menus/arena.json.*blrub" output || fail "the menus went unchecked: $(cat output)"
