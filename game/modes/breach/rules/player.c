/* Running, kicking, shooting, throwing and picking up. */
#include "modes/breach/rules/game.h"

#define RADIUS 0.38f
#define HEIGHT 1.75f
#define HURT_RADIUS 0.3f
#define PUSHER_CLEARANCE 0.35f /* what lies flat is run over, not pushed */
#define KICK_CONTACT 0.08f     /* seconds into the kick */
#define KICK_BUFFER 0.15f
#define STEEPEST_KICK 0.45f
#define DRAW_SECONDS 0.15f
#define FLASH_SECONDS 0.05f
#define EMPTY_SECONDS 0.25f
#define THROW_REACH 0.3f
#define PICKUP_REACH 1.9f
#define SIGHT 100.0f
#define RECOIL_SPEED 70.0f
#define STEP_LENGTH 2.1f
#define SINK_RETURN 0.82f  /* the share that is left after a tick */
#define LANDING_JOLT 0.08f /* the share of a landing's speed that the hands keep */
#define DEAD_SINK 1.25f
#define DEAD_SINK_SPEED 3.5f
#define HARD_LANDING 4.0f
#define FALL_DEPTH 20.0f /* below all that is drawn */
#define SPARE_MAGAZINES 2

void breach_player_create(breach_game *game)
{
    breach_site *site = &game->site;
    sw_battle *fight = &site->fight;
    sw_transform place = {site->plan->start};
    sw_entity entity = sw_world_spawn(fight->world, place);
    site->player = (breach_player){
        .entity = entity,
        .motor = {.radius = RADIUS, .height = HEIGHT, .position = place.position},
        .yaw = site->plan->yaw,
        .kick = BREACH_KICK_SECONDS,
        .hands = {.clip = "fists", .loop = true},
    };
    sw_health_add(fight->healths, entity, game->tuning->player.health);
    sw_targets_add(fight->targets, entity,
                   &(sw_hurtbox){TEAM_PLAYER, HURT_RADIUS, HURT_RADIUS, HEIGHT - HURT_RADIUS});
    sw_body_desc pusher = {.type = SW_BODY_KINEMATIC,
                           .shape = {.type = SW_SHAPE_CAPSULE,
                                     .center = sw_v3(0, (HEIGHT + PUSHER_CLEARANCE) / 2, 0),
                                     .radius = RADIUS,
                                     .height = HEIGHT - PUSHER_CLEARANCE},
                           .transform = place,
                           .layer = SW_LAYER_CHARACTER,
                           .mask = SW_LAYER_PROP};
    sw_physics_attach(fight->physics, sw_physics_add(fight->physics, &pusher), entity);
}

sw_vec3 breach_player_eye(const breach_player *player)
{
    return sw_vec3_raise(player->motor.position, BREACH_EYE_HEIGHT - player->sink);
}

sw_health *breach_player_health(const breach_site *site)
{
    return sw_store_get(site->fight.healths, site->player.entity);
}

static void cast(breach_site *site, const sw_ability *ability, sw_vec3 from, float pitch)
{
    sw_vec3 at = sw_vec3_along(from, sw_vec3_forward(site->player.yaw, pitch), SIGHT);
    sw_abilities_cast(
        site->fight.abilities,
        &(sw_casting){ability, sw_target_of_entity(site->player.entity), TEAM_PLAYER, from, at});
}

static void kick(breach_game *game, bool pressed)
{
    breach_player *player = &game->site.player;
    sw_vec3 chest = sw_vec3_raise(player->motor.position, BREACH_CHEST_HEIGHT);
    player->kick_asked = pressed ? KICK_BUFFER : fmaxf(player->kick_asked - SW_TICK, 0);
    if (player->kick_asked > 0 && player->kick >= BREACH_KICK_SECONDS) {
        player->kick = 0;
        player->kick_asked = 0;
        sw_battle_emit(&game->site.fight, "kick", chest, 0);
    }
    bool early = player->kick < KICK_CONTACT;
    player->kick = fminf(player->kick + SW_TICK, BREACH_KICK_SECONDS);
    if (early && player->kick >= KICK_CONTACT) {
        cast(&game->site, game->tuning->kick, chest,
             glm_clamp(player->pitch, -STEEPEST_KICK, STEEPEST_KICK));
    }
}

static void shoot(breach_game *game)
{
    breach_player *player = &game->site.player;
    cast(&game->site, player->gun->shot, breach_player_eye(player), player->pitch);
    player->rounds--;
    player->flash = FLASH_SECONDS;
    player->reload = fmaxf(player->gun->shot->cooldown, player->rounds ? 0 : EMPTY_SECONDS);
    player->recoil.speed += player->gun->recoil * RECOIL_SPEED;
    breach_guards_hear(game, player->motor.position, 0);
    if (player->rounds == 0) {
        sw_battle_emit(&game->site.fight, "weapon.empty", player->motor.position, 0);
    }
}

static void throw_gun(breach_game *game)
{
    breach_player *player = &game->site.player;
    sw_vec3 forward = sw_vec3_forward(player->yaw, player->pitch);
    sw_vec3 from = sw_vec3_along(breach_player_eye(player), forward, THROW_REACH);
    breach_prop_launch(game, breach_gun_drop(game, player->gun, player->rounds, from), forward);
    sw_battle_emit(&game->site.fight, "weapon.thrown", from, 0);
    player->gun = NULL;
    player->rounds = 0;
    player->hands = (sw_playback){.clip = "throw", .fade = SW_TICK};
}

/* A gun is taken in place of an empty or a lesser one, or else for its rounds. The tuning lists
 * the guns from the least to the best. */
static bool wants(const breach_player *player, const breach_prop *prop)
{
    if (prop->rounds == 0 || prop->flight > 0) {
        return false;
    }
    return player->rounds == 0 || prop->gun > player->gun ||
           (player->gun == prop->gun && player->rounds < prop->gun->rounds * SPARE_MAGAZINES);
}

static void pick_up(breach_site *site)
{
    breach_player *player = &site->player;
    sw_vec3 chest = sw_vec3_raise(player->motor.position, BREACH_CHEST_HEIGHT);
    SW_EACH (breach_prop, prop, site->props) {
        sw_vec3 at = breach_prop_position(site, prop);
        if (!wants(player, prop) || glms_vec3_distance(at, chest) > PICKUP_REACH ||
            !sw_physics_sees(site->fight.physics, chest, at)) {
            continue;
        }
        if (player->rounds == 0 || player->gun != prop->gun) {
            player->rounds = 0;
            player->hands = (sw_playback){.clip = "draw", .fade = SW_TICK};
            player->reload = DRAW_SECONDS;
        }
        player->gun = prop->gun;
        player->rounds =
            sw_int_min(player->rounds + prop->rounds, prop->gun->rounds * SPARE_MAGAZINES);
        sw_world_despawn(site->fight.world, sw_store_owner(site->props, prop));
        sw_sim_emit(site->fight.sim, &(sw_event){.name = "weapon.picked_up",
                                                 .position = at,
                                                 .value = (float)prop->rounds,
                                                 .text = prop->gun->title});
    }
}

void breach_player_act(breach_game *game, const sw_command *command)
{
    breach_player *player = &game->site.player;
    sw_vec2 turn = {{sw_angle_wrap(sw_command_yaw(command) - player->yaw),
                     sw_command_pitch(command) - player->pitch}};
    player->yaw = sw_command_yaw(command);
    player->pitch = sw_command_pitch(command);
    player->reload = fmaxf(player->reload - SW_TICK, 0);
    player->flash = fmaxf(player->flash - SW_TICK, 0);
    breach_hands_tick(player, turn);

    bool fire = sw_sim_pressed(game->sim, command->buttons & BREACH_FIRE);
    kick(game, sw_sim_pressed(game->sim, command->buttons & BREACH_KICK) || (fire && !player->gun));
    if (player->gun && (sw_sim_pressed(game->sim, command->buttons & BREACH_THROW) ||
                        (fire && player->rounds == 0))) {
        throw_gun(game);
    } else if (command->buttons & BREACH_FIRE && player->rounds > 0 &&
               player->reload < SW_TICK / 2) {
        shoot(game);
    }
    if (game->site.phase == BREACH_PLAYING) {
        pick_up(&game->site);
    }
}

static void feel_the_ground(breach_site *site)
{
    breach_player *player = &site->player;
    const sw_motor *motor = &player->motor;
    float before = player->stride;
    if (motor->grounded) {
        player->stride += glms_vec3_norm(motor->velocity) * SW_TICK / STEP_LENGTH;
    }
    if (floorf(player->stride) > floorf(before)) {
        sw_battle_emit(&site->fight, "step", motor->position, 0);
    }
    player->stride = fmodf(player->stride, 2);
    if (motor->landing_speed > HARD_LANDING) {
        sw_battle_emit(&site->fight, "land", motor->position, 0);
        player->sway_y.speed -= motor->landing_speed * LANDING_JOLT;
    }
    player->sink = site->phase == BREACH_DEAD
                       ? sw_float_approach(player->sink, DEAD_SINK, DEAD_SINK_SPEED * SW_TICK)
                       : (player->sink + motor->stepped) * SINK_RETURN;
}

void breach_player_move(breach_game *game, const sw_command *command)
{
    const breach_player_tuning *tuning = &game->tuning->player;
    breach_site *site = &game->site;
    breach_player *player = &site->player;
    sw_motor *motor = &player->motor;
    sw_vec3 wish = glms_vec3_scale(sw_command_move(command, player->yaw), tuning->speed);
    float rate = motor->grounded ? tuning->acceleration : tuning->air_acceleration;
    motor->velocity = sw_vec3_raise(
        sw_vec3_approach(sw_vec3_flat(motor->velocity), wish, rate * SW_TICK), motor->velocity.y);
    if (sw_jump_tick(&player->jump, sw_sim_pressed(game->sim, command->buttons & BREACH_JUMP),
                     motor->grounded)) {
        motor->velocity.y = tuning->jump_speed;
        sw_battle_emit(&site->fight, "jump", motor->position, 0);
    }
    sw_motor_move(motor, site->fight.physics);
    sw_world_transform(site->fight.world, player->entity)->position = motor->position;
    feel_the_ground(site);

    sw_health *life = breach_player_health(site);
    player->calm += SW_TICK;
    if (player->calm > tuning->recovery_delay) {
        sw_health_heal(life, tuning->recovery * SW_TICK);
    }
    if (motor->position.y < site->plan->model->bounds.min.y - FALL_DEPTH) {
        life->value = 0;
    }
}

void breach_player_hash(const breach_game *game, sw_hash *hash)
{
    const breach_player *player = &game->site.player;
    sw_motor_hash(&player->motor, hash);
    sw_hash_text(hash, player->gun ? player->gun->name : NULL);
    sw_hash_text(hash, player->hands.clip);
    SW_HASH(hash, player->jump.coyote, player->jump.buffer, player->yaw, player->pitch,
            player->rounds, player->reload, player->flash, player->kick, player->kick_asked,
            player->calm, player->stride, player->sink, player->hands.time, player->recoil.value,
            player->recoil.speed, player->sway_x.value, player->sway_x.speed, player->sway_y.value,
            player->sway_y.speed);
}
