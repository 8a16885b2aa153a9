#include "modes/brawl/rules/tuning.h"

#include <swarf/ragdoll.h>

#include "rules/schema.h"

#define BOOK "abilities/brawl.json"

typedef struct loading {
    sw_content *content;
    const brawl_tuning *tuning;
} loading;

static const sw_model *check_model(sw_json_check *check, const char *key, const char *name)
{
    const loading *context = sw_json_context(check);
    return sw_content_resolve_model(context->content, check, key, name);
}

/* ---- moves.json ---- */

static void check_move(sw_json_check *check, void *value)
{
    const loading *context = sw_json_context(check);
    const brawl_move *move = value;
    if (!(move->dash <= move->start && move->start < move->end && move->end <= move->seconds)) {
        sw_json_problem(check, "start", "the times must be in the order dash, start, end, seconds");
    }
    sw_abilities_resolve(context->tuning->book, check, "ability", move->ability);
}

static void check_chains(sw_json_check *check, void *value)
{
    const brawl_moves_file *file = value;
    for (int i = 0; i < 2 * file->moves.count; i++) {
        const brawl_move *move = &file->moves.items[i / 2];
        const char *next = i % 2 ? move->heavy : move->light;
        if (next && sw_names_find(next, SW_ITEMS(file->moves)) < 0) {
            sw_json_problem(check, "moves",
                            "\"%s\" chains into \"%s\", which is no move; the nearest is \"%s\"",
                            move->name, next, sw_names_nearest(next, SW_ITEMS(file->moves)));
        }
    }
}

#define OWNER brawl_move
CHECKED_SCHEMA(move_schema, check_move, MAYBE_TEXT(title), TEXT(joint),
               NUMBER_OR(radius, 0.01, 3, 0.32), NUMBER(start, 0.03, 4), NUMBER(end, 0.03, 4),
               NUMBER(seconds, 0.03, 4), NUMBER_OR(dash, 0, 4, 0), NUMBER_OR(lunge, 0, 10, 0),
               NUMBER(reach, 0.1, 10), NUMBER_OR(rush, 0, 30, 0), NUMBER_OR(damage, 0, 1e6, 0),
               NUMBER_OR(push, 0, 30, 0), WHOLE_OR(stop, 0, 20, 0), FLAG(floors), FLAG(unblockable),
               MAYBE_TEXT(ability), MAYBE_TEXT(light), MAYBE_TEXT(heavy));
#undef OWNER

#define OWNER brawl_moves_file
CHECKED_SCHEMA(moves_schema, check_chains, MANY(moves, SW_TABLE, move_schema, 1, 256));
#undef OWNER

/* ---- cast.json ---- */

/* A fighter's model must have the clip and the joint of each of its moves. */
static void check_use(sw_json_check *check, const char *key, const char *name,
                      const sw_model *model)
{
    const loading *context = sw_json_context(check);
    int index = sw_json_resolve(check, key, name, SW_ITEMS(context->tuning->moves->moves));
    if (index < 0 || !model) {
        return;
    }
    const brawl_move *move = &context->tuning->moves->moves.items[index];
    int joint = sw_model_find_joint(model, move->joint);
    if (!sw_model_find_clip(model, name) || joint < 0) {
        sw_json_problem(check, key, "%s needs a clip \"%s\" and a joint \"%s\"", model->name, name,
                        move->joint);
    }
}

static void check_player(sw_json_check *check, void *value)
{
    const brawl_kind *kind = value;
    const sw_model *model = check_model(check, "model", kind->model);
    check_use(check, "light", kind->light, model);
    check_use(check, "heavy", kind->heavy, model);
    check_use(check, "counter", kind->counter, model);
}

static void check_enemy(sw_json_check *check, void *value)
{
    const brawl_kind *kind = value;
    const sw_model *model = check_model(check, "model", kind->model);
    sw_error error = {0};
    if (model && !sw_ragdoll_check(model, &error)) {
        sw_json_problem(check, "model", "%s", error.message);
    }
    for (int i = 0; i < kind->moves.count; i++) {
        check_use(check, "moves", kind->moves.items[i], model);
    }
}

static void check_item(sw_json_check *check, void *value)
{
    check_model(check, "model", ((const brawl_item_kind *)value)->model);
}

#define OWNER brawl_kind
#define BODY                                                                   \
    TEXT(model), NUMBER_OR(scale, 0.5, 3, 1), NUMBER_OR(radius, 0.1, 2, 0.42), \
        NUMBER(health, 1, 1e6), NUMBER(speed, 0.5, 20)
CHECKED_SCHEMA(player_schema, check_player, BODY, TEXT(light), TEXT(heavy), TEXT(counter),
               NUMBER(buffer_seconds, 0.02, 2), NUMBER(counter_seconds, 0.02, 2),
               NUMBER(grace_seconds, 0, 10), NUMBER(dodge_speed, 0, 30), NUMBER(room_heal, 0, 1e6));
CHECKED_SCHEMA(enemy_schema, check_enemy, BODY, TEXT(title), TEXTS(moves, 32),
               NUMBER_OR(block, 0, 1, 0), NUMBER_OR(dodge, 0, 1, 0), NUMBER_OR(poise, 0, 1e6, 0),
               NUMBER(distance, 1, 10), WHOLE_OR(points, 0, 1e6, 0), FLAG(boss));
#undef OWNER

#define OWNER brawl_item_kind
CHECKED_SCHEMA(item_schema, check_item, TEXT(model), NAME(event, EVENT), NUMBER(mass, 0.1, 200),
               NUMBER(damage, 0, 1e6), FLAG(floors));
#undef OWNER

#define OWNER brawl_cast_file
SCHEMA(cast_schema, OBJECT(player, player_schema), MANY(enemies, SW_TABLE, enemy_schema, 1, 64),
       MANY(items, SW_TABLE, item_schema, 0, 64),
       MANY(pickups, SW_TABLE, pickup_kind_schema, 0, 16));
#undef OWNER

/* ---- campaign.json ---- */

static void check_wave(sw_json_check *check, void *value)
{
    const loading *context = sw_json_context(check);
    const brawl_wave *wave = value;
    for (int i = 0; i < wave->enemies.count; i++) {
        sw_json_resolve(check, "enemies", wave->enemies.items[i],
                        SW_ITEMS(context->tuning->cast->enemies));
    }
}

static void check_floor(sw_json_check *check, void *value)
{
    check_model(check, "level", ((const brawl_floor_plan *)value)->level);
}

static void check_tiers(sw_json_check *check, void *value)
{
    const brawl_campaign_file *file = value;
    for (int i = 1; i < file->tiers.count; i++) {
        if (file->tiers.items[i].hits <= file->tiers.items[i - 1].hits) {
            sw_json_problem(check, "tiers", "each needs more hits than the one before");
        }
    }
}

#define OWNER brawl_wave
CHECKED_SCHEMA(wave_schema, check_wave, TEXTS(enemies, BRAWL_LARGEST_WAVE),
               WHOLE_OR(when, 0, BRAWL_LARGEST_WAVE, 0), NUMBER_OR(boss_health, 0, 1, 0));
#undef OWNER

#define OWNER brawl_room_plan
SCHEMA(room_schema, TEXT(title), MANY(waves, SW_LIST, wave_schema, 0, 16));
#undef OWNER

#define OWNER brawl_floor_plan
CHECKED_SCHEMA(floor_schema, check_floor, TEXT(title), NAME(level, LEVEL),
               MANY(rooms, SW_LIST, room_schema, 1, BRAWL_MOST_ROOMS));
#undef OWNER

#define OWNER brawl_tier
SCHEMA(tier_schema, TEXT(title), WHOLE_OR(hits, 0, 1000, 0), NUMBER(damage, 0.1, 100));
#undef OWNER

#define OWNER brawl_difficulty
DIFFICULTIES_SCHEMA(difficulties_schema, NUMBER(damage, 0, 100), NUMBER(health, 0.01, 100));
#undef OWNER

#define OWNER brawl_campaign_file
CHECKED_SCHEMA(campaign_schema, check_tiers, OBJECT(attack, sw_token_rules_schema),
               OBJECT(grab, sw_token_rules_schema), NUMBER(patience, 0.1, 600),
               NUMBER(blow_landed, 0, 1), NUMBER(blow_taken, 0, 1), NUMBER(combo_seconds, 0.1, 60),
               MANY(tiers, SW_LIST, tier_schema, 1, 16), OBJECT(difficulties, difficulties_schema),
               MANY(floors, SW_LIST, floor_schema, 1, 64));
#undef OWNER

static bool load_files(brawl_tuning *tuning, loading *context, sw_arena *arena, sw_error *error)
{
    sw_content *content = context->content;
    tuning->moves =
        sw_content_json(content, arena, "brawl/moves.json", &moves_schema, context, error);
    if (!tuning->moves) {
        return false;
    }
    tuning->cast = sw_content_json(content, arena, "brawl/cast.json", &cast_schema, context, error);
    if (!tuning->cast) {
        return false;
    }
    tuning->campaign =
        sw_content_json(content, arena, "brawl/campaign.json", &campaign_schema, context, error);
    return tuning->campaign != NULL;
}

bool brawl_tuning_load(brawl_tuning *tuning, sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    sw_battle empty;
    if (!sw_battle_open(&empty, arena, &(sw_battle_desc){.sim = sim, .book = BOOK}, error)) {
        return false;
    }
    tuning->book = empty.abilities;
    return load_files(tuning, &(loading){sw_sim_content(sim), tuning}, arena, error);
}

const brawl_move *brawl_tuning_move(const brawl_tuning *tuning, const char *name)
{
    int index = name ? sw_names_find(name, SW_ITEMS(tuning->moves->moves)) : -1;
    return index < 0 ? NULL : &tuning->moves->moves.items[index];
}

const brawl_kind *brawl_tuning_enemy(const brawl_tuning *tuning, const char *name)
{
    int index = name ? sw_names_find(name, SW_ITEMS(tuning->cast->enemies)) : -1;
    return index < 0 ? NULL : &tuning->cast->enemies.items[index];
}

const brawl_item_kind *brawl_tuning_item(const brawl_tuning *tuning, const char *name)
{
    int index = name ? sw_names_find(name, SW_ITEMS(tuning->cast->items)) : -1;
    return index < 0 ? NULL : &tuning->cast->items.items[index];
}
