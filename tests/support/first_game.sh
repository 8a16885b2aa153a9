# shellcheck shell=bash
# Follows docs/first-game.md in the present folder, with the swarf that is on PATH.

# Does what the page says in words. It fails at the heading where the page is to be left.
step() {
    case $1 in
    "Your own level")
        # The starter's own level was exported from Blender too.
        for file in content/levels/fort.*; do
            mv "$file" "${file/fort/tower}"
        done
        ;;
    "A link")
        [ -n "$export_from" ] || return 1
        export HOME=$real_home
        unset CMAKE_GENERATOR CFLAGS
        cd .. && mv quest "$export_from" && cd "$export_from" || exit
        ;;
    esac
}

# Leaves the project in quest/, without exporting it. Given a path, it moves the project there and
# does export it. The line that starts a server is left in serve.sh, since it never ends.
follow_first_game() (
    export_from=${1:-} real_home=$HOME
    local knight=${SWARF_TEST_DATA:-$TEST_SOURCE/../shared/testdata}/models/kaykit/Knight.glb
    python3 "$TEST_SOURCE/tests/support/page_script.py" "$TEST_SOURCE/docs/first-game.md" >page.sh
    sed -i '/^build\/quest serve /{w serve.sh
        d}' page.sh
    if [ ! -f "$knight" ]; then
        echo "There is no test data, so a robot with no spare parts stands in for the Knight."
        knight=$TEST_SOURCE/content/models/brawl_clerk.glb
        sed -i '/^  "hide"/d; /^  "show"/d' page.sh
    fi
    mkdir Downloads
    ln -s "$knight" Downloads/Knight.glb
    export HOME=$PWD CMAKE_GENERATOR=Ninja CFLAGS="-Wall -Werror"
    unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
    # shellcheck source=/dev/null
    source ./page.sh
)
