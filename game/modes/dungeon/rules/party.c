/* The heroes together: their bodies, their shared experience and levels, and their loot. */
#include "modes/dungeon/rules/game.h"

#define LEVEL_UP_HEALING 0.5f /* of full health */
#define LEANING 64            /* of a Command's move, which goes to the next card */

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
        *hero = (dungeon_hero){.finds = hero->finds, .offer = hero->offer, .pick = hero->pick};
        if (!sw_fighter_spawn(&hero->body, battle, &desc, error)) {
            return false;
        }
        sw_party_join(&hero->body);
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
        sw_party_emit(hero->body.battle, hero->body.entity, "heal", sw_vec3_raise(FEET(hero), 2),
                      gained);
    }
}

void dungeon_party_earn(dungeon_game *game, int experience)
{
    game->experience = sw_int_min(game->experience + experience, MOST_PROGRESS);
    while (gain_level(game)) {
        EACH_HERO (dungeon_hero, hero, game) {
            grow(game, hero, game->level);
            sw_party_emit(&game->battle, hero->body.entity, "level_up", FEET(hero),
                          (float)game->level);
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

/* The HUD's buttons serve one player, so those who share a screen step through the cards here. */
static int choice_of(const dungeon_game *game, dungeon_hero *hero)
{
    int player = hero->body.desc.player;
    const sw_command *command = sw_sim_command(game->sim, player);
    uint32_t sharing = sw_sim_setup(game->sim)->sharing;
    if (!(sharing >> player & 1) || sharing == 1u << player) {
        return command->choice;
    }
    int way = command->right - command->forward;
    int lean = (way > LEANING) - (way < -LEANING);
    hero->pick += lean != hero->lean ? lean : 0;
    hero->pick =
        hero->offer.open ? sw_int_clamp(hero->pick, 0, sw_int_max(hero->offer.count, 1) - 1) : 0;
    hero->lean = lean;
    return sw_sim_player_pressed(game->sim, player, DUNGEON_CONTINUE) ? hero->pick + 1
                                                                      : command->choice;
}

void dungeon_party_choose(dungeon_game *game, dungeon_hero *hero)
{
    const sw_item *item = sw_offer_tick(&hero->offer, choice_of(game, hero));
    if (item && sw_items_give(&game->battle, hero->body.entity, item)) {
        sw_sim_emit(game->sim, &(sw_event){"loot.chosen", FEET(hero), .text = item->title,
                                           .actor = hero->body.entity.id});
    } else if (!hero->offer.open && hero->finds > 0) {
        hero->finds--;
        hero->offer = dungeon_party_offer(game, hero);
    }
    if (sw_sim_player_count(game->sim) > 1) {
        sw_party_excuse(&hero->body, hero->offer.open);
    }
}
