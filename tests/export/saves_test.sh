#!/bin/bash
# The promises of docs/saves.md on Windows, for a user called Ελένη.
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"

# As a second program of the starter, it needs no second build of the engine.
cp "$starter/CMakeLists.txt" CMakeLists.txt
cat >>"$starter/CMakeLists.txt" <<END
add_executable(saver [[$TEST_SOURCE/tests/export/saver.c]])
target_link_libraries(saver PRIVATE Swarf::core)
END
quietly installed_export windows "$starter" --program saver -o saver
cp CMakeLists.txt "$starter"

start_wine
saver=("${as_eleni[@]}" wine saver/saver.exe)
file=$appdata/saver/count.json

# Arguments: what the saver should print, as a pattern, and how often it saves.
expect_saver() {
    local said
    said=$("${saver[@]}" "$2")
    # shellcheck disable=SC2053
    [[ $said == $1 ]] || fail "expected $1, not $said"
}

expect_saver 3 3
grep -q '"count": 3' "$file" || fail "the file is not under AppData"

# Two copies at once lose nothing.
"${saver[@]}" 100 >/dev/null &
"${saver[@]}" 100 >/dev/null
wait $!
expect_saver 203 0

# Killed while it saves, it leaves a whole file and no lock.
count_exceeds() {
    (($(grep -oP '"count": \K[0-9]+' "$file") > $1))
}
for _ in {1..10}; do
    before=$("${saver[@]}" 0)
    "${saver[@]}" 1000000 >/dev/null &
    await count_exceeds "$before"
    kill -KILL $!
    wait $! 2>/dev/null || true
    after=$("${saver[@]}" 1)
    [[ $after =~ ^[0-9]+$ && $after -gt $((before + 1)) ]] || fail "$before became $after"
done

# Where it may not write, it says so, and the change holds in memory.
cp "$file" earlier
chmod a-w "$appdata/saver" "$file"
expect_saver "$((after + 1))*count.json was not saved*Ελένη*" 1
cmp earlier "$file"
chmod u+w "$appdata/saver" "$file"

echo '{"version": 1, "count": 5, "unknown": true}' >"$file"
expect_saver 6 1
grep -q unknown "$file" || fail "an unknown key was lost"

echo '{"version": 2, "count": 5}' | tee earlier >"$file"
expect_saver '1*newer version*' 1
cmp earlier "$file"

for aside in damaged damaged2; do
    echo '{"count":' >"$file"
    expect_saver "1*Ελένη*count.json.$aside" 1
    [ -s "$file.$aside" ] || fail "the damaged file was lost"
done
