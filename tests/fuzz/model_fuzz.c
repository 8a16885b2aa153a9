/* Whatever sw_model_decode accepts must be safe to use. */
#include <string.h>

#include "asset/sample.h"
#include "fuzz/fuzz.h"

enum {
    SHORTEST = 64 /* bytes; anything shorter starts again from the sample */
};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    (void)seed;
    if (size < SHORTEST) {
        sw_arena *arena = sw_arena_create(NULL);
        sw_bytes sample = sw_model_encode(arena, sample_model(arena));
        size = sample.size < room ? sample.size : room;
        memcpy(data, sample.data, size);
        sw_arena_destroy(arena);
    }
    return LLVMFuzzerMutate(data, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sw_arena *arena = sw_arena_create(NULL);
    const sw_model *model =
        sw_model_decode(arena, (sw_bytes){(uint8_t *)data, size}, "input", NULL);
    if (model) {
        sample_use(model);
    }
    sw_arena_destroy(arena);
    return 0;
}
