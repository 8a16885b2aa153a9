/* Experience, levels and loot, and what they make of the hero's skills. */
#include "modes/dungeon/rules/game.h"

#define LEVEL_UP_HEALING 0.5f /* of full health */

/* Returns the level that experience has bought, and in `left` what is left over. */
static int level_of(const dungeon_game *game, int *left)
{
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    int level = 1;
    *left = game->growth.experience;
    while (level <= tuning->levels.count && *left >= tuning->levels.items[level - 1]) {
        *left -= tuning->levels.items[level - 1];
        level++;
    }
    return level;
}

const dungeon_loot *dungeon_growth_item(const dungeon_game *game, int index)
{
    bool owned = index < game->tuning.hero->loot.count && (game->growth.loot >> index & 1);
    return owned ? &game->tuning.hero->loot.items[index] : NULL;
}

static void fit_item(sw_caster_slot *slot, const dungeon_loot *item)
{
    if (slot->ability && item->replacement) {
        slot->ability = item->replacement;
    }
    slot->boost.damage += item->boost.damage;
    slot->boost.radius += item->boost.radius;
    slot->boost.rate += item->boost.rate;
    slot->boost.count += item->boost.count;
    slot->boost.pierce += item->boost.pierce;
}

void dungeon_growth_apply(dungeon_game *game)
{
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    int left = 0;
    game->growth.level = level_of(game, &left);
    float gained = (float)(game->growth.level - 1);
    sw_caster *caster = dungeon_hero_caster(game);
    for (int i = 0; i < SLOT_COUNT; i++) {
        const dungeon_skill *skill = &tuning->skills.items[i];
        caster->slots[i].ability = skill->level <= game->growth.level ? skill->cast : NULL;
        caster->slots[i].boost = (sw_ability_boost){.damage = tuning->damage_per_level * gained};
    }
    float most_health = tuning->health + tuning->health_per_level * gained;
    for (int i = 0; i < MOST_LOOT; i++) {
        const dungeon_loot *item = dungeon_growth_item(game, i);
        if (item) {
            fit_item(&caster->slots[item->slot], item);
            most_health += item->health;
        }
    }
    sw_health_set_max(dungeon_hero_health(game), most_health);
}

void dungeon_growth_earn(dungeon_game *game, int experience)
{
    int before = game->growth.level;
    game->growth.experience += experience;
    dungeon_growth_apply(game);
    for (int level = before + 1; level <= game->growth.level; level++) {
        sw_battle_emit(&game->fight, "level_up", game->hero.position, (float)level);
        dungeon_hero_heal(game, dungeon_hero_health(game)->max * LEVEL_UP_HEALING);
        dungeon_hero_caster(game)->energy = game->tuning.hero->energy;
        for (int i = 0; i < SLOT_COUNT; i++) {
            const dungeon_skill *skill = &game->tuning.hero->skills.items[i];
            if (skill->level == level) {
                sw_sim_emit(
                    game->sim,
                    &(sw_event){.name = "skill.unlocked", .value = (float)i, .text = skill->card});
            }
        }
    }
}

float dungeon_growth_share(const dungeon_game *game)
{
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    int left = 0;
    int level = level_of(game, &left);
    return level > tuning->levels.count ? 1 : (float)left / (float)tuning->levels.items[level - 1];
}

offer dungeon_growth_offer(dungeon_game *game)
{
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    int choices[MOST_LOOT];
    int count = 0;
    for (int i = 0; i < tuning->loot.count; i++) {
        if (!dungeon_growth_item(game, i) &&
            dungeon_hero_caster(game)->slots[tuning->loot.items[i].slot].ability) {
            choices[count++] = i;
        }
    }
    return offer_draw(game->fight.random, choices, count);
}

const dungeon_loot *dungeon_growth_take(dungeon_game *game, int index)
{
    game->growth.loot |= 1U << index;
    dungeon_growth_apply(game);
    return &game->tuning.hero->loot.items[index];
}

const dungeon_loot *dungeon_growth_find(dungeon_game *game)
{
    offer drawn = dungeon_growth_offer(game);
    return drawn.open ? dungeon_growth_take(game, drawn.picks[0]) : NULL;
}
