/* The fight as the view sees it: actors, warnings, gauges and the debug view. */
#include "modes/brawl/rules/game.h"

/* Ids of the actors that are not entities; the low bits are an entity's id or an index. */
#define ACTOR_HELD 0x80000000u
#define ACTOR_WARNING 0xc0000000u
#define ACTOR_TRAIL 0x60000000u
#define ACTOR_LOCK 0x61000000u
#define ACTOR_GOAL 0x61000001u
#define ACTOR_DOOR 0x62000000u

#define RING_CLOSING 2.2f    /* metres a second at which the ring under an attacker shrinks */
#define BOSS_FLASH 0.35f     /* of the usual, or it would be white for most of its fight */
#define WARNING_SECONDS 0.4f /* before a blow lands, when its marker peaks */
#define OFF_THE_FLOOR 0.04f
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
    actor->tint.a *= self->kind->boss ? BOSS_FLASH : 1;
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

/* The ground shows what an enemy's blow will cover if that is more than an arm's length: an area
 * or a lane. Under any other, a ring closes on the moment of contact. */
static sw_actor ground_warning(const brawl_game *game, const brawl_fighter *self)
{
    const brawl_move *move = self->move;
    sw_actor actor = {.position = self->position, .flags = SW_ACTOR_NO_SHADOW};
    if (move->ability) {
        actor.effect = "brawl_area";
        actor.position = brawl_strike_ground(self);
        actor.scale =
            glms_vec3_broadcast(sw_abilities_find(game->fight.abilities, move->ability)->radius);
    } else if (move->rush > 0) {
        float run = move->rush * (move->end - fmaxf(self->time, move->start));
        actor.model = "models/brawl_lane";
        actor.rotation = sw_quat_facing(self->yaw, 0);
        actor.scale = sw_v3(2 * self->kind->radius, 1, self->travel + run + self->kind->scale);
        actor.glow = move->unblockable ? RED : GOLD;
    } else {
        actor.effect = move->unblockable ? "brawl_ring_heavy" : "brawl_ring";
        actor.scale = glms_vec3_broadcast(self->kind->radius +
                                          RING_CLOSING * fmaxf(brawl_strike_due(self), 0));
    }
    actor.id = ACTOR_WARNING | self->entity.id;
    actor.position.y += OFF_THE_FLOOR;
    return actor;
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
    if (self->team == TEAM_MACHINES && !isinf(due)) {
        sw_actor warning = ground_warning(game, self);
        sw_snapshot_add_actor(out, &warning);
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
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = ACTOR_LOCK,
                             .effect = "brawl_lock",
                             .position = sw_vec3_raise(locked->position, OFF_THE_FLOOR),
                             .scale = glms_vec3_broadcast(locked->kind->scale)});
    }
}

static const char *title_of(const brawl_game *game, const char *name)
{
    const brawl_move *move = brawl_tuning_move(&game->tuning, name);
    return move ? move->title : NULL;
}

/* The HUD explains each sign until the player has answered it once. */
static void add_lessons(const brawl_game *game, sw_snapshot *out)
{
    static const char *const lessons[][2] = {
        {"knows_counter", "counter"}, {"knows_dodge", "evade"}, {"knows_guard", "guard.broken"}};
    for (int i = 0; i < SW_COUNT(lessons); i++) {
        sw_snapshot_add_gauge(out, lessons[i][0], sw_sim_count(game->fight.sim, lessons[i][1]) > 0,
                              0);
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
    const brawl_move *move = brawl_hero(game)->move;
    sw_snapshot_add_text(out, "next_light", move ? title_of(game, move->light) : NULL);
    sw_snapshot_add_text(out, "next_heavy", move ? title_of(game, move->heavy) : NULL);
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
    bool on_the_way = floor->phase == PHASE_APPROACH && floor->room > 0;
    sw_snapshot_add_text(out, "room", floor->plan->rooms.items[floor->room - on_the_way].title);
    sw_snapshot_add_gauge(out, "enemies", brawl_rooms_enemies_left(game), 0);
    sw_snapshot_add_gauge(out, "riding", floor->phase == PHASE_RIDE, 0);
    sw_snapshot_add_gauge(out, "holding", brawl_hero(game)->held.id != 0, 0);
    sw_snapshot_add_text(out, "rank", brawl_score_letter(game));
    sw_snapshot_add_gauge(out, "room_seconds", game->score.room.seconds, 0);
    sw_snapshot_add_gauge(out, "room_damage", game->score.room.damage, 0);
    sw_snapshot_add_gauge(out, "room_combo", game->score.room.best, 0);
    sw_snapshot_add_gauge(out, "room_variety", brawl_score_variety(game), 0);
    if (boss) {
        const sw_health *its = brawl_fighter_health(game, boss);
        sw_snapshot_add_titled_gauge(out, "boss", its->value, its->max, boss->kind->title);
    }
    add_combo(game, out);
    add_lessons(game, out);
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

void brawl_snapshot(const void *state, sw_snapshot *out)
{
    const brawl_game *game = state;
    out->level = game->floor.level;
    out->focus = brawl_framing(game);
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
