#!/bin/bash
# The engine, installed by itself and moved, builds the `swarf new` project in each way.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"

install_component engine
swarf=$prefix/bin/swarf
[ ! -e "$prefix/share/scrapstorm" ] || fail "the engine came with the game"
for command in $("$swarf" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do
    [ "$(complete_line "$swarf" "$command")" = "$command" ] || fail "$command is not completed"
    [ "$command" = nav ] || check_help man1/swarf.1 "$swarf" "$command"
done
check_help man1/swarf.1 "$swarf" nav bake
check_help man1/swarf.1 "$swarf" nav path

quietly "$swarf" new "My Game"
built="$scratch/My Game/build/my_game"
# A project that knows nothing of C++ must link too.
sed -i 's/LANGUAGES C CXX/LANGUAGES C/' "My Game/CMakeLists.txt"
quietly cmake -S "My Game" -B "My Game/build" -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" \
    "-DCMAKE_C_FLAGS=-Wall -Werror"
quietly cmake --build "My Game/build"
play_starter "$built"
first=$report
quietly "$built" --bot --headless --ticks 600 --record run.replay
quietly "$built" replay run.replay --verify
report=$("$built" --bot --players 4 --headless --seed 1 --ticks 900 --save run.save --report)
expect "players == 4 and score > 0"
saved=$report
report=$("$built" --bot --headless --load run.save --ticks 900 --report)
[ "$report" = "$saved" ] || fail "a loaded run is not the one that was saved"
report=$("$built" --headless --report)
expect "outcome == 'lost' and score == 0"
quietly "$swarf" check "My Game/content" --game "$built"

quietly cmake -S "$prefix/share/doc/swarf/examples" -B examples -G Ninja "-DCMAKE_PREFIX_PATH=$prefix"
quietly cmake --build examples --target navmesh_example
quietly examples/examples/navmesh --headless --ticks 10

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name swarf.pc)")
export PKG_CONFIG_PATH
mkdir by-hand
# The flags are escaped for a shell, as make would hand them to one.
quietly sh -c "cc 'My Game/main.c' -o by-hand/my_game $(pkg-config --cflags --libs swarf)"
quietly "$swarf" cook "$prefix/share/swarf" "My Game/content" -o by-hand/share/my_game
play_starter "$scratch/by-hand/my_game"
[ "$report" = "$first" ] || fail "it plays differently when built through pkg-config"

# Version 1's starter builds and plays as it is.
cp "$TEST_SOURCE/tests/fixtures/v1/starter.c.txt" old.c
sed -i 's/@NAME@/my_game/' old.c
quietly sh -c "cc -Wall -Werror old.c -o by-hand/my_game $(pkg-config --cflags --libs swarf)"
play_starter "$scratch/by-hand/my_game"
quietly by-hand/my_game --bot --headless --ticks 600 --record old.replay
quietly by-hand/my_game replay old.replay --verify

quietly cmake -S "My Game" -B "from a build" -G Ninja "-DCMAKE_PREFIX_PATH=$TEST_BUILD"
quietly cmake --build "from a build"
quietly "from a build/my_game" --headless --ticks 10

quietly cmake --install "My Game/build" --prefix shipped
rm -r "$prefix" "My Game"
play_starter "$scratch/shipped/bin/my_game"
