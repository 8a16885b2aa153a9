#include "modes/arena/rules/tuning.h"

#include "rules/schema.h"

const char *const arena_traits[] = {"blast", "shell", "gun", "grenade", NULL};

const sw_stat arena_stats[] = {
    {"fire_rate", SW_STAT_RATE, TRAIT_GUN},
    {"shots", SW_STAT_SHOTS, TRAIT_GUN},
    {"pierce", SW_STAT_PIERCE, TRAIT_GUN},
    {"grenade_rate", SW_STAT_RATE, TRAIT_GRENADE},
    {"leech", STAT_LEECH},
    {0},
};

#define ABILITY(member) REFERENCE(member, sw_ability, .required = true)

/* ---- weapons.json ---- */

SCHEMA(weapon_schema, weapon_kind, TEXT(title), NAME(icon, ICON), MODEL(model), ABILITY(ability));

SCHEMA(loadout_schema, loadout, MANY(weapons, SW_LIST, weapon_schema, 1, WEAPON_COUNT),
       ABILITY(grenade), NUMBER_OR(zoom, 0.5, 5, 1));

SCHEMA(weapons_schema, weapons_file, OBJECT(standard, loadout_schema),
       OBJECT(horde, loadout_schema));

/* ---- player.json ---- */

#define BODY_NUMBER(member, low, high) BODY(member, SW_FLOAT, .min = (low), .max = (high))
SCHEMA(player_schema, player_file, MERGED(body, sw_fighter_schema), BODY_NUMBER(health, 1, 1e6),
       BODY_NUMBER(speed, 0, 40), BODY_NUMBER(acceleration, 1, 1000),
       BODY_NUMBER(air_acceleration, 0, 1000), BODY_NUMBER(jump_speed, 0, 30),
       BODY_NUMBER(dash_speed, 0, 60), BODY_NUMBER(dash_seconds, 0.02, 2),
       BODY_NUMBER(dash_cooldown, 0.02, 60), BODY_NUMBER(grace_seconds, 0, 10),
       NUMBER(energy, 1, 1e6), NUMBER(recharge, 0, 1e6), NUMBER(magnet, 1, 100),
       KEY("critical_damage", critical.damage, SW_FLOAT, .min = 1, .max = 100, .required = true),
       NUMBER(overdrive_rate, 0, 10),
       MANY(statuses, SW_TABLE, sw_status_kind_schema, 0, SW_MAX_STATUSES),
       FIELD(pickups, SW_OBJECT, SW_TABLE, .schema = &sw_pickup_kind_schema, .max_count = 16,
             .refers = SW_REFERS_GIVEN));

/* ---- enemies.json ---- */

static void check_move(sw_json_check *check, void *value)
{
    const spider_move *move = value;
    if (!move->ability && move->action != SPIDER_WAITING && move->action != SPIDER_SEEKING_TREE) {
        sw_json_problem(check, NULL, "this action needs an \"ability\"");
    }
}

SCHEMA(flyer_schema, flyer_kind, MODEL(model), NUMBER(health, 1, 1e9), NUMBER(speed, 0, 30),
       NUMBER_OR(falls_at, 0, 1, 0.25), RANGE(distance, 1, 100), RANGE(height, 1, 50),
       NUMBER(rest, 0, 60), NUMBER(windup, 0, 60), NUMBER_OR(lock, 0, 60, 0),
       NUMBER_OR(lead, 0, 2, 0), WHOLE_OR(burst, 1, 1000, 1), FLAG(aim_line),
       WHOLE_OR(points, 0, 1e6, 0), ABILITY(ability), ABILITY(crash),
       MAYBE_NAME(windup_event, EVENT));

static const char *const actions[] = {"wait", "shoot", "slam", "climb", "pounce", NULL};
static const char *const places[] = {"anywhere", "ground", "tree", NULL};
CHECKED_SCHEMA(move_schema, spider_move, check_move,
               FIELD(action, SW_CHOICE, .choices = actions, .required = true),
               FIELD(place, SW_CHOICE, .choices = places), RANGE(health, 0, 1e6),
               RANGE(distance, 0, 1e6), RANGE(seconds, 0, 1e6), NUMBER(weight, 0, 1e6),
               NUMBER_OR(cooldown, 0, 600, 0), MAYBE_NAME(clip, CLIP), MAYBE_NAME(event, EVENT),
               FIELD(ability, SW_DEFINITION, .defines = "sw_ability"));

SCHEMA(spider_schema, spider_kind, TEXT(title), MODEL(model), NUMBER(health, 1, 1e9),
       NUMBER(speed, 0.1, 30), NUMBER(climb_speed, 0.1, 30), NUMBER(think_seconds, 0.02, 10),
       NUMBER(windup, 0.02, 10), NUMBER(attack_seconds, 0.02, 10), NUMBER(pounce_seconds, 0.1, 10),
       WHOLE_OR(points, 0, 1e6, 0), ABILITY(death),
       MANY(moves, SW_TABLE, move_schema, 1, MOST_MOVES));

SCHEMA(enemies_schema, enemies_file,
       MANY(chasers, SW_TABLE, sw_chaser_kind_schema, 1, SW_MAX_CHASER_KINDS),
       MANY(flyers, SW_TABLE, flyer_schema, 0, MOST_WAVE_ENTRIES), OBJECT(spider, spider_schema),
       OBJECT(flyer_turns, sw_token_rules_schema), NUMBER_OR(friendly_fire, 0, 100, 1),
       NUMBER_OR(crash_damage, 0, 1000, 0));

/* ---- waves.json ---- */

static void check_entry(sw_json_check *check, void *value)
{
    wave_entry *entry = value;
    const arena_tuning *tuning = sw_json_context(check);
    const enemies_file *enemies = tuning->enemies;
    const char *names[SW_MAX_CHASER_KINDS + MOST_WAVE_ENTRIES];
    int chasers = enemies->chasers.count;
    int count = chasers + enemies->flyers.count;
    for (int i = 0; i < count; i++) {
        names[i] =
            i < chasers ? enemies->chasers.items[i].name : enemies->flyers.items[i - chasers].name;
    }
    int index = sw_json_resolve(check, NULL, entry->name, names, count, sizeof *names);
    entry->chaser = index >= 0 && index < chasers ? &enemies->chasers.items[index] : NULL;
    entry->flyer = index >= chasers ? &enemies->flyers.items[index - chasers] : NULL;
    entry->spawn_event = sw_arena_format(sw_sim_arena(tuning->sim), "spawn.%s", entry->name);
    if (entry->flyer && entry->horde_weight > 0) {
        sw_json_problem(check, "horde_weight", "only chasers can be in a horde");
    }
}

SCHEMA(strength_schema, strength, NUMBER(health, 0, 100), NUMBER(speed, 0, 10),
       NUMBER(damage, 0, 100));

DIFFICULTIES_SCHEMA(difficulties_schema, difficulty, OBJECT(enemies, strength_schema),
                    NUMBER(budget, 0.1, 100), NUMBER(score, 0, 100));

CHECKED_SCHEMA(entry_schema, wave_entry, check_entry, WHOLE_OR(from_round, 1, 10000, 1),
               NUMBER(cost, 0.01, 1e6), NUMBER(weight, 0, 1e6), NUMBER_OR(horde_weight, 0, 1e6, 0),
               WHOLE_OR(most, 0, 1e6, 0), MAYBE_TEXT(headline));

SCHEMA(waves_schema, waves_file, NUMBER(budget, 0, 1e6), NUMBER(budget_growth, 0, 1e6),
       OBJECT(growth, strength_schema), NUMBER(top_speed, 1, 5),
       FIELD(pulses, SW_FLOAT, .shape = SW_LIST, .max = 1, .min_count = 1, .max_count = MOST_PULSES,
             .required = true),
       NUMBER(pulse_seconds, 0.1, 600), WHOLE_OR(boss_every, 1, 10000, 3),
       NUMBER_OR(boss_budget, 0, 10, 1), NUMBER_OR(repair, 0, 1, 0),
       NUMBER(horde_round_seconds, 1, 3600), NUMBER(chain_seconds, 0.1, 60),
       WHOLE_OR(top_multiplier, 1, 1000, 10),
       MANY(enemies, SW_TABLE, entry_schema, 1, MOST_WAVE_ENTRIES),
       OBJECT(difficulties, difficulties_schema), PARTY(party), PARTY(horde_party));

/* ---- upgrades.json ---- */

static void check_upgrade(sw_json_check *check, void *value)
{
    upgrade_kind *kind = value;
    if (kind->gadget.ability && kind->item.reactions.count > 0) {
        sw_json_problem(check, "ability", "cannot go with \"reactions\"; make it one of them");
    } else if (kind->gadget.ability) {
        kind->gadget.chance = 1;
        kind->gadget.cooldown = kind->gadget.ability->cooldown;
        kind->item.reactions.items = &kind->gadget;
        kind->item.reactions.count = 1;
    }
}

static const char *const triggers[] = {[SW_ON_READY] = "ready", [SW_ON_DASH] = "dashing", NULL};
CHECKED_SCHEMA(upgrade_schema, upgrade_kind, check_upgrade, MERGED(item, sw_item_schema),
               FLAG(rounds_only),
               KEY("ability", gadget.ability, SW_DEFINITION, .defines = "sw_ability"),
               KEY("when", gadget.on, SW_CHOICE, .choices = triggers));

SCHEMA(upgrades_schema, upgrades_file, MANY(upgrades, SW_TABLE, upgrade_schema, 0, SW_MAX_ITEMS));

bool arena_tuning_load(arena_tuning *self, sw_sim *sim, int level, sw_error *error)
{
    sw_error_set(error, "%s", "");
    self->sim = sim;
    self->player = sw_sim_json(sim, "arena/player.json", &player_schema, NULL, error);
    const weapons_file *arms = sw_sim_json(sim, "arena/weapons.json", &weapons_schema, NULL, error);
    self->upgrades = sw_sim_json(sim, "arena/upgrades.json", &upgrades_schema, NULL, error);
    self->enemies = sw_sim_json(sim, "arena/enemies.json", &enemies_schema, NULL, error);
    if (self->enemies) {
        self->waves = sw_sim_json(sim, "arena/waves.json", &waves_schema, self, error);
    }
    if (!self->player || !arms || !self->upgrades || !self->waves) {
        return false;
    }
    self->loadout = self->horde ? &arms->horde : &arms->standard;
    self->difficulty = &self->waves->difficulties[level];
    return true;
}
