#include "sim/damaged.h"

#include "support/test.h"

bool damaged_load(const sw_savegame *save, sw_sim *sim, sw_arena *arena)
{
    sw_error error = {0};
    const sw_savegame *read =
        sw_savegame_decode(arena, sw_savegame_encode(save, arena), "bad", &error);
    bool loaded = read && sw_savegame_load(read, sim, &error);
    if (!loaded) {
        assert_contains(error.message, "bad");
    }
    return loaded;
}
