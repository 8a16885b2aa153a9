#!/bin/bash
# The `swarf new` project fetches the engine from a git URL, and gets nothing but the engine.
# shellcheck source=tests/install/support.sh
source "$TEST_SOURCE/tests/install/support.sh"

# The repository holds the checkout as it is now, committed or not.
export GIT_CONFIG_GLOBAL=/dev/null
quietly git init "engine repository"
git=(git --git-dir "$scratch/engine repository/.git" --work-tree "$TEST_SOURCE" -C "$TEST_SOURCE"
    -c core.compression=0 -c user.name=test -c user.email=test@example.invalid)
quietly "${git[@]}" add CMakeLists.txt cmake content engine examples game packaging tests tool
quietly "${git[@]}" commit -m test

quietly "$TEST_BUILD/bin/swarf" new fetched
# With this build type nothing is optimised, which makes this build as quick as it can be.
quietly cmake -S fetched -B "a build" -G Ninja "-DSWARF_GIT=file://$scratch/engine repository" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
! grep -E '"file": .*-src/(game|tests|examples|bench)/' "a build/compile_commands.json" ||
    fail "more than the engine is built"
flags=$(grep '"command".*fetched/main.c' "a build/compile_commands.json")
! grep -E -- ' -(W|D|O|std=|fno-)' <<<"${flags//-fno-builtin-/}" || fail "the engine's flags reach the game"
quietly cmake --build "a build" --parallel "$(nproc)"
play_starter "$scratch/a build/fetched"

quietly cmake --install "a build" --prefix shipped
[ "$(cd shipped && echo ./*/*)" = "./bin/fetched ./share/fetched" ] || fail "the engine installed itself"
