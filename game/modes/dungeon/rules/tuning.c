#include "modes/dungeon/rules/tuning.h"

#include <string.h>

#include "rules/schema.h"

#define CAMPAIGN_FILE "dungeon/floors.json"

static const sw_ability *ability_of(sw_json_check *check, const char *key, const char *name)
{
    const dungeon_tuning *tuning = sw_json_context(check);
    return sw_abilities_resolve(tuning->fight->abilities, check, key, name);
}

static void check_scene(sw_json_check *check, const char *scene)
{
    const dungeon_tuning *tuning = sw_json_context(check);
    if (scene && !sw_dialogue_has(tuning->story, scene)) {
        sw_json_problem(check, "scene", "dialogue/dungeon.json has no scene \"%s\"", scene);
    }
}

/* A floor's models are loaded when it needs them, so only a missing one is resolved here. */
static void check_exists(sw_json_check *check, const char *key, const char *model)
{
    const dungeon_tuning *tuning = sw_json_context(check);
    sw_content *content = sw_sim_content(tuning->fight->sim);
    if (!sw_content_exists(content, model)) {
        sw_content_resolve_model(content, check, key, model);
    }
}

/* ---- hero.json ---- */

static void check_skill(sw_json_check *check, void *value)
{
    dungeon_skill *skill = value;
    skill->cast = ability_of(check, "ability", skill->ability);
    /* A card is "title|text|icon". */
    const char *text = skill->card ? strchr(skill->card, '|') : NULL;
    const char *icon = text ? strchr(text + 1, '|') : NULL;
    sw_json_refer(check, "card", SW_REFERS_ICON, icon ? icon + 1 : NULL);
}

static void check_loot(sw_json_check *check, void *value)
{
    dungeon_loot *loot = value;
    loot->replacement = ability_of(check, "becomes", loot->becomes);
    loot->extra = ability_of(check, "adds", loot->adds);
}

static void check_hero(sw_json_check *check, void *value)
{
    const dungeon_hero_tuning *hero = value;
    for (int i = 0; i < hero->loot.count; i++) {
        dungeon_loot *loot = &hero->loot.items[i];
        loot->slot = loot->skill
                         ? sw_json_resolve(check, "loot", loot->skill, SW_ITEMS(hero->skills))
                         : SLOT_WRENCH;
    }
    if (hero->skills.items[SLOT_WRENCH].level != 1) {
        sw_json_problem(check, "skills", "the first is the basic attack, so its level must be 1");
    }
}

#define OWNER dungeon_skill
CHECKED_SCHEMA(skill_schema, check_skill, TEXT(name), TEXT(ability), NAME(icon, ICON),
               MAYBE_TEXT(card), WHOLE_OR(level, 1, 100, 1));
#undef OWNER

#define OWNER dungeon_critical
SCHEMA(critical_schema, NUMBER(chance, 0, 1), NUMBER(damage, 1, 100));
#undef OWNER

#define OWNER sw_ability_boost
SCHEMA(boost_schema, NUMBER_OR(damage, -0.9, 10, 0), NUMBER_OR(radius, 0, 10, 0),
       NUMBER_OR(rate, 0, 10, 0), WHOLE_OR(count, 0, 16, 0), WHOLE_OR(pierce, 0, 100, 0));
#undef OWNER

#define OWNER dungeon_loot
CHECKED_SCHEMA(loot_schema, check_loot, TEXT(name), TEXT(title), TEXT(text), NAME(icon, ICON),
               MAYBE_TEXT(skill), MAYBE_TEXT(becomes), MAYBE_TEXT(adds),
               FIELD(boost, SW_OBJECT, .schema = &boost_schema), NUMBER_OR(health, 0, 1e4, 0),
               NUMBER_OR(luck, 0, 10, 0), NUMBER_OR(leech, 0, 100, 0));
#undef OWNER

#define OWNER dungeon_hero_tuning
CHECKED_SCHEMA(hero_schema, check_hero, NUMBER(health, 1, 1e6),
               NUMBER_OR(health_per_level, 0, 1e4, 0), NUMBER_OR(damage_per_level, 0, 10, 0),
               NUMBER(energy, 1, 1e4), NUMBER_OR(repair, 0, 1, 0), NUMBER_OR(recharge, 0, 1e4, 0),
               NUMBER_OR(energy_per_hit, 0, 1e4, 0), NUMBER(speed, 1, 30),
               NUMBER(dash_speed, 1, 60), NUMBER(dash_seconds, 0.05, 2),
               FIELD(levels, SW_INT, .shape = SW_LIST, .min = 1, .max = 1e6, .required = true,
                     .min_count = 1, .max_count = 99),
               MANY(skills, SW_LIST, skill_schema, SLOT_COUNT, SLOT_COUNT),
               MANY(criticals, SW_TABLE, critical_schema, 0, 8),
               MANY(loot, SW_LIST, loot_schema, 0, MOST_LOOT),
               MANY(drops, SW_TABLE, pickup_kind_schema, 0, 16),
               MANY(statuses, SW_TABLE, status_kind_schema, 0, MOST_STATUSES));
#undef OWNER

/* ---- foes.json ---- */

static void check_move(sw_json_check *check, void *value)
{
    dungeon_move *move = value;
    move->cast = ability_of(check, "ability", move->ability);
}

static void check_phase(sw_json_check *check, void *value)
{
    check_scene(check, ((const dungeon_phase *)value)->scene);
}

static void check_kind(sw_json_check *check, void *value)
{
    dungeon_kind *kind = value;
    kind->death_cast = ability_of(check, "death", kind->death);
    check_scene(check, kind->scene);
    check_exists(check, "model", kind->model);
}

static void check_elite(sw_json_check *check, void *value)
{
    dungeon_elite *elite = value;
    elite->pulse_cast = ability_of(check, "pulse", elite->pulse);
}

static void check_foes(sw_json_check *check, void *value)
{
    dungeon_foe_tuning *foes = value;
    foes->vent_cast = ability_of(check, "vent", foes->vent);
    for (int i = 0; i < foes->kinds.count; i++) {
        for (int k = 0; k < foes->kinds.items[i].moves.count; k++) {
            dungeon_move *move = &foes->kinds.items[i].moves.items[k];
            int found = move->summons
                            ? sw_json_resolve(check, "kinds", move->summons, SW_ITEMS(foes->kinds))
                            : -1;
            move->summoned = found >= 0 ? &foes->kinds.items[found] : NULL;
        }
    }
    for (int i = 0; i < foes->packs.count; i++) {
        for (int k = 0; k < foes->packs.items[i].kinds.count; k++) {
            sw_json_resolve(check, "packs", foes->packs.items[i].kinds.items[k],
                            SW_ITEMS(foes->kinds));
        }
    }
}

#define OWNER dungeon_move
CHECKED_SCHEMA(move_schema, check_move, TEXT(ability),
               FIELD(clip, SW_TEXT, .fallback_text = "attack", .refers = SW_REFERS_CLIP),
               MAYBE_NAME(event, EVENT), MAYBE_TEXT(summons), NUMBER(range, 0.5, 50),
               NUMBER(windup, 0.1, 10), NUMBER_OR(recover, 0.1, 10, 0.5),
               NUMBER_OR(scatter, 0, 30, 0), WHOLE_OR(casts, 1, 16, 1), WHOLE_OR(phase, 1, 8, 1));
#undef OWNER

#define OWNER dungeon_phase
CHECKED_SCHEMA(phase_schema, check_phase, NUMBER(below, 0, 1), NUMBER_OR(haste, 0.2, 5, 1),
               MAYBE_TEXT(scene));
#undef OWNER

#define OWNER dungeon_kind
CHECKED_SCHEMA(kind_schema, check_kind, TEXT(title), TEXT(model), MAYBE_TEXT(death),
               MAYBE_TEXT(scene), NUMBER(health, 1, 1e6), NUMBER_OR(speed, 0, 30, 0),
               NUMBER_OR(gait, 0.1, 30, 4), NUMBER_OR(scale, 0.1, 10, 1),
               NUMBER_OR(radius, 0.1, 5, 0.5), NUMBER_OR(height, 0.5, 20, 1.8),
               NUMBER_OR(mass, 0.1, 1e4, 1), NUMBER_OR(notice, 0, 25, 8.5),
               NUMBER_OR(keep_away, 0, 30, 0), WHOLE_OR(experience, 0, 1e4, 0),
               WHOLE_OR(brood, 1, 8, 1), FLAG(explodes),
               MANY(moves, SW_LIST, move_schema, 0, MOST_MOVES),
               MANY(phases, SW_LIST, phase_schema, 0, 7));
#undef OWNER

#define OWNER dungeon_elite
CHECKED_SCHEMA(elite_schema, check_elite, TEXT(title), MAYBE_TEXT(pulse),
               FIELD(color, SW_COLOR, .fallback_text = "#ffd04a"), NUMBER_OR(health, 1, 100, 4),
               NUMBER_OR(haste, 0.2, 5, 1));
#undef OWNER

#define OWNER dungeon_pack
SCHEMA(pack_schema, TEXTS(kinds, 12));
#undef OWNER

#define OWNER dungeon_foe_tuning
CHECKED_SCHEMA(foes_schema, check_foes, MANY(kinds, SW_TABLE, kind_schema, 1, 64),
               MANY(elites, SW_TABLE, elite_schema, 1, 16),
               MANY(packs, SW_TABLE, pack_schema, 1, 64), TEXT(vent));
#undef OWNER

/* ---- floors.json ---- */

static void check_chapter(sw_json_check *check, void *value)
{
    const dungeon_chapter *chapter = value;
    const dungeon_tuning *tuning = sw_json_context(check);
    if (!tuning) {
        return;
    }
    check_scene(check, chapter->scene);
    for (int i = 0; i < chapter->packs.count; i++) {
        sw_json_resolve(check, "packs", chapter->packs.items[i], SW_ITEMS(tuning->foes->packs));
    }
    check_exists(check, "level", chapter->level);
}

#define OWNER dungeon_strength
#define STRENGTH NUMBER_OR(health, 0.01, 100, 1), NUMBER_OR(damage, 0.01, 100, 1)
SCHEMA(strength_schema, STRENGTH);
DIFFICULTIES_SCHEMA(difficulties_schema, STRENGTH);
#undef OWNER

#define OWNER dungeon_chapter
CHECKED_SCHEMA(chapter_schema, check_chapter, NAME(level, LEVEL), TEXT(title), MAYBE_TEXT(scene),
               TEXTS(packs, 64), OBJECT(strength, strength_schema), WHOLE_OR(experience, 0, 1e6, 0),
               WHOLE_OR(loot, 0, MOST_LOOT, 0));
#undef OWNER

#define OWNER dungeon_campaign
SCHEMA(campaign_schema, MANY(floors, SW_LIST, chapter_schema, 1, 16),
       OBJECT(difficulties, difficulties_schema));
#undef OWNER

const dungeon_campaign *dungeon_campaign_load(sw_sim *sim, sw_error *error)
{
    return sw_content_json(sw_sim_content(sim), sw_sim_arena(sim), CAMPAIGN_FILE, &campaign_schema,
                           NULL, error);
}

bool dungeon_tuning_load(dungeon_tuning *tuning, sw_arena *arena, sw_error *error)
{
    sw_content *content = sw_sim_content(tuning->fight->sim);
    tuning->hero =
        sw_content_json(content, arena, "dungeon/hero.json", &hero_schema, tuning, error);
    if (!tuning->hero) {
        return false;
    }
    tuning->foes =
        sw_content_json(content, arena, "dungeon/foes.json", &foes_schema, tuning, error);
    if (!tuning->foes) {
        return false;
    }
    tuning->campaign =
        sw_content_json(content, arena, CAMPAIGN_FILE, &campaign_schema, tuning, error);
    return tuning->campaign != NULL;
}

const dungeon_kind *dungeon_find_kind(const dungeon_tuning *tuning, const char *name)
{
    const dungeon_foe_tuning *foes = tuning->foes;
    int index = sw_names_find(name, SW_ITEMS(foes->kinds));
    return index >= 0 ? &foes->kinds.items[index] : NULL;
}

const dungeon_pack *dungeon_find_pack(const dungeon_tuning *tuning, const char *name)
{
    const dungeon_foe_tuning *foes = tuning->foes;
    int index = sw_names_find(name, SW_ITEMS(foes->packs));
    return index >= 0 ? &foes->packs.items[index] : NULL;
}
