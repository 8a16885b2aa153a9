/* The one place where hits, from whatever cause, reach whatever they struck. */
#include "modes/arena/rules/game.h"

#include <swarf/names.h>

bool hit_is_blast(const sw_hit *hit)
{
    return sw_names_equal(hit->kind, "blast");
}

void hits_cast(arena_game *game, const sw_ability *ability, sw_vec3 from, sw_vec3 at, int chain)
{
    sw_abilities_cast(game->fight.abilities, &(sw_casting){
                                                 .ability = ability,
                                                 .team = TEAM_MACHINES,
                                                 .from = from,
                                                 .at = at,
                                                 .boost.damage = game->waves.strength.damage - 1,
                                                 .tag = chain,
                                             });
}

float hits_damage_machine(arena_game *game, const sw_hit *hit)
{
    if (hit->team == TEAM_MACHINES) {
        return hit->damage * game->tuning.enemies->friendly_fire;
    }
    if (hit->team != TEAM_PLAYER || hit_is_blast(hit)) {
        return hit->damage;
    }
    bool critical = sw_random_chance(game->fight.random, game->upgrades.stats[STAT_CRITICAL]);
    float damage = hit->damage * (critical ? game->tuning.player->critical_damage : 1);
    sw_sim_emit(game->fight.sim, &(sw_event){
                                     .name = critical ? "crit" : "hit",
                                     .position = hit->point,
                                     .direction = sw_vec3_direction(hit->point, hit->source),
                                     .value = roundf(damage),
                                 });
    return damage;
}

static void hit_member(arena_game *game, const sw_hit *hit)
{
    sw_member member = sw_target_member(hit->target);
    sw_vec3 center = hit->point;
    /* An earlier hit of this tick may have thrown it; it still takes this one's damage. */
    bool walking = sw_targets_center(game->fight.targets, hit->target, &center);
    if (sw_swarm_alive(game->field.swarm, member) && chasers_hit(game, member, center, hit) &&
        walking) {
        flights_throw(game, member, hit->push);
    }
}

void hits_resolve(arena_game *game)
{
    sw_hit hit;
    while (sw_targets_next_hit(game->fight.targets, &hit)) {
        sw_entity entity = sw_target_entity(hit.target);
        siege_note(game, &hit);
        if (hit.target.is_member) {
            hit_member(game, &hit);
        } else if (!sw_world_alive(game->fight.world, entity)) {
            continue;
        } else if (entity.id == game->player.entity.id) {
            player_hit(game, &hit);
        } else if (entity.id == game->spider.entity.id) {
            spider_hit(game, &hit);
        } else if (!flights_hit(game, &hit)) {
            flyers_hit(game, &hit);
        }
    }
}
