/* The heroes together: their bodies, their shared experience and levels, and their loot. */
#include "modes/dungeon/rules/game.h"

#define LEVEL_UP_HEALING 0.5f /* of full health */

static const sw_fighter_desc usual_body = {
    .model = "models/dungeon_hero",
    .team = TEAM_PLAYER,
    .acceleration = INSTANT,
    .turn_rate = 18,
    .mass = 2,
    .firmness = HERO_FIRMNESS,
    .scale = 1.15f,
    .clip_events = true,
    .events = {"player.hurt", "player.low", "player.died"},
    .on_navmesh = true,
};

/* Gives a hero what comes with a level. */
static void grow(dungeon_game *game, const dungeon_hero *hero, int level)
{
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    sw_caster *caster = sw_fighter_caster(&hero->body);
    caster->energy = caster->max_energy = tuning->energy;
    caster->recharge = tuning->recharge;
    for (int i = 0; i < SLOT_COUNT; i++) {
        const dungeon_skill *skill = &tuning->skills.items[i];
        caster->slots[i].traits = skill->trait | (i == SLOT_WRENCH ? TRAIT_BASIC : 0);
        if (skill->level == level && !caster->slots[i].ability) {
            caster->slots[i].ability = skill->ability;
        }
    }
    if (level > 1) {
        sw_combatant_change(&game->battle, hero->body.entity, (sw_stat){.id = SW_STAT_HEALTH},
                            tuning->health_per_level);
        sw_combatant_change(&game->battle, hero->body.entity, (sw_stat){.id = SW_STAT_DAMAGE},
                            tuning->damage_per_level);
    }
}

static bool gain_level(dungeon_game *game)
{
    bool due = game->level <= game->tuning.hero->levels.count &&
               game->experience >= game->tuning.hero->levels.items[game->level - 1];
    game->level += due;
    return due;
}

bool dungeon_party_enter(dungeon_game *game, const char *level, sw_error *error)
{
    sw_battle *battle = &game->battle;
    sw_items loot[SW_MAX_PLAYERS];
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        loot[i] = *sw_items_of(battle, game->heroes[i].body.entity);
    }
    if (!sw_battle_enter(battle, level, error)) {
        return false;
    }
    while (gain_level(game)) {
    }
    EACH_HERO (dungeon_hero, hero, game) {
        sw_fighter_desc desc = usual_body;
        desc.player = (int)(hero - game->heroes);
        desc.tuning = &game->tuning.hero->body;
        *hero = (dungeon_hero){.finds = hero->finds, .offer = hero->offer};
        if (!sw_fighter_spawn(&hero->body, battle, &desc, error)) {
            return false;
        }
        sw_fighter_combatant(&hero->body)->stats[SW_STAT_LUCK] = 1;
        for (int i = 1; i <= game->level; i++) {
            grow(game, hero, i);
        }
        sw_items_give_all(battle, hero->body.entity, &loot[desc.player]);
    }
    return true;
}

void dungeon_party_heal(dungeon_hero *hero, float share)
{
    sw_health *health = sw_fighter_health(&hero->body);
    float gained = sw_health_heal(health, health->max * share);
    if (gained >= 1) {
        sw_battle_emit(hero->body.battle, "heal", sw_vec3_raise(FEET(hero), 2), gained);
    }
}

void dungeon_party_earn(dungeon_game *game, int experience)
{
    game->experience = sw_int_min(game->experience + experience, MOST_PROGRESS);
    while (gain_level(game)) {
        EACH_HERO (dungeon_hero, hero, game) {
            grow(game, hero, game->level);
            sw_battle_emit(&game->battle, "level_up", FEET(hero), (float)game->level);
            dungeon_party_heal(hero, LEVEL_UP_HEALING);
        }
        for (int i = 0; i < SLOT_COUNT; i++) {
            const dungeon_skill *skill = &game->tuning.hero->skills.items[i];
            if (skill->level == game->level) {
                sw_sim_emit(game->sim,
                            &(sw_event){"skill.unlocked", .value = (float)i, .text = skill->card});
            }
        }
    }
}

dungeon_hero *dungeon_party_nearest(dungeon_game *game, sw_vec3 to)
{
    dungeon_hero *nearest = game->heroes;
    float least = INFINITY;
    EACH_HERO (dungeon_hero, hero, game) {
        float distance = glms_vec3_distance2(FEET(hero), to);
        if (distance < least && sw_fighter_alive(&hero->body)) {
            least = distance;
            nearest = hero;
        }
    }
    return nearest;
}

sw_offer dungeon_party_offer(dungeon_game *game, const dungeon_hero *hero)
{
    const sw_item *choices[SW_MAX_ITEMS];
    int count = 0;
    for (int i = 0; i < game->tuning.hero->loot.count; i++) {
        choices[count] = &game->tuning.hero->loot.items[i].item;
        count += sw_items_suit(&game->battle, hero->body.entity, choices[count]);
    }
    return sw_offer_draw(game->battle.random, choices, count);
}
