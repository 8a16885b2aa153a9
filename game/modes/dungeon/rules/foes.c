/* Making foes, in packs and as elites, and finding them. */
#include "modes/dungeon/rules/game.h"

#define PACK_RADIUS 2.6f
#define EXTRA_RADIUS 3.4f
#define RISE_SECONDS 0.9f
#define SHOUT_DISTANCE 4.5f
#define ELITE_WEIGHT 3.0f
#define MOST_FOES 200
#define FAVOUR 3.5f /* these two are metres */
#define ROOM_COST 1000.0f

dungeon_foe *dungeon_foe_spawn(dungeon_game *game, const dungeon_kind *kind, sw_vec3 at, int group,
                               bool rises)
{
    sw_battle *battle = &game->battle;
    sw_fighter_desc desc = {.team = TEAM_MACHINES,
                            .speed = sw_nonzero(0),
                            .acceleration = INSTANT,
                            .radius = 0.5f,
                            .mass = 1,
                            .knock_drag = 13,
                            .events.hurt = "hit",
                            .on_navmesh = true,
                            .tuning = &kind->body};
    float yaw = sw_vec3_yaw(glms_vec3_sub(FEET(dungeon_party_nearest(game, at)), at));
    sw_party_scale party = sw_party_scaling(battle);
    bool has_room = (float)sw_store_count(game->foes) < MOST_FOES * party.enemies;
    dungeon_foe *foe = has_room ? sw_fighter_add(game->foes, battle, &desc, at, yaw) : NULL;
    if (!foe) {
        return NULL;
    }
    *foe = (dungeon_foe){foe->body, kind, .group = group, .phase = 1, .home = at, .goal = at};
    desc = foe->body.desc;
    sw_fighter_combatant(&foe->body)->mass =
        kind->phases.count > 0 ? HERO_FIRMNESS + desc.mass : fminf(desc.mass, HERO_FIRMNESS);
    /* No foe is so small that shots fly over it. */
    sw_targets_add(battle->targets, foe->body.entity,
                   &(sw_hurtbox){TEAM_MACHINES, desc.radius, desc.radius,
                                 fmaxf(desc.height - desc.radius, SHOT_HEIGHT)});
    sw_combatant_change(battle, foe->body.entity, (sw_stat){.id = SW_STAT_DAMAGE},
                        game->strength.damage - 1);
    for (int i = 0; i < kind->moves.count; i++) {
        sw_fighter_caster(&foe->body)->slots[i].ability = kind->moves.items[i].ability;
    }
    float toughness =
        game->strength.health * (kind->phases.count > 0 ? party.boss_health : party.health);
    sw_health_set_max(sw_fighter_health(&foe->body),
                      desc.health * (kind->moves.count > 0 ? toughness : 1));
    foe->body.act = (sw_act){FOE_WANDERING, sw_random_range(battle->random, 0, RISE_SECONDS)};
    if (rises) {
        foe->body.act = (sw_act){FOE_RISING, RISE_SECONDS};
        sw_battle_emit(battle, "spawn", at, desc.radius * 2);
    }
    return foe;
}

static void promote(dungeon_game *game, dungeon_foe *foe)
{
    const dungeon_foe_tuning *foes = game->tuning.foes;
    foe->elite = &foes->elites.items[sw_random_index(game->battle.random, foes->elites.count)];
    /* The small gain the most, so that an elite of any kind is a fight. */
    float gain = foe->body.desc.mass < BIG_MASS ? foe->elite->health : sqrtf(foe->elite->health);
    sw_health *health = sw_fighter_health(&foe->body);
    sw_health_set_max(health, health->max * gain);
    sw_fighter_combatant(&foe->body)->mass *= ELITE_WEIGHT;
    sw_fighter_caster(&foe->body)->slots[SLOT_PULSE].ability = foe->elite->pulse;
    foe->body.haste = foe->elite->haste - 1;
}

static void add_extra(dungeon_game *game, const dungeon_kind *kind, const dungeon_fixture *place)
{
    sw_vec3 at =
        sw_nav_random_point(game->battle.nav, game->battle.random, place->position, EXTRA_RADIUS);
    dungeon_foe *foe = dungeon_foe_spawn(game, kind, at, place->group, place->wave > 0);
    if (foe) {
        foe->extra = true;
    }
}

void dungeon_foes_spawn_pack(dungeon_game *game, const dungeon_fixture *place)
{
    sw_random *random = game->battle.random;
    const dungeon_pack *pack =
        place->pack ? place->pack
                    : game->floor->packs.items[sw_random_index(random, game->floor->packs.count)];
    float more = sw_party_scaling(&game->battle).enemies - 1;
    float owed = 0.5f; /* to further players, in foes; it starts here to round to the nearest */
    for (int i = 0; i < pack->kinds.count; i++) {
        for (int k = 0; k < pack->kinds.items[i]->brood; k++) {
            bool leads = i == 0 && k == 0;
            sw_vec3 at = place->position;
            at = leads ? at : sw_nav_random_point(game->battle.nav, random, at, PACK_RADIUS);
            dungeon_foe *foe =
                dungeon_foe_spawn(game, pack->kinds.items[i], at, place->group, place->wave > 0);
            if (foe && leads && place->elite) {
                promote(game, foe);
            }
            owed += pack->kinds.items[i]->phases.count > 0 ? 0 : more;
            while (owed >= 1) {
                owed--;
                add_extra(game, pack->kinds.items[i], place);
            }
        }
    }
}

dungeon_foe *dungeon_foe_of(const dungeon_game *game, sw_entity entity)
{
    dungeon_foe *foe = sw_store_get(game->foes, entity);
    return foe && sw_fighter_alive(&foe->body) ? foe : NULL;
}

const dungeon_move *dungeon_foe_windup(const dungeon_foe *foe)
{
    bool winding = foe->body.act.id == FOE_WINDING_UP && foe->move < foe->kind->moves.count;
    return winding ? &foe->kind->moves.items[foe->move] : NULL;
}

const dungeon_foe *dungeon_boss(const dungeon_game *game)
{
    SW_EACH (const dungeon_foe, foe, game->foes) {
        if (foe->kind->phases.count > 0 && foe->body.act.id != FOE_WANDERING) {
            return foe;
        }
    }
    return NULL;
}

const dungeon_foe *dungeon_foe_next(const dungeon_game *game, sw_vec3 from, int group,
                                    sw_entity favourite)
{
    const dungeon_foe *best = NULL;
    float least = INFINITY;
    SW_EACH (const dungeon_foe, foe, game->foes) {
        float cost = glms_vec3_distance(FEET(foe), from);
        cost += dungeon_foe_hunts(foe) ? 0 : ROOM_COST * (float)foe->group;
        cost -= foe->body.entity.id == favourite.id ? FAVOUR : 0;
        if (cost < least && (!group || foe->group == group) && dungeon_foe_fights(foe) &&
            sw_nav_connected(game->battle.nav, from, FEET(foe))) {
            least = cost;
            best = foe;
        }
    }
    return best;
}

int dungeon_foes_count(const dungeon_game *game, int group)
{
    int count = 0;
    SW_EACH (const dungeon_foe, foe, game->foes) {
        count += foe->group == group && dungeon_foe_fights(foe);
    }
    return count;
}

void dungeon_foe_alert(dungeon_game *game, const dungeon_foe *foe)
{
    if (foe->body.act.id != FOE_WANDERING || foe->kind->moves.count == 0) {
        return;
    }
    SW_EACH (dungeon_foe, other, game->foes) {
        if (other->body.act.id == FOE_WANDERING && other->group == foe->group &&
            dungeon_foe_fights(other) &&
            glms_vec3_distance(FEET(other), FEET(foe)) < SHOUT_DISTANCE) {
            other->body.act = (sw_act){FOE_SEEKING};
            sw_dialogue_start(game->story, other->kind->scene);
            sw_battle_emit(&game->battle, "notice", sw_fighter_point(&other->body, 1), 0);
        }
    }
}
