#!/bin/bash
# A program that uses only the swarm, or only the navmesh, needs and links neither Bullet nor SDL.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"

install_component engine

# pkg-config is shown no package that a part can do without.
mkdir packages
IFS=: read -ra folders <<<"$(pkg-config --variable=pc_path pkg-config)"
find "${folders[@]}" -name '*.pc' -exec cp -t packages {} + 2>/dev/null || true
rm packages/{bullet,sdl2,freetype2,openal,libenet,libwebsockets}.pc
export PKG_CONFIG_LIBDIR=$scratch/packages PKG_CONFIG_PATH=

mkdir swarm nav
cat >swarm/main.c <<'END'
#include <swarf/swarm.h>

int main(void)
{
    sw_swarm_desc desc = {.bounds = {sw_v3(-9, 0, -9), sw_v3(9, 2, 9)}};
    sw_swarm *swarm = sw_swarm_create(sw_arena_create(NULL), &desc, NULL);
    sw_member member = sw_swarm_spawn(swarm, sw_v3(-6, 0, 0), 5);
    sw_swarm_block_circle(swarm, sw_v3(0, 0, 0), 2);
    for (int i = 0; i < 300; i++) {
        sw_swarm_step(swarm, (sw_swarm_target){sw_v3(6, 0, 0)});
    }
    return !(sw_swarm_position(swarm, member).x > 5);
}
END
cat >nav/main.c <<'END'
#include <swarf/nav.h>

int main(void)
{
    sw_model_collider floors[] = {
        {.entity = -1, .volume = {.center = sw_v3(-4, 0, 0), .half_size = sw_v3(3, 1, 3)}},
        {.entity = -1, .volume = {.center = sw_v3(4, 0, 0), .half_size = sw_v3(3, 1, 3)}}};
    sw_model level = {.label = "two floors", .colliders = floors, .collider_count = 2};
    sw_nav *nav = sw_nav_from_level(sw_arena_create(NULL), &level, &(sw_nav_desc){.gap = 2.5f}, NULL);
    sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){sw_v3(-5, 1, 0), sw_v3(5, 1, 0)});
    return !(path.status == SW_NAV_FOUND && path.leaps[1]);
}
END

for part in swarm nav; do
    # Every function of the header is linked in, whether the program calls it or not.
    functions=$(grep -oP "^(?!static|typedef)\w[\w *]*\b\Ksw_${part}_\w+(?=\()" "$prefix/include/swarf/$part.h" |
        grep -vx sw_swarm_survey | paste -sd ' ')
    cat >$part/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(alone LANGUAGES C)
find_package(Swarf 1.0 REQUIRED COMPONENTS $part)
add_executable(alone main.c)
target_link_libraries(alone PRIVATE Swarf::$part)
target_link_options(alone PRIVATE -Wl,--no-as-needed -Wl,--require-defined=${functions// / -Wl,--require-defined=})
END
    quietly cmake -S $part -B $part/build -G Ninja "-DCMAKE_PREFIX_PATH=$prefix"
    quietly cmake --build $part/build
    quietly $part/build/alone
    { ldd $part/build/alone && nm -C $part/build/alone; } >linked
    grep -q "libjansson" linked || fail "the libraries of $part were not read"
    grep -q " sw_${part}_debug" linked || fail "the symbols of $part were not read"
    ! grep -E 'Bullet|LinearMath|SDL|libGL|openal|libenet|websockets|\bbt[A-Z]|sw_bullet' linked ||
        fail "$part does not stand alone"
    [ $part = nav ] || ! grep Recast linked || fail "the swarm links Recast"
done

sed -i 's/ COMPONENTS nav//' nav/CMakeLists.txt
! cmake -S nav -B whole "-DCMAKE_PREFIX_PATH=$prefix" &>errors || fail "Bullet was not hidden"
grep -q bullet errors || fail "the whole engine did not ask for Bullet"
