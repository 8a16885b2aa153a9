# shellcheck shell=bash
# For the tests of exports. scripts/check-exports has left GAME-TARGET in $TEST_EXPORTS, for the
# games scrapstorm, starter (the shooter), adventure and empty, and the targets web, node, windows
# and linux.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"

export starter="$TEST_EXPORTS/Ελένη's Starter"
declare -A programs=([scrapstorm]=scrapstorm [starter]=s_starter [adventure]=adventure [empty]=empty)

installed_export() {
    "$TEST_EXPORTS/my prefix/bin/swarf" export "$@"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$scratch/errors" 2>&1 || fail "$*"
}

export WINEPREFIX=$TEST_EXPORTS/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
appdata=$WINEPREFIX/drive_c/users/Ελένη/AppData/Roaming

# Root may write anywhere, unless it gives that up.
as_eleni=(env USER=Ελένη LC_ALL=C.UTF-8)
[ "$(id -u)" != 0 ] || as_eleni=(setpriv --bounding-set=-dac_override "${as_eleni[@]}")

# Starts a Windows with a display and no saved files, which lasts until the test ends.
start_wine() {
    start_display
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill && wineserver --wait; clean_up' EXIT
    "${as_eleni[@]}" wineserver --persistent
    quietly "${as_eleni[@]}" wineboot
    chmod -R u+w "$appdata"
    rm -rf "$appdata"/{scrapstorm,saver}
}

# Runs an export. Arguments: the target, the game, and its own.
run_on() {
    local program=$TEST_EXPORTS/$2-$1/${programs[$2]}
    case $1 in
    node) node "$program.cjs" "${@:3}" ;;
    windows) "${as_eleni[@]}" wine "$program.exe" "${@:3}" ;;
    linux) "$program" "${@:3}" ;;
    esac
}

# Fails unless a PNG file of 160x90 holds a scene: a flat picture packs into far less.
expect_picture() {
    (($(stat -c %s "$1") > 10000)) || fail "$1 shows next to nothing"
}
