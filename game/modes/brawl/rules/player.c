/* Commands become the player's actions: buffered presses, chains and the soft lock. */
#include "modes/brawl/rules/game.h"

#define TURN_RATE 20.0f
#define STICK_DEAD_ZONE 0.25f
#define LOCK_RANGE 4.4f
#define THROW_RANGE 14.0f
#define ANGLE_COST 2.2f    /* metres that a radian off the stick counts as */
#define WIDEST_LOCK 1.35f  /* radians off the stick */
#define LOYALTY 0.8f       /* metres in favour of the present lock */
#define COUNTER_REST 0.18f /* seconds after a counter's window, so that mashing it leaves gaps */
#define WALK_OUT 0.55f     /* the share of a recovery after which moving ends it */
#define CARRY_SPEED 0.85f

static const struct {
    uint32_t button;
    const char *event;
} buttons[] = {{BRAWL_LIGHT, "press.light"},
               {BRAWL_HEAVY, "press.heavy"},
               {BRAWL_GRAB, "press.grab"},
               {BRAWL_COUNTER, "press.counter"},
               {BRAWL_DODGE, "press.dodge"}};

brawl_fighter *brawl_hero(const brawl_game *game)
{
    return sw_store_get(game->fighters, game->player.entity);
}

bool brawl_player_parrying(const brawl_game *game)
{
    const brawl_fighter *self = brawl_hero(game);
    return self->action == ACTION_BLOCK && self->time <= self->kind->counter_seconds;
}

static bool pushed(sw_vec3 wish)
{
    return glms_vec3_norm(wish) > STICK_DEAD_ZONE;
}

/* With the stick pushed, the lock goes where that points. Without, it goes to whoever is near. */
static sw_entity choose_lock(const brawl_game *game, sw_vec3 wish)
{
    const brawl_fighter *self = brawl_hero(game);
    float heading = pushed(wish) ? sw_vec3_yaw(wish) : self->yaw;
    sw_entity best = {0};
    float least = INFINITY;
    SW_EACH (const brawl_fighter, other, game->fighters) {
        float distance = glms_vec3_distance(self->position, other->position);
        if (other == self || !brawl_fighter_upright(other) ||
            distance > (self->held.id ? THROW_RANGE : LOCK_RANGE)) {
            continue;
        }
        float angle = fabsf(
            sw_angle_wrap(sw_vec3_yaw(brawl_fighter_towards(self, other->position)) - heading));
        float cost = distance + angle * (pushed(wish) ? ANGLE_COST : ANGLE_COST / 4) -
                     (other->entity.id == game->player.lock.id ? LOYALTY : 0);
        if (cost < least && (!pushed(wish) || angle < WIDEST_LOCK)) {
            least = cost;
            best = other->entity;
        }
    }
    return best;
}

static void take_oldest(brawl_player *player)
{
    player->buffered--;
    for (int i = 0; i < player->buffered; i++) {
        player->buffer[i] = player->buffer[i + 1];
    }
}

static void buffer_presses(brawl_game *game, const brawl_fighter *self)
{
    brawl_player *player = &game->player;
    /* A press made during a blow waits for it, however slow the blow is. */
    for (int i = 0; i < player->buffered && isinf(brawl_strike_due(self)); i++) {
        player->buffer[i].age += SW_TICK;
    }
    while (player->buffered > 0 && player->buffer[0].age > self->kind->buffer_seconds) {
        take_oldest(player);
    }
    for (int i = 0; i < SW_COUNT(buttons); i++) {
        if (!sw_sim_pressed(game->fight.sim, buttons[i].button)) {
            continue;
        }
        sw_battle_emit(&game->fight, buttons[i].event, self->position, 0);
        if (buttons[i].button & (BRAWL_DODGE | BRAWL_COUNTER)) {
            player->buffered = 0;
        }
        player->buffered = sw_int_min(player->buffered, BRAWL_BUFFERED - 1);
        player->buffer[player->buffered++] = (brawl_press){.button = buttons[i].button};
    }
}

/* Defence cuts anything short but being hit. Blows wait for the last one's contact. */
static bool can_begin(const brawl_game *game, const brawl_fighter *self, uint32_t button)
{
    bool defence = button & (BRAWL_DODGE | BRAWL_COUNTER);
    switch (self->action) {
    case ACTION_FREE:
    case ACTION_CHEER:
        return true;
    case ACTION_STRIKE:
        return defence ||
               self->time >= (self->move->title ? glm_lerp(self->move->end, self->seconds, WALK_OUT)
                                                : self->move->end);
    case ACTION_DODGE:
        return button != BRAWL_DODGE && self->time >= BRAWL_ROLL_SECONDS;
    case ACTION_BLOCK:
        return button == BRAWL_DODGE || (button != BRAWL_COUNTER && brawl_player_parrying(game));
    case ACTION_PICK_UP:
        return defence;
    case ACTION_THROW:
        return defence || !self->held.id;
    case ACTION_GET_UP:
        return button == BRAWL_DODGE;
    default:
        return false;
    }
}

static void strike(brawl_game *game, brawl_fighter *self, uint32_t button)
{
    brawl_player *player = &game->player;
    bool light = button == BRAWL_LIGHT;
    const char *next = !self->move ? NULL : (light ? self->move->light : self->move->heavy);
    if (!next) {
        next = light ? self->kind->light : self->kind->heavy;
        player->chained = 0;
    }
    player->chained = sw_int_min(player->chained, BRAWL_LONGEST_CHAIN - 1);
    player->chain[player->chained++] = button;
    player->finished = false;
    brawl_strike_begin(game, self, brawl_tuning_move(&game->tuning, next), player->lock);
}

static void begin(brawl_game *game, brawl_fighter *self, uint32_t button, sw_vec3 wish)
{
    if (pushed(wish) && (button == BRAWL_DODGE || !game->player.lock.id)) {
        self->yaw = sw_vec3_yaw(wish);
    }
    if (button == BRAWL_DODGE) {
        sw_vec3 ahead = sw_vec3_forward(self->yaw, 0);
        brawl_fighter_begin(self, ACTION_DODGE);
        self->velocity = glms_vec3_scale(ahead, self->kind->dodge_speed);
        sw_sim_emit(game->fight.sim,
                    &(sw_event){.name = "dodge", .position = self->position, .direction = ahead});
    } else if (button == BRAWL_COUNTER) {
        brawl_item_drop(game, self);
        brawl_fighter_begin(self, ACTION_BLOCK);
        self->seconds = self->kind->counter_seconds + COUNTER_REST;
    } else if (self->held.id) {
        brawl_fighter_begin(self, ACTION_THROW);
        self->target = game->player.lock;
    } else if (button == BRAWL_GRAB) {
        sw_entity item = brawl_item_nearest(game, self, BRAWL_GRAB_REACH);
        if (item.id) {
            brawl_fighter_begin(self, ACTION_PICK_UP);
            self->target = item;
            self->yaw =
                sw_vec3_yaw(brawl_fighter_towards(self, sw_battle_position(&game->fight, item)));
        }
    } else {
        strike(game, self, button);
    }
}

void brawl_player_tick(brawl_game *game, const sw_command *command)
{
    brawl_player *player = &game->player;
    brawl_fighter *self = brawl_hero(game);
    if (self->action == ACTION_DIE) {
        player->lock = (sw_entity){0};
        return;
    }
    sw_vec3 wish = sw_command_move(command, sw_command_yaw(command));
    player->lock = choose_lock(game, wish);
    buffer_presses(game, self);
    if (player->buffered > 0 && can_begin(game, self, player->buffer[0].button)) {
        uint32_t button = player->buffer[0].button;
        take_oldest(player);
        begin(game, self, button, wish);
    }
    bool recovered = self->move && self->time > glm_lerp(self->move->end, self->seconds, WALK_OUT);
    if (pushed(wish) && self->action == ACTION_CHEER) {
        brawl_fighter_begin(self, ACTION_FREE);
    } else if (recovered && pushed(wish)) {
        /* The clip plays out, so the chain can still go on, but the feet already obey. */
        brawl_fighter_steer(self, glms_vec3_scale(wish, self->kind->speed / 2));
    }
    player->chained = self->move ? player->chained : 0;
    if (self->action == ACTION_FREE) {
        brawl_fighter_steer(
            self, glms_vec3_scale(wish, self->kind->speed * (self->held.id ? CARRY_SPEED : 1)));
        brawl_fighter_turn(self, wish, TURN_RATE);
    }
    const pickup_kind *taken =
        pickups_tick(game->pickups, &game->fight, self->position, BRAWL_GRAB_REACH);
    if (taken) {
        sw_health_heal(brawl_fighter_health(game, self), taken->amount);
    }
}
