/* Furniture: rigid bodies that anyone may pick up and throw, and that break. */
#include "modes/brawl/rules/game.h"

#define GRAVITY 20.0f /* the physics world's */
#define PLAYER_THROW_SPEED 17.0f
#define ENEMY_THROW_SPEED 10.0f
#define BLIND_THROW 7.0f /* metres ahead, with nobody to aim at */
#define SHORTEST_FLIGHT 0.1f
#define LONGEST_FLIGHT 1.5f
#define TUMBLE 9.0f
#define THROWN_PUSH 7.0f
#define THROWN_STOP 3
#define FORGIVENESS 0.2f    /* metres added to the radius of a player's throws */
#define BREAKING_SPEED 5.0f /* for what was thrown; twice that for anything else */
#define TAKE_OFF 0.06f      /* seconds in which a kicked item does not break on what it stood on */
#define ABYSS 20.0f         /* metres below the level at which it is lost */
#define HIGHEST_SHELF 2.0f

/* In flight it passes fighters' bodies by, and meets them only as a blow. */
static void embody(brawl_game *game, const brawl_item *item, sw_vec3 velocity, sw_vec3 spin)
{
    sw_vec3 center = glms_vec3_center(item->kind->bounds.min, item->kind->bounds.max);
    sw_shape box = {.center = center, .half_size = glms_vec3_sub(item->kind->bounds.max, center)};
    sw_battle_embody(&game->battle, sw_store_owner(game->items, item),
                     &(sw_body_desc){SW_BODY_DYNAMIC, box, .velocity = velocity, spin,
                                     item->kind->mass, .mask = item->team ? SW_LAYERS_SOLID : 0});
}

sw_entity brawl_item_place(brawl_game *game, const brawl_item_kind *kind, sw_vec3 at, float yaw)
{
    sw_transform place = {sw_vec3_raise(at, -kind->bounds.min.y), sw_quat_facing(yaw, 0)};
    sw_entity entity = sw_battle_spawn(&game->battle, place, &(sw_actor){.model = kind->model});
    if (entity.id) {
        brawl_item *item = sw_store_add(game->items, entity);
        item->kind = kind;
        embody(game, item, glms_vec3_zero(), glms_vec3_zero());
    }
    return entity;
}

brawl_item *brawl_item_free(const brawl_game *game, sw_entity entity)
{
    brawl_item *item = sw_store_get(game->items, entity);
    return item && !item->team && sw_world_alive(game->battle.world, entity) ? item : NULL;
}

/* An enemy keeps to the room, and passes over what has been claimed. */
sw_entity brawl_item_nearest(const brawl_game *game, const brawl_fighter *self, float range)
{
    sw_entity nearest = {0};
    SW_EACH (const brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        sw_vec3 at = sw_battle_position(&game->battle, entity);
        float distance = sw_vec3_ground_distance(self->body.motor.position, at);
        bool forbidden = self->kind && (!brawl_in_room(&game->floor, at, 0) ||
                                        sw_director_claimant(game->director, entity).id);
        if (distance < range && !item->team && !forbidden &&
            fabsf(at.y - self->body.motor.position.y) < HIGHEST_SHELF) {
            range = distance;
            nearest = entity;
        }
    }
    return nearest;
}

void brawl_item_take(brawl_game *game, brawl_fighter *self, const brawl_item *item)
{
    if (item) {
        self->held = item->kind;
        sw_world_despawn(game->battle.world, sw_store_owner(game->items, item));
        sw_battle_emit(&game->battle, "item.grab", self->body.motor.position, 0);
    }
}

/* It leaves from the head, which is always on the right side of any wall. */
sw_entity brawl_item_drop(brawl_game *game, brawl_fighter *self)
{
    if (!self->held) {
        return (sw_entity){0};
    }
    sw_vec3 base = sw_vec3_raise(sw_fighter_point(&self->body, 1), self->held->bounds.min.y);
    sw_entity entity = brawl_item_place(game, self->held, base, self->body.yaw);
    sw_vec3 behind = glms_vec3_scale(sw_vec3_forward(self->body.yaw + SW_PI, SW_PI / 4), 2);
    sw_physics_set_velocity(game->battle.physics, sw_physics_body_of(game->battle.physics, entity),
                            behind, sw_vec3_right(self->body.yaw));
    self->held = NULL;
    return entity;
}

void brawl_item_throw(brawl_game *game, brawl_fighter *self, sw_entity entity, const char *event)
{
    brawl_item *item = brawl_item_free(game, entity);
    if (!item) {
        return;
    }
    *item = (brawl_item){item->kind, .thrower = self->body.entity, .team = self->body.desc.team};
    const brawl_fighter *target = brawl_fighter_of(game, self->target);
    sw_vec3 from = sw_battle_position(&game->battle, entity);
    sw_vec3 way = target ? glms_vec3_sub(brawl_chest(target), from)
                         : glms_vec3_scale(sw_vec3_forward(self->body.yaw, 0), BLIND_THROW);
    float speed = self->kind ? ENEMY_THROW_SPEED : PLAYER_THROW_SPEED;
    float seconds = fmaxf(glms_vec3_norm(way) / speed, SHORTEST_FLIGHT);
    embody(game, item, sw_vec3_raise(glms_vec3_divs(way, seconds), GRAVITY * seconds / 2),
           glms_vec3_scale(sw_vec3_right(self->body.yaw), -TUMBLE));
    sw_battle_emit(&game->battle, event, from, 0);
}

void brawl_item_break(brawl_game *game, const brawl_item *item)
{
    sw_entity entity = sw_store_owner(game->items, item);
    sw_battle_emit(&game->battle, item->kind->event, sw_battle_position(&game->battle, entity), 0);
    sw_battle_emit(&game->battle, "item.broken", sw_battle_position(&game->battle, entity), 0);
    sw_world_despawn(game->battle.world, entity);
}

static void take_impact(brawl_game *game, const sw_impact *impact)
{
    sw_entity entity = {impact->user_a};
    brawl_item *item = sw_store_get(game->items, entity);
    if (!item || !sw_world_alive(game->battle.world, entity) ||
        (item->team && item->flown < TAKE_OFF)) {
        return;
    }
    bool shoved = sw_physics_state(game->battle.physics, impact->b).layer == SW_LAYER_CHARACTER;
    if (!shoved && impact->speed > BREAKING_SPEED * (item->team ? 1.0f : 2.0f)) {
        brawl_item_break(game, item);
    } else if (item->team) {
        item->flown = LONGEST_FLIGHT;
    } else {
        sw_battle_emit(&game->battle, "item.bump", impact->point, 0);
    }
}

/* The item is its own hit's attacker, so that whoever it meets can catch it or break it. */
static void fly(brawl_game *game, brawl_item *item, sw_entity entity)
{
    sw_physics *physics = game->battle.physics;
    sw_body_state body = sw_physics_state(physics, sw_physics_body_of(physics, entity));
    sw_vec3 at = body.transform.position;
    sw_vec3 along = glms_vec3_normalize(sw_vec3_flat(body.velocity));
    sw_blow blow = {
        at, at, item->kind->radius + (item->team == TEAM_PLAYER ? FORGIVENESS : 0),
        .hit = {.attacker = {entity.id}, item->team, item->kind->damage, .tag = THROWN_STOP}};
    blow.hit.source = glms_vec3_sub(at, along);
    blow.hit.push = glms_vec3_scale(along, THROWN_PUSH);
    blow.hit.traits = item->kind->floors ? BLOW_FLOORS : 0;
    item->flown += SW_TICK;
    if (item->flown < LONGEST_FLIGHT) {
        sw_battle_strike(&game->battle, &blow, &item->struck);
    } else {
        item->team = 0;
        embody(game, item, body.velocity, body.spin);
    }
}

void brawl_items_tick(brawl_game *game)
{
    sw_impacts impacts = sw_physics_impacts(game->battle.physics);
    for (int i = 0; i < impacts.count; i++) {
        take_impact(game, &impacts.items[i]);
    }
    float lowest = game->battle.level->bounds.min.y - ABYSS;
    SW_EACH (brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        if (sw_battle_position(&game->battle, entity).y < lowest) {
            sw_world_despawn(game->battle.world, entity);
        } else if (item->team) {
            fly(game, item, entity);
        }
    }
}
