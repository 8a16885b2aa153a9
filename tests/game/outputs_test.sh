#!/bin/bash
# No output option of either program replaces an input, or a file of another kind than it writes.
# shellcheck source=tests/support/window.sh
source "$TEST_SOURCE/tests/support/window.sh"
swarf=$TEST_BUILD/bin/swarf
mkdir -p "$scratch/work/mod/ui"
cd "$scratch/work"
small=(--size 32x18 --quality low)
play=("$game" arena --ticks 1 "${small[@]}")

# refused FILE COMMAND...: the command, which ends in an output option, is given the file in many spellings.
refused() {
    local file=$1 name ending=${1##*.}
    shift
    cp "$file" ../kept
    ln -sf "$PWD/$file" "../soft.$ending"
    ln -f "$file" "../hard.$ending"
    for name in "./mod/../$file" "../soft.$ending" "../hard.$ending"; do
        ! "$@" "$name" 2>../errors || fail "no refusal of: $* $name"
        grep -q "would replace" ../errors || fail "no reason for: $* $name"
        cmp -s "$file" ../kept || fail "$file was changed by: $* $name"
    done
}

printf 'mtllib level.mtl\nusemtl floor\nvt 0 0\n' >level.obj
printf 'v %s\n' '-30 0 -30' '-30 0 30' '30 0 30' '30 0 -30' >>level.obj
printf 'f 1/1 2/1 3/1 4/1\n' >>level.obj
printf 'newmtl floor\nmap_Kd floor.png\n' >level.mtl
cp level.obj other.obj
echo "words" >notes.png
for name in floor.png level.light.png mod/ui/unused.png; do
    cp "$TEST_SOURCE/content/ui/disc.png" $name
done

# A file of the same kind, an empty one and a device are fine, also at the top of a content folder.
touch run.replay shot.png nav.obj
for _ in first again; do
    "${play[@]}" --content . --record run.replay --screenshot shot.png
    "$swarf" view level.obj "${small[@]}" --screenshot shot.png
    "$swarf" nav bake level.obj -o nav.obj
done
"${play[@]}" --headless --record /dev/null

refused level.obj "${play[@]}" --level level.obj --record
refused shot.png "${play[@]}" --record
refused notes.png "${play[@]}" --screenshot
refused notes.png "${play[@]}" --cubemap
refused floor.png "${play[@]}" --level level.obj --screenshot
refused level.light.png "${play[@]}" --level level.obj --cubemap
refused mod/ui/unused.png "${play[@]}" --content mod --screenshot
refused shot.png "${play[@]}" --screenshot shot.png --cubemap
! "${play[@]}" --screenshot new.png --cubemap ./new.png 2>../errors || fail "two pictures went to one file"
! "${play[@]}" --record one.png --screenshot one.png 2>../errors || fail "a picture replaced the replay"

view=("$swarf" view level.obj "${small[@]}")
refused level.obj "${view[@]}" --screenshot
refused run.replay "${view[@]}" --screenshot
refused floor.png "${view[@]}" --screenshot
refused mod/ui/unused.png "${view[@]}" --content mod --screenshot

refused other.obj "$swarf" nav bake level.obj -o
refused level.mtl "$swarf" nav bake level.obj -o
refused nav.obj "$swarf" nav bake nav.obj -o
