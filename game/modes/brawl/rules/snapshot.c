/* The fight as the view sees it: actors, warnings, gauges and the debug view. */
#include "modes/brawl/rules/game.h"

/* Ids of the actors that are not entities; the low bits are an entity's id or an index. */
#define ACTOR_HELD 0x80000000u
#define ACTOR_WARNING 0xc0000000u
#define ACTOR_TRAIL 0x60000000u
#define ACTOR_LOCK 0x61000000u
#define ACTOR_GOAL 0x61000001u
#define ACTOR_DOOR 0x62000000u

#define MOST_LEAN 4.4f
#define FRAMING_ACROSS 0.4f /* how far the camera goes with the player from a room's middle */
#define FRAMING_DEPTH 0.36f
#define WARNING_SECONDS 0.4f /* before a blow lands, when its marker peaks */
#define TRAIL_LEAD 0.08f
#define PEAK_CROWD 7.0f
#define GOLD ((sw_color){1, 0.72f, 0.1f, 1})
#define RED ((sw_color){1, 0.08f, 0.04f, 1})
#define PARRY_GLOW ((sw_color){0.2f, 0.85f, 1, 0.4f})
#define CYAN ((sw_color){0.2f, 0.85f, 1, 1})

static float head_height(const brawl_fighter *self)
{
    const float clearance = 2.15f;
    return clearance * self->kind->scale;
}

/* An attack shows as a sign overhead, an outline and a glow that grows until it lands. */
static void mark_enemy(const brawl_game *game, const brawl_fighter *self, sw_actor *actor)
{
    const sw_health *life = brawl_fighter_health(game, self);
    float due = brawl_strike_due(self);
    actor->marker_height = head_height(self);
    if (!isinf(due)) {
        bool heavy = self->move->unblockable;
        actor->marker = heavy ? "dodge" : "counter";
        actor->marker_value = due < WARNING_SECONDS ? 1 : 0;
        actor->outline = heavy ? RED : GOLD;
        actor->glow = actor->outline;
        actor->glow.a = 0.3f * glm_clamp_zo(1 - due / self->move->start);
    } else if (self->held.id) {
        actor->marker = "counter";
        actor->marker_height += 0.6f;
        actor->marker_value = self->action == ACTION_THROW ? 1 : 0;
        actor->outline = GOLD;
    } else if (self->action == ACTION_BLOCK) {
        actor->marker = "guard";
    } else if (brawl_fighter_upright(self)) {
        actor->marker = life->value < life->max && !self->kind->boss ? "foe" : "threat";
        actor->marker_value = sw_health_share(life);
    }
}

static void add_strike(const brawl_game *game, const brawl_fighter *self, sw_snapshot *out)
{
    const brawl_move *move = self->move;
    float due = brawl_strike_due(self);
    if (self->team == TEAM_PLAYER && due < TRAIL_LEAD) {
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = ACTOR_TRAIL + (uint32_t)(move - game->tuning.moves->moves.items),
                             .effect = "brawl_trail",
                             .parent = self->entity.id,
                             .joint = move->joint});
    }
    if (self->team == TEAM_MACHINES && move->ability && !isinf(due)) {
        float radius = sw_abilities_find(game->fight.abilities, move->ability)->radius;
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = ACTOR_WARNING | self->entity.id,
                             .effect = "warning_ring",
                             .position = sw_vec3_raise(brawl_strike_ground(self), 0.04f),
                             .scale = glms_vec3_broadcast(radius)});
    }
    if (out->debug && due <= 0) {
        sw_capsule limb = brawl_strike_volume(self, self->time);
        sw_snapshot_add_capsule(out, limb.a, limb.b, limb.radius, RED);
    }
}

/* Returns whether an enemy larger than the player stands between it and the camera. */
static bool is_hidden(const brawl_game *game, const brawl_fighter *hero)
{
    SW_EACH (const brawl_fighter, other, game->fighters) {
        sw_vec3 offset = glms_vec3_sub(other->position, hero->position);
        if (other->kind->scale > hero->kind->scale &&
            fabsf(offset.x) < 1.5f * other->kind->radius && offset.z > 0 &&
            offset.z < head_height(other)) {
            return true;
        }
    }
    return false;
}

static void add_fighter(const brawl_game *game, const brawl_fighter *self, sw_snapshot *out)
{
    sw_actor actor = brawl_fighter_actor(game, self);
    if (self->team == TEAM_MACHINES) {
        mark_enemy(game, self, &actor);
    } else {
        bool parrying = brawl_player_parrying(game);
        actor.flags = SW_ACTOR_SILHOUETTE;
        actor.outline = parrying || is_hidden(game, self) ? CYAN : actor.outline;
        actor.glow = parrying ? PARRY_GLOW : actor.glow;
    }
    sw_snapshot_add_actor(out, &actor);
    if (self->move) {
        add_strike(game, self, out);
    }
    const brawl_item *item = sw_store_get(game->items, self->held);
    if (item) {
        /* The grip's +Z continues the raised arm, so the item stands on the hand. */
        float shrink = 1 / self->kind->scale;
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_HELD | self->held.id,
                                               .model = item->kind->model,
                                               .position.z = 0.1f - item->bounds.min.y * shrink,
                                               .rotation = sw_quat_facing(0, -SW_PI / 2),
                                               .scale = glms_vec3_broadcast(shrink),
                                               .parent = self->entity.id,
                                               .joint = "grip.R"});
    }
}

static void add_items(const brawl_game *game, sw_snapshot *out)
{
    const brawl_fighter *hero = brawl_hero(game);
    sw_entity near = brawl_item_nearest(game, hero, hero->held.id ? 0 : BRAWL_GRAB_REACH);
    SW_EACH (const brawl_item, item, game->items) {
        if (item->holder.id) {
            continue;
        }
        sw_entity entity = sw_store_owner(game->items, item);
        const sw_transform *place = sw_world_transform(game->fight.world, entity);
        sw_actor actor = {.id = entity.id,
                          .model = item->kind->model,
                          .position = place->position,
                          .rotation = place->rotation};
        if (entity.id == near.id) {
            actor.outline = (sw_color){1, 1, 1, 1};
            actor.marker = hero->action == ACTION_FREE ? "item" : NULL;
            actor.marker_height = item->bounds.max.y + 0.3f;
        } else if (item->thrower.id) {
            actor.effect = "brawl_flight";
            actor.outline = item->team == TEAM_MACHINES ? GOLD : actor.outline;
        }
        sw_snapshot_add_actor(out, &actor);
    }
}

static void add_signs(const brawl_game *game, sw_snapshot *out)
{
    const brawl_floor *floor = &game->floor;
    for (int i = 0; i < floor->plan->rooms.count; i++) {
        const brawl_room *room = &floor->rooms[i];
        if (room->door && brawl_floor_shut(floor, i)) {
            sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_DOOR + (uint32_t)i,
                                                   .model = "models/brawl_gate",
                                                   .position = room->door->position,
                                                   .rotation = sw_quat_facing(room->door->yaw, 0),
                                                   .scale = sw_v3(1, 1, room->door_width),
                                                   .flags = SW_ACTOR_NO_SHADOW});
        }
    }
    sw_vec3 goal;
    if (brawl_rooms_goal(game, &goal) && (floor->room > 0 || floor->phase == PHASE_LEAVE)) {
        sw_snapshot_add_actor(
            out, &(sw_actor){
                     .id = ACTOR_GOAL, .position = goal, .marker = "goal", .marker_height = 1.5f});
    }
    const brawl_fighter *locked = brawl_fighter_of(game, game->player.lock);
    if (locked) {
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_LOCK,
                                               .effect = "brawl_lock",
                                               .position = sw_vec3_raise(locked->position, 0.04f),
                                               .scale = glms_vec3_broadcast(locked->kind->scale)});
    }
}

static void add_combo(const brawl_game *game, sw_snapshot *out)
{
    static const char *const links[BRAWL_LONGEST_CHAIN] = {"link1", "link2", "link3", "link4"};
    const brawl_campaign_file *campaign = game->tuning.campaign;
    const brawl_score *score = &game->score;
    int tier = brawl_score_tier(game);
    int full = sw_int_max(campaign->tiers.items[campaign->tiers.count - 1].hits, 1);
    sw_snapshot_add_gauge(out, "combo", score->hits, 0);
    sw_snapshot_add_gauge(out, "combo_fill", sw_int_min(score->hits, full), full);
    sw_snapshot_add_gauge(out, "combo_time", score->lapse, campaign->combo_seconds);
    sw_snapshot_add_gauge(out, "tier", tier, 0);
    sw_snapshot_add_text(out, "tier_title", campaign->tiers.items[tier].title);
    sw_snapshot_add_gauge(out, "best_combo", score->best, 0);
    for (int i = 0; i < game->player.chained; i++) {
        sw_snapshot_add_gauge(out, links[i], game->player.chain[i] == BRAWL_LIGHT ? 1 : 2, 0);
    }
}

static void add_gauges(const brawl_game *game, sw_snapshot *out)
{
    const brawl_floor *floor = &game->floor;
    const sw_health *life = brawl_fighter_health(game, brawl_hero(game));
    const brawl_fighter *boss = brawl_boss(game);
    sw_snapshot_add_gauge(out, "health", ceilf(life->value), life->max);
    sw_snapshot_add_gauge(out, "score", (double)game->score.points, 0);
    sw_snapshot_add_gauge(out, "floor", floor->number, 0);
    sw_snapshot_add_text(out, "room", floor->plan->rooms.items[floor->room].title);
    sw_snapshot_add_gauge(out, "enemies", sw_store_count(game->enemies), 0);
    sw_snapshot_add_gauge(out, "holding", brawl_hero(game)->held.id != 0, 0);
    sw_snapshot_add_text(out, "rank", brawl_score_letter(game));
    if (boss) {
        const sw_health *its = brawl_fighter_health(game, boss);
        sw_snapshot_add_titled_gauge(out, "boss", its->value, its->max, boss->kind->title);
    }
    add_combo(game, out);
    float crowd = fminf((float)sw_store_count(game->enemies) / PEAK_CROWD, 1);
    out->music = boss ? "boss" : "brawl";
    out->intensity = floor->phase == PHASE_FIGHT && life->value > 0
                         ? 0.4f + 0.6f * fmaxf(crowd, sw_director_performance(game->director))
                         : 0;
}

static void add_debug(const brawl_game *game, sw_snapshot *out)
{
    static const char *const tokens[] = {
        [TOKEN_ATTACK] = "ATTACK TOKEN", [TOKEN_GRAB] = "GRAB TOKEN"};
    sw_director_debug(game->director, tokens, out);
    sw_nav_debug(game->floor.nav, out);
    SW_EACH (const brawl_enemy, mind, game->enemies) {
        const brawl_fighter *self = brawl_fighter_of(game, sw_store_owner(game->enemies, mind));
        sw_snapshot_add_label(out, self->position, brawl_enemy_state(game, self));
        if (mind->token != SW_NO_TOKEN && self->action == ACTION_FREE) {
            sw_nav_follower_debug(&mind->way, self->position, out);
        }
    }
}

/* The camera keeps away from the floor's end walls, and in a fight leans towards the room's middle
 * so that most of the crowd is in view. It never leaves the player by more than MOST_LEAN. */
static sw_vec3 framing(const brawl_game *game)
{
    const brawl_floor *floor = &game->floor;
    const brawl_room *room = &floor->rooms[floor->room];
    sw_vec3 hero = brawl_hero(game)->position;
    if (!room->marked) {
        return hero;
    }
    float west = INFINITY;
    float east = -INFINITY;
    for (int i = 0; i < floor->plan->rooms.count; i++) {
        const brawl_room *each = &floor->rooms[i];
        if (each->marked && (each == room || floor->phase != PHASE_FIGHT)) {
            west = fminf(west, each->center.x - each->half_size.x * FRAMING_ACROSS);
            east = fmaxf(east, each->center.x + each->half_size.x * FRAMING_ACROSS);
        }
    }
    sw_vec3 wanted = sw_v3(glm_clamp(hero.x, west, east), hero.y,
                           glm_lerp(room->center.z, hero.z, FRAMING_DEPTH));
    return sw_vec3_approach(hero, wanted, MOST_LEAN);
}

void brawl_snapshot(const void *state, sw_snapshot *out)
{
    const brawl_game *game = state;
    out->level = game->floor.level;
    out->focus = (sw_focus){.actor = game->player.entity.id,
                            .position = framing(game),
                            .yaw = BRAWL_VIEW_YAW,
                            .cut = (uint32_t)game->floor.number};
    SW_EACH (const brawl_fighter, each, game->fighters) {
        add_fighter(game, each, out);
    }
    add_items(game, out);
    add_signs(game, out);
    sw_ragdolls_snapshot(game->ragdolls, out);
    pickups_snapshot(game->pickups, &game->fight, out);
    sw_battle_snapshot(&game->fight, out);
    add_gauges(game, out);
    if (out->debug) {
        add_debug(game, out);
    }
}
