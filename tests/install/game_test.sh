#!/bin/bash
# The game, installed by itself and moved; then the .deb.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"
[ -x "$game" ] || exit 77

install_component game
installed=$prefix/bin/scrapstorm
ln -s "$installed" link
run=(arena --bot --seed 7 --ticks 300 --report)
report=$(cd / && "$scratch/link" "${run[@]}" --size 160x90 --screenshot "$scratch/shot.png" 2>"$scratch/errors")
[ ! -s errors ] || fail "the installed game complained"
[ -s shot.png ] || fail "no screenshot"
[ "$report" = "$("$game" "${run[@]}" --headless)" ] || fail "it plays differently once installed"
mkdir mod
quietly "$installed" --check-content mod
quietly "$installed" "${run[@]}" --headless --level "$TEST_SOURCE/content/levels/yard.glb"

quietly desktop-file-validate "$prefix/share/applications/scrapstorm.desktop"
file "$prefix/share/icons/hicolor/256x256/apps/scrapstorm.png" | grep -q '256 x 256' || fail "the icon"
check_help man6/scrapstorm.6 "$installed"
[ "$(complete_line "$installed" ar)" = arena ] || fail "modes are not completed"
[ "$(complete_line "$installed" arena --quality m)" = medium ] || fail "values are not completed"
[ "$(complete_line "$installed" --content mo)" = mod ] || fail "folders are not completed"

rm -r "$prefix/share/scrapstorm"
! "$installed" "${run[@]}" --headless >output 2>errors || fail "it found content outside its prefix"
grep -q "no content was found" errors || fail "unclear without content"

command -v dpkg-shlibdeps >/dev/null || exit 0
quietly flock "$TEST_BUILD/CMakeCache.txt" cpack -G DEB --config "$TEST_BUILD/CPackConfig.cmake" -B packages \
    -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
for needed in libsdl2 libbullet libassimp libopenal fonts-play libgl1-mesa-dri libegl1; do
    grep -q "$needed" <(dpkg-deb -f packages/*.deb Depends) || fail "the .deb does not need $needed"
done
dpkg-deb -x packages/*.deb root
[ "$report" = "$(root/usr/bin/scrapstorm "${run[@]}" --size 64x36 --screenshot deb.png)" ] ||
    fail "the .deb plays differently"
