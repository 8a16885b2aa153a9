/* The one place where hits reach whatever they struck. */
#include "modes/dungeon/rules/game.h"

#include <swarf/names.h>

#define DAMAGE_SPREAD 0.15f
#define HAZARD_ON_FOES 4.0f /* kegs and vents hurt machines so many times more */
#define STAGGER_SPEED 9.0f  /* a knock that breaks a wind-up */
#define STAGGER_SECONDS 0.5f
#define LOW_HEALTH 0.3f

enum {
    KILL_TICKS = 2, /* of hit-stop, for the wrench */
    CRITICAL_TICKS = 3,
};

/* Returns the strength of critical hit that the dice give, or NULL. */
static const dungeon_critical *roll_critical(dungeon_game *game)
{
    const dungeon_hero_tuning *tuning = game->tuning.hero;
    float luck = 1;
    for (int i = 0; i < MOST_LOOT; i++) {
        const dungeon_loot *item = dungeon_growth_item(game, i);
        luck += item ? item->luck : 0;
    }
    float roll = sw_random_range(game->fight.random, 0, 1);
    for (int i = 0; i < tuning->criticals.count; i++) {
        roll -= tuning->criticals.items[i].chance * luck;
        if (roll < 0) {
            return &tuning->criticals.items[i];
        }
    }
    return NULL;
}

static void reward_swing(dungeon_game *game)
{
    sw_caster *caster = dungeon_hero_caster(game);
    caster->energy = fminf(caster->energy + game->tuning.hero->energy_per_hit, caster->max_energy);
    for (int i = 0; i < MOST_LOOT; i++) {
        const dungeon_loot *item = dungeon_growth_item(game, i);
        sw_health_heal(dungeon_hero_health(game), item ? item->leech : 0);
    }
}

static void knock(dungeon_foe *foe, sw_vec3 push)
{
    push = glms_vec3_divs(sw_vec3_flat(push), foe->kind->mass * (foe->elite ? 3.0f : 1.0f));
    foe->knock = sw_vec3_limit(glms_vec3_add(foe->knock, push), 2 * STAGGER_SPEED);
    if (foe->state == FOE_WINDING_UP && glms_vec3_norm(push) >= STAGGER_SPEED) {
        foe->state = FOE_RECOVERING;
        foe->timer = STAGGER_SECONDS;
        foe->clip = (sw_playback){.clip = "idle"};
    }
}

static void hit_foe(dungeon_game *game, dungeon_foe *foe, const sw_hit *hit)
{
    sw_health *life = dungeon_foe_health(game, foe);
    if (life->shield > 0) {
        return;
    }
    bool by_hero = hit->team == TEAM_PLAYER;
    float damage = hit->damage * (by_hero ? 1 : HAZARD_ON_FOES * game->floor.strength.health);
    damage *= sw_random_range(game->fight.random, 1 - DAMAGE_SPREAD, 1 + DAMAGE_SPREAD);
    const dungeon_critical *critical = by_hero && damage > 0 ? roll_critical(game) : NULL;
    damage = ceilf(damage * (critical ? critical->damage : 1));
    statuses_apply(&foe->statuses, &game->tuning.hero->statuses, hit->kind);
    dungeon_foe_alert(game, foe);
    if (damage <= 0) {
        return;
    }
    sw_sim_emit(game->sim, &(sw_event){.name = critical ? "crit" : "hit",
                                       .position = hit->point,
                                       .direction = sw_vec3_direction(hit->source, hit->point),
                                       .value = damage,
                                       .text = critical ? critical->name : NULL});
    if (sw_names_equal(hit->kind, "wrench")) {
        reward_swing(game);
        sw_sim_hit_stop(game->sim, critical ? CRITICAL_TICKS : 0);
        sw_sim_hit_stop(game->sim, damage >= life->value ? KILL_TICKS : 0);
    }
    knock(foe, hit->push);
    sw_health_hurt(life, damage);
    dungeon_foe_hurt(game, foe, 0);
}

static void hit_hero(dungeon_game *game, const sw_hit *hit)
{
    sw_health *life = dungeon_hero_health(game);
    if (life->shield > 0) {
        return;
    }
    bool was_well = sw_health_share(life) >= LOW_HEALTH;
    float damage = sw_health_hurt(life, ceilf(hit->damage));
    statuses_apply(&game->hero.statuses, &game->tuning.hero->statuses, hit->kind);
    if (damage > 0) {
        sw_battle_emit(&game->fight, "player.hurt", hit->point, damage);
    }
    if (was_well && sw_health_share(life) < LOW_HEALTH) {
        sw_sim_emit(game->sim, &(sw_event){.name = "player.low"});
    }
}

void dungeon_hits_resolve(dungeon_game *game)
{
    sw_hit hit;
    while (sw_targets_next_hit(game->fight.targets, &hit)) {
        sw_entity entity = sw_target_entity(hit.target);
        dungeon_foe *foe = dungeon_foe_of(game, entity);
        /* A vent must not clear a room that the hero has yet to enter. */
        bool spared = foe && foe->state == FOE_WANDERING && sw_names_equal(hit.kind, "vent");
        if (foe && !spared) {
            hit_foe(game, foe, &hit);
        } else if (entity.id == game->hero.entity.id) {
            hit_hero(game, &hit);
        }
    }
}
