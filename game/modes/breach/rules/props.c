/* Doors, furniture, barrels and guns that lie about: rigid bodies that hurt when they fly. */
#include "modes/breach/rules/game.h"

#define FLIGHT_SECONDS 1.2f
#define FLIGHT_SPEED 5.0f /* a slower one is harmless */
#define FUSE_SECONDS 0.1f
#define GRAVITY 20.0f
#define ASSIST_COSINE 0.93f /* of the angle within which a guard draws a kick or a throw */
#define ASSIST_RANGE 16.0f
#define USUAL_RANGE 6.0f /* that is aimed for when no guard is in line */
#define STEEPEST_RISE 7.0f
#define TUMBLE 7.0f
#define DOOR_TUMBLE 5.5f
#define WOBBLE 3.0f
#define DOOR_RISE 3.2f
#define DOOR_TARGET_RADIUS 0.25f
#define DOOR_CLEARANCE 0.9f /* of its size in flight, so that it leaves its frame cleanly */
#define BLAST_IMPULSE 90.0f
#define LOUD_IMPACT 5.0f
#define GUN_SCALE 1.5f

static void hash_prop(const void *component, sw_hash *hash)
{
    const breach_prop *prop = component;
    SW_HASH(hash, prop->shut, prop->gate, prop->rounds, prop->flight, prop->fuse);
    sw_hash_text(hash, prop->gun ? prop->gun->name : prop->kind->name);
}

sw_store *breach_props_create(sw_world *world)
{
    return sw_store_create(world, &(sw_store_desc){.size = sizeof(breach_prop), .hash = hash_prop});
}

sw_vec3 breach_prop_position(const breach_site *site, const breach_prop *prop)
{
    return sw_battle_position(&site->fight, sw_store_owner(site->props, prop));
}

/* Gives a prop a body in place of any that it has. */
static void embody(breach_site *site, breach_prop *prop, sw_body_type type, uint32_t layer,
                   float scale)
{
    sw_battle *fight = &site->fight;
    sw_entity entity = sw_store_owner(site->props, prop);
    sw_body_desc body = {.type = type,
                         .shape = {.half_size = glms_vec3_scale(prop->kind->size, scale / 2)},
                         .transform = *sw_world_transform(fight->world, entity),
                         .mass = prop->kind->mass,
                         .bounce = 0.15f,
                         .layer = layer,
                         /* The door that kills a guard must not sweep its gun away. */
                         .mask = prop->gun ? SW_LAYERS_SOLID : SW_LAYERS_ALL,
                         .user = entity.id};
    sw_physics_remove(fight->physics, sw_physics_body_of(fight->physics, entity));
    sw_physics_attach(fight->physics, sw_physics_add(fight->physics, &body), entity);
}

static breach_prop *spawn(breach_site *site, const breach_prop_kind *kind, sw_transform place)
{
    breach_prop *prop = sw_store_add(site->props, sw_world_spawn(site->fight.world, place));
    prop->kind = kind;
    return prop;
}

static void make_target(breach_site *site, const breach_prop *prop, float radius)
{
    float half = fmaxf(prop->kind->size.y / 2 - radius, 0);
    sw_targets_add(site->fight.targets, sw_store_owner(site->props, prop),
                   &(sw_hurtbox){TEAM_PROPS, radius, -half, half});
}

breach_prop *breach_prop_add(breach_site *site, const breach_prop_kind *kind, sw_transform place)
{
    breach_prop *prop = spawn(site, kind, place);
    embody(site, prop, SW_BODY_DYNAMIC, SW_LAYER_PROP, 1);
    make_target(site, prop, kind->size.x / 2);
    return prop;
}

void breach_door_add(breach_game *game, const sw_model_entity *entity, int gate)
{
    breach_site *site = &game->site;
    const breach_prop_kind *kind = game->tuning->door;
    sw_vec3 middle = sw_vec3_raise(entity->position, kind->size.y / 2);
    breach_prop *door = spawn(site, kind, (sw_transform){middle, sw_quat_facing(entity->yaw, 0)});
    door->shut = true;
    door->gate = gate;
    embody(site, door, SW_BODY_STATIC, SW_LAYER_LEVEL, 1);
    make_target(site, door, DOOR_TARGET_RADIUS);
    sw_nav_set_gate(site->plan->nav, gate, true);
}

breach_prop *breach_gun_drop(breach_game *game, const breach_gun *gun, int rounds, sw_vec3 at)
{
    breach_site *site = &game->site;
    breach_prop *prop = spawn(site, game->tuning->thrown_gun,
                              (sw_transform){at, sw_quat_facing(site->player.yaw, 0)});
    prop->gun = gun;
    prop->rounds = rounds;
    embody(site, prop, SW_BODY_DYNAMIC, SW_LAYER_DEBRIS, 1);
    return prop;
}

/* Returns the offset to the chest of the guard who is most nearly along `direction`, or else one
 * of the usual length along it. */
static sw_vec3 assisted(const breach_site *site, sw_vec3 from, sw_vec3 direction)
{
    sw_vec3 best = glms_vec3_scale(direction, USUAL_RANGE);
    sw_vec3 heading = glms_vec3_normalize(sw_vec3_flat(direction));
    float straightest = ASSIST_COSINE;
    SW_EACH (breach_guard, guard, site->guards) {
        sw_vec3 chest = breach_guard_chest(site, guard);
        sw_vec3 offset = glms_vec3_sub(chest, from);
        float cosine = glms_vec3_dot(glms_vec3_normalize(sw_vec3_flat(offset)), heading);
        if (guard->state != GUARD_DEAD && cosine > straightest &&
            glms_vec3_norm(offset) < ASSIST_RANGE &&
            sw_physics_sees(site->fight.physics, from, chest)) {
            straightest = cosine;
            best = offset;
        }
    }
    return best;
}

void breach_prop_launch(breach_game *game, breach_prop *prop, sw_vec3 direction)
{
    breach_site *site = &game->site;
    sw_battle *fight = &site->fight;
    sw_vec3 at = breach_prop_position(site, prop);
    bool door = prop->kind == game->tuning->door;
    if (prop->shut) {
        prop->shut = false;
        embody(site, prop, SW_BODY_DYNAMIC, SW_LAYER_PROP, DOOR_CLEARANCE);
        sw_nav_set_gate(site->plan->nav, prop->gate, false);
        sw_sim_emit(fight->sim, &(sw_event){"door.kicked", at, direction});
        breach_guards_hear(game, site->player.motor.position, game->tuning->surprise);
    }
    sw_vec3 offset = assisted(site, at, direction);
    float seconds = fmaxf(glms_vec3_norm(offset) / prop->kind->speed, SW_TICK);
    sw_vec3 velocity = glms_vec3_scale(offset, 1 / seconds);
    velocity.y = fminf(velocity.y + GRAVITY * seconds / 2, door ? DOOR_RISE : STEEPEST_RISE);
    sw_vec3 spin =
        glms_vec3_scale(sw_vec3_right(sw_vec3_yaw(offset)), door ? -DOOR_TUMBLE : -TUMBLE);
    spin.y = sw_random_range(fight->random, -WOBBLE, WOBBLE);
    sw_physics_set_velocity(fight->physics,
                            sw_physics_body_of(fight->physics, sw_store_owner(site->props, prop)),
                            velocity, spin);
    prop->flight = FLIGHT_SECONDS;
}

void breach_prop_ignite(breach_prop *prop)
{
    if (prop && prop->kind->explosion && prop->fuse == 0) {
        prop->fuse = FUSE_SECONDS;
    }
}

void breach_impact(breach_game *game, sw_entity thing, sw_vec3 at, float reach, float damage)
{
    const sw_ability *impact = game->tuning->impact;
    sw_ability_boost boost = {.damage = damage / sw_float_or(impact->damage, 1) - 1,
                              .radius = reach / sw_float_or(impact->radius, 1) - 1};
    sw_abilities_cast(game->site.fight.abilities, &(sw_casting){impact, sw_target_of_entity(thing),
                                                                TEAM_PLAYER, at, at, boost});
}

static void explode(breach_game *game, breach_prop *prop)
{
    breach_site *site = &game->site;
    sw_vec3 at = breach_prop_position(site, prop);
    const sw_ability *explosion = prop->kind->explosion;
    sw_world_despawn(site->fight.world, sw_store_owner(site->props, prop));
    sw_abilities_cast(
        site->fight.abilities,
        &(sw_casting){.ability = explosion, .team = TEAM_PROPS, .from = at, .at = at});
    sw_physics_blast(site->fight.physics,
                     &(sw_blast){at, explosion->radius, BLAST_IMPULSE, .lift = 0.6f});
    breach_guards_hear(game, at, 0);
}

static void hear_impacts(breach_site *site)
{
    sw_impacts impacts = sw_physics_impacts(site->fight.physics);
    for (int i = 0; i < impacts.count; i++) {
        const sw_impact *impact = &impacts.items[i];
        if (impact->speed < LOUD_IMPACT) {
            continue;
        }
        sw_sim_emit(site->fight.sim, &(sw_event){"thud", impact->point, impact->normal});
        breach_prop *prop = sw_store_get(site->props, (sw_entity){impact->user_a});
        if (prop && prop->flight > 0 &&
            sw_physics_state(site->fight.physics, impact->b).layer != SW_LAYER_CHARACTER) {
            breach_prop_ignite(prop);
        }
    }
}

static void fly(breach_game *game, breach_prop *prop)
{
    sw_battle *fight = &game->site.fight;
    sw_entity entity = sw_store_owner(game->site.props, prop);
    sw_body_state body =
        sw_physics_state(fight->physics, sw_physics_body_of(fight->physics, entity));
    bool fast = glms_vec3_norm(body.velocity) > FLIGHT_SPEED;
    prop->flight = fmaxf(prop->flight - SW_TICK, 0);
    if (fast) {
        breach_impact(game, entity, body.center, prop->kind->reach, prop->kind->damage);
    }
    if (prop->kind->breaks && (!fast || prop->flight == 0)) {
        sw_battle_emit(fight, prop->kind->breaks, body.center, 0);
        sw_world_despawn(fight->world, entity);
    }
}

void breach_props_tick(breach_game *game)
{
    breach_site *site = &game->site;
    hear_impacts(site);
    SW_EACH (breach_prop, prop, site->props) {
        if (prop->flight > 0) {
            fly(game, prop);
        }
        if (prop->fuse > SW_TICK) {
            prop->fuse -= SW_TICK;
        } else if (prop->fuse > 0) {
            explode(game, prop);
        }
    }
}

void breach_props_snapshot(const breach_site *site, sw_snapshot *out)
{
    SW_EACH (breach_prop, prop, site->props) {
        sw_entity entity = sw_store_owner(site->props, prop);
        const sw_transform *place = sw_world_transform(site->fight.world, entity);
        sw_actor actor = {.id = entity.id,
                          .model = prop->gun ? prop->gun->model : prop->kind->model,
                          .position = place->position,
                          .rotation = place->rotation,
                          .glow = {1, 0.7f, 0.3f, prop->fuse > 0 ? 2.0f : 0.0f},
                          .flags = prop->shut ? SW_ACTOR_NO_SHADOW : 0};
        if (prop->gun) {
            /* Its model begins at the grip, and its body is round the middle. */
            sw_vec3 grip =
                glms_vec3_scale(sw_v3(0, prop->kind->size.y, prop->kind->size.z), -0.35f);
            actor.position = glms_vec3_add(actor.position, glms_quat_rotatev(actor.rotation, grip));
            actor.scale = glms_vec3_fill(GUN_SCALE);
            actor.outline = (sw_color){0.5f, 1, 0.7f, prop->rounds > 0 ? 1.0f : 0.0f};
        }
        sw_snapshot_add_actor(out, &actor);
    }
}
