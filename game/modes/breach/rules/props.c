/* Doors, furniture, barrels and guns that lie about: rigid bodies that hurt when they fly. */
#include "modes/breach/rules/game.h"

#define FLIGHT_SECONDS 1.2f
#define FLIGHT_SPEED 5.0f /* a slower prop is harmless */
#define FUSE_SECONDS 0.1f
#define GRAVITY 20.0f
#define ASSIST_COSINE 0.93f /* of the angle within which a guard draws a kick or a throw */
#define ASSIST_RANGE 16.0f
#define USUAL_RANGE 6.0f /* that is aimed for when no guard is in line */
#define STEEPEST_RISE 7.0f
#define SPIN (-7.0f)
#define WOBBLE 3.0f
#define DOOR_RISE 3.2f
#define DOOR_SPIN (-5.5f)
#define DOOR_TARGET_RADIUS 0.25f
#define DOOR_CLEARANCE 0.9f /* of its size in flight, so that it leaves its frame cleanly */
#define BLAST_IMPULSE 90.0f
#define LOUD_IMPACT 5.0f
#define GRIP (-0.35f) /* where a gun's model begins, in its sizes from its middle */

static const breach_prop_kind corpse = {.speed = 10 /* or it is harmless */, 100, 0.6f};

static void embody(sw_battle *battle, sw_entity entity, const breach_prop *prop, float scale)
{
    sw_shape box = {.half_size = glms_vec3_scale(prop->kind->size, scale / 2)};
    sw_body_desc body = {.shape = box, .mass = prop->kind->mass, .bounce = 0.15f};
    body.type = prop->shut ? SW_BODY_STATIC : SW_BODY_DYNAMIC;
    body.layer = prop->gun ? SW_LAYER_DEBRIS : 0;
    body.mask = prop->gun ? SW_LAYERS_SOLID : 0; /* so that no flying door sweeps it away */
    sw_battle_embody(battle, entity, &body);
}

sw_entity breach_prop_add(breach_game *game, breach_prop prop, sw_vec3 at, sw_quat rotation)
{
    sw_vec3 size = prop.kind->size;
    sw_actor look = {.model = prop.kind->model, .flags = prop.shut ? SW_ACTOR_NO_SHADOW : 0};
    if (prop.gun) {
        look = (sw_actor){0, prop.gun->model, .position = {{0, size.y * GRIP, size.z * GRIP}},
                          .scale = glms_vec3_fill(BREACH_GUN_SCALE),
                          .outline = {0.5f, 1, 0.7f, prop.rounds > 0}};
    }
    at.y += prop.gun ? 0 : size.y / 2;
    sw_entity entity = sw_battle_spawn(&game->battle, (sw_transform){at, rotation}, &look);
    if (entity.id) {
        float radius = prop.shut ? DOOR_TARGET_RADIUS : size.x / 2;
        float half = fmaxf(size.y / 2 - radius, 0);
        sw_hurtbox box = {prop.gun ? 0 : TEAM_PROPS, radius, -half, half};
        *(breach_prop *)sw_store_add(game->props, entity) = prop;
        sw_targets_add(game->battle.targets, entity, &box);
        embody(&game->battle, entity, &prop, 1);
    }
    return entity;
}

/* Returns the offset to the guard who is most nearly along `direction`, or else one along that. */
static sw_vec3 assisted(const breach_game *game, sw_vec3 from, sw_vec3 direction)
{
    sw_vec3 best = glms_vec3_scale(direction, USUAL_RANGE);
    float straightest = ASSIST_COSINE;
    SW_EACH (const breach_guard, guard, game->guards) {
        sw_vec3 chest = sw_fighter_point(&guard->body, BREACH_CHEST);
        sw_vec3 offset = glms_vec3_sub(chest, from);
        float cosine = cosf(sw_vec3_yaw(offset) - sw_vec3_yaw(direction));
        if (cosine > straightest && glms_vec3_norm(offset) < ASSIST_RANGE &&
            sw_physics_sees(game->battle.physics, from, chest)) {
            straightest = cosine;
            best = offset;
        }
    }
    return best;
}

void breach_prop_launch(breach_game *game, sw_entity entity, sw_vec3 direction)
{
    sw_battle *battle = &game->battle;
    breach_prop *prop = sw_store_get(game->props, entity);
    if (!prop) {
        return;
    }
    sw_vec3 at = sw_battle_position(battle, entity);
    bool door = prop->kind == game->tuning->door;
    if (prop->shut) {
        prop->shut = false;
        sw_battle_look(battle, entity)->flags = 0;
        embody(battle, entity, prop, DOOR_CLEARANCE);
        sw_nav_set_gate(battle->nav, prop->gate, false);
        sw_sim_emit(battle->sim, &(sw_event){"door.kicked", at, direction});
        breach_guards_hear(game, game->player.body.motor.position, game->tuning->surprise);
    }
    sw_vec3 offset = assisted(game, at, direction);
    float seconds = fmaxf(glms_vec3_norm(offset) / prop->kind->speed, SW_TICK);
    sw_vec3 velocity = glms_vec3_scale(offset, 1 / seconds);
    velocity.y = fminf(velocity.y + GRAVITY * seconds / 2, door ? DOOR_RISE : STEEPEST_RISE);
    sw_vec3 spin = glms_vec3_scale(sw_vec3_right(sw_vec3_yaw(offset)), door ? DOOR_SPIN : SPIN);
    spin.y = sw_random_range(battle->random, -WOBBLE, WOBBLE);
    sw_physics_set_velocity(battle->physics, sw_physics_body_of(battle->physics, entity), velocity,
                            spin);
    sw_store_add(game->flights, entity);
}

void breach_prop_ignite(breach_game *game, sw_entity entity)
{
    breach_prop *prop = sw_store_get(game->props, entity);
    if (prop && prop->kind->blast && prop->fuse == 0) {
        prop->fuse = FUSE_SECONDS;
        sw_battle_look(&game->battle, entity)->glow = (sw_color){1, 0.7f, 0.3f, 2};
    }
}

static void fly(breach_game *game, breach_flight *flight)
{
    sw_battle *battle = &game->battle;
    sw_entity entity = sw_store_owner(game->flights, flight);
    const breach_prop *prop = sw_store_get(game->props, entity);
    const breach_prop_kind *kind = prop ? prop->kind : &corpse;
    const sw_ability *impact = game->tuning->impact;
    sw_body_state body =
        prop ? sw_physics_state(battle->physics, sw_physics_body_of(battle->physics, entity))
             : sw_ragdolls_hips(battle->ragdolls, flight->corpse);
    bool fast = glms_vec3_norm(body.velocity) > (prop ? FLIGHT_SPEED : corpse.speed);
    if (fast) {
        sw_hit hit = {.attacker = sw_target_of_entity(entity), TEAM_PLAYER, kind->damage};
        hit.source = body.center;
        hit.push.y = impact->lift;
        hit.traits = impact->traits;
        sw_blow blow = {body.center, body.center, kind->reach, TEAM_MACHINES, hit, impact->push};
        sw_battle_strike(battle, &blow, &flight->struck);
    }
    flight->age += SW_TICK;
    bool over = flight->age >= FLIGHT_SECONDS;
    if ((over && !prop) || (kind->breaks && (over || !fast))) {
        sw_battle_emit(battle, kind->breaks, body.center, 0);
        sw_world_despawn(battle->world, entity);
    } else if (over) {
        sw_store_remove(game->flights, entity);
    }
}

void breach_props_tick(breach_game *game)
{
    sw_battle *battle = &game->battle;
    sw_impacts impacts = sw_physics_impacts(battle->physics);
    for (const sw_impact *at = impacts.items; at < impacts.items + impacts.count; at++) {
        bool loud = at->speed >= LOUD_IMPACT;
        sw_sim_emit(battle->sim, &(sw_event){loud ? "thud" : NULL, at->point, at->normal});
        if (loud && sw_store_get(game->flights, (sw_entity){at->user_a}) &&
            at->user_b != game->player.body.entity.id) {
            breach_prop_ignite(game, (sw_entity){at->user_a});
        }
    }
    SW_EACH (breach_flight, flight, game->flights) {
        fly(game, flight);
    }
    SW_EACH (breach_prop, prop, game->props) {
        const sw_ability *blast = prop->kind->blast;
        if (prop->fuse > SW_TICK) {
            prop->fuse -= SW_TICK;
        } else if (prop->fuse > 0 && blast) {
            sw_vec3 at = sw_battle_position(battle, sw_store_owner(game->props, prop));
            sw_world_despawn(battle->world, sw_store_owner(game->props, prop));
            sw_abilities_cast(battle->abilities, &(sw_casting){blast, .team = TEAM_PROPS, at, at});
            sw_physics_blast(battle->physics, &(sw_blast){at, blast->radius, BLAST_IMPULSE, 0.6f});
            breach_guards_hear(game, at, 0);
        }
    }
}
