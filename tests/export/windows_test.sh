#!/bin/bash
# The .exe needs only Windows, and plays under Wine.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"
start_wine
system='advapi32|avrt|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm|ws2_32'

for name in scrapstorm starter; do
    exe=$TEST_EXPORTS/$name-windows/${programs[$name]}.exe
    x86_64-w64-mingw32-objdump -p "$exe" >headers
    grep -q 'Subsystem.*Windows GUI' headers || fail "$name would open a console"
    grep -qi 'DLL Name: kernel32' headers || fail "the imports of $name were not read"
    ! grep 'DLL Name' headers | grep -viE ": ($system)\.dll" || fail "$name needs another DLL"
    x86_64-w64-mingw32-windres "$exe" -O rc >resources
    grep -q RT_GROUP_ICON resources || fail "$name has no icon"
    grep -qa 'UTF-8</activeCodePage>' "$exe" || fail "$name has no manifest"

    report=$(run_on windows $name --bot --seed 1 --ticks 480 --size 160x90 --quality low \
        --screenshot "$name εικόνα.png" --report 2>errors) || fail "$name did not play"
    [ ! -s errors ] || fail "$name complained"
    expect_picture "$name εικόνα.png"
done

# From a console, which Wine makes of a terminal.
cp -r "$TEST_EXPORTS/scrapstorm-windows" "Τα παιχνίδια μου"
printf '@scrapstorm.exe arena --headless --ticks 7 --report\r\n' >"Τα παιχνίδια μου/play.bat"
(cd "Τα παιχνίδια μου" && "${as_eleni[@]}" script -qec 'wine cmd /c play.bat' /dev/null) |
    sed -E 's/\x1b\[[?0-9]*[a-zA-Z]//g' >errors
grep -qE '"ticks": ?7,' errors || fail "nothing was printed on the console"

# A person plays, and closes the window.
screenshots() {
    find "$appdata" -name '*.png' | wc -l
}
find_window() {
    window=$(xdotool search --onlyvisible --name '^Scrapstorm' 2>/dev/null | tail -1)
    [ -n "$window" ]
}
"${as_eleni[@]}" wine "Τα παιχνίδια μου/scrapstorm.exe" rush --skip-tutorial --seed 1 --fps 10 \
    --size 320x180 --quality low --report >report 2>errors &
game_pid=$!
await answers 0
await_frames 20
quietly "${as_eleni[@]}" wine taskkill /im scrapstorm.exe
wait "$game_pid" || fail "the game ended with status $?"
game_pid=''
report=$(cat report)
expect "score > 0"
grep -q '"rush"' "$appdata/scrapstorm/scores.json" || fail "the score was not kept"
[ -s "$appdata/scrapstorm/settings.json" ] || fail "the settings were not written"
quietly "$game" replay "$appdata"/scrapstorm/replays/best/*.replay --verify
