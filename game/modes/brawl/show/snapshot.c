/* The fight as the view sees it: actors, warnings, gauges and the debug view. */
#include "modes/brawl/show/show.h"

#include "rules/looks.h"

#define HEAD_CLEARANCE 2.15f
#define RING_CLOSING 2.2f    /* metres a second at which the ring under an attacker shrinks */
#define BOSS_FLASH 0.35f     /* of the usual, or it would be white for most of its fight */
#define WARNING_SECONDS 0.4f /* before a blow lands, when its marker peaks */
#define OFF_THE_FLOOR 0.04f
#define TRAIL_LEAD 0.08f
#define PEAK_CROWD 7.0f
#define CRUSHED "crushed"
#define GOLD ((sw_color){1, 0.72f, 0.1f, 1})
#define RED ((sw_color){1, 0.08f, 0.04f, 1})
#define PARRY_GLOW ((sw_color){0.2f, 0.85f, 1, 0.4f})
#define CYAN ((sw_color){0.2f, 0.85f, 1, 1})

/* The ground shows what an enemy's blow will cover if that is more than an arm's length: an area
 * or a lane. Under any other, a ring closes on the moment of contact. */
static void add_warning(const brawl_fighter *self, float due, sw_snapshot *out)
{
    const sw_fighter *body = &self->body;
    const brawl_move *move = self->move;
    sw_actor actor = {sw_actor_id(body->entity.id, "warning", 0), .position = body->motor.position,
                      .flags = SW_ACTOR_NO_SHADOW};
    if (move->ability) {
        actor.effect = "brawl_area";
        actor.position = brawl_ground(self);
        actor.scale = glms_vec3_broadcast(move->ability->radius);
    } else if (move->rush > 0) {
        float run = move->rush * (move->end - fmaxf(body->act.time, move->start));
        actor.model = "models/brawl_lane";
        actor.rotation = sw_quat_facing(body->yaw, 0);
        actor.scale = sw_v3(2 * body->desc.radius, 1, self->travel + run + body->desc.scale);
        actor.glow = move->unblockable ? RED : GOLD;
    } else {
        actor.effect = move->unblockable ? "brawl_ring_heavy" : "brawl_ring";
        actor.scale = glms_vec3_broadcast(body->desc.radius + RING_CLOSING * fmaxf(due, 0));
    }
    actor.position.y += OFF_THE_FLOOR;
    sw_snapshot_add_actor(out, &actor);
}

/* Heads cave in as health runs out, in the models that are made for that. */
static void crush(const brawl_game *game, const sw_actor *actor, float share, sw_snapshot *out)
{
    sw_content *content = sw_content_peek(sw_sim_content(game->battle.sim));
    const sw_model *model = share > 0 ? sw_content_model(content, actor->model, NULL) : NULL;
    if (model && sw_model_find_morph(model, CRUSHED) >= 0) {
        sw_snapshot_add_value(out, actor->id, &(sw_actor_value){SW_VALUE_MORPH, CRUSHED, {share}});
    }
}

static void add_fighter(const brawl_game *game, const brawl_fighter *self, const sw_actor *actor,
                        sw_snapshot *out)
{
    sw_fighter_show(&self->body, actor, out);
    out->actors[out->actor_count - 1].tint.a *= self->kind && self->kind->boss ? BOSS_FLASH : 1;
    crush(game, actor, 1 - sw_health_share(sw_fighter_health(&self->body)), out);
    if (self->held) {
        /* The grip's +Z continues the raised arm, so the item stands on the hand. */
        float shrink = 1 / self->body.desc.scale;
        sw_actor item = {sw_actor_id(actor->id, "held", 0), self->held->model, .parent = actor->id,
                         .joint = "grip.R", .scale = glms_vec3_broadcast(shrink)};
        item.position.z = 0.1f - self->held->bounds.min.y * shrink;
        item.rotation = sw_quat_facing(0, -SW_PI / 2);
        sw_snapshot_add_actor(out, &item);
    }
    if (brawl_due(self) < TRAIL_LEAD) {
        sw_snapshot_add_actor(out,
                              &(sw_actor){sw_actor_id(actor->id, self->move->name, 0),
                                          .effect = self->kind ? "brawl_foe_trail" : "brawl_trail",
                                          .parent = actor->id, .joint = self->move->joint});
    }
    if (out->debug && brawl_due(self) <= 0) {
        sw_capsule limb = brawl_volume(game, self, self->body.act.time);
        sw_snapshot_add_capsule(out, limb.a, limb.b, limb.radius, RED);
    }
}

static const char *state_of(const brawl_fighter *self)
{
    static const char *const by_action[] = {
        [ACTION_DODGE] = "defend",   [ACTION_BLOCK] = "defend", [ACTION_THROW] = "throw",
        [ACTION_FLINCH] = "stagger", [ACTION_FALL] = "stagger", [ACTION_GET_UP] = "stagger",
        [ACTION_DIE] = "die"};
    const char *by_token[] = {"idle", "attack", self->held ? "throw" : "pick up"};
    const char *doing = by_action[sw_int_clamp(self->body.act.id, 0, ACTION_DIE)];
    return doing ? doing : by_token[self->mind.token - SW_NO_TOKEN];
}

/* An attack shows as a sign overhead, an outline and a glow that grows until it lands. */
static void add_enemy(const brawl_game *game, const brawl_fighter *self, sw_snapshot *out)
{
    float health = sw_health_share(sw_fighter_health(&self->body));
    float due = brawl_due(self);
    sw_actor actor = sw_fighter_actor(&self->body);
    actor.marker_height = HEAD_CLEARANCE * self->body.desc.scale;
    if (!isinf(due)) {
        actor.marker = self->move->unblockable ? "dodge" : "counter";
        actor.marker_value = due < WARNING_SECONDS ? 1 : 0;
        actor.outline = actor.glow = self->move->unblockable ? RED : GOLD;
        actor.glow.a = 0.3f * glm_clamp_zo(1 - due / self->move->start);
        add_warning(self, due, out);
    } else if (self->held) {
        actor.marker = "counter";
        actor.marker_height += 0.6f;
        actor.marker_value = self->body.act.id == ACTION_THROW ? 1 : 0;
        actor.outline = GOLD;
    } else if (self->body.act.id == ACTION_BLOCK) {
        actor.marker = "guard";
    } else if (brawl_upright(self)) {
        actor.marker = health < 1 && !self->kind->boss ? "foe" : "threat";
        actor.marker_value = health;
    }
    add_fighter(game, self, &actor, out);
    if (self->body.act.id == ACTION_ENTER && !self->kind->boss) {
        arrival_show(actor.id,
                     (arrival){self->body.act.time / self->body.act.seconds, HEAD_CLEARANCE, RED},
                     out);
    }
    sw_snapshot_add_label(out, actor.position, state_of(self));
}

/* A hero is outlined while it parries, and behind a larger enemy. One of several always is. */
static void add_hero(const brawl_game *game, const brawl_fighter *self, sw_snapshot *out)
{
    sw_actor actor = sw_fighter_actor(&self->body);
    actor.flags = SW_ACTOR_SILHOUETTE;
    if (brawl_just_began(self, ACTION_BLOCK, game->hero->counter_seconds)) {
        actor.outline = CYAN;
        actor.glow = PARRY_GLOW;
    }
    SW_EACH (const brawl_fighter, other, game->enemies) {
        const sw_fighter_desc *size = &other->body.desc;
        sw_vec3 offset = glms_vec3_sub(other->body.motor.position, actor.position);
        if (game->player_count == 1 && size->scale > self->body.desc.scale &&
            fabsf(offset.x) < 1.5f * size->radius && offset.z > 0 &&
            offset.z < HEAD_CLEARANCE * size->scale) {
            actor.outline = CYAN;
        }
    }
    add_fighter(game, self, &actor, out);
}

/* Changes the furniture that is in flight or within this player's reach. */
static void dress_items(const brawl_game *game, const brawl_fighter *hero, sw_snapshot *out)
{
    sw_entity near = brawl_item_nearest(game, hero, hero->held ? 0 : BRAWL_GRAB_REACH);
    for (sw_actor *actor = out->actors; actor < out->actors + out->actor_count; actor++) {
        const brawl_item *item = sw_store_get(game->items, (sw_entity){actor->id});
        if (item && actor->id == near.id) {
            actor->outline = (sw_color){1, 1, 1, 1};
            actor->marker = hero->body.act.id == ACTION_FREE ? "item" : NULL;
            actor->marker_height = item->kind->bounds.max.y + 0.3f;
        } else if (item && item->team) {
            actor->effect = "brawl_flight";
            actor->outline = item->team == TEAM_MACHINES ? GOLD : actor->outline;
        }
    }
}

static void add_signs(const brawl_game *game, sw_snapshot *out)
{
    const brawl_floor *floor = &game->floor;
    sw_actor bars = {.model = "models/brawl_gate", .flags = SW_ACTOR_NO_SHADOW};
    SW_EACH_OF_TYPE (door, game->battle.level, "door") {
        if (brawl_door_shut(floor, door)) {
            bars.id = sw_actor_id(0, door->name, 0);
            bars.position = door->position;
            bars.rotation = sw_quat_facing(door->yaw, 0);
            bars.scale = sw_v3(1, 1, 2 * brawl_door_gate(NULL, door).half_size.z);
            sw_snapshot_add_actor(out, &bars);
        }
    }
    if (floor->has_goal && (floor->room > 0 || floor->phase == PHASE_LEAVE)) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "goal", 0), .position = floor->goal,
                                               .marker = "goal", .marker_height = 1.5f});
    }
    for (int i = 0; i < game->player_count; i++) {
        sw_actor ring = {sw_actor_id(0, "lock", (uint32_t)i), .effect = "brawl_lock",
                         .position.y = OFF_THE_FLOOR, .parent = game->players[i].lock.id};
        if (ring.parent && sw_party_sees(out, i)) {
            sw_snapshot_add_actor(out, &ring);
        }
    }
}

static void add_combo(const brawl_game *game, const brawl_player *player, sw_snapshot *out)
{
    static const char *const links[BRAWL_LONGEST_CHAIN] = {"link1", "link2", "link3", "link4"};
    const brawl_campaign *campaign = game->tuning->campaign;
    bool own = !sw_party_shares(out); /* the combo is everybody's, and a chain is one player's */
    const brawl_move *move = own ? player->hero.move : NULL;
    int tier = brawl_score_tier(game);
    int full = sw_int_max(campaign->tiers.items[campaign->tiers.count - 1].hits, 1);
    sw_snapshot_add_gauge(out, "combo", game->bout.combo, 0);
    sw_snapshot_add_gauge(out, "combo_fill", sw_int_min(game->bout.combo, full), full);
    sw_snapshot_add_gauge(out, "combo_time", game->bout.lapse, campaign->combo_seconds);
    sw_snapshot_add_gauge(out, "tier", tier, 0);
    sw_snapshot_add_text(out, "tier_title", campaign->tiers.items[tier].title);
    sw_snapshot_add_gauge(out, "best_combo", game->best_combo, 0);
    sw_snapshot_add_text(out, "next_light", move && move->light ? move->light->title : NULL);
    sw_snapshot_add_text(out, "next_heavy", move && move->heavy ? move->heavy->title : NULL);
    for (int i = 0; own && i < player->chained; i++) {
        sw_snapshot_add_gauge(out, links[i], player->chain[i] == BRAWL_LIGHT ? 1 : 2, 0);
    }
}

static void add_gauges(const brawl_game *game, const brawl_fighter *hero, sw_snapshot *out)
{
    const brawl_floor *floor = &game->floor;
    const brawl_fighter *boss = brawl_boss(game);
    const sw_sim *sim = game->battle.sim;
    bool on_the_way = floor->phase == PHASE_APPROACH && floor->room > 0;
    sw_combatant_gauges(&game->battle, hero->body.entity, out);
    sw_snapshot_add_gauge(out, "score", (double)game->points, 0);
    sw_snapshot_add_gauge(out, "floor", floor->number, 0);
    sw_snapshot_add_text(out, "room", floor->plan->rooms.items[floor->room - on_the_way].title);
    sw_snapshot_add_gauge(out, "enemies", game->bout.left, 0);
    sw_snapshot_add_gauge(out, "riding", floor->phase == PHASE_RIDE, 0);
    sw_snapshot_add_gauge(out, "holding", hero->held != NULL, 0);
    sw_snapshot_add_text(out, "rank", game->rank);
    sw_snapshot_add_gauge(out, "room_seconds", game->bout.seconds, 0);
    sw_snapshot_add_gauge(out, "room_damage", game->bout.damage, 0);
    sw_snapshot_add_gauge(out, "room_combo", game->bout.best, 0);
    sw_snapshot_add_gauge(out, "room_variety", game->bout.variety, 0);
    /* The HUD explains each sign until it has been answered once. */
    sw_snapshot_add_gauge(out, "knows_counter", sw_sim_count(sim, "counter") > 0, 0);
    sw_snapshot_add_gauge(out, "knows_dodge", sw_sim_count(sim, "evade") > 0, 0);
    sw_snapshot_add_gauge(out, "knows_guard", sw_sim_count(sim, "guard.broken") > 0, 0);
    if (boss) {
        const sw_health *life = sw_fighter_health(&boss->body);
        sw_snapshot_add_titled_gauge(out, "boss", life->value, life->max, boss->kind->title);
    }
    float crowd = fminf((float)sw_store_count(game->enemies) / PEAK_CROWD, 1);
    float heat = 0.4f + 0.6f * fmaxf(crowd, sw_director_performance(game->director));
    out->music = boss ? "boss" : "brawl";
    out->intensity = floor->phase == PHASE_FIGHT && !game->lost ? heat : 0;
}

void brawl_snapshot(const void *state, sw_snapshot *out)
{
    static const char *const tokens[] = {"ATTACK TOKEN", "GRAB TOKEN", "", ""};
    const brawl_game *game = state;
    const brawl_player *player = &game->players[out->player % game->player_count];
    brawl_frame(game, player, out);
    sw_director_debug(game->director, tokens, out);
    for (int i = 0; i < game->player_count; i++) {
        add_hero(game, &game->players[i].hero, out);
    }
    SW_EACH (const brawl_fighter, enemy, game->enemies) {
        add_enemy(game, enemy, out);
    }
    sw_battle_snapshot(&game->battle, out);
    for (int i = 0; i < out->actor_count; i++) {
        bool ragdoll = out->actors[i].joint_pose_count > 0;
        crush(game, &out->actors[i], ragdoll ? 1 : 0, out);
    }
    for (int i = 0; i < game->player_count; i++) {
        if (sw_party_sees(out, i)) {
            dress_items(game, &game->players[i].hero, out);
        }
    }
    add_signs(game, out);
    wounds_show(sw_health_share(sw_fighter_health(&player->hero.body)), out);
    add_combo(game, player, out);
    add_gauges(game, &player->hero, out);
}
