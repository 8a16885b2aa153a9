#!/bin/bash
# What the folders hold, and what exporting again does.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"

parts=(Bullet FreeType HarfBuzz Jansson Noto-font Ogg Play-font Recast SDL Swarf Vorbis Zstandard cglm libwebp meshoptimizer musl stb)
declare -A others=([web]='Emscripten LLVM' [windows]='MinGW-w64 OpenAL-Soft' [linux]=OpenAL-Soft)
declare -A tops=([web]=index.html [windows]=s_starter.exe [linux]=s_starter)

for target in web windows linux; do
    for folder in "$TEST_EXPORTS"/{scrapstorm,starter}-"$target"; do
        for part in "${parts[@]}" ${others[$target]}; do
            grep -rqi copyright "$folder/licences/$part" || fail "$folder has no licence of $part"
        done
        [ -z "$(find "$folder" -type l)" ] || fail "$folder holds a link"
    done
    cp -a "$TEST_EXPORTS/starter-$target" "first $target"
    [ -s "first $target/${tops[$target]}" ] || fail "the $target folder lacks ${tops[$target]}"
    (cd "$TEST_SOURCE/docs" && quietly "$TEST_BUILD/bin/swarf" export $target -o "$scratch/$target")
    ! grep -E '\] Building|Linking|Downloading|Installing' errors || fail "it built again"
    diff -r "$TEST_EXPORTS/scrapstorm-$target" $target || fail "the second export differs"
done

# What has changed is carried over, and what is the user's stays.
echo mine >"first linux/readme.txt"
echo 'Copyright Eleni' >"$starter/LICENSE"
mv "$starter/content/music" music
quietly installed_export linux "$starter" -o "first linux"
mv music "$starter/content"
rm "$starter/LICENSE"
[ ! -e "first linux/share/s_starter/music" ] || fail "content that has gone was left"
grep -rq Eleni "first linux/licences" || fail "the game's own licence is missing"
grep -q mine "first linux/readme.txt" || fail "the user's file was lost"

# The LGPL's promise holds: the program can be linked with another OpenAL Soft.
for target in windows linux; do
    kit="first $target/licences/OpenAL-Soft"
    quietly dpkg-source --no-check -x "$kit"/*.dsc "source $target"
    python3 -m zipfile -e "$kit/relink.zip" "relink $target"
    openal=("$SWARF_EXPORT_CACHE/$target"/openal-soft-*/)
    quietly sh "relink $target/relink.sh" "${openal[0]}"
    [ -s "relink $target/${tops[$target]}" ] || fail "$target was not linked again"
done
cp "relink linux/s_starter" "first linux"
quietly "first linux/s_starter" --bot --headless --ticks 60
