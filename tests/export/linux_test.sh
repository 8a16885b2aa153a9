#!/bin/bash
# The Linux folder plays in a root that has only glibc, and then only a desktop's libraries.
export TMPDIR=/tmp # which the root shares
# shellcheck source=tests/export/support.sh
source "$TEST_SOURCE/tests/export/support.sh"
desktop=libgl1,libegl1,libgl1-mesa-dri,libx11-6,libxext6,libxi6,libxfixes3,libpulse0
desktop+=,libwayland-client0,libwayland-cursor0,libwayland-egl1,libxkbcommon0,xkb-data
export MESA_SHADER_CACHE_DIR=$scratch/shaders
servers=()
trap 'kill "${servers[@]}" 2>/dev/null || true; clean_up' EXIT

# Makes $game run a program in a root of these packages, where this test's files are too.
enter() {
    local root mirror
    root=$TEST_EXPORTS/roots/$(cksum <<<"$1" | tr -d ' ')
    if [ ! -d "$root" ]; then
        mirror=$(cd "$TEST_SOURCE/export" && python3 -Bc 'import debian; print(debian.mirror())')
        rm -rf "$root.new"
        mkdir -p "$root.new"
        mmdebstrap --quiet --variant=extract "--include=$1" bookworm - "$mirror" |
            tar -xC "$root.new" --no-same-owner --exclude='./dev/*'
        mkdir -p "$root.new/proc"
        mv "$root.new" "$root"
    fi
    game=$scratch/in-root
    cat >"$game" <<END
#!/bin/bash
exec unshare --map-root-user --mount sh -ec '
    for folder in /proc /dev /tmp; do mount --rbind \$folder "\$0\$folder"; done
    exec unshare --root="\$0" "\$@"' ${root@Q} ${2@Q} "\$@"
END
    chmod +x "$game"
}

for name in scrapstorm starter; do
    cp -r "$TEST_EXPORTS/$name-linux" "Το $name"
    objdump -p "Το $name/${programs[$name]}" >headers
    ! grep NEEDED headers | grep -vE ' (libc|libm|ld-linux[-a-z0-9]*)\.so' || fail "$name needs more"
    ! grep -q inspector_rewind "Το $name/${programs[$name]}" || fail "$name has the inspector"
    [ "$( (grep -oP 'GLIBC_\K[0-9.]+' headers && echo 2.36) | sort -V | tail -1)" = 2.36 ] ||
        fail "$name needs a later glibc"
    program=$scratch/"Το $name"/${programs[$name]}

    enter libc6 "$program"
    report=$("$game" --bot --headless --seed 1 --ticks 300 --report)
    expect "ticks == 300"

    enter "libc6,$desktop" "$program"
    quietly "$game" --bot --seed 1 --ticks 480 --size 160x90 --quality low --screenshot "$scratch/$name.png"
    expect_picture "$name.png"
done

export HOME=$scratch XDG_RUNTIME_DIR=$scratch PULSE_SERVER=unix:$scratch/sound
export DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus
unset ALSOFT_DRIVERS
pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm --realtime=no \
    --high-priority=no -L "module-native-protocol-unix socket=$scratch/sound auth-anonymous=1" \
    -L 'module-null-sink sink_name=speakers' 2>/dev/null &
servers+=($!)
await pactl info &>/dev/null

heard() {
    (($(parec -d speakers.monitor --latency-msec=30 --format=s16le --rate=20000 --channels=1 |
        head -c 8000 | tr -d '\0\1\377' | wc -c) > 1000))
} 2>/dev/null

enter "libc6,$desktop" "$scratch/Το scrapstorm/scrapstorm"
weston --backend=headless-backend.so --socket=wayland --no-config --idle-time=0 &>/dev/null &
servers+=($!)
await test -S wayland
WAYLAND_DISPLAY=wayland quietly "$game" rush --bot --seed 1 --ticks 30 --fps 10 --size 160x90 --quality low
[ ! -s errors ] || fail "it complained under Wayland"

start_display
start_game rush --skip-tutorial --seed 1 --fps 10
await heard
await_frames 20
stop_game
expect "score > 0"
grep -q '"rush"' "$XDG_DATA_HOME/scrapstorm/scores.json" || fail "the score was not kept"
