#include "modes/breach/rules/game.h"

#include "rules/schema.h"

static void check_guard(sw_json_check *check, void *value)
{
    const char *name = ((breach_guard_kind *)value)->body.model;
    sw_error error = {0};
    if (!sw_ragdoll_check(sw_content_model(sw_json_content(check), name, NULL), &error)) {
        sw_json_problem(check, "model", "%s", error.message);
    }
}

static void check_level(sw_json_check *check, void *value)
{
    const breach_level *level = value;
    if (level->silver < level->gold) {
        sw_json_problem(check, "silver", "must not be less than the time for gold");
    }
}

static void check_tuning(sw_json_check *check, void *value)
{
    breach_tuning *tuning = value;
    int door = sw_json_resolve(check, "props", "door", SW_ITEMS(tuning->props));
    int gun = sw_json_resolve(check, "props", "gun", SW_ITEMS(tuning->props));
    tuning->door = door >= 0 ? &tuning->props.items[door] : NULL;
    tuning->thrown_gun = gun >= 0 ? &tuning->props.items[gun] : NULL;
    tuning->kick = sw_abilities_resolve(sw_json_context(check), check, NULL, "kick");
    tuning->impact = sw_abilities_resolve(sw_json_context(check), check, NULL, "impact");
}

SCHEMA(gun_schema, breach_gun, TEXT(name), TEXT(title), MODEL(model), WHOLE(rounds, 1, 99),
       REFERENCE(ability, sw_ability, .required = true), NUMBER(recoil, 0, 3));

CHECKED_SCHEMA(guard_schema, breach_guard_kind, check_guard, MERGED(body, sw_fighter_schema),
               BODY(model, SW_TEXT), REFERENCE(gun, breach_gun, .required = true),
               REFERENCE(ability, sw_ability, .required = true), NUMBER(reaction, 0, 10),
               NUMBER(telegraph, 0.1, 3), NUMBER(range, 1, 100), NUMBER(distance, 1, 100),
               WHOLE_OR(burst, 1, 30, 1));

SCHEMA(prop_schema, breach_prop_kind, FIELD(model, SW_TEXT, .check = sw_content_check_model),
       REFERENCE(blast, sw_ability, ),
       FIELD(size, SW_VEC3, .min = 0.05, .max = 5, .required = true), NUMBER(mass, 0.5, 1000),
       NUMBER(speed, 1, 50), NUMBER(damage, 0, 1e4), NUMBER(reach, 0.1, 3),
       MAYBE_NAME(breaks, EVENT));

CHECKED_SCHEMA(level_schema, breach_level, check_level, NAME(level, MODEL), TEXT(title),
               NUMBER(gold, 1, 3600), NUMBER(silver, 1, 3600));

DIFFICULTIES_SCHEMA(difficulties_schema, breach_difficulty, NUMBER(damage, 0, 100),
                    NUMBER(reaction, 0, 10));

SCHEMA(player_schema, breach_player_kind, MERGED(body, sw_fighter_schema),
       NUMBER(recovery_delay, 0, 3600), NUMBER(recovery, 0, 1e4));

CHECKED_SCHEMA(tuning_schema, breach_tuning, check_tuning, OBJECT(player, player_schema),
               MANY(guns, SW_LIST, gun_schema, 1, 64), MANY(guards, SW_TABLE, guard_schema, 1, 64),
               MANY(props, SW_TABLE, prop_schema, 1, 64),
               MANY(levels, SW_LIST, level_schema, 1, BREACH_MOST_LEVELS),
               OBJECT(difficulties, difficulties_schema), OBJECT(shooters, sw_token_rules_schema),
               NUMBER(surprise, 0, 10), NUMBER(hearing, 0, 100), NUMBER(chain_seconds, 0.1, 60),
               NUMBER(lockdown, 1, 3600), WHOLE(tries, 1, 999));

breach_tuning *breach_tuning_load(sw_battle *battle, sw_error *error)
{
    return sw_sim_json(battle->sim, "breach/tuning.json", &tuning_schema, battle->abilities, error);
}
