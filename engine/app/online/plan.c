/* What a run is to be, and whether this program has the same content for it as the leader's.
 *
 * Only the files that the rules read are compared, so languages, sounds and menus may differ. */
#include "app/online/private.h"

#include <string.h>

#include <swarf/names.h>

#include "asset/content/audit.h"

enum {
    MOST_FILES = 1024,
    FILE_BYTES = SW_NET_TEXT + 8 /* at most, for one of them */
};

static const char *transfer_name(sw_wire *wire, const char *name, sw_arena *arena)
{
    char text[SW_NET_TEXT];
    snprintf(text, sizeof text, "%s", name ? name : "");
    sw_wire_text(wire, text, sizeof text);
    return wire->reading ? sw_arena_text(arena, text) : name;
}

static void transfer_setup(sw_wire *wire, sw_setup *setup, sw_arena *arena)
{
    setup->seed = sw_wire_wide(wire, setup->seed);
    SW_WIRE_NUMBER(wire, setup->start, INT32_MAX);
    SW_WIRE_NUMBER(wire, setup->players, SW_MAX_PLAYERS);
    if (sw_wire_bits(wire, setup->level != NULL, 1)) {
        setup->level = transfer_name(wire, setup->level, arena);
    }
    SW_WIRE_NUMBER(wire, setup->parameter_count, SW_MAX_PARAMETERS);
    for (int i = 0; i < setup->parameter_count; i++) {
        sw_parameter *parameter = &setup->parameters[i];
        parameter->name = transfer_name(wire, parameter->name, arena);
        uint64_t bits;
        memcpy(&bits, &parameter->value, sizeof bits);
        bits = sw_wire_wide(wire, bits);
        memcpy(&parameter->value, &bits, sizeof bits);
        wire->failed |= !isfinite(parameter->value);
    }
}

/* Returns the mode's name. */
static const char *transfer_plan(sw_wire *wire, online_plan *plan, sw_arena *arena)
{
    const char *mode = transfer_name(wire, plan->mode ? plan->mode->rules->name : NULL, arena);
    transfer_setup(wire, &plan->setup, arena);
    sw_wire_text(wire, plan->note, sizeof plan->note);
    SW_WIRE_BITS(wire, plan->chosen_seed, 1);
    plan->content_hash = sw_wire_wide(wire, plan->content_hash);
    int count = 0;
    while (count < MOST_FILES) {
        bool fits = count < plan->file_count && sw_wire_used(wire) + FILE_BYTES < wire->size;
        if (!sw_wire_bits(wire, fits, 1)) {
            break;
        }
        online_file *file = &plan->files[count++];
        file->name = transfer_name(wire, file->name, arena);
        SW_WIRE_BITS(wire, file->hash, 32);
    }
    plan->file_count = count;
    return mode;
}

sw_bytes sw_plan_encode(const online_plan *plan, sw_arena *arena)
{
    sw_wire wire = {SW_ARRAY(arena, uint8_t, SW_NET_PLAN), SW_NET_PLAN};
    transfer_plan(&wire, sw_arena_copy(arena, plan, sizeof *plan), arena);
    return (sw_bytes){wire.data, wire.failed ? 0 : sw_wire_used(&wire)};
}

bool sw_plan_decode(sw_bytes bytes, const sw_game *game, sw_arena *arena, online_plan *plan)
{
    *plan = (online_plan){.files = SW_ARRAY(arena, online_file, MOST_FILES)};
    sw_wire wire = sw_wire_reader(bytes.data, bytes.size);
    const char *mode = transfer_plan(&wire, plan, arena);
    sw_wire_plain(plan->note);
    for (int i = 0; i < game->mode_count && !wire.failed; i++) {
        plan->mode =
            sw_names_equal(game->modes[i]->rules->name, mode) ? game->modes[i] : plan->mode;
    }
    return plan->mode != NULL;
}

bool sw_plan_try(online_plan *plan, sw_content *content, sw_arena *arena, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_content *tracker = sw_content_track(content, scratch);
    bool good =
        sw_sim_create(scratch, &(sw_sim_desc){plan->mode->rules, tracker, plan->setup}, error);
    if (good) {
        sw_content_read_ahead(tracker);
    }
    plan->content_hash = sw_content_hash(tracker);
    plan->files = SW_ARRAY(arena, online_file, MOST_FILES);
    plan->file_count = 0;
    const char *name;
    for (uint64_t hash; plan->file_count < MOST_FILES &&
                        (name = sw_content_reading(tracker, plan->file_count, &hash));) {
        plan->files[plan->file_count++] = (online_file){sw_arena_text(arena, name), (uint32_t)hash};
    }
    sw_arena_destroy(scratch);
    return good;
}

/* Returns the first file of one plan that the other has not read alike, or NULL. */
static const char *first_unshared(const online_plan *plan, const online_plan *other)
{
    for (int i = 0; i < plan->file_count; i++) {
        bool shared = false;
        for (int j = 0; j < other->file_count; j++) {
            shared |= plan->files[i].hash == other->files[j].hash;
        }
        if (!shared) {
            return plan->files[i].name;
        }
    }
    return NULL;
}

int sw_plan_check(const online_plan *plan, sw_content *content, sw_error *error)
{
    const char *level = plan->setup.level;
    if (level && !sw_content_exists(content, level)) {
        sw_error_set(error, "%s", level);
        return SW_WHY_OTHER_CONTENT;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    online_plan *own = sw_arena_copy(scratch, plan, sizeof *plan);
    int why = sw_plan_try(own, content, scratch, error) ? 0 : SW_WHY_CANNOT_PLAY;
    if (!why && own->content_hash != plan->content_hash) {
        const char *name = first_unshared(plan, own);
        name = name ? name : first_unshared(own, plan);
        sw_error_set(error, "%s", name ? name : plan->mode->rules->name);
        why = SW_WHY_OTHER_CONTENT;
    }
    sw_arena_destroy(scratch);
    return why;
}
