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
#define FORGIVENESS 0.2f    /* metres added to the radius of the player's throws */
#define BREAKING_SPEED 5.0f /* for what was thrown; twice that for anything else */
#define TAKE_OFF 0.06f      /* seconds in which a kicked item does not break on what it stood on */
#define DEEPEST_FALL 20.0f
#define HIGHEST_SHELF 2.0f

static void hash_item(const void *component, sw_hash *hash)
{
    const brawl_item *item = component;
    sw_hash_text(hash, item->kind->name);
    SW_HASH(hash, item->holder.id, item->thrower.id, item->team, item->flown);
}

sw_store *brawl_items_create(sw_world *world)
{
    return sw_store_create(world, &(sw_store_desc){.size = sizeof(brawl_item), .hash = hash_item});
}

static void remove_body(brawl_game *game, sw_entity entity)
{
    sw_physics_remove(game->fight.physics, sw_physics_body_of(game->fight.physics, entity));
}

/* In flight it passes fighters' bodies by: the test in hit_fighters is the only one. */
static void add_body(brawl_game *game, sw_entity entity, sw_vec3 velocity, sw_vec3 spin)
{
    const brawl_item *item = sw_store_get(game->items, entity);
    sw_vec3 center = glms_vec3_center(item->bounds.min, item->bounds.max);
    sw_body_desc desc = {
        .type = SW_BODY_DYNAMIC,
        .shape = {.center = center, .half_size = glms_vec3_sub(item->bounds.max, center)},
        .transform = *sw_world_transform(game->fight.world, entity),
        .velocity = velocity,
        .spin = spin,
        .mass = item->kind->mass,
        .mask = item->thrower.id ? SW_LAYERS_SOLID : 0,
        .user = entity.id};
    remove_body(game, entity);
    sw_physics_attach(game->fight.physics, sw_physics_add(game->fight.physics, &desc), entity);
}

sw_entity brawl_item_place(brawl_game *game, const brawl_item_kind *kind, sw_vec3 at, float yaw)
{
    const sw_model *model = sw_content_model(sw_sim_content(game->fight.sim), kind->model, NULL);
    sw_entity entity =
        sw_world_spawn(game->fight.world, (sw_transform){sw_vec3_raise(at, -model->bounds.min.y),
                                                         sw_quat_facing(yaw, 0)});
    if (entity.id) {
        *(brawl_item *)sw_store_add(game->items, entity) =
            (brawl_item){.kind = kind, .bounds = model->bounds};
        add_body(game, entity, glms_vec3_zero(), glms_vec3_zero());
    }
    return entity;
}

bool brawl_item_free(const brawl_game *game, sw_entity item)
{
    const brawl_item *found = sw_store_get(game->items, item);
    return found && sw_world_alive(game->fight.world, item) && !found->holder.id &&
           !found->thrower.id;
}

static bool can_fetch(const brawl_game *game, const brawl_fighter *self, sw_entity item, sw_vec3 at)
{
    sw_entity claimant = sw_director_claimant(game->director, item);
    if (claimant.id && claimant.id != self->entity.id) {
        return false;
    }
    const brawl_room *room = &game->floor.rooms[game->floor.room];
    return !room->marked || (fabsf(at.x - room->center.x) < room->half_size.x &&
                             fabsf(at.z - room->center.z) < room->half_size.y);
}

sw_entity brawl_item_nearest(const brawl_game *game, const brawl_fighter *self, float range)
{
    sw_entity nearest = {0};
    SW_EACH (const brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        sw_vec3 at = sw_battle_position(&game->fight, entity);
        float distance = sw_vec3_ground_distance(self->position, at);
        if (distance < range && fabsf(at.y - self->position.y) < HIGHEST_SHELF &&
            brawl_item_free(game, entity) &&
            (self->team == TEAM_PLAYER || can_fetch(game, self, entity, at))) {
            range = distance;
            nearest = entity;
        }
    }
    return nearest;
}

void brawl_item_take(brawl_game *game, brawl_fighter *self, sw_entity item)
{
    if (brawl_item_free(game, item)) {
        ((brawl_item *)sw_store_get(game->items, item))->holder = self->entity;
        self->held = item;
        remove_body(game, item);
        sw_battle_emit(&game->fight, "item.grab", self->position, 0);
    }
}

/* It leaves from above the head, which is always on the right side of any wall. */
static void let_go(brawl_game *game, brawl_fighter *self)
{
    sw_capsule body = brawl_fighter_body(self);
    ((brawl_item *)sw_store_get(game->items, self->held))->holder = (sw_entity){0};
    *sw_world_transform(game->fight.world, self->held) =
        (sw_transform){sw_vec3_raise(body.b, body.radius), sw_quat_facing(self->yaw, 0)};
    self->held = (sw_entity){0};
}

void brawl_item_drop(brawl_game *game, brawl_fighter *self)
{
    sw_entity item = self->held;
    if (item.id) {
        let_go(game, self);
        sw_vec3 behind = sw_vec3_forward(self->yaw + SW_PI, SW_PI / 4);
        add_body(game, item, glms_vec3_scale(behind, 2), sw_vec3_right(self->yaw));
    }
}

void brawl_item_throw(brawl_game *game, brawl_fighter *self, sw_entity item)
{
    bool held = self->held.id == item.id;
    if (held) {
        let_go(game, self);
    }
    brawl_item *flying = sw_store_get(game->items, item);
    flying->thrower = self->entity;
    flying->team = self->team;
    flying->flown = 0;
    const brawl_fighter *target = brawl_fighter_of(game, self->target);
    sw_vec3 from = sw_battle_position(&game->fight, item);
    sw_vec3 to = target ? brawl_fighter_body(target).b
                        : sw_vec3_along(from, sw_vec3_forward(self->yaw, 0), BLIND_THROW);
    float speed = self->team == TEAM_PLAYER ? PLAYER_THROW_SPEED : ENEMY_THROW_SPEED;
    float seconds = fmaxf(glms_vec3_distance(from, to) / speed, SHORTEST_FLIGHT);
    sw_vec3 velocity = glms_vec3_scale(glms_vec3_sub(to, from), 1 / seconds);
    add_body(game, item, sw_vec3_raise(velocity, GRAVITY * seconds / 2),
             glms_vec3_scale(sw_vec3_right(self->yaw), -TUMBLE));
    sw_battle_emit(&game->fight, held ? "item.thrown" : "item.kicked", from, 0);
}

sw_sphere brawl_item_sphere(const brawl_game *game, const brawl_item *item)
{
    sw_vec3 size = glms_vec3_sub(item->bounds.max, item->bounds.min);
    return (sw_sphere){sw_battle_position(&game->fight, sw_store_owner(game->items, item)),
                       (size.x + size.y + size.z) / 6};
}

static void shatter(brawl_game *game, const brawl_item *item)
{
    sw_entity entity = sw_store_owner(game->items, item);
    sw_battle_emit(&game->fight, item->kind->event, sw_battle_position(&game->fight, entity), 0);
    sw_battle_emit(&game->fight, "item.broken", sw_battle_position(&game->fight, entity), 0);
    sw_world_despawn(game->fight.world, entity);
}

/* A counter takes the item out of the air. That ends the counter, so a shield stands in for it. */
static bool catches(brawl_game *game, brawl_item *item, brawl_fighter *hero)
{
    if (hero->team != TEAM_PLAYER || !brawl_player_parrying(game)) {
        return false;
    }
    item->thrower = (sw_entity){0};
    brawl_item_take(game, hero, sw_store_owner(game->items, item));
    brawl_fighter_begin(hero, ACTION_FREE);
    brawl_fighter_health(game, hero)->shield = hero->kind->counter_seconds;
    sw_battle_emit(&game->fight, "item.caught", brawl_fighter_body(hero).b, 0);
    return true;
}

static void hit_fighters(brawl_game *game, brawl_item *item)
{
    sw_sphere sphere = brawl_item_sphere(game, item);
    sphere.radius += item->team == TEAM_PLAYER ? FORGIVENESS : 0;
    SW_EACH (brawl_fighter, other, game->fighters) {
        sw_contact contact;
        if (other->team == item->team || !brawl_fighter_upright(other) ||
            other->action == ACTION_DODGE ||
            !sw_collide_sphere_capsule(sphere, brawl_fighter_body(other), &contact)) {
            continue;
        }
        if (catches(game, item, other)) {
            return;
        }
        sw_body body = sw_physics_body_of(game->fight.physics, sw_store_owner(game->items, item));
        sw_vec3 along =
            glms_vec3_normalize(sw_vec3_flat(sw_physics_state(game->fight.physics, body).velocity));
        sw_targets_hit(game->fight.targets,
                       &(sw_hit){.target = sw_target_of_entity(other->entity),
                                 .attacker = sw_target_of_entity(item->thrower),
                                 .team = item->team,
                                 .damage = item->kind->damage,
                                 .point = contact.point,
                                 .source = glms_vec3_sub(other->position, along),
                                 .push = glms_vec3_scale(along, THROWN_PUSH),
                                 .tag = BLOW_THROWN | (item->kind->floors ? BLOW_FLOORS : 0) |
                                        THROWN_STOP << BLOW_STOP_SHIFT});
        shatter(game, item);
        return;
    }
}

static void take_impacts(brawl_game *game)
{
    sw_impacts impacts = sw_physics_impacts(game->fight.physics);
    for (int i = 0; i < impacts.count; i++) {
        const sw_impact *impact = &impacts.items[i];
        sw_entity entity = {impact->user_a};
        brawl_item *item = sw_store_get(game->items, entity);
        if (!item || item->holder.id || !sw_world_alive(game->fight.world, entity) ||
            (item->thrower.id && item->flown < TAKE_OFF)) {
            continue;
        }
        bool shoved = sw_physics_state(game->fight.physics, impact->b).layer == SW_LAYER_CHARACTER;
        if (!shoved && impact->speed > BREAKING_SPEED * (item->thrower.id ? 1.0f : 2.0f)) {
            shatter(game, item);
        } else if (item->thrower.id) {
            item->flown = LONGEST_FLIGHT;
        } else {
            sw_battle_emit(&game->fight, "item.bump", impact->point, 0);
        }
    }
}

void brawl_items_tick(brawl_game *game)
{
    take_impacts(game);
    SW_EACH (brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        if (item->holder.id) {
            continue;
        }
        if (sw_battle_position(&game->fight, entity).y <
            brawl_hero(game)->position.y - DEEPEST_FALL) {
            sw_world_despawn(game->fight.world, entity);
        } else if (item->thrower.id && item->flown >= LONGEST_FLIGHT) {
            sw_body_state state = sw_physics_state(game->fight.physics,
                                                   sw_physics_body_of(game->fight.physics, entity));
            item->thrower = (sw_entity){0};
            add_body(game, entity, state.velocity, state.spin);
        } else if (item->thrower.id) {
            item->flown += SW_TICK;
            hit_fighters(game, item);
        }
    }
}
