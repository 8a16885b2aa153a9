/* The hands, the guards, the camera, and the gauges that the HUD and the menus read. */
#include "modes/breach/show/snapshot.h"

#include <stdio.h>

#include <swarf/words.h>

#define STIFFNESS sw_v3(160, 160, 420)
#define DAMPING sw_v3(16.4f, 16.4f, 26.6f)
#define SWAY_A_RADIAN 1.5f /* metres a second */
#define WIDEST_TURN 0.12f  /* in one tick, that the hands still answer */
#define SWAY_TURN 2.0f     /* radians a metre of sway */
#define LANDING_JOLT 0.08f /* the share of a landing's speed that the hands keep */
#define RECOIL_SPEED 70.0f
#define RECOIL_PITCH 0.13f
#define RECOIL_MOVE sw_v3(0, -0.043f, -0.085f)
#define BOB_ASIDE 0.014f
#define BOB_UP 0.011f
#define KICK_ASIDE 0.07f
#define KICK_DIP 0.05f
#define KICK_ROLL 0.16f
#define SWAP_SECONDS 0.3f /* of the clips draw and throw */
#define FLASH_SECONDS 0.045f
#define AURA ((sw_color){1, 0.75f, 0.6f, 0.11f}) /* so that a guard reads in deep shadow */
#define STRAGGLERS 2 /* this many last guards are marked through walls */
#define RECOIL_TILT 0.013f
#define FALL_TICKS 25.0f
#define FALLEN_ROLL 0.7f
#define FALLEN_SINK 1.25f
#define LOCKDOWN_WARNING 20.0f
#define PEAK_CHAIN 5.0f
#define GOLD 3
#define ADD_ACTOR(out, ...) sw_snapshot_add_actor(out, &(sw_actor){__VA_ARGS__})

static const char *const medals[GOLD + 1] = {"-", SW_WORDS("Bronze"), SW_WORDS("Silver"),
                                             SW_WORDS("Gold")};
static const char *const level_gauges[BREACH_MOST_LEVELS][3] = {{"time_1", "medal_1", "split_1"},
                                                                {"time_2", "medal_2", "split_2"},
                                                                {"time_3", "medal_3", "split_3"}};

void breach_hands_tick(breach_player *player, const sw_command *command)
{
    const sw_fighter *body = &player->body;
    sw_vec3 turn = sw_v3(sw_angle_wrap(sw_command_yaw(command) - body->yaw),
                         sw_command_pitch(command) - body->pitch, 0);
    turn = sw_vec3_limit(turn, WIDEST_TURN);
    sw_vec3 speed = sw_vec3_along(player->sway_speed, turn, -SWAY_A_RADIAN);
    speed.y -= body->motor.landing_speed * LANDING_JOLT;
    speed.z += player->gun && player->since_shot == 0 ? player->gun->recoil * RECOIL_SPEED : 0;
    sw_vec3 pull = glms_vec3_muladd(player->sway, STIFFNESS, glms_vec3_mul(speed, DAMPING));
    player->sway_speed = sw_vec3_along(speed, pull, -SW_TICK);
    player->sway = sw_vec3_along(player->sway, player->sway_speed, SW_TICK);
}

/* What the player sees of the robot, relative to the camera. */
static void add_hands(const breach_player *player, sw_snapshot *out)
{
    const sw_fighter *body = &player->body;
    const breach_gun *gun = player->gun;
    sw_vec3 sway = player->sway;
    float pace = fminf(glms_vec3_norm(sw_vec3_flat(body->motor.velocity)) / body->desc.speed, 1);
    float swing = sinf(body->strides * SW_PI) * pace;
    float balance = sw_fighter_done(body) ? 0 : sinf(body->act.time / body->act.seconds * SW_PI);
    sw_vec3 at = sw_v3(sway.x + swing * BOB_ASIDE - (gun ? balance * KICK_ASIDE : 0),
                       sway.y - swing * swing * BOB_UP - balance * KICK_DIP, 0);
    sw_actor hands = {sw_actor_id(0, "hands", 0), "models/breach_hands",
                      .flags = SW_ACTOR_FIRST_PERSON};
    hands.position = sw_vec3_along(at, RECOIL_MOVE, sway.z);
    hands.rotation = glms_quat_mul(sw_quat_facing(sway.x * SWAY_TURN, sway.z * RECOIL_PITCH),
                                   glms_quat(-balance * KICK_ROLL, 0, 0, 1));
    hands.base = player->since_swap < SWAP_SECONDS
                     ? (sw_playback){gun ? "draw" : "throw", player->since_swap, .fade = SW_TICK}
                     : (sw_playback){gun ? "hold" : "fists", player->since_swap, .loop = true};
    sw_snapshot_add_actor(out, &hands);
    if (gun) {
        /* It has the id that shots carry, so that their cues find its muzzle. */
        ADD_ACTOR(out, body->entity.id, gun->model, .parent = hands.id, "grip.R");
    }
    if (gun && player->since_shot < FLASH_SECONDS) {
        ADD_ACTOR(out, sw_actor_id(0, "flame", 0), .effect = "breach_flame",
                  .scale = glms_vec3_fill(sw_nonzero(sqrtf(gun->recoil))),
                  .parent = body->entity.id, "muzzle");
    }
    if (!sw_fighter_done(body)) {
        ADD_ACTOR(out, sw_actor_id(0, "leg", 0), "models/breach_leg", "breach_kick_trail",
                  .base = {"kick", body->act.time}, .flags = SW_ACTOR_FIRST_PERSON);
    }
}

static void add_guard(const breach_guard *guard, bool straggler, sw_snapshot *out)
{
    const sw_fighter *body = &guard->body;
    sw_actor actor = sw_fighter_actor(body);
    sw_vec3 chest = sw_fighter_point(body, BREACH_CHEST);
    sw_vec3 muzzle = breach_guard_muzzle(guard);
    sw_vec3 line = glms_vec3_sub(guard->aim, muzzle);
    actor.glow = AURA;
    actor.flags = SW_ACTOR_PICKABLE;
    actor.marker_height = body->desc.height + 0.3f;
    actor.marker = straggler && !guard->sees ? "straggler" : NULL;
    if (body->act.id >= GUARD_AIMING) {
        actor.aim_pitch = sw_vec3_pitch(glms_vec3_sub(guard->aim, chest));
        actor.outline = (sw_color){1, 0.15f, 0.08f, 1};
        actor.marker = "threat";
    } else if (body->act.id == GUARD_STARTLED && guard->sees) {
        actor.marker = "startled";
    }
    sw_fighter_show(body, &actor, out);
    ADD_ACTOR(out, sw_actor_id(actor.id, "gun", 0), guard->kind->gun->model,
              .scale = glms_vec3_fill(BREACH_GUN_SCALE), actor.id, "grip.R");
    if (body->act.id == GUARD_AIMING) {
        ADD_ACTOR(out, sw_actor_id(actor.id, "laser", 0), NULL, "aim_line", muzzle,
                  sw_quat_facing(sw_vec3_yaw(line), sw_vec3_pitch(line)),
                  sw_v3(0.6f, 0.6f, glms_vec3_norm(line)));
    }
}

/* Adds the gauge of the medal that a time earns, if it counts, and returns the medal. */
static int add_medal(sw_snapshot *out, const char *name, bool counts, double seconds,
                     const breach_level *par)
{
    int medal = counts ? 1 + (seconds <= par->silver) + (seconds <= par->gold) : 0;
    sw_snapshot_add_titled_gauge(out, name, medal, GOLD, medals[medal]);
    return medal;
}

static void add_times(const breach_game *game, sw_snapshot *out)
{
    int total = 0;
    breach_level par = {0};
    for (int i = 0; i < game->tuning->levels.count; i++) {
        const breach_level *level = &game->tuning->levels.items[i];
        int ticks = game->times[i];
        double seconds = (double)ticks / SW_TICK_RATE;
        total += ticks;
        par.gold += ticks ? level->gold : 0;
        par.silver += ticks ? level->silver : 0;
        int medal = add_medal(out, level_gauges[i][1], ticks > 0, seconds, level);
        snprintf(game->splits[i], sizeof *game->splits, "%s" SW_THEN "  %d:%02d.%02d",
                 medals[medal], (int)seconds / 60, (int)seconds % 60,
                 ticks % SW_TICK_RATE * 100 / SW_TICK_RATE);
        sw_snapshot_add_gauge(out, level_gauges[i][0], seconds, 0);
        sw_snapshot_add_text(out, level_gauges[i][2], ticks ? game->splits[i] : "-");
    }
    sw_snapshot_add_gauge(out, "total", (double)total / SW_TICK_RATE, 0);
    add_medal(out, "medal", game->outcome == SW_WON, (double)total / SW_TICK_RATE, &par);

    const breach_level *level = game->attempt.level;
    double seconds = (double)game->attempt.ticks / SW_TICK_RATE;
    int pace = add_medal(out, "pace", true, seconds, level);
    sw_snapshot_add_gauge(out, "time", seconds, 0);
    sw_snapshot_add_gauge(out, "par", pace == GOLD ? level->gold : level->silver, 0);
    sw_snapshot_add_titled_gauge(out, "level", level->index + 1, game->tuning->levels.count,
                                 level->title);
}

/* Returns whether a kick would open a door, even at its edge. */
static bool faces_door(const breach_game *game)
{
    const sw_ability *kick = game->tuning->kick;
    float reach = kick->speed * kick->lifetime + kick->radius / 2;
    sw_vec3 eye = breach_player_eye(&game->player);
    sw_cast ahead = {eye, sw_vec3_along(eye, sw_vec3_forward(game->player.body.yaw, 0), reach)};
    sw_cast_hit hit;
    return sw_physics_cast(game->battle.physics, &ahead, &hit) &&
           sw_store_get(game->props, (sw_entity){hit.user});
}

void breach_snapshot(const void *state, sw_snapshot *out)
{
    const breach_game *game = state;
    const breach_attempt *attempt = &game->attempt;
    bool playing = attempt->outcome == SW_RUNNING;
    bool dead = attempt->outcome == SW_LOST;
    float fallen = dead ? fminf((float)(attempt->age + 1) / FALL_TICKS, 1) : 0;
    if (!dead) {
        add_hands(&game->player, out);
    }
    sw_fighter_focus(&game->player.body, out);
    out->focus.position.y -= game->player.sink + fallen * FALLEN_SINK;
    out->focus.recoil = game->player.sway.z * RECOIL_TILT;
    out->focus.roll = glm_smooth(fallen) * FALLEN_ROLL;
    sw_snapshot_add_gauge(out, "dead", fallen, 0);

    int guards = sw_store_count(game->guards);
    SW_EACH (const breach_guard, guard, game->guards) {
        add_guard(guard, guards <= STRAGGLERS, out);
    }
    if (guards == 0 && attempt->exit.id && playing) {
        ADD_ACTOR(out, attempt->exit.id,
                  .position = sw_battle_position(&game->battle, attempt->exit), .marker = "exit",
                  .marker_height = BREACH_EYE_HEIGHT);
    }
    sw_battle_snapshot(&game->battle, out);
    sw_director_debug(game->director, (const char *const[]){"shoot"}, out);

    add_times(game, out);
    const breach_gun *gun = game->player.gun;
    float left = game->tuning->lockdown - (float)attempt->age * SW_TICK;
    sw_combatant_gauges(&game->battle, game->player.body.entity, out);
    sw_snapshot_add_gauge(out, "lockdown", playing && left < LOCKDOWN_WARNING ? left : 0, 0);
    sw_snapshot_add_gauge(out, "playing", playing, 0);
    sw_snapshot_add_gauge(out, "cleared", attempt->outcome == SW_WON, 0);
    sw_snapshot_add_gauge(out, "over", game->outcome != SW_RUNNING, 0);
    sw_snapshot_add_gauge(out, "tries", game->tuning->tries - game->deaths, 0);
    sw_snapshot_add_gauge(out, "guards", guards, 0);
    sw_snapshot_add_gauge(out, "chain", attempt->chain, 0);
    sw_snapshot_add_gauge(out, "chain_left", attempt->chain_left, game->tuning->chain_seconds);
    sw_snapshot_add_text(out, "gun", gun ? gun->title : NULL);
    sw_snapshot_add_gauge(out, "rounds", game->player.rounds, gun ? gun->rounds : 0);
    sw_snapshot_add_gauge(out, "door", faces_door(game), 0);
    out->music = "breach";
    float heat = fminf((float)attempt->chain / PEAK_CHAIN, 1);
    out->intensity = playing && attempt->ticks > 0 ? glm_lerp(0.5f, 1, heat) : 0;
}
