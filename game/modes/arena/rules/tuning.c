#include "modes/arena/rules/tuning.h"

#include <swarf/names.h>

typedef struct loading {
    sw_battle *fight;
    const arena_tuning *tuning;
} loading;

#define NUMBER(member, low, high) \
    SW_FIELD(OWNER, member, SW_FLOAT, .min = (low), .max = (high), .required = true)
#define SHARE(member, high, otherwise) \
    SW_FIELD(OWNER, member, SW_FLOAT, .max = (high), .fallback = (otherwise))
#define WHOLE(member, low, high, otherwise) \
    SW_FIELD(OWNER, member, SW_INT, .min = (low), .max = (high), .fallback = (otherwise))
#define TEXT(member) SW_FIELD(OWNER, member, SW_TEXT, .required = true)
#define MANY(member, form, of, least, most)                                                    \
    SW_FIELD(OWNER, member, SW_OBJECT, .shape = (form), .schema = &(of), .min_count = (least), \
             .max_count = (most), .required = true)
/* An ability_link's name is its first member, so it is read as text. */
#define ABILITY(member) TEXT(member)

static void link_ability(sw_json_check *check, const char *key, ability_link *link)
{
    const loading *context = sw_json_context(check);
    link->is = sw_abilities_resolve(context->fight->abilities, check, key, link->name);
}

static void check_model(sw_json_check *check, const char *name)
{
    const loading *context = sw_json_context(check);
    sw_error error = {0};
    if (!sw_content_model(sw_sim_content(context->fight->sim), name, &error)) {
        sw_json_problem(check, "model", "%s", error.message);
    }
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
static const sw_field weapon_fields[] = {TEXT(title), TEXT(icon), TEXT(model), ABILITY(ability)};
static const sw_schema weapon_schema = {SW_FIELDS(OWNER, weapon_fields), .check = check_weapon};
#undef OWNER

#define OWNER loadout
static const sw_field loadout_fields[] = {
    MANY(weapons, SW_LIST, weapon_schema, 1, WEAPON_COUNT), ABILITY(grenade),
    SW_FIELD(OWNER, zoom, SW_FLOAT, .min = 0.5, .max = 5, .fallback = 1)};
static const sw_schema loadout_schema = {SW_FIELDS(OWNER, loadout_fields), .check = check_loadout};
#undef OWNER

SW_SCHEMA(weapons_schema, weapons_file,
          SW_FIELD(weapons_file, standard, SW_OBJECT, .schema = &loadout_schema, .required = true),
          SW_FIELD(weapons_file, horde, SW_OBJECT, .schema = &loadout_schema, .required = true));

/* ---- player.json ---- */

#define OWNER player_file
SW_SCHEMA(player_schema, player_file, NUMBER(health, 1, 1e6), NUMBER(energy, 1, 1e6),
          NUMBER(recharge, 0, 1e6), NUMBER(speed, 0, 40), NUMBER(acceleration, 1, 1000),
          NUMBER(air_acceleration, 0, 1000), NUMBER(jump_speed, 0, 30), NUMBER(dash_speed, 0, 60),
          NUMBER(dash_seconds, 0.02, 2), NUMBER(dash_cooldown, 0.02, 60),
          NUMBER(grace_seconds, 0, 10), NUMBER(magnet, 1, 100), NUMBER(critical_damage, 1, 100),
          NUMBER(overdrive_rate, 0, 10),
          MANY(statuses, SW_TABLE, status_kind_schema, 0, MOST_STATUSES),
          MANY(pickups, SW_TABLE, pickup_kind_schema, 0, 16));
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
static const sw_field chaser_fields[] = {
    TEXT(model),
    NUMBER(health, 1, 1e9),
    NUMBER(speed, 0, 30),
    NUMBER(gait_speed, 0.1, 30),
    NUMBER(reach, 0.5, 50),
    NUMBER(windup, 0.05, 30),
    NUMBER(attack_seconds, 0.05, 30),
    SHARE(creep, 2, 0),
    SHARE(lunge, 30, 0),
    SW_FIELD(OWNER, explodes, SW_BOOL),
    WHOLE(points, 0, 1e6, 0),
    ABILITY(ability),
    SW_FIELD(OWNER, windup_event, SW_TEXT),
    SW_FIELD(OWNER, tick_event, SW_TEXT),
    SW_FIELD(OWNER, glow, SW_COLOR),
};
static const sw_schema chaser_schema = {SW_FIELDS(OWNER, chaser_fields), .check = check_chaser};
#undef OWNER

#define OWNER flyer_kind
static const sw_field flyer_fields[] = {
    TEXT(model),
    NUMBER(health, 1, 1e9),
    NUMBER(speed, 0, 30),
    SHARE(falls_at, 1, 0.25),
    SW_FIELD(OWNER, distance, SW_VEC2, .min = 1, .max = 100, .required = true),
    SW_FIELD(OWNER, height, SW_VEC2, .min = 1, .max = 50, .required = true),
    NUMBER(rest, 0, 60),
    NUMBER(windup, 0, 60),
    SHARE(lock, 60, 0),
    SHARE(lead, 2, 0),
    WHOLE(burst, 1, 1000, 1),
    SW_FIELD(OWNER, aim_line, SW_BOOL),
    WHOLE(points, 0, 1e6, 0),
    ABILITY(ability),
    ABILITY(crash),
    SW_FIELD(OWNER, windup_event, SW_TEXT),
};
static const sw_schema flyer_schema = {SW_FIELDS(OWNER, flyer_fields), .check = check_flyer};
#undef OWNER

#define OWNER spider_move
#define RANGE(member) SW_FIELD(OWNER, member, SW_VEC2, .max = 1e6, .required = true)
static const char *const actions[] = {"wait", "shoot", "slam", "climb", "pounce", NULL};
static const char *const places[] = {"anywhere", "ground", "tree", NULL};
static const sw_field move_fields[] = {
    SW_FIELD(OWNER, action, SW_CHOICE, .choices = actions, .required = true),
    SW_FIELD(OWNER, place, SW_CHOICE, .choices = places),
    RANGE(health),
    RANGE(distance),
    RANGE(seconds),
    NUMBER(weight, 0, 1e6),
    SHARE(cooldown, 600, 0),
    SW_FIELD(OWNER, clip, SW_TEXT),
    SW_FIELD(OWNER, event, SW_TEXT),
    SW_FIELD(OWNER, ability, SW_TEXT),
};
static const sw_schema move_schema = {SW_FIELDS(OWNER, move_fields), .check = check_move};
#undef OWNER

#define OWNER spider_kind
static const sw_field spider_fields[] = {
    TEXT(title),
    TEXT(model),
    NUMBER(health, 1, 1e9),
    NUMBER(speed, 0.1, 30),
    NUMBER(climb_speed, 0.1, 30),
    NUMBER(think_seconds, 0.02, 10),
    NUMBER(windup, 0.02, 10),
    NUMBER(attack_seconds, 0.02, 10),
    NUMBER(pounce_seconds, 0.1, 10),
    WHOLE(points, 0, 1e6, 0),
    ABILITY(death),
    MANY(moves, SW_TABLE, move_schema, 1, SW_CASTER_SLOTS),
};
static const sw_schema spider_schema = {SW_FIELDS(OWNER, spider_fields), .check = check_spider};
#undef OWNER

#define OWNER enemies_file
SW_SCHEMA(enemies_schema, enemies_file,
          MANY(chasers, SW_TABLE, chaser_schema, 1, MOST_CHASER_KINDS),
          MANY(flyers, SW_TABLE, flyer_schema, 0, MOST_WAVE_ENTRIES),
          SW_FIELD(OWNER, spider, SW_OBJECT, .schema = &spider_schema, .required = true),
          SW_FIELD(OWNER, flyer_turns, SW_OBJECT, .schema = &sw_token_rules_schema,
                   .required = true),
          SHARE(friendly_fire, 100, 1), SHARE(crash_damage, 1000, 0));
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
SW_SCHEMA(strength_schema, strength, NUMBER(health, 0, 100), NUMBER(speed, 0, 10),
          NUMBER(damage, 0, 100));
#undef OWNER

#define OWNER difficulty
SW_SCHEMA(difficulty_schema, difficulty,
          SW_FIELD(OWNER, enemies, SW_OBJECT, .schema = &strength_schema, .required = true),
          NUMBER(budget, 0.1, 100), NUMBER(score, 0, 100));
#undef OWNER

#define OWNER wave_entry
static const sw_field entry_fields[] = {
    WHOLE(from_round, 1, 10000, 1), NUMBER(cost, 0.01, 1e6), NUMBER(weight, 0, 1e6),
    SHARE(horde_weight, 1e6, 0),    WHOLE(most, 0, 1e6, 0),
};
static const sw_schema entry_schema = {SW_FIELDS(OWNER, entry_fields), .check = check_entry};
#undef OWNER

#define OWNER waves_file
SW_SCHEMA(waves_schema, waves_file, NUMBER(budget, 0, 1e6), NUMBER(budget_growth, 0, 1e6),
          SW_FIELD(OWNER, growth, SW_OBJECT, .schema = &strength_schema, .required = true),
          NUMBER(top_speed, 1, 5),
          SW_FIELD(OWNER, pulses, SW_FLOAT, .shape = SW_LIST, .max = 1, .min_count = 1,
                   .max_count = 32, .required = true),
          NUMBER(pulse_seconds, 0.1, 600), WHOLE(boss_every, 1, 10000, 3),
          SHARE(boss_budget, 10, 1), SHARE(repair, 1, 0), NUMBER(horde_round_seconds, 1, 3600),
          NUMBER(chain_seconds, 0.1, 60), WHOLE(top_multiplier, 1, 1000, 10),
          MANY(enemies, SW_TABLE, entry_schema, 1, MOST_WAVE_ENTRIES),
          MANY(difficulties, SW_LIST, difficulty_schema, 3, 3));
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
SW_SCHEMA(change_schema, stat_change,
          SW_FIELD(OWNER, stat, SW_CHOICE, .choices = stats, .required = true),
          NUMBER(add, 0, 100));
#undef OWNER

#define OWNER upgrade_kind
static const char *const triggers[] = {"ready", "dashing", NULL};
static const sw_field upgrade_fields[] = {
    TEXT(title),
    TEXT(text),
    TEXT(icon),
    WHOLE(most, 1, 100, 1),
    SW_FIELD(OWNER, changes, SW_OBJECT, .shape = SW_LIST, .schema = &change_schema,
             .max_count = STAT_COUNT),
    SW_FIELD(OWNER, ability, SW_TEXT),
    SW_FIELD(OWNER, when, SW_CHOICE, .choices = triggers),
};
static const sw_schema upgrade_schema = {SW_FIELDS(OWNER, upgrade_fields), .check = check_upgrade};
#undef OWNER

#define OWNER upgrades_file
SW_SCHEMA(upgrades_schema, upgrades_file,
          MANY(upgrades, SW_TABLE, upgrade_schema, 0, MOST_UPGRADES));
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
