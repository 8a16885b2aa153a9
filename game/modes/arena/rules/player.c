#include "modes/arena/rules/game.h"

#include <swarf/names.h>

enum {
    HEAVY_STOP_TICKS = 3
};

#define RADIUS 0.4f
#define HEIGHT 1.6f
#define GRAVITY 24.0f
#define START_PITCH (-0.1f) /* puts the crosshair on robots that are some way off */
#define SIGHT_CLEARANCE 0.26f
#define HEAVY_DAMAGE 7.0f
#define THROWING_LIFT 3.0f
#define REEL_SECONDS 0.45f
#define REEL_CONTROL 0.25f
#define HARD_LANDING 5.0f
#define LOW_HEALTH 0.3f
#define DASH_SAFETY 0.08f /* seconds of shield beyond the dash itself */

void player_create(arena_game *game)
{
    sw_battle *fight = &game->fight;
    const player_file *file = game->tuning.player;
    arena_player *self = &game->player;
    *self = (arena_player){
        .entity = sw_world_spawn(fight->world, (sw_transform){.position = game->field.start}),
        .loadout = game->horde ? &game->tuning.weapons->horde : &game->tuning.weapons->standard,
        .motor = {.radius = RADIUS,
                  .height = HEIGHT,
                  .gravity = GRAVITY,
                  .position = game->field.start},
        .yaw = game->field.start_yaw,
        .pitch = START_PITCH,
        .pose = {.legs = {.clip = "idle", .loop = true}, .arms = {.clip = "aim", .loop = true}},
    };
    sw_health_add(fight->healths, self->entity, file->health);
    sw_targets_add(fight->targets, self->entity,
                   &(sw_hurtbox){TEAM_PLAYER, RADIUS, RADIUS, HEIGHT - RADIUS});
    sw_caster *caster = sw_abilities_add_caster(fight->abilities, self->entity, TEAM_PLAYER);
    caster->energy = caster->max_energy = file->energy;
    caster->slots[SLOT_GRENADE].ability = self->loadout->grenade.is;
    for (int i = 0; i < self->loadout->weapons.count; i++) {
        caster->slots[i].ability = self->loadout->weapons.items[i].ability.is;
    }
}

sw_health *player_health(const arena_game *game)
{
    return sw_store_get(game->fight.healths, game->player.entity);
}

sw_caster *player_caster(const arena_game *game)
{
    return sw_abilities_caster(game->fight.abilities, game->player.entity);
}

sw_vec3 player_center(const arena_game *game)
{
    return sw_vec3_raise(game->player.motor.position, HEIGHT / 2);
}

static sw_vec3 short_of_walls(const arena_game *game, sw_vec3 from, sw_vec3 to)
{
    sw_cast_hit wall;
    return sw_physics_cast(game->fight.physics, &(sw_cast){from, to, SIGHT_CLEARANCE}, &wall)
               ? wall.position
               : to;
}

/* It gives way to ceilings and walls as the camera does, or shots would miss the crosshair. */
sw_vec3 player_sight(const arena_game *game, float yaw, float pitch)
{
    float zoom = game->player.loadout->zoom;
    float height = ARENA_SIGHT_HEIGHT + ARENA_SIGHT_RISE * fmaxf(sinf(pitch), 0);
    sw_vec3 head = short_of_walls(game, player_center(game),
                                  sw_vec3_raise(game->player.motor.position, height * zoom));
    return short_of_walls(game, head,
                          sw_vec3_along(head, sw_vec3_right(yaw), ARENA_SIGHT_SHOULDER * zoom));
}

/* Notices the health crossing a line, from whatever cause. */
static void check_health(arena_game *game, float share_before)
{
    arena_player *self = &game->player;
    float share = sw_health_share(player_health(game));
    if (share <= 0 && !self->dead) {
        self->dead = true;
        self->statuses = (statuses){0};
        sw_targets_remove(game->fight.targets, self->entity);
        sw_battle_emit(&game->fight, "player.died", player_center(game), 0);
    } else if (share < LOW_HEALTH && share_before >= LOW_HEALTH) {
        sw_battle_emit(&game->fight, "player.low", player_center(game), 0);
    }
}

void player_hit(arena_game *game, const sw_hit *hit)
{
    arena_player *self = &game->player;
    sw_health *armour = player_health(game);
    if (self->dead || armour->shield > 0) {
        return;
    }
    const status_kind *status =
        statuses_apply(&self->statuses, &game->tuning.player->statuses, hit->kind);
    sw_battle_emit(&game->fight, status ? status->name : NULL, player_center(game), 0);

    float before = sw_health_share(armour);
    float damage = sw_health_hurt(armour, hit->damage / (1 + game->upgrades.stats[STAT_ARMOUR]));
    sw_director_note(game->director, -damage / armour->max);
    self->motor.velocity = glms_vec3_add(self->motor.velocity, hit->push);
    self->reeling = hit->push.y > THROWING_LIFT ? REEL_SECONDS : self->reeling;
    if (damage > 0) {
        sw_sim_emit(game->fight.sim,
                    &(sw_event){
                        .name = "player.hurt",
                        .position = hit->point,
                        .direction = sw_vec3_direction(player_center(game), hit->source),
                        .value = damage,
                        .actor = self->entity.id,
                    });
    }
    if (damage >= HEAVY_DAMAGE) {
        armour->shield = game->tuning.player->grace_seconds;
        self->pose.arms = (sw_playback){.clip = "hit"};
        sw_sim_hit_stop(game->fight.sim, HEAVY_STOP_TICKS);
    }
    check_health(game, before);
}

static bool try_dash(arena_game *game, const sw_command *command, sw_vec3 wish)
{
    arena_player *self = &game->player;
    const player_file *file = game->tuning.player;
    if (!(command->buttons & ARENA_DASH) || self->dash_wait > 0) {
        return false;
    }
    sw_vec3 way =
        glms_vec3_norm(wish) > 0.1f ? glms_vec3_normalize(wish) : sw_vec3_forward(self->yaw, 0);
    self->motor.velocity =
        glms_vec3_scale(way, file->dash_speed * statuses_speed(&self->statuses, &file->statuses));
    self->dash_left = file->dash_seconds;
    self->dash_wait = file->dash_cooldown;
    self->reeling = 0;
    player_health(game)->shield =
        fmaxf(player_health(game)->shield, file->dash_seconds + DASH_SAFETY);
    sw_sim_emit(game->fight.sim, &(sw_event){.name = "dash",
                                             .position = self->motor.position,
                                             .direction = way,
                                             .actor = self->entity.id});
    return true;
}

static void move(arena_game *game, sw_vec3 wish, bool jump_pressed)
{
    arena_player *self = &game->player;
    const player_file *file = game->tuning.player;
    sw_motor *motor = &self->motor;
    motor->weightless = self->dash_left > 0;
    if (self->dash_left <= 0) {
        float speed = file->speed * (1 + game->upgrades.stats[STAT_SPEED]) *
                      statuses_speed(&self->statuses, &file->statuses);
        float grip = (motor->grounded ? file->acceleration : file->air_acceleration) *
                     (self->reeling > 0 ? REEL_CONTROL : 1);
        sw_vec3 level = sw_vec3_approach(sw_vec3_flat(motor->velocity),
                                         glms_vec3_scale(wish, speed), grip * SW_TICK);
        motor->velocity = sw_vec3_raise(level, motor->velocity.y);
    }
    if (sw_jump_tick(&self->jump, jump_pressed, motor->grounded)) {
        motor->velocity.y = file->jump_speed;
        sw_battle_emit(&game->fight, "jump", motor->position, 0);
    }
    sw_motor_move(motor, game->fight.physics);
    if (motor->landing_speed > HARD_LANDING) {
        sw_battle_emit(&game->fight, "land", motor->position, motor->landing_speed);
    }
    if (field_is_outside(&game->field, motor->position)) {
        motor->position = game->field.start;
        motor->velocity = glms_vec3_zero();
        motor->grounded = false;
        self->rescues++;
    }
    sw_world_transform(game->fight.world, self->entity)->position = motor->position;
}

static void take_pickups(arena_game *game)
{
    arena_player *self = &game->player;
    /* When a round is over, whatever is lying about flies in. */
    float reach = game->waves.phase == WAVE_CLEARED
                      ? INFINITY
                      : game->tuning.player->magnet * (1 + game->upgrades.stats[STAT_MAGNET]);
    const pickup_kind *taken =
        pickups_tick(game->pickups, &game->fight, self->motor.position, self->dead ? 0 : reach);
    if (!taken) {
        return;
    }
    if (sw_names_equal(taken->name, "health")) {
        sw_health_heal(player_health(game), taken->amount);
    } else if (sw_names_equal(taken->name, "energy")) {
        player_caster(game)->energy += taken->amount;
        player_caster(game)->slots[SLOT_GRENADE].wait = 0;
    } else if (sw_names_equal(taken->name, "overdrive")) {
        self->overdrive = taken->amount;
    }
}

static void run_timers(arena_game *game)
{
    arena_player *self = &game->player;
    self->dash_left = fmaxf(self->dash_left - SW_TICK, 0);
    self->dash_wait =
        fmaxf(self->dash_wait - SW_TICK * (1 + game->upgrades.stats[STAT_DASH_RATE]), 0);
    self->reeling = fmaxf(self->reeling - SW_TICK, 0);
    self->switching = fmaxf(self->switching - SW_TICK, 0);
    self->overdrive = fmaxf(self->overdrive - (game->waves.phase == WAVE_FIGHT ? SW_TICK : 0), 0);

    /* Poison is already inside: no shield keeps it out. */
    sw_health *armour = player_health(game);
    float before = sw_health_share(armour);
    armour->value =
        fmaxf(armour->value - statuses_tick(&self->statuses, &game->tuning.player->statuses), 0);
    check_health(game, before);
}

void player_tick(arena_game *game, const sw_command *command)
{
    arena_player *self = &game->player;
    run_timers(game);
    if (self->dead) {
        move(game, glms_vec3_zero(), false);
    } else {
        self->yaw = sw_command_yaw(command);
        self->pitch = sw_command_pitch(command);
        sw_vec3 wish = sw_command_move(command, self->yaw);
        bool dashed = try_dash(game, command, wish);
        move(game, wish, sw_sim_pressed(game->fight.sim, ARENA_JUMP));
        player_use_weapons(game, command, dashed);
    }
    take_pickups(game);
    player_animate(game);
}

void player_hash(const arena_game *game, sw_hash *hash)
{
    const arena_player *self = &game->player;
    sw_motor_hash(&self->motor, hash);
    sw_hash_bytes(hash, self->statuses.ticks, sizeof self->statuses.ticks);
    SW_HASH(hash, self->jump.coyote, self->jump.buffer, self->yaw, self->pitch, self->weapon,
            self->switching, self->dash_left, self->dash_wait, self->reeling, self->overdrive,
            self->dead, self->rescues);
}
