#include "modes/breach/rules/tuning.h"

#include <swarf/names.h>
#include <swarf/ragdoll.h>

#define TUNING_FILE "breach/tuning.json"
#define TEXT(owner, member) SW_FIELD(owner, member, SW_TEXT, .required = true)
#define NUMBER(owner, member, low, high) \
    SW_FIELD(owner, member, SW_FLOAT, .min = (low), .max = (high), .required = true)

static const sw_ability *ability_named(sw_json_check *check, const char *key, const char *name)
{
    const sw_battle *fight = sw_json_context(check);
    return sw_abilities_resolve(fight->abilities, check, key, name);
}

static const sw_model *model_named(sw_json_check *check, const char *name)
{
    const sw_battle *fight = sw_json_context(check);
    sw_error error = {0};
    const sw_model *model = sw_content_model(sw_sim_content(fight->sim), name, &error);
    if (!model) {
        sw_json_problem(check, "model", "%s", error.message);
    }
    return model;
}

static void check_gun(sw_json_check *check, void *value)
{
    breach_gun *gun = value;
    gun->shot = ability_named(check, "ability", gun->ability);
    model_named(check, gun->model);
}

static void check_guard(sw_json_check *check, void *value)
{
    breach_guard_kind *kind = value;
    kind->shot = ability_named(check, "ability", kind->ability);
    kind->body = model_named(check, kind->model);
    sw_error error = {0};
    if (kind->body && !sw_ragdoll_check(kind->body, &error)) {
        sw_json_problem(check, "model", "%s", error.message);
    }
}

static void check_prop(sw_json_check *check, void *value)
{
    breach_prop_kind *kind = value;
    kind->explosion = ability_named(check, "blast", kind->blast);
    if (kind->model) {
        model_named(check, kind->model);
    }
}

static void check_level(sw_json_check *check, void *value)
{
    const breach_level_tuning *level = value;
    if (level->silver < level->gold) {
        sw_json_problem(check, "silver", "must not be less than the time for gold");
    }
}

static const breach_prop_kind *needed_prop(sw_json_check *check, const breach_tuning *tuning,
                                           const char *name)
{
    int index = sw_json_resolve(check, "props", name, tuning->props.items, tuning->props.count,
                                sizeof(breach_prop_kind));
    return index >= 0 ? &tuning->props.items[index] : NULL;
}

static void check_tuning(sw_json_check *check, void *value)
{
    breach_tuning *tuning = value;
    for (int i = 0; i < tuning->guards.count; i++) {
        breach_guard_kind *kind = &tuning->guards.items[i];
        int gun = sw_json_resolve(check, "guards", kind->gun, tuning->guns.items,
                                  tuning->guns.count, sizeof(breach_gun));
        kind->carried = gun >= 0 ? &tuning->guns.items[gun] : NULL;
    }
    tuning->kick = ability_named(check, NULL, "kick");
    tuning->impact = ability_named(check, NULL, "impact");
    tuning->door = needed_prop(check, tuning, "door");
    tuning->thrown_gun = needed_prop(check, tuning, "gun");
}

static const sw_field gun_fields[] = {
    TEXT(breach_gun, title),
    TEXT(breach_gun, model),
    TEXT(breach_gun, ability),
    SW_FIELD(breach_gun, rounds, SW_INT, .min = 1, .max = 99, .required = true),
    NUMBER(breach_gun, recoil, 0, 3),
};
static const sw_schema gun_schema = {SW_FIELDS(breach_gun, gun_fields), .check = check_gun};

static const sw_field guard_fields[] = {
    TEXT(breach_guard_kind, model),
    TEXT(breach_guard_kind, gun),
    TEXT(breach_guard_kind, ability),
    NUMBER(breach_guard_kind, health, 1, 1e4),
    NUMBER(breach_guard_kind, speed, 0.1, 20),
    NUMBER(breach_guard_kind, radius, 0.1, 1),
    NUMBER(breach_guard_kind, height, 1, 3),
    NUMBER(breach_guard_kind, reaction, 0, 10),
    NUMBER(breach_guard_kind, telegraph, 0.1, 3),
    NUMBER(breach_guard_kind, range, 1, 100),
    NUMBER(breach_guard_kind, distance, 1, 100),
    SW_FIELD(breach_guard_kind, burst, SW_INT, .min = 1, .max = 30, .fallback = 1),
};
static const sw_schema guard_schema = {SW_FIELDS(breach_guard_kind, guard_fields),
                                       .check = check_guard};

static const sw_field prop_fields[] = {
    SW_FIELD(breach_prop_kind, model, SW_TEXT),
    SW_FIELD(breach_prop_kind, blast, SW_TEXT),
    SW_FIELD(breach_prop_kind, size, SW_VEC3, .min = 0.05, .max = 5, .required = true),
    NUMBER(breach_prop_kind, mass, 0.5, 1000),
    NUMBER(breach_prop_kind, speed, 1, 50),
    NUMBER(breach_prop_kind, damage, 0, 1e4),
    NUMBER(breach_prop_kind, reach, 0.1, 3),
};
static const sw_schema prop_schema = {SW_FIELDS(breach_prop_kind, prop_fields),
                                      .check = check_prop};

static const sw_field level_fields[] = {
    TEXT(breach_level_tuning, level),
    TEXT(breach_level_tuning, title),
    NUMBER(breach_level_tuning, gold, 1, 3600),
    NUMBER(breach_level_tuning, silver, 1, 3600),
};
static const sw_schema level_schema = {SW_FIELDS(breach_level_tuning, level_fields),
                                       .check = check_level};

SW_SCHEMA(difficulty_schema, breach_difficulty, NUMBER(breach_difficulty, damage, 0, 100),
          NUMBER(breach_difficulty, reaction, 0, 10));

SW_SCHEMA(player_schema, breach_player_tuning, NUMBER(breach_player_tuning, health, 1, 1e4),
          NUMBER(breach_player_tuning, speed, 1, 30),
          NUMBER(breach_player_tuning, acceleration, 1, 1000),
          NUMBER(breach_player_tuning, air_acceleration, 0, 1000),
          NUMBER(breach_player_tuning, jump_speed, 0, 20),
          NUMBER(breach_player_tuning, recovery_delay, 0, 3600),
          NUMBER(breach_player_tuning, recovery, 0, 1e4));

static const sw_field tuning_fields[] = {
    SW_FIELD(breach_tuning, player, SW_OBJECT, .schema = &player_schema, .required = true),
    SW_FIELD(breach_tuning, guns, SW_OBJECT, .shape = SW_TABLE, .schema = &gun_schema,
             .required = true, .min_count = 1),
    SW_FIELD(breach_tuning, guards, SW_OBJECT, .shape = SW_TABLE, .schema = &guard_schema,
             .required = true, .min_count = 1),
    SW_FIELD(breach_tuning, props, SW_OBJECT, .shape = SW_TABLE, .schema = &prop_schema,
             .required = true, .min_count = 1),
    SW_FIELD(breach_tuning, levels, SW_OBJECT, .shape = SW_LIST, .schema = &level_schema,
             .required = true, .min_count = 1, .max_count = BREACH_MOST_LEVELS),
    SW_FIELD(breach_tuning, difficulties, SW_OBJECT, .shape = SW_LIST, .schema = &difficulty_schema,
             .required = true, .min_count = BREACH_DIFFICULTIES, .max_count = BREACH_DIFFICULTIES),
    SW_FIELD(breach_tuning, shooters, SW_OBJECT, .schema = &sw_token_rules_schema,
             .required = true),
    NUMBER(breach_tuning, surprise, 0, 10),
    NUMBER(breach_tuning, hearing, 0, 100),
    NUMBER(breach_tuning, chain_seconds, 0.1, 60),
    NUMBER(breach_tuning, lockdown, 1, 3600),
    SW_FIELD(breach_tuning, tries, SW_INT, .min = 1, .max = 999, .required = true),
};
static const sw_schema tuning_schema = {SW_FIELDS(breach_tuning, tuning_fields),
                                        .check = check_tuning};

const breach_tuning *breach_tuning_load(sw_battle *fight, sw_error *error)
{
    return sw_content_json(sw_sim_content(fight->sim), sw_sim_arena(fight->sim), TUNING_FILE,
                           &tuning_schema, fight, error);
}
