/* A file is the magic word, a version of four bytes, a checksum of eight, and one zstd frame of
 * entries: "about", which can be read without the game, and "run". */
#include <swarf/savegame.h>

#include <zstd.h>

#include <swarf/names.h>

#include "sim/run.h"
#include "sim/world/merge.h"

enum {
    VERSION = 1,
    COMPRESSION = 1
};

typedef struct __attribute__((packed)) header {
    char magic[sizeof SW_SAVEGAME_MAGIC - 1];
    uint32_t version;
    uint64_t checksum;
} header;

SW_DESCRIBE(sw_parameter, name, value);
SW_DESCRIBE(sw_setup, seed, start, level,
            SW_COUNTED(SW_PART(parameters, sw_parameter), parameter_count), parameter_count,
            SW_WITHIN(players, 1, SW_MAX_PLAYERS), sharing);
SW_DESCRIBE(sw_savegame, mode, SW_PART(setup, sw_setup), ticks, SW_SHOWN(note), SW_FIXED(label),
            SW_FIXED(fields));

static sw_savegame *open_fields(sw_arena *arena, sw_bytes fields, const char *label,
                                sw_error *error)
{
    sw_savegame *save = SW_NEW(arena, sw_savegame);
    *save = (sw_savegame){.label = sw_arena_text(arena, label), .fields = fields};
    sw_visit visit = {SW_LOADING, .scopes[0].all = fields, .error = error};
    sw_visit_value(&visit, "about", &sw_savegame_description, save);
    bool named = save->mode != NULL;
    for (int i = 0; !visit.failed && i < save->setup.parameter_count; i++) {
        named &= save->setup.parameters[i].name != NULL;
    }
    if (!sw_visit_check(&visit, named, "the mode or a parameter has no name")) {
        sw_error_prefix(error, "%s", label);
        return NULL;
    }
    return save;
}

bool sw_savegame_possible(const sw_mode *mode)
{
    return mode->description || !mode->create;
}

sw_savegame *sw_savegame_take(sw_arena *arena, const sw_sim *sim, const char *note, sw_error *error)
{
    const sw_mode *mode = sw_sim_mode(sim);
    if (!sw_savegame_possible(mode)) {
        sw_error_set(error, "%s cannot be saved: its sw_mode has no description of its state",
                     mode->name);
        return NULL;
    }
    sw_savegame about = {mode->name, *sw_sim_setup(sim), sw_sim_ticks(sim), note};
    sw_visit visit = {SW_SAVING, (sw_sim *)sim, .arena = arena, .error = error};
    sw_visit_value(&visit, "about", &sw_savegame_description, &about);
    sw_sim_visit(&visit);
    if (visit.failed) {
        sw_error_prefix(error, "%s cannot be saved", mode->name);
        return NULL;
    }
    return open_fields(arena, visit.saved, "the save", error);
}

static bool load(sw_bytes fields, sw_sim *sim, bool adapting, sw_error *error)
{
    const sw_mode *mode = sw_sim_mode(sim);
    /* Loading marks the entries that it takes. */
    sw_arena *scratch = sw_arena_create(NULL);
    fields.data = sw_arena_copy(scratch, fields.data, fields.size);
    sw_visit visit = {SW_LOADING,           sim,
                      .arena = scratch,     .scopes[0].all = fields,
                      .adapting = adapting, .error = error};
    sw_sim_visit(&visit);
    sw_arena_destroy(scratch);
    return !visit.failed && (!mode->restore || mode->restore(sw_sim_state(sim), error));
}

bool sw_savegame_load(const sw_savegame *save, sw_sim *sim, sw_error *error)
{
    const sw_mode *mode = sw_sim_mode(sim);
    if (!sw_savegame_possible(mode) || !sw_names_equal(save->mode, mode->name) ||
        save->setup.players != sw_sim_player_count(sim)) {
        return sw_error_set(error, "%s: is a run of %s for %d, which %s for %d cannot load",
                            save->label, save->mode, save->setup.players, mode->name,
                            sw_sim_player_count(sim));
    }
    if (!load(save->fields, sim, false, error)) {
        return sw_error_prefix(error, "%s", save->label);
    }
    return sw_sim_ticks(sim) == save->ticks ||
           sw_error_set(error, "%s: is damaged: it names two different ticks", save->label);
}

bool sw_savegame_adapt(sw_bytes fields, sw_sim *sim, sw_error *error)
{
    return load(fields, sim, true, error);
}

sw_bytes sw_savegame_encode(const sw_savegame *save, sw_arena *arena)
{
    size_t room = ZSTD_compressBound(save->fields.size);
    uint8_t *file = sw_arena_allocate(arena, sizeof(header) + room, 1);
    size_t size = ZSTD_compress(file + sizeof(header), room, save->fields.data, save->fields.size,
                                COMPRESSION);
    SW_ASSERT(!ZSTD_isError(size));
    *(header *)file =
        (header){.version = VERSION, .checksum = sw_hash_of(file + sizeof(header), size)};
    memcpy(file, SW_SAVEGAME_MAGIC, offsetof(header, version));
    return (sw_bytes){file, sizeof(header) + size};
}

uint64_t sw_savegame_unpacked_size(sw_bytes file)
{
    return file.size < sizeof(header)
               ? 0
               : ZSTD_getFrameContentSize(file.data + sizeof(header), file.size - sizeof(header));
}

/* Returns why a file cannot be read, or NULL. */
static const char *unpack(sw_arena *arena, sw_bytes file, sw_bytes *fields)
{
    const header *head = (const header *)file.data;
    if (file.size < sizeof *head ||
        memcmp(head->magic, SW_SAVEGAME_MAGIC, sizeof head->magic) != 0) {
        return "is not a saved run";
    }
    if (head->version != VERSION) {
        return "is in a format that this release does not know; update the program";
    }
    size_t packed = file.size - sizeof *head;
    if (ZSTD_findFrameCompressedSize(head + 1, packed) != packed) {
        return "is damaged: it is cut short, or its blocks do not add up";
    }
    if (head->checksum != sw_hash_of(head + 1, packed)) {
        return "is damaged: its checksum is wrong";
    }
    unsigned long long size = ZSTD_getFrameContentSize(head + 1, packed);
    if (size > SW_SAVEGAME_MAX_SIZE) {
        return "holds more than 256 MB";
    }
    *fields = (sw_bytes){sw_arena_allocate(arena, (size_t)size, 1), (size_t)size};
    bool whole = ZSTD_decompress(fields->data, fields->size, head + 1, packed) == size;
    return whole && sw_entries_valid(*fields, SW_ENTRY_DEPTH)
               ? NULL
               : "is damaged: its fields do not add up";
}

sw_savegame *sw_savegame_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error)
{
    sw_bytes fields;
    const char *fault = unpack(arena, bytes, &fields);
    if (fault) {
        sw_error_set(error, "%s: %s", label, fault);
        return NULL;
    }
    return open_fields(arena, fields, label, error);
}

bool sw_savegame_write(const sw_savegame *save, const char *path, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes = sw_savegame_encode(save, scratch);
    bool written = sw_file_write(path, bytes.data, bytes.size, error);
    sw_arena_destroy(scratch);
    return written;
}

sw_savegame *sw_savegame_read(sw_arena *arena, const char *path, sw_error *error)
{
    sw_bytes bytes;
    return sw_file_read(arena, path, SW_SAVEGAME_MAX_SIZE, &bytes, error)
               ? sw_savegame_decode(arena, bytes, path, error)
               : NULL;
}
