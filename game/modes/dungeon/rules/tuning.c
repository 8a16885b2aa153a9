#include "modes/dungeon/rules/tuning.h"

#include <swarf/names.h>

#define CAMPAIGN_FILE "dungeon/floors.json"
#define RESOLVE(check, key, name, list) \
    sw_json_resolve(check, key, name, (list).items, (list).count, sizeof(*(list).items))
#define TABLE(owner, member, of, least, most)                              \
    SW_FIELD(owner, member, SW_OBJECT, .shape = SW_TABLE, .schema = &(of), \
             .required = (least) > 0, .min_count = (least), .max_count = (most))
#define LIST(owner, member, of, least, most)                                                       \
    SW_FIELD(owner, member, SW_OBJECT, .shape = SW_LIST, .schema = &(of), .required = (least) > 0, \
             .min_count = (least), .max_count = (most))
#define CHECKED_SCHEMA(name, owner, function, ...)         \
    static const sw_field name##_fields[] = {__VA_ARGS__}; \
    static const sw_schema name = {SW_FIELDS(owner, name##_fields), .check = (function)}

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

/* ---- hero.json ---- */

static void check_skill(sw_json_check *check, void *value)
{
    dungeon_skill *skill = value;
    skill->cast = ability_of(check, "ability", skill->ability);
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
        loot->slot = loot->skill ? RESOLVE(check, "loot", loot->skill, hero->skills) : SLOT_WRENCH;
    }
    if (hero->skills.items[SLOT_WRENCH].level != 1) {
        sw_json_problem(check, "skills", "the first is the basic attack, so its level must be 1");
    }
}

CHECKED_SCHEMA(skill_schema, dungeon_skill, check_skill,
               SW_FIELD(dungeon_skill, ability, SW_TEXT, .required = true),
               SW_FIELD(dungeon_skill, icon, SW_TEXT, .required = true),
               SW_FIELD(dungeon_skill, card, SW_TEXT),
               SW_FIELD(dungeon_skill, level, SW_INT, .min = 1, .max = 100, .fallback = 1));
SW_SCHEMA(critical_schema, dungeon_critical,
          SW_FIELD(dungeon_critical, chance, SW_FLOAT, .max = 1, .required = true),
          SW_FIELD(dungeon_critical, damage, SW_FLOAT, .min = 1, .max = 100, .required = true));
SW_SCHEMA(boost_schema, sw_ability_boost,
          SW_FIELD(sw_ability_boost, damage, SW_FLOAT, .min = -0.9, .max = 10),
          SW_FIELD(sw_ability_boost, radius, SW_FLOAT, .max = 10),
          SW_FIELD(sw_ability_boost, rate, SW_FLOAT, .max = 10),
          SW_FIELD(sw_ability_boost, count, SW_INT, .max = 16),
          SW_FIELD(sw_ability_boost, pierce, SW_INT, .max = 100));
CHECKED_SCHEMA(loot_schema, dungeon_loot, check_loot,
               SW_FIELD(dungeon_loot, card, SW_TEXT, .required = true),
               SW_FIELD(dungeon_loot, skill, SW_TEXT), SW_FIELD(dungeon_loot, becomes, SW_TEXT),
               SW_FIELD(dungeon_loot, adds, SW_TEXT),
               SW_FIELD(dungeon_loot, boost, SW_OBJECT, .schema = &boost_schema),
               SW_FIELD(dungeon_loot, health, SW_FLOAT, .max = 1e4),
               SW_FIELD(dungeon_loot, luck, SW_FLOAT, .max = 10),
               SW_FIELD(dungeon_loot, leech, SW_FLOAT, .max = 100));
CHECKED_SCHEMA(
    hero_schema, dungeon_hero_tuning, check_hero,
    SW_FIELD(dungeon_hero_tuning, health, SW_FLOAT, .min = 1, .max = 1e6, .required = true),
    SW_FIELD(dungeon_hero_tuning, health_per_level, SW_FLOAT, .max = 1e4),
    SW_FIELD(dungeon_hero_tuning, damage_per_level, SW_FLOAT, .max = 10),
    SW_FIELD(dungeon_hero_tuning, energy, SW_FLOAT, .min = 1, .max = 1e4, .required = true),
    SW_FIELD(dungeon_hero_tuning, repair, SW_FLOAT, .max = 1),
    SW_FIELD(dungeon_hero_tuning, recharge, SW_FLOAT, .max = 1e4),
    SW_FIELD(dungeon_hero_tuning, energy_per_hit, SW_FLOAT, .max = 1e4),
    SW_FIELD(dungeon_hero_tuning, speed, SW_FLOAT, .min = 1, .max = 30, .required = true),
    SW_FIELD(dungeon_hero_tuning, dash_speed, SW_FLOAT, .min = 1, .max = 60, .required = true),
    SW_FIELD(dungeon_hero_tuning, dash_seconds, SW_FLOAT, .min = 0.05, .max = 2, .required = true),
    SW_FIELD(dungeon_hero_tuning, levels, SW_INT, .shape = SW_LIST, .min = 1, .max = 1e6,
             .required = true, .min_count = 1, .max_count = 99),
    TABLE(dungeon_hero_tuning, skills, skill_schema, SLOT_COUNT, SLOT_COUNT),
    TABLE(dungeon_hero_tuning, criticals, critical_schema, 0, 8),
    TABLE(dungeon_hero_tuning, loot, loot_schema, 0, MOST_LOOT),
    TABLE(dungeon_hero_tuning, drops, pickup_kind_schema, 0, 16),
    TABLE(dungeon_hero_tuning, statuses, status_kind_schema, 0, MOST_STATUSES));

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
    const dungeon_tuning *tuning = sw_json_context(check);
    kind->death_cast = ability_of(check, "death", kind->death);
    check_scene(check, kind->scene);
    if (!sw_content_exists(sw_sim_content(tuning->fight->sim), kind->model)) {
        sw_json_problem(check, "model", "there is no model \"%s\"", kind->model);
    }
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
            int found = move->summons ? RESOLVE(check, "kinds", move->summons, foes->kinds) : -1;
            move->summoned = found >= 0 ? &foes->kinds.items[found] : NULL;
        }
    }
    for (int i = 0; i < foes->packs.count; i++) {
        for (int k = 0; k < foes->packs.items[i].kinds.count; k++) {
            RESOLVE(check, "packs", foes->packs.items[i].kinds.items[k], foes->kinds);
        }
    }
}

CHECKED_SCHEMA(move_schema, dungeon_move, check_move,
               SW_FIELD(dungeon_move, ability, SW_TEXT, .required = true),
               SW_FIELD(dungeon_move, clip, SW_TEXT, .fallback_text = "attack"),
               SW_FIELD(dungeon_move, event, SW_TEXT), SW_FIELD(dungeon_move, summons, SW_TEXT),
               SW_FIELD(dungeon_move, range, SW_FLOAT, .min = 0.5, .max = 50, .required = true),
               SW_FIELD(dungeon_move, windup, SW_FLOAT, .min = 0.1, .max = 10, .required = true),
               SW_FIELD(dungeon_move, recover, SW_FLOAT, .min = 0.1, .max = 10, .fallback = 0.5),
               SW_FIELD(dungeon_move, scatter, SW_FLOAT, .max = 30),
               SW_FIELD(dungeon_move, casts, SW_INT, .min = 1, .max = 16, .fallback = 1),
               SW_FIELD(dungeon_move, phase, SW_INT, .min = 1, .max = 8, .fallback = 1));
CHECKED_SCHEMA(phase_schema, dungeon_phase, check_phase,
               SW_FIELD(dungeon_phase, below, SW_FLOAT, .max = 1, .required = true),
               SW_FIELD(dungeon_phase, haste, SW_FLOAT, .min = 0.2, .max = 5, .fallback = 1),
               SW_FIELD(dungeon_phase, scene, SW_TEXT));
CHECKED_SCHEMA(kind_schema, dungeon_kind, check_kind,
               SW_FIELD(dungeon_kind, title, SW_TEXT, .required = true),
               SW_FIELD(dungeon_kind, model, SW_TEXT, .required = true),
               SW_FIELD(dungeon_kind, death, SW_TEXT), SW_FIELD(dungeon_kind, scene, SW_TEXT),
               SW_FIELD(dungeon_kind, health, SW_FLOAT, .min = 1, .max = 1e6, .required = true),
               SW_FIELD(dungeon_kind, speed, SW_FLOAT, .max = 30),
               SW_FIELD(dungeon_kind, gait, SW_FLOAT, .min = 0.1, .max = 30, .fallback = 4),
               SW_FIELD(dungeon_kind, scale, SW_FLOAT, .min = 0.1, .max = 10, .fallback = 1),
               SW_FIELD(dungeon_kind, radius, SW_FLOAT, .min = 0.1, .max = 5, .fallback = 0.5),
               SW_FIELD(dungeon_kind, height, SW_FLOAT, .min = 0.5, .max = 20, .fallback = 1.8),
               SW_FIELD(dungeon_kind, mass, SW_FLOAT, .min = 0.1, .max = 1e4, .fallback = 1),
               SW_FIELD(dungeon_kind, notice, SW_FLOAT, .max = 25, .fallback = 8.5),
               SW_FIELD(dungeon_kind, keep_away, SW_FLOAT, .max = 30),
               SW_FIELD(dungeon_kind, experience, SW_INT, .max = 1e4),
               SW_FIELD(dungeon_kind, brood, SW_INT, .min = 1, .max = 8, .fallback = 1),
               SW_FIELD(dungeon_kind, explodes, SW_BOOL),
               LIST(dungeon_kind, moves, move_schema, 0, MOST_MOVES),
               LIST(dungeon_kind, phases, phase_schema, 0, 7));
CHECKED_SCHEMA(elite_schema, dungeon_elite, check_elite,
               SW_FIELD(dungeon_elite, title, SW_TEXT, .required = true),
               SW_FIELD(dungeon_elite, pulse, SW_TEXT),
               SW_FIELD(dungeon_elite, color, SW_COLOR, .fallback_text = "#ffd04a"),
               SW_FIELD(dungeon_elite, health, SW_FLOAT, .min = 1, .max = 100, .fallback = 4),
               SW_FIELD(dungeon_elite, haste, SW_FLOAT, .min = 0.2, .max = 5, .fallback = 1));
SW_SCHEMA(pack_schema, dungeon_pack,
          SW_FIELD(dungeon_pack, kinds, SW_TEXT, .shape = SW_LIST, .required = true, .min_count = 1,
                   .max_count = 12));
CHECKED_SCHEMA(foes_schema, dungeon_foe_tuning, check_foes,
               TABLE(dungeon_foe_tuning, kinds, kind_schema, 1, 64),
               TABLE(dungeon_foe_tuning, elites, elite_schema, 1, 16),
               TABLE(dungeon_foe_tuning, packs, pack_schema, 1, 64),
               SW_FIELD(dungeon_foe_tuning, vent, SW_TEXT, .required = true));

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
        RESOLVE(check, "packs", chapter->packs.items[i], tuning->foes->packs);
    }
    if (!sw_content_exists(sw_sim_content(tuning->fight->sim), chapter->level)) {
        sw_json_problem(check, "level", "there is no level \"%s\"", chapter->level);
    }
}

SW_SCHEMA(strength_schema, dungeon_strength,
          SW_FIELD(dungeon_strength, health, SW_FLOAT, .min = 0.01, .max = 100, .fallback = 1),
          SW_FIELD(dungeon_strength, damage, SW_FLOAT, .min = 0.01, .max = 100, .fallback = 1));
CHECKED_SCHEMA(chapter_schema, dungeon_chapter, check_chapter,
               SW_FIELD(dungeon_chapter, level, SW_TEXT, .required = true),
               SW_FIELD(dungeon_chapter, title, SW_TEXT, .required = true),
               SW_FIELD(dungeon_chapter, scene, SW_TEXT),
               SW_FIELD(dungeon_chapter, packs, SW_TEXT, .shape = SW_LIST, .required = true,
                        .min_count = 1, .max_count = 64),
               SW_FIELD(dungeon_chapter, strength, SW_OBJECT, .schema = &strength_schema,
                        .required = true),
               SW_FIELD(dungeon_chapter, experience, SW_INT, .max = 1e6),
               SW_FIELD(dungeon_chapter, loot, SW_INT, .max = MOST_LOOT));
SW_SCHEMA(campaign_schema, dungeon_campaign, LIST(dungeon_campaign, floors, chapter_schema, 1, 16),
          LIST(dungeon_campaign, difficulties, strength_schema, 3, 3));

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
    int index = sw_names_find(name, foes->kinds.items, foes->kinds.count, sizeof(dungeon_kind));
    return index >= 0 ? &foes->kinds.items[index] : NULL;
}

const dungeon_pack *dungeon_find_pack(const dungeon_tuning *tuning, const char *name)
{
    const dungeon_foe_tuning *foes = tuning->foes;
    int index = sw_names_find(name, foes->packs.items, foes->packs.count, sizeof(dungeon_pack));
    return index >= 0 ? &foes->packs.items[index] : NULL;
}
