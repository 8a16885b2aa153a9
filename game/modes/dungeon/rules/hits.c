/* What hits mean here: staggers, a boss's phases, and what a foe leaves behind. */
#include "modes/dungeon/rules/game.h"

#define DAMAGE_SPREAD 0.15f
#define HAZARD_ON_FOES 4.0f /* kegs and vents hurt machines so many times more */
#define STAGGER_SPEED 9.0f  /* a knock that breaks a wind-up */
#define STAGGER_SECONDS 0.5f
#define PHASE_SHIELD 1.5f
#define BOSS_DROP_RADIUS 9.0f
#define DROP_LUCK 1.5f /* less the hero's share of health, so that they come when needed */

enum {
    POINTS_PER_EXPERIENCE = 10,
    ELITE_WORTH = 4,
    BOSS_DROPS = 2, /* at each new phase */
    KILL_TICKS = 2, /* these four are hit-stops; the first two for the wrench */
    CRITICAL_TICKS = 3,
    BIG_KILL_TICKS = 4,
    BOSS_KILL_TICKS = 20,
};

static void burst(sw_battle *battle, const sw_fighter *body)
{
    sw_battle_emit(battle, "burst", sw_fighter_point(body, 0.5f), body->desc.radius * 2);
    sw_world_despawn(battle->world, body->entity);
}

static void beat_boss(dungeon_game *game, dungeon_foe *boss)
{
    boss->body.act = (sw_act){FOE_RECOVERING};
    boss->body.legs = (sw_playback){"rest"};
    sw_sim_hit_stop(game->sim, BOSS_KILL_TICKS);
    sw_battle_emit(&game->battle, "boss.killed", sw_vec3_raise(FEET(boss), 2), 0);
    sw_battle_emit(&game->battle, "boss.defeated", FEET(boss), 0);
    SW_EACH (const dungeon_foe, foe, game->foes) {
        if (foe->group == boss->group && foe != boss) {
            burst(&game->battle, &foe->body);
        }
    }
}

static void defeat(dungeon_game *game, dungeon_foe *foe)
{
    sw_battle *battle = &game->battle;
    const dungeon_kind *kind = foe->kind;
    if (kind->death) {
        sw_vec3 at = sw_vec3_raise(FEET(foe), SHOT_HEIGHT);
        sw_abilities_cast(battle->abilities, &(sw_casting){kind->death, {0}, TEAM_PROPS, at, at});
    }
    if (kind->moves.count > 0) {
        int worth = kind->experience * (foe->elite ? ELITE_WORTH : 1);
        sw_battle_emit(battle, "kill", FEET(foe), (float)worth);
        game->score += (int64_t)worth * POINTS_PER_EXPERIENCE;
        dungeon_party_earn(game, foe->extra ? 0 : worth);
        const sw_health *health = sw_fighter_health(&dungeon_party_nearest(game, FEET(foe))->body);
        sw_pickup_drop(battle, &game->tuning.hero->drops, FEET(foe),
                       (float)worth * (DROP_LUCK - sw_health_share(health)));
    }
    if (foe->elite) {
        sw_battle_emit(battle, "elite.killed", FEET(foe), 0);
        dungeon_fixture_add(game, (dungeon_fixture){FIXTURE_LOOT, FEET(foe)});
    }
    sw_sim_hit_stop(game->sim, foe->elite || foe->body.desc.mass >= BIG_MASS ? BIG_KILL_TICKS : 0);
    if (kind->phases.count > 0) {
        beat_boss(game, foe);
    } else {
        burst(battle, &foe->body);
    }
}

static void advance_phase(dungeon_game *game, dungeon_foe *boss)
{
    sw_battle *battle = &game->battle;
    const dungeon_phase *phase = &boss->kind->phases.items[boss->phase++ - 1];
    sw_dialogue_start(game->story, phase->scene);
    boss->body.haste = phase->haste * (boss->elite ? boss->elite->haste : 1) - 1;
    boss->body.act = (sw_act){FOE_RECOVERING, PHASE_SHIELD, "cast"};
    sw_fighter_health(&boss->body)->shield = PHASE_SHIELD;
    sw_battle_emit(battle, "boss.phase", FEET(boss), (float)boss->phase);
    for (int i = 0; i < BOSS_DROPS && game->tuning.hero->drops.count > 0; i++) {
        sw_vec3 at = sw_nav_random_point(battle->nav, battle->random, boss->home, BOSS_DROP_RADIUS);
        sw_pickup_place(battle, game->tuning.hero->drops.items, at);
    }
}

static void hit_foe(dungeon_game *game, dungeon_foe *foe, sw_hit hit)
{
    hit.damage *= hit.lingering || hit.team != TEAM_PLAYER ? game->strength.health : 1;
    if (!hit.lingering) {
        float roll = sw_random_range(game->battle.random, 1 - DAMAGE_SPREAD, 1 + DAMAGE_SPREAD);
        hit.damage = ceilf(hit.damage * roll * (hit.team == TEAM_PLAYER ? 1 : HAZARD_ON_FOES));
    }
    dungeon_foe_alert(game, foe);
    sw_wound wound = sw_battle_hit(&game->battle, &hit);
    sw_caster *caster = sw_abilities_caster(game->battle.abilities, sw_target_entity(hit.attacker));
    if (wound.taken > 0 && (hit.traits & TRAIT_WRENCH) && caster) {
        caster->energy =
            fminf(caster->energy + game->tuning.hero->energy_per_hit, caster->max_energy);
        sw_sim_hit_stop(game->sim, wound.critical ? CRITICAL_TICKS : wound.killed * KILL_TICKS);
    }
    float left = sw_health_share(sw_fighter_health(&foe->body));
    if (wound.killed) {
        defeat(game, foe);
    } else if (foe->phase <= foe->kind->phases.count &&
               left < foe->kind->phases.items[foe->phase - 1].below) {
        advance_phase(game, foe);
    } else if (dungeon_foe_windup(foe) && glms_vec3_norm(wound.push) >= STAGGER_SPEED) {
        foe->body.act = (sw_act){FOE_RECOVERING, STAGGER_SECONDS};
    }
}

void dungeon_hits_resolve(dungeon_game *game)
{
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        dungeon_foe *foe = dungeon_foe_of(game, sw_target_entity(hit.target));
        /* A vent must not clear a room that the heroes have yet to enter. */
        bool spared = foe && foe->body.act.id == FOE_WANDERING && (hit.traits & TRAIT_VENT);
        if (!foe) {
            hit.damage = hit.lingering ? hit.damage : ceilf(hit.damage);
            hit.push = glms_vec3_zero();
            sw_battle_hit(&game->battle, &hit);
        } else if (!spared && sw_world_alive(game->battle.world, foe->body.entity)) {
            hit_foe(game, foe, hit);
        }
    }
}
