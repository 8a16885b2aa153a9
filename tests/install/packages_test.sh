#!/bin/bash
# What ./play installs and when it asks, against a mock of apt; and what configuring says is missing.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"

mkdir mocks bare checkout
cp -r "$TEST_SOURCE/play" "$TEST_SOURCE/scripts" checkout
mock() {
    printf '#!/bin/bash\n%s\n' "$2" >"$1"
    chmod +x "$1"
}
mock mocks/apt-get "echo \"\$*\" >>'$scratch/calls'; echo '40 upgraded, 9 newly installed'"
mock mocks/dpkg-query 'exit 1'
mock mocks/sudo 'exec "$@"'
mock mocks/cmake 'exit 0'
mkdir -p checkout/build/bin
mock checkout/build/bin/scrapstorm 'echo started'

# Runs ./play --help at a terminal at which the argument is typed, or with none.
play() {
    : >calls
    if [ $# -gt 0 ]; then
        PATH=$scratch/mocks:$PATH script -qec 'checkout/play --help' /dev/null <<<"$1" >said || true
    else
        PATH=$scratch/mocks:$PATH checkout/play --help </dev/null >said 2>&1
    fi
}
installed() {
    grep -q -- '^-y .*install .*--no-remove .*libsdl2-dev' calls
}

for answer in n ""; do
    play "$answer"
    grep -q '40 upgraded' said || fail "apt's plan was not shown"
    ! grep -v -e '^update' -e '^--simulate' calls || fail "\"$answer\" was taken for yes"
    ! grep -q started said || fail "it went on without its packages"
done
play y
installed || fail "nothing was installed after a yes"
[ "$(grep -c 'Install these' said)" = 1 ] || fail "it did not ask once"
grep -q started said || fail "the game did not start"
play
installed || fail "nothing was installed with no terminal"
! grep -q 'Install these' said || fail "it asked with no terminal"

for program in bash dirname awk; do
    ln -s "$(command -v $program)" bare
done
cp mocks/cmake bare
[ "$(PATH=$scratch/bare checkout/play 2>&1)" = started ] || fail "without apt, a good build says more"
rm bare/cmake
! PATH=$scratch/bare checkout/play 2>said || fail "it went on without CMake"
grep -q 'needs CMake' said || fail "the missing tools were not named"

mkdir old
printf 'Name: sdl2\nDescription: old\nVersion: 2.0.9\n' >old/sdl2.pc
! PKG_CONFIG_PATH=$scratch/old cmake -S "$TEST_SOURCE" -B refused >said 2>&1 ||
    fail "an old library was accepted"
tr -s '\n ' ' ' <said | grep -qF 'files of: sdl2 >= 2.26 (found 2.0.9). ' ||
    fail "the old library was not named, or not alone: $(cat said)"
