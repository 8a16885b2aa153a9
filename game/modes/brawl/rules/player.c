/* Commands become a player's actions: buffered presses, chains and the soft lock. */
#include "modes/brawl/rules/game.h"

#include <swarf/animation.h>

#define STICK_DEAD_ZONE 0.25f
#define LOCK_RANGE 4.4f
#define THROW_RANGE 14.0f
#define ANGLE_COST 2.2f    /* metres that a radian off the stick counts as */
#define WIDEST_LOCK 1.35f  /* radians off the stick */
#define LOYALTY 0.8f       /* metres in favour of the present lock */
#define COUNTER_REST 0.18f /* seconds after a counter's window, so that mashing it leaves gaps */
#define WALK_OUT 0.55f     /* the share of a recovery after which the feet obey again */
#define CARRY_SPEED 0.85f
#define DEFENCES (BRAWL_DODGE | BRAWL_COUNTER)

/* By the buttons' bits. */
static const char *const presses[] = {"press.light", "press.heavy", "press.dodge", "press.counter",
                                      "press.grab"};

static bool pushed(sw_vec3 wish)
{
    return glms_vec3_norm(wish) > STICK_DEAD_ZONE;
}

sw_entity brawl_aim(const brawl_game *game, const brawl_player *player, sw_vec3 wish, float range)
{
    const sw_fighter *body = &player->hero.body;
    float heading = pushed(wish) ? sw_vec3_yaw(wish) : body->yaw;
    sw_entity best = {0};
    float least = INFINITY;
    SW_EACH (const brawl_fighter, other, game->enemies) {
        sw_vec3 offset = glms_vec3_sub(other->body.motor.position, body->motor.position);
        float angle = fabsf(sw_angle_wrap(sw_vec3_yaw(offset) - heading));
        float cost = glms_vec3_norm(offset) + angle * (pushed(wish) ? ANGLE_COST : ANGLE_COST / 4) -
                     (other->body.entity.id == player->lock.id ? LOYALTY : 0);
        if (cost < least && brawl_upright(other) && glms_vec3_norm(offset) < range &&
            (!pushed(wish) || angle < WIDEST_LOCK)) {
            least = cost;
            best = other->body.entity;
        }
    }
    return best;
}

static uint32_t take_oldest(brawl_player *player)
{
    uint32_t button = player->buffer[0];
    player->buffer[0] = player->buffer[--player->buffered]; /* there are only two */
    player->ages[0] = player->ages[player->buffered];
    return button;
}

static void buffer_presses(brawl_game *game, brawl_player *player)
{
    /* A defence replaces what is waiting. A press made during a blow waits for its end. */
    for (int i = 0; i < player->buffered && isinf(brawl_due(&player->hero)); i++) {
        player->ages[i] += SW_TICK;
    }
    while (player->buffered > 0 && player->ages[0] > game->hero->buffer_seconds) {
        take_oldest(player);
    }
    for (int i = 0; i < SW_COUNT(presses); i++) {
        if (sw_sim_player_pressed(game->battle.sim, (int)(player - game->players), 1u << i)) {
            player->buffered = sw_int_min(player->buffered, 1u << i & DEFENCES ? 0 : 1);
            player->ages[player->buffered] = 0;
            player->buffer[player->buffered++] = 1u << i;
            sw_party_emit(&game->battle, player->hero.body.entity, presses[i],
                          player->hero.body.motor.position, 0);
        }
    }
}

/* Returns whether a blow is over, and its recovery too if that must be `waited` out. */
static bool recovered(const brawl_fighter *self, bool waited)
{
    const brawl_move *move = self->move;
    return move && self->body.act.time >= glm_lerp(move->end, move->seconds, waited ? WALK_OUT : 0);
}

/* Defence cuts anything short but being hit. Blows wait for the last one's contact. */
static bool can_begin(const brawl_game *game, const brawl_fighter *self, uint32_t button)
{
    bool parrying = brawl_just_began(self, ACTION_BLOCK, game->hero->counter_seconds);
    switch (self->body.act.id) {
    case ACTION_FREE:
    case ACTION_CHEER:
        return true;
    case ACTION_STRIKE:
        return (button & DEFENCES) || recovered(self, self->move && self->move->title);
    case ACTION_DODGE:
        return button != BRAWL_DODGE && self->body.act.time >= BRAWL_ROLL_SECONDS;
    case ACTION_BLOCK:
        return button == BRAWL_DODGE || (button != BRAWL_COUNTER && parrying);
    case ACTION_PICK_UP:
        return button & DEFENCES;
    case ACTION_THROW:
        return (button & DEFENCES) || !self->held;
    default:
        return button == BRAWL_DODGE && self->body.act.id == ACTION_GET_UP;
    }
}

static void chain(const brawl_hero_kind *kind, brawl_player *player, uint32_t button)
{
    const brawl_move *last = player->hero.move;
    const brawl_move *first = button == BRAWL_LIGHT ? kind->light : kind->heavy;
    const brawl_move *next = !last ? NULL : (button == BRAWL_LIGHT ? last->light : last->heavy);
    player->chained = next ? sw_int_min(player->chained, BRAWL_LONGEST_CHAIN - 1) : 0;
    player->chain[player->chained++] = button;
    brawl_strike(&player->hero, next ? next : first, player->lock);
}

/* The clip's root motion carries it, stretched to as far as `speed` would take it. A model whose
 * clip has none slides at that speed. */
static void roll(brawl_fighter *self, float speed)
{
    sw_fighter *body = &self->body;
    sw_vec3 ahead = sw_vec3_forward(body->yaw, 0);
    brawl_begin(self, ACTION_DODGE);
    sw_root_motion whole =
        sw_playback_root_motion(body->model, &(sw_playback){body->act.clip},
                                &(sw_playback){body->act.clip, body->act.seconds});
    float made_for = glms_vec3_norm(whole.step) * body->desc.scale;
    float metres = speed * ceilf(BRAWL_ROLL_SECONDS * SW_TICK_RATE) * SW_TICK;
    body->act.root_motion = made_for > 0 ? metres / made_for : 0;
    self->roll = glms_vec3_scale(ahead, made_for > 0 ? 0 : speed);
    sw_sim_emit(body->battle->sim, &(sw_event){"dodge", body->motor.position, ahead,
                                               .players = 1u << body->desc.player});
}

static void begin(brawl_game *game, brawl_player *player, uint32_t button, sw_vec3 wish)
{
    brawl_fighter *self = &player->hero;
    sw_entity item = brawl_item_nearest(game, self, BRAWL_GRAB_REACH);
    if (pushed(wish) && (button == BRAWL_DODGE || !player->lock.id)) {
        self->body.yaw = sw_vec3_yaw(wish);
    }
    if (button == BRAWL_DODGE) {
        roll(self, game->hero->dodge_speed);
    } else if (button == BRAWL_COUNTER) {
        brawl_item_drop(game, self);
        brawl_begin(self, ACTION_BLOCK);
        self->body.act.seconds = game->hero->counter_seconds + COUNTER_REST;
    } else if (self->held) {
        brawl_begin(self, ACTION_THROW);
        self->target = player->lock;
    } else if (button != BRAWL_GRAB) {
        chain(game->hero, player, button);
    } else if (item.id) {
        brawl_begin(self, ACTION_PICK_UP);
        self->target = item;
    }
}

void brawl_player_tick(brawl_game *game, brawl_player *player, const sw_command *command)
{
    brawl_fighter *self = &player->hero;
    sw_vec3 wish = sw_command_move(command, sw_command_yaw(command));
    float range = self->held ? THROW_RANGE : LOCK_RANGE;
    player->lock = brawl_aim(game, player, wish, sw_fighter_alive(&self->body) ? range : 0);
    if (self->body.act.id == ACTION_DIE && sw_fighter_alive(&self->body)) {
        brawl_begin(self, ACTION_GET_UP);
    }
    buffer_presses(game, player);
    if (player->buffered > 0 && can_begin(game, self, player->buffer[0])) {
        begin(game, player, take_oldest(player), wish);
    }
    if (pushed(wish) && self->body.act.id == ACTION_CHEER) {
        brawl_begin(self, ACTION_FREE);
    }
    sw_intent intent = {0};
    if (self->body.act.id == ACTION_FREE) {
        intent = (sw_intent){glms_vec3_scale(wish, self->held ? CARRY_SPEED : 1), .face = wish};
    } else if (pushed(wish) && recovered(self, true)) {
        /* The clip plays out, so the chain can still go on, but the feet already obey. */
        intent.move = glms_vec3_divs(wish, 2);
    }
    player->chained = self->move ? player->chained : 0;
    brawl_fighter_tick(game, self, intent);
    const sw_pickup_kind *kit = sw_pickup_take(&game->battle, self->body.entity, BRAWL_GRAB_REACH);
    sw_health_heal(sw_fighter_health(&self->body), kit ? kit->amount : 0);
}
