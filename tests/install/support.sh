# shellcheck shell=bash
# For the tests of what is installed. Every path has a space in it.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
cd "$scratch"
prefix="$scratch/my prefix"

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$scratch/errors" 2>&1 || fail "$*"
}

# Installs a component somewhere, and then moves it to $prefix.
install_component() {
    # Installing writes the man pages in the build folder, so one test does it at a time.
    quietly flock "$TEST_BUILD/CMakeCache.txt" \
        cmake --install "$TEST_BUILD" --component "$1" --prefix "$scratch/earlier prefix"
    mv "$scratch/earlier prefix" "$prefix"
    ! grep -rIlF -e "$TEST_BUILD/" -e "$TEST_SOURCE/engine" -e "earlier prefix" "$prefix" ||
        fail "an installed file names the build or the prefix"
    [ -z "$(find "$prefix" -type l)" ] || fail "a link was installed"
}

# Has the bot play a starter game, from another folder, and leaves a screenshot in shot.png.
play_starter() {
    rm -f shot.png
    report=$(cd / && "$1" --bot --seed 1 --ticks 480 --size 160x90 --quality low \
        --screenshot "$scratch/shot.png" --report 2>"$scratch/errors") || fail "$1 did not play"
    [ ! -s errors ] || fail "$1 complained"
    [ "$(stat -c %s shot.png)" -gt 10000 ] || fail "$1 drew next to nothing"
    expect "outcome == 'running' and counts['kill'] > 3 and score > 0"
}

# Fails unless a man page and the completion know every option in the --help of a command.
# Arguments: the page, the program, its command if any.
check_help() {
    local page=$1 option options offered
    shift
    groff -man -Tascii -ww -P-cbou -rLL=200n "$prefix/share/man/$page" >manual 2>errors
    [ ! -s errors ] || fail "$page is faulty"
    offered=$(complete_line "$@" -)
    options=$("$@" --help | grep -oE -- '--[a-z][a-z-]*')
    for option in $options; do
        grep -qE -- "^ +(-[a-z], )?$option( |\$)" manual || fail "$page lacks $option"
        grep -qxF -- "$option" <<<"$offered" || fail "the completion of $* lacks $option"
    done
}

# Prints what the installed completion offers for the last of these words.
complete_line() (
    set +eu
    # shellcheck source=packaging/completion.bash
    source "$prefix/share/bash-completion/completions/$(basename "$1")"
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _swarf_complete
    echo "${COMPREPLY[@]}" | tr ' ' '\n'
)
