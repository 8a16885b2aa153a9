#include "view/audio/outlet.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/file.h>
#include <swarf/hash.h>

#include "os/os.h"
#include "os/threads.h"

static const float WATCH_SECONDS = 0.5f;

/* OpenAL Soft 1.19 otherwise pins its PulseAudio stream to the device that it starts on. */
static const char DEFAULTS[] = "[pulse]\nallow-moves = true\n";

struct sw_outlet_watch {
    uint64_t seen; /* the hash of the devices' names */
    atomic_bool changed;
};

/* OpenAL takes settings only from files. It reads the last of XDG_CONFIG_DIRS before all of the
 * user's own, which therefore win. */
static void offer_defaults(void)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *folder = sw_file_user_folder(scratch, SW_USER_CACHE, "swarf/openal");
    const char *others = getenv("XDG_CONFIG_DIRS");
    others = others && others[0] ? others : "/etc/xdg";
    if (folder && !strstr(others, folder)) {
        const char *path = sw_arena_format(scratch, "%s/alsoft.conf", folder);
        if (sw_file_stat(path).size != strlen(DEFAULTS)) {
            sw_file_write(path, DEFAULTS, strlen(DEFAULTS), NULL);
        }
        sw_os_set_variable("XDG_CONFIG_DIRS", sw_arena_format(scratch, "%s:%s", others, folder));
    }
    /* While a sound server is away, OpenAL would say so at every look. */
    if (!getenv("ALSOFT_LOGLEVEL")) {
        sw_os_set_variable("ALSOFT_LOGLEVEL", "0");
    }
    sw_arena_destroy(scratch);
}

/* With no sound card, ALSA and JACK print a screenful, and OpenAL has no way to stop them. */
ALCdevice *sw_outlet_open(void)
{
    if (!SW_OS_LINUX) {
        return alcOpenDevice(NULL);
    }
    offer_defaults();
    int saved = sw_os_mute_errors();
    ALCdevice *device = alcOpenDevice(NULL);
    sw_os_unmute_errors(saved);
    return device;
}

static void look(void *context)
{
    sw_outlet_watch *watch = context;
    sw_hash hash = {1};
    for (const char *name = alcGetString(NULL, ALC_ALL_DEVICES_SPECIFIER); name && name[0];
         name += strlen(name) + 1) {
        sw_hash_text(&hash, name);
    }
    if (hash.value != watch->seen) {
        watch->seen = hash.value;
        watch->changed = true;
    }
}

sw_outlet_watch *sw_outlet_watch_create(sw_arena *arena)
{
    sw_outlet_watch *watch = SW_NEW(arena, sw_outlet_watch);
    sw_arena_defer(arena, sw_repeater_stop, sw_repeater_start(WATCH_SECONDS, look, watch));
    return watch;
}

bool sw_outlet_watch_changed(sw_outlet_watch *watch)
{
    return atomic_exchange(&watch->changed, false);
}
