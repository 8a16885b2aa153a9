/* The lives of foes: packs, elites, wounds, a boss's phases, and what is left behind. */
#include "modes/dungeon/rules/game.h"

#define PACK_RADIUS 2.6f
#define RISE_SECONDS 0.9f
#define SHOUT_DISTANCE 4.5f
#define PHASE_SHIELD 1.5f
#define ELITE_MASS 4.0f

enum {
    POINTS_PER_EXPERIENCE = 10,
    ELITE_WORTH = 4,
    BOSS_DROPS = 2, /* at each new phase */
    BIG_KILL_TICKS = 4,
    BOSS_KILL_TICKS = 20,
};

static void hash_foe(const void *component, sw_hash *hash)
{
    const dungeon_foe *foe = component;
    sw_hash_text(hash, foe->kind->name);
    sw_hash_text(hash, foe->elite ? foe->elite->name : NULL);
    SW_HASH(hash, foe->group, foe->state, foe->timer, foe->move, foe->phase, SW_XYZ(foe->home),
            SW_XYZ(foe->goal), SW_XYZ(foe->knock), foe->yaw);
    sw_nav_follower_hash(&foe->way, hash);
    sw_hash_bytes(hash, foe->statuses.ticks, sizeof foe->statuses.ticks);
}

sw_store *dungeon_foes_create(sw_world *world)
{
    return sw_store_create(world, &(sw_store_desc){.size = sizeof(dungeon_foe), .hash = hash_foe});
}

dungeon_foe *dungeon_foe_of(const dungeon_game *game, sw_entity entity)
{
    dungeon_foe *foe =
        sw_world_alive(game->fight.world, entity) ? sw_store_get(game->floor.foes, entity) : NULL;
    return foe && foe->state != FOE_BEATEN ? foe : NULL;
}

sw_health *dungeon_foe_health(const dungeon_game *game, const dungeon_foe *foe)
{
    return sw_store_get(game->fight.healths, foe->entity);
}

const dungeon_foe *dungeon_boss(const dungeon_game *game)
{
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        if (foe->kind->phases.count > 0 && foe->state != FOE_WANDERING) {
            return foe;
        }
    }
    return NULL;
}

dungeon_foe *dungeon_foe_spawn(dungeon_game *game, const dungeon_kind *kind, sw_vec3 at, int group)
{
    sw_battle *fight = &game->fight;
    if (sw_store_count(game->floor.foes) >= MOST_FOES) {
        return NULL;
    }
    sw_entity entity = sw_world_spawn(fight->world, (sw_transform){.position = at});
    if (!entity.id) {
        return NULL;
    }
    dungeon_foe *foe = sw_store_add(game->floor.foes, entity);
    *foe = (dungeon_foe){.kind = kind,
                         .entity = entity,
                         .group = group,
                         .phase = 1,
                         .position = at,
                         .home = at,
                         .goal = at,
                         .yaw = sw_vec3_yaw(glms_vec3_sub(game->hero.position, at))};
    foe->timer = sw_random_range(fight->random, 0, RISE_SECONDS);
    bool fights = dungeon_foe_fights(foe);
    sw_health_add(fight->healths, entity,
                  kind->health * (fights ? game->floor.strength.health : 1));
    sw_targets_add(fight->targets, entity,
                   &(sw_hurtbox){TEAM_MACHINES, kind->radius, kind->radius,
                                 fmaxf(kind->height - kind->radius, SHOT_HEIGHT)});
    sw_caster *caster = sw_abilities_add_caster(fight->abilities, entity, TEAM_MACHINES);
    for (int i = 0; i < SW_CASTER_SLOTS; i++) {
        caster->slots[i].ability = i < kind->moves.count ? kind->moves.items[i].cast : NULL;
        caster->slots[i].boost.damage = game->floor.strength.damage - 1;
    }
    return foe;
}

void dungeon_foe_raise(dungeon_game *game, dungeon_foe *foe)
{
    foe->state = FOE_RISING;
    foe->timer = RISE_SECONDS;
    sw_battle_emit(&game->fight, "spawn", foe->position, foe->kind->radius * 2);
}

static void promote(dungeon_game *game, dungeon_foe *foe)
{
    const dungeon_foe_tuning *foes = game->tuning.foes;
    foe->elite = &foes->elites.items[sw_random_index(game->fight.random, foes->elites.count)];
    /* The small gain the most, so that an elite of any kind is a fight. */
    float gain = foe->kind->mass < ELITE_MASS ? foe->elite->health : sqrtf(foe->elite->health);
    sw_health_add(game->fight.healths, foe->entity, dungeon_foe_health(game, foe)->max * gain);
    sw_abilities_caster(game->fight.abilities, foe->entity)->slots[MOST_MOVES].ability =
        foe->elite->pulse_cast;
}

void dungeon_foes_spawn_pack(dungeon_game *game, const dungeon_fixture *pack)
{
    sw_random *random = game->fight.random;
    sw_texts usual = game->tuning.campaign->floors.items[game->stage - 1].packs;
    const char *name = pack->name ? pack->name : usual.items[sw_random_index(random, usual.count)];
    sw_texts kinds = dungeon_find_pack(&game->tuning, name)->kinds;
    for (int i = 0; i < kinds.count; i++) {
        const dungeon_kind *kind = dungeon_find_kind(&game->tuning, kinds.items[i]);
        for (int k = 0; k < kind->brood; k++) {
            bool leads = i == 0 && k == 0;
            sw_vec3 at =
                leads ? pack->position
                      : sw_nav_random_point(game->floor.nav, random, pack->position, PACK_RADIUS);
            dungeon_foe *foe = dungeon_foe_spawn(game, kind, at, pack->group);
            if (foe && leads && pack->elite) {
                promote(game, foe);
            }
            if (foe && pack->wave > 0) {
                dungeon_foe_raise(game, foe);
            }
        }
    }
}

static void wake(dungeon_game *game, dungeon_foe *foe)
{
    foe->state = FOE_SEEKING;
    sw_dialogue_start(game->story, foe->kind->scene);
    sw_battle_emit(&game->fight, "notice", sw_vec3_raise(foe->position, foe->kind->height), 0);
}

void dungeon_foe_alert(dungeon_game *game, dungeon_foe *foe)
{
    if (foe->state != FOE_WANDERING || !dungeon_foe_fights(foe)) {
        return;
    }
    SW_EACH (dungeon_foe, other, game->floor.foes) {
        if (other->state == FOE_WANDERING && dungeon_foe_fights(other) &&
            other->group == foe->group &&
            glms_vec3_distance(other->position, foe->position) < SHOUT_DISTANCE) {
            wake(game, other);
        }
    }
}

static void burst(dungeon_game *game, const dungeon_foe *foe)
{
    sw_vec3 middle = sw_vec3_raise(foe->position, foe->kind->height / 2);
    sw_battle_emit(&game->fight, "burst", middle, foe->kind->radius * 2);
    sw_world_despawn(game->fight.world, foe->entity);
}

static void beat_boss(dungeon_game *game, dungeon_foe *boss)
{
    boss->state = FOE_BEATEN;
    boss->statuses = (statuses){0};
    boss->clip = (sw_playback){.clip = "rest"};
    sw_targets_remove(game->fight.targets, boss->entity);
    sw_sim_hit_stop(game->sim, BOSS_KILL_TICKS);
    sw_battle_emit(&game->fight, "boss.killed", sw_vec3_raise(boss->position, 2), 0);
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        if (foe->group == boss->group && foe != boss) {
            burst(game, foe);
        }
    }
}

static void defeat(dungeon_game *game, dungeon_foe *foe)
{
    const dungeon_kind *kind = foe->kind;
    if (kind->death_cast) {
        sw_vec3 at = sw_vec3_raise(foe->position, SHOT_HEIGHT);
        sw_casting blast = {.ability = kind->death_cast, .team = TEAM_PROPS, .from = at, .at = at};
        sw_abilities_cast(game->fight.abilities, &blast);
    }
    if (dungeon_foe_fights(foe)) {
        int worth = kind->experience * (foe->elite ? ELITE_WORTH : 1);
        sw_battle_emit(&game->fight, "kill", foe->position, (float)worth);
        game->growth.score += (int64_t)worth * POINTS_PER_EXPERIENCE;
        dungeon_growth_earn(game, worth);
        /* Drops come more often to a hero who needs them. */
        float need = 1.5f - sw_health_share(dungeon_hero_health(game));
        pickups_drop(game->floor.pickups, &game->fight, &game->tuning.hero->drops, foe->position,
                     (float)worth * need);
    }
    if (foe->elite) {
        sw_battle_emit(&game->fight, "elite.killed", foe->position, 0);
        dungeon_fixture_add(game, FIXTURE_LOOT, foe->position);
    }
    if (foe->elite || kind->mass >= ELITE_MASS) {
        sw_sim_hit_stop(game->sim, BIG_KILL_TICKS);
    }
    if (kind->phases.count > 0) {
        beat_boss(game, foe);
    } else {
        burst(game, foe);
    }
}

static void advance_phase(dungeon_game *game, dungeon_foe *boss)
{
    const pickup_kinds *drops = &game->tuning.hero->drops;
    sw_dialogue_start(game->story, boss->kind->phases.items[boss->phase - 1].scene);
    boss->phase++;
    boss->state = FOE_RECOVERING;
    boss->timer = PHASE_SHIELD;
    boss->clip = (sw_playback){.clip = "cast"};
    dungeon_foe_health(game, boss)->shield = PHASE_SHIELD;
    sw_battle_emit(&game->fight, "boss.phase", boss->position, (float)boss->phase);
    for (int i = 0; i < BOSS_DROPS && drops->count > 0; i++) {
        sw_vec3 at = sw_nav_random_point(game->floor.nav, game->fight.random, boss->home,
                                         2 * SHOUT_DISTANCE);
        pickups_place(game->floor.pickups, &game->fight, &drops->items[0], at);
    }
}

void dungeon_foe_hurt(dungeon_game *game, dungeon_foe *foe, float damage)
{
    sw_health *life = dungeon_foe_health(game, foe);
    life->value = fmaxf(life->value - (life->shield > 0 ? 0 : damage), 0);
    if (life->value <= 0) {
        defeat(game, foe);
    } else if (foe->phase <= foe->kind->phases.count &&
               sw_health_share(life) < foe->kind->phases.items[foe->phase - 1].below) {
        advance_phase(game, foe);
    }
}
