/* Reading the files in content/dungeon/. */
#include <string.h>

#include "modes/dungeon/rules/game.h"
#include "rules/schema.h"

static void check_scene(sw_json_check *check, void *value)
{
    const dungeon_game *game = sw_json_context(check);
    const char *scene = *(const char **)value;
    if (!sw_dialogue_has(game->story, scene)) {
        sw_json_problem(check, NULL, "dialogue/dungeon.json has no scene \"%s\"", scene);
    }
}

#define SCENE FIELD(scene, SW_TEXT, .check = check_scene)

/* ---- hero.json ---- */

/* A card is "title|text|icon". */
static void check_card(sw_json_check *check, void *value)
{
    const char *text = strchr(*(const char **)value, '|');
    const char *icon = text ? strchr(text + 1, '|') : NULL;
    sw_json_refer(check, NULL, SW_REFERS_ICON, icon ? icon + 1 : NULL);
}

static void convert_loot(sw_json_check *check, void *value)
{
    static const sw_stat stats[] = {
        {.id = SW_STAT_DAMAGE}, {.id = SW_STAT_BLAST},  {.id = SW_STAT_RATE}, {.id = SW_STAT_SHOTS},
        {.id = SW_STAT_PIERCE}, {.id = SW_STAT_HEALTH}, {.id = SW_STAT_LUCK}};
    dungeon_loot *loot = value;
    sw_item *item = &loot->item;
    sw_arena *arena = sw_sim_arena(((dungeon_game *)sw_json_context(check))->sim);
    sw_ability_boost boost = loot->boost;
    const float amounts[] = {boost.damage,        boost.radius, boost.rate, (float)boost.count,
                             (float)boost.pierce, loot->health, loot->luck};
    const sw_reaction reactions[] = {{SW_ON_USE, .chance = 1, .ability = loot->adds},
                                     {SW_ON_HIT, TRAIT_WRENCH, .chance = 1, .health = loot->leech}};
    sw_change *changes = SW_ARRAY(arena, sw_change, SW_COUNT(stats));
    bool old = loot->adds || loot->leech > 0;
    for (int i = 0; i < SW_COUNT(stats); i++) {
        changes[i] = (sw_change){&stats[i], amounts[i]};
        old |= amounts[i] != 0;
    }
    if (item->changes.count + item->reactions.count == 0) {
        item->skill = item->skill ? item->skill : TRAIT_BASIC;
        item->changes.items = changes;
        item->changes.count = SW_COUNT(stats);
        item->reactions.items = sw_arena_copy(arena, reactions, sizeof reactions);
        item->reactions.count = SW_COUNT(reactions);
    } else if (old) {
        sw_json_problem(check, NULL, "mixes older keys with changes or reactions; use one form");
    }
}

static void check_hero(sw_json_check *check, void *value)
{
    const dungeon_hero_tuning *hero = value;
    for (int i = 0; i < hero->loot.count; i++) {
        if (hero->loot.items[i].skill) {
            sw_json_resolve(check, "loot", hero->loot.items[i].skill, SW_ITEMS(hero->skills));
        }
    }
    for (int i = 1; i < hero->levels.count; i++) {
        hero->levels.items[i] += hero->levels.items[i - 1];
    }
    if (hero->skills.items[SLOT_WRENCH].level != 1) {
        sw_json_problem(check, "skills", "the first is the basic attack, so its level must be 1");
    }
    /* Version 1's dash announced itself, as every fighter's now does. */
    sw_ability *dash = (sw_ability *)hero->skills.items[SLOT_DASH].ability;
    dash->cast_event = sw_names_equal(dash->cast_event, "dash") ? NULL : dash->cast_event;
}

SCHEMA(skill_schema, dungeon_skill, TEXT(name), KEY("name", trait, SW_TRAITS),
       REFERENCE(ability, sw_ability, .required = true), NAME(icon, ICON),
       FIELD(card, SW_TEXT, .check = check_card), WHOLE_OR(level, 1, 100, 1));

SCHEMA(boost_schema, sw_ability_boost, NUMBER_OR(damage, -0.9, 10, 0), NUMBER_OR(radius, 0, 10, 0),
       NUMBER_OR(rate, 0, 10, 0), WHOLE_OR(count, 0, 16, 0), WHOLE_OR(pierce, 0, 100, 0));

/* Both are merged into the same struct. The old keys come first, for the item's check to see. */
CHECKED_SCHEMA(old_loot_schema, dungeon_loot, convert_loot, MAYBE_TEXT(skill),
               REFERENCE(adds, sw_ability, ), FIELD(boost, SW_OBJECT, .schema = &boost_schema),
               NUMBER_OR(health, 0, 1e4, 0), NUMBER_OR(luck, 0, 10, 0),
               NUMBER_OR(leech, 0, 100, 0));
SCHEMA(loot_schema, dungeon_loot, MERGED(item, old_loot_schema), MERGED(item, sw_item_schema));

CHECKED_SCHEMA(hero_schema, dungeon_hero_tuning, check_hero, MERGED(body, sw_fighter_schema),
               BODY(health, SW_FLOAT), BODY(speed, SW_FLOAT, .min = 1, .max = 30),
               NUMBER_OR(health_per_level, 0, 1e4, 0), NUMBER_OR(damage_per_level, 0, 10, 0),
               NUMBER(energy, 1, 1e4), NUMBER_OR(repair, 0, 1, 0), NUMBER_OR(recharge, 0, 1e4, 0),
               NUMBER_OR(energy_per_hit, 0, 1e4, 0),
               FIELD(levels, SW_INT, .shape = SW_LIST, .min = 1, .max = 1e6, .required = true,
                     .min_count = 1, .max_count = 99),
               MANY(skills, SW_LIST, skill_schema, SLOT_COUNT, SLOT_COUNT),
               MANY(criticals, SW_TABLE, sw_critical_schema, 0, 8),
               MANY(statuses, SW_TABLE, sw_status_kind_schema, 0, SW_MAX_STATUSES),
               MANY(loot, SW_LIST, loot_schema, 0, SW_MAX_ITEMS),
               MANY(drops, SW_TABLE, sw_pickup_kind_schema, 0, 16));

/* ---- foes.json ---- */

SCHEMA(move_schema, dungeon_move, REFERENCE(ability, sw_ability, .required = true),
       FIELD(clip, SW_TEXT, .fallback_text = "attack", .refers = SW_REFERS_CLIP),
       MAYBE_NAME(event, EVENT), REFERENCE(summons, dungeon_kind, ), NUMBER(range, 0.5, 50),
       NUMBER(windup, 0.1, 10), NUMBER_OR(recover, 0.1, 10, 0.5), NUMBER_OR(scatter, 0, 30, 0),
       WHOLE_OR(casts, 1, 16, 1), WHOLE_OR(phase, 1, MOST_PHASES, 1));

SCHEMA(phase_schema, dungeon_phase, NUMBER(below, 0, 1), NUMBER_OR(haste, 0.2, 5, 1), SCENE);

SCHEMA(kind_schema, dungeon_kind, MERGED(body, sw_fighter_schema), BODY(model, SW_TEXT),
       BODY(health, SW_FLOAT), TEXT(title), REFERENCE(death, sw_ability, ), SCENE,
       NUMBER_OR(notice, 0, 25, 8.5), NUMBER_OR(keep_away, 0, 30, 0),
       WHOLE_OR(experience, 0, 1e4, 0), WHOLE_OR(brood, 1, 8, 1), FLAG(explodes),
       MANY(moves, SW_LIST, move_schema, 0, SLOT_PULSE),
       MANY(phases, SW_LIST, phase_schema, 0, MOST_PHASES - 1));

SCHEMA(elite_schema, dungeon_elite, TEXT(title), REFERENCE(pulse, sw_ability, ),
       NUMBER_OR(health, 1, 100, 4), FIELD(color, SW_COLOR, .fallback_text = "#ffd04a"),
       NUMBER_OR(haste, 0.2, 5, 1));

SCHEMA(pack_schema, dungeon_pack, REFERENCES(kinds, dungeon_kind, 12));

SCHEMA(foes_schema, dungeon_foe_tuning, MANY(kinds, SW_TABLE, kind_schema, 1, 64),
       MANY(elites, SW_TABLE, elite_schema, 1, 16), MANY(packs, SW_TABLE, pack_schema, 1, 64),
       REFERENCE(vent, sw_ability, .required = true));

/* ---- floors.json ---- */

#define STRENGTH NUMBER_OR(health, 0.01, 100, 1), NUMBER_OR(damage, 0.01, 100, 1)
SCHEMA(strength_schema, dungeon_strength, STRENGTH);
DIFFICULTIES_SCHEMA(difficulties_schema, dungeon_strength, STRENGTH);

SCHEMA(floor_schema, dungeon_floor,
       FIELD(level, SW_TEXT, .refers = SW_REFERS_LEVEL, .check = sw_content_check_model_exists,
             .required = true),
       TEXT(title), SCENE, REFERENCES(packs, dungeon_pack, 64), OBJECT(strength, strength_schema),
       WHOLE_OR(experience, 0, 1e6, 0), WHOLE_OR(loot, 0, SW_MAX_ITEMS, 0));

SCHEMA(campaign_schema, dungeon_campaign, MANY(floors, SW_LIST, floor_schema, 1, 16),
       OBJECT(difficulties, difficulties_schema), PARTY(party));

bool dungeon_tuning_load(dungeon_game *game, sw_error *error)
{
    sw_sim *sim = game->sim;
    dungeon_tuning *all = &game->tuning;
    return (all->hero = sw_sim_json(sim, "dungeon/hero.json", &hero_schema, game, error)) &&
           (all->foes = sw_sim_json(sim, "dungeon/foes.json", &foes_schema, game, error)) &&
           (all->campaign = sw_sim_json(sim, "dungeon/floors.json", &campaign_schema, game, error));
}
