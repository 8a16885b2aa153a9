#include "modes/breach/rules/tuning.h"

#include <swarf/ragdoll.h>

#include "rules/schema.h"

#define TUNING_FILE "breach/tuning.json"

static const sw_ability *ability_named(sw_json_check *check, const char *key, const char *name)
{
    const sw_battle *fight = sw_json_context(check);
    return sw_abilities_resolve(fight->abilities, check, key, name);
}

static const sw_model *model_named(sw_json_check *check, const char *name)
{
    const sw_battle *fight = sw_json_context(check);
    return sw_content_resolve_model(sw_sim_content(fight->sim), check, "model", name);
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
    model_named(check, kind->model);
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
    int index = sw_json_resolve(check, "props", name, SW_ITEMS(tuning->props));
    return index >= 0 ? &tuning->props.items[index] : NULL;
}

static void check_tuning(sw_json_check *check, void *value)
{
    breach_tuning *tuning = value;
    for (int i = 0; i < tuning->guards.count; i++) {
        breach_guard_kind *kind = &tuning->guards.items[i];
        int gun = sw_json_resolve(check, "guards", kind->gun, SW_ITEMS(tuning->guns));
        kind->carried = gun >= 0 ? &tuning->guns.items[gun] : NULL;
    }
    tuning->kick = ability_named(check, NULL, "kick");
    tuning->impact = ability_named(check, NULL, "impact");
    tuning->door = needed_prop(check, tuning, "door");
    tuning->thrown_gun = needed_prop(check, tuning, "gun");
}

#define OWNER breach_gun
CHECKED_SCHEMA(gun_schema, check_gun, TEXT(name), TEXT(title), TEXT(model), TEXT(ability),
               WHOLE(rounds, 1, 99), NUMBER(recoil, 0, 3));
#undef OWNER

#define OWNER breach_guard_kind
CHECKED_SCHEMA(guard_schema, check_guard, TEXT(model), TEXT(gun), TEXT(ability),
               NUMBER(health, 1, 1e4), NUMBER(speed, 0.1, 20), NUMBER(radius, 0.1, 1),
               NUMBER(height, 1, 3), NUMBER(reaction, 0, 10), NUMBER(telegraph, 0.1, 3),
               NUMBER(range, 1, 100), NUMBER(distance, 1, 100), WHOLE_OR(burst, 1, 30, 1));
#undef OWNER

#define OWNER breach_prop_kind
CHECKED_SCHEMA(prop_schema, check_prop, MAYBE_TEXT(model), MAYBE_TEXT(blast),
               MAYBE_NAME(breaks, EVENT),
               FIELD(size, SW_VEC3, .min = 0.05, .max = 5, .required = true),
               NUMBER(mass, 0.5, 1000), NUMBER(speed, 1, 50), NUMBER(damage, 0, 1e4),
               NUMBER(reach, 0.1, 3));
#undef OWNER

#define OWNER breach_level_tuning
CHECKED_SCHEMA(level_schema, check_level, NAME(level, MODEL), TEXT(title), NUMBER(gold, 1, 3600),
               NUMBER(silver, 1, 3600));
#undef OWNER

#define OWNER breach_difficulty
DIFFICULTIES_SCHEMA(difficulties_schema, NUMBER(damage, 0, 100), NUMBER(reaction, 0, 10));
#undef OWNER

#define OWNER breach_player_tuning
SCHEMA(player_schema, NUMBER(health, 1, 1e4), NUMBER(speed, 1, 30), NUMBER(acceleration, 1, 1000),
       NUMBER(air_acceleration, 0, 1000), NUMBER(jump_speed, 0, 20),
       NUMBER(recovery_delay, 0, 3600), NUMBER(recovery, 0, 1e4));
#undef OWNER

#define OWNER breach_tuning
CHECKED_SCHEMA(tuning_schema, check_tuning, OBJECT(player, player_schema),
               MANY(guns, SW_LIST, gun_schema, 1, 64), MANY(guards, SW_TABLE, guard_schema, 1, 64),
               MANY(props, SW_TABLE, prop_schema, 1, 64),
               MANY(levels, SW_LIST, level_schema, 1, BREACH_MOST_LEVELS),
               OBJECT(difficulties, difficulties_schema), OBJECT(shooters, sw_token_rules_schema),
               NUMBER(surprise, 0, 10), NUMBER(hearing, 0, 100), NUMBER(chain_seconds, 0.1, 60),
               NUMBER(lockdown, 1, 3600), WHOLE(tries, 1, 999));
#undef OWNER

const breach_tuning *breach_tuning_load(sw_battle *fight, sw_error *error)
{
    return sw_content_json(sw_sim_content(fight->sim), sw_sim_arena(fight->sim), TUNING_FILE,
                           &tuning_schema, fight, error);
}
