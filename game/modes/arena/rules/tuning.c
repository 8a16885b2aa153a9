#include "modes/arena/rules/tuning.h"

#include "rules/schema.h"

typedef struct loading {
    sw_battle *fight;
    const arena_tuning *tuning;
} loading;

/* An ability_link's name is its first member, so schemas read it as text. */
static void link_ability(sw_json_check *check, const char *key, ability_link *link)
{
    const loading *context = sw_json_context(check);
    link->is = sw_abilities_resolve(context->fight->abilities, check, key, link->name);
}

static void check_model(sw_json_check *check, const char *name)
{
    const loading *context = sw_json_context(check);
    sw_content_resolve_model(sw_sim_content(context->fight->sim), check, "model", name);
}

/* ---- weapons.json ---- */

static void check_weapon(sw_json_check *check, void *value)
{
    weapon_kind *weapon = value;
    link_ability(check, "ability", &weapon->ability);
    check_model(check, weapon->model);
}

static void check_loadout(sw_json_check *check, void *value)
{
    link_ability(check, "grenade", &((loadout *)value)->grenade);
}

#define OWNER weapon_kind
CHECKED_SCHEMA(weapon_schema, check_weapon, TEXT(title), NAME(icon, ICON), TEXT(model),
               TEXT(ability));
#undef OWNER

#define OWNER loadout
CHECKED_SCHEMA(loadout_schema, check_loadout,
               MANY(weapons, SW_LIST, weapon_schema, 1, WEAPON_COUNT), TEXT(grenade),
               NUMBER_OR(zoom, 0.5, 5, 1));
#undef OWNER

#define OWNER weapons_file
SCHEMA(weapons_schema, OBJECT(standard, loadout_schema), OBJECT(horde, loadout_schema));
#undef OWNER

/* ---- player.json ---- */

#define OWNER player_file
SCHEMA(player_schema, NUMBER(health, 1, 1e6), NUMBER(energy, 1, 1e6), NUMBER(recharge, 0, 1e6),
       NUMBER(speed, 0, 40), NUMBER(acceleration, 1, 1000), NUMBER(air_acceleration, 0, 1000),
       NUMBER(jump_speed, 0, 30), NUMBER(dash_speed, 0, 60), NUMBER(dash_seconds, 0.02, 2),
       NUMBER(dash_cooldown, 0.02, 60), NUMBER(grace_seconds, 0, 10), NUMBER(magnet, 1, 100),
       NUMBER(critical_damage, 1, 100), NUMBER(overdrive_rate, 0, 10),
       MANY(statuses, SW_TABLE, status_kind_schema, 0, MOST_STATUSES),
       FIELD(pickups, SW_OBJECT, SW_TABLE, .schema = &pickup_kind_schema, .max_count = 16,
             .refers = SW_REFERS_GIVEN));
#undef OWNER

/* ---- enemies.json ---- */

static void check_chaser(sw_json_check *check, void *value)
{
    chaser_kind *kind = value;
    link_ability(check, "ability", &kind->ability);
    check_model(check, kind->model);
    if (kind->windup > kind->attack_seconds) {
        sw_json_problem(check, "windup", "must be no longer than attack_seconds");
    }
}

static void check_flyer(sw_json_check *check, void *value)
{
    flyer_kind *kind = value;
    link_ability(check, "ability", &kind->ability);
    link_ability(check, "crash", &kind->crash);
    check_model(check, kind->model);
}

static void check_move(sw_json_check *check, void *value)
{
    spider_move *move = value;
    link_ability(check, "ability", &move->ability);
    if (!move->ability.name && move->action != ACT_WAIT && move->action != ACT_CLIMB) {
        sw_json_problem(check, NULL, "this action needs an \"ability\"");
    }
}

static void check_spider(sw_json_check *check, void *value)
{
    spider_kind *kind = value;
    link_ability(check, "death", &kind->death);
    check_model(check, kind->model);
}

#define OWNER chaser_kind
CHECKED_SCHEMA(chaser_schema, check_chaser, TEXT(model), NUMBER(health, 1, 1e9),
               NUMBER(speed, 0, 30), NUMBER(gait_speed, 0.1, 30), NUMBER(reach, 0.5, 50),
               NUMBER(windup, 0.05, 30), NUMBER(attack_seconds, 0.05, 30),
               NUMBER_OR(creep, 0, 2, 0), NUMBER_OR(lunge, 0, 30, 0), FLAG(explodes),
               WHOLE_OR(points, 0, 1e6, 0), TEXT(ability), MAYBE_NAME(windup_event, EVENT),
               MAYBE_NAME(tick_event, EVENT), FIELD(glow, SW_COLOR));
#undef OWNER

#define OWNER flyer_kind
CHECKED_SCHEMA(flyer_schema, check_flyer, TEXT(model), NUMBER(health, 1, 1e9), NUMBER(speed, 0, 30),
               NUMBER_OR(falls_at, 0, 1, 0.25), RANGE(distance, 1, 100), RANGE(height, 1, 50),
               NUMBER(rest, 0, 60), NUMBER(windup, 0, 60), NUMBER_OR(lock, 0, 60, 0),
               NUMBER_OR(lead, 0, 2, 0), WHOLE_OR(burst, 1, 1000, 1), FLAG(aim_line),
               WHOLE_OR(points, 0, 1e6, 0), TEXT(ability), TEXT(crash),
               MAYBE_NAME(windup_event, EVENT));
#undef OWNER

#define OWNER spider_move
static const char *const actions[] = {"wait", "shoot", "slam", "climb", "pounce", NULL};
static const char *const places[] = {"anywhere", "ground", "tree", NULL};
CHECKED_SCHEMA(move_schema, check_move,
               FIELD(action, SW_CHOICE, .choices = actions, .required = true),
               FIELD(place, SW_CHOICE, .choices = places), RANGE(health, 0, 1e6),
               RANGE(distance, 0, 1e6), RANGE(seconds, 0, 1e6), NUMBER(weight, 0, 1e6),
               NUMBER_OR(cooldown, 0, 600, 0), MAYBE_NAME(clip, CLIP), MAYBE_NAME(event, EVENT),
               MAYBE_TEXT(ability));
#undef OWNER

#define OWNER spider_kind
CHECKED_SCHEMA(spider_schema, check_spider, TEXT(title), TEXT(model), NUMBER(health, 1, 1e9),
               NUMBER(speed, 0.1, 30), NUMBER(climb_speed, 0.1, 30),
               NUMBER(think_seconds, 0.02, 10), NUMBER(windup, 0.02, 10),
               NUMBER(attack_seconds, 0.02, 10), NUMBER(pounce_seconds, 0.1, 10),
               WHOLE_OR(points, 0, 1e6, 0), TEXT(death),
               MANY(moves, SW_TABLE, move_schema, 1, SW_CASTER_SLOTS));
#undef OWNER

#define OWNER enemies_file
SCHEMA(enemies_schema, MANY(chasers, SW_TABLE, chaser_schema, 1, MOST_CHASER_KINDS),
       MANY(flyers, SW_TABLE, flyer_schema, 0, MOST_WAVE_ENTRIES), OBJECT(spider, spider_schema),
       OBJECT(flyer_turns, sw_token_rules_schema), NUMBER_OR(friendly_fire, 0, 100, 1),
       NUMBER_OR(crash_damage, 0, 1000, 0));
#undef OWNER

/* ---- waves.json ---- */

static void check_entry(sw_json_check *check, void *value)
{
    wave_entry *entry = value;
    const loading *context = sw_json_context(check);
    const enemies_file *enemies = context->tuning->enemies;
    const char *names[MOST_CHASER_KINDS + MOST_WAVE_ENTRIES];
    int chasers = enemies->chasers.count;
    int count = chasers + enemies->flyers.count;
    for (int i = 0; i < count; i++) {
        names[i] =
            i < chasers ? enemies->chasers.items[i].name : enemies->flyers.items[i - chasers].name;
    }
    int index = sw_json_resolve(check, NULL, entry->name, names, count, sizeof *names);
    entry->chaser = index >= 0 && index < chasers ? &enemies->chasers.items[index] : NULL;
    entry->flyer = index >= chasers ? &enemies->flyers.items[index - chasers] : NULL;
    entry->spawn_event =
        sw_arena_format(sw_sim_arena(context->fight->sim), "spawn.%s", entry->name);
    if (entry->flyer && entry->horde_weight > 0) {
        sw_json_problem(check, "horde_weight", "only chasers can be in a horde");
    }
}

#define OWNER strength
SCHEMA(strength_schema, NUMBER(health, 0, 100), NUMBER(speed, 0, 10), NUMBER(damage, 0, 100));
#undef OWNER

#define OWNER difficulty
DIFFICULTIES_SCHEMA(difficulties_schema, OBJECT(enemies, strength_schema), NUMBER(budget, 0.1, 100),
                    NUMBER(score, 0, 100));
#undef OWNER

#define OWNER wave_entry
CHECKED_SCHEMA(entry_schema, check_entry, WHOLE_OR(from_round, 1, 10000, 1),
               NUMBER(cost, 0.01, 1e6), NUMBER(weight, 0, 1e6), NUMBER_OR(horde_weight, 0, 1e6, 0),
               WHOLE_OR(most, 0, 1e6, 0), MAYBE_TEXT(headline));
#undef OWNER

#define OWNER waves_file
SCHEMA(waves_schema, NUMBER(budget, 0, 1e6), NUMBER(budget_growth, 0, 1e6),
       OBJECT(growth, strength_schema), NUMBER(top_speed, 1, 5),
       FIELD(pulses, SW_FLOAT, .shape = SW_LIST, .max = 1, .min_count = 1, .max_count = 32,
             .required = true),
       NUMBER(pulse_seconds, 0.1, 600), WHOLE_OR(boss_every, 1, 10000, 3),
       NUMBER_OR(boss_budget, 0, 10, 1), NUMBER_OR(repair, 0, 1, 0),
       NUMBER(horde_round_seconds, 1, 3600), NUMBER(chain_seconds, 0.1, 60),
       WHOLE_OR(top_multiplier, 1, 1000, 10),
       MANY(enemies, SW_TABLE, entry_schema, 1, MOST_WAVE_ENTRIES),
       OBJECT(difficulties, difficulties_schema));
#undef OWNER

/* ---- upgrades.json ---- */

static void check_upgrade(sw_json_check *check, void *value)
{
    link_ability(check, "ability", &((upgrade_kind *)value)->ability);
}

static const char *const stats[] = {"damage", "fire_rate",    "speed",     "health",   "armour",
                                    "blast",  "grenade_rate", "dash_rate", "pierce",   "shots",
                                    "leech",  "critical",     "magnet",    "recharge", NULL};
_Static_assert(SW_COUNT(stats) == STAT_COUNT + 1, "every stat has a name");

#define OWNER stat_change
SCHEMA(change_schema, FIELD(stat, SW_CHOICE, .choices = stats, .required = true),
       NUMBER(add, 0, 100));
#undef OWNER

#define OWNER upgrade_kind
static const char *const triggers[] = {"ready", "dashing", NULL};
CHECKED_SCHEMA(upgrade_schema, check_upgrade, TEXT(title), TEXT(text), NAME(icon, ICON),
               WHOLE_OR(most, 1, 100, 1), MANY(changes, SW_LIST, change_schema, 0, STAT_COUNT),
               MAYBE_TEXT(ability), FIELD(when, SW_CHOICE, .choices = triggers), FLAG(rounds_only));
#undef OWNER

#define OWNER upgrades_file
SCHEMA(upgrades_schema, MANY(upgrades, SW_TABLE, upgrade_schema, 0, MOST_UPGRADES));
#undef OWNER

static const void *load(loading *context, const char *name, const sw_schema *schema, sw_error *all)
{
    sw_sim *sim = context->fight->sim;
    sw_error error = {0};
    const void *file =
        sw_content_json(sw_sim_content(sim), sw_sim_arena(sim), name, schema, context, &error);
    if (!file) {
        sw_error_add(all, "%s", error.message);
    }
    return file;
}

bool arena_tuning_load(arena_tuning *tuning, sw_battle *fight, sw_error *error)
{
    loading context = {fight, tuning};
    sw_error_set(error, "%s", "");
    tuning->player = load(&context, "arena/player.json", &player_schema, error);
    tuning->weapons = load(&context, "arena/weapons.json", &weapons_schema, error);
    tuning->upgrades = load(&context, "arena/upgrades.json", &upgrades_schema, error);
    tuning->enemies = load(&context, "arena/enemies.json", &enemies_schema, error);
    tuning->waves =
        tuning->enemies ? load(&context, "arena/waves.json", &waves_schema, error) : NULL;
    return tuning->player && tuning->weapons && tuning->upgrades && tuning->waves;
}
