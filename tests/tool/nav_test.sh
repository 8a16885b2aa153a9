#!/bin/bash
# swarf nav: its output, the forms that a table takes, its errors, and a bake that paths can use.
set -euo pipefail
swarf=$TEST_BUILD/bin/swarf
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work

# expect STATUS TEXT ARGUMENT...
expect() {
    local status=0 output
    output=$("$swarf" nav "${@:3}" 2>&1) || status=$?
    if [[ $status != "$1" || $output != *"$2"* ]]; then
        printf 'swarf nav %s\nexpected %s with: %s\ngot %s with: %s\n' "${*:3}" "$1" "$2" "$status" "$output"
        exit 1
    fi
}

# table STATUS TEXT CONTENTS
table() {
    printf '%b' "$3" >queries.tsv
    expect "$1" "$2" path mesh.obj --queries queries.tsv
}

printf 'v %s\n' '0 0 0' '4 0 0' '4 0 1' '1 0 1' '1 0 4' '0 0 4' '8 0 8' '9 0 8' '9 0 9' >mesh.obj
printf 'f 1 2 3 4\nf 1 4 5 6\nf 7 8 9\n' >>mesh.obj
header='sx\tsy\tsz\tgx\tgy\tgz\n'
corners='"corners": [[3.5, 0, 0], [1, 0, 1], [0, 0, 4]]}'

table 0 '{"length": 5.8548603, '"$corners" "${header}3.5\t0\t0\t0\t0\t4\n"
table 0 "$corners" '\xef\xbb\xbfPaths\r\n\r\nNote;GX;GY;GZ; SX ;SY;SZ\r\n"a;b";0;0;4;3,5;0;0\r\n;;;\r\n'
table 0 "$corners" '"sx","sy","sz","gx","gy","gz"\n# first\n"3.5",0,0,0,0,4'
table 0 "$corners" '# sx sy  sz gx gy gz\n 3.5  0 0\t0 0 4\n'
table 0 '{"length": null, "reason": "the goal is unreachable' "${header}1\t0\t0\t9\t0\t8\n"
table 0 '{"length": null, "reason": "the goal is not on' "${header}1\t0\t0\t4\t0\t4\n"
table 1 'queries.tsv:3: sz is "x"' "${header}0\t0\t0\t0\t0\t0\n0\t0\tx\t0\t0\t0\n"
table 1 'queries.tsv:2: sx is "#DIV/0!"' "${header}#DIV/0!\t0\t0\t0\t0\t0\n"
table 1 'queries.tsv:2: sy is missing' "${header}0\t\t0\t0\t0\t0\t0\n"
table 1 'queries.tsv:2: gx is "1,234"' "${header}0.5\t0\t0\t1,234\t0\t0\n"
table 1 'queries.tsv:2: more cells' 'sx,sy,sz,gx,gy,gz\n3,5,0,0,0,0,4\n'
table 1 'queries.tsv:1: the header has no column "gy"' 'sx\tsy\tsz\tgx\tgz\n'
table 1 'queries.tsv:1: expected a header' ''

expect 2 'expected bake or path'
expect 2 '--queries' path mesh.obj
expect 2 'expected -o' bake mesh.obj
expect 2 'would replace mesh.obj' bake mesh.obj -o ./mesh.obj
expect 0 '--radius' bake --help
expect 1 'absent.glb' bake absent.glb -o out.obj

level=$TEST_SOURCE/content/levels/yard.glb
expect 0 'polygons' bake "$level" -o yard.obj
expect 0 'polygons' bake "$level" -o again.obj
cmp yard.obj again.obj
printf '%b' "${header}-14\t0\t-14.8\t14\t0\t14\n" >queries.tsv
expect 0 '[14, 0, 14]]}' path yard.obj --queries queries.tsv
expect 0 '[14, 0, 14]]}' path "$level" --queries queries.tsv
expect 1 'no floor has room' bake "$level" -o out.obj --radius 30
