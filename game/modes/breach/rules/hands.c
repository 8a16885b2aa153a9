/* What the player sees of the robot: hands, gun and foot, relative to the camera. */
#include "modes/breach/rules/game.h"

#define RECOIL_STIFFNESS 420.0f
#define SWAY_STIFFNESS 160.0f
#define DAMPING 1.3f       /* 2 is critical */
#define SWAY_A_RADIAN 1.5f /* metres a second */
#define WIDEST_TURN 0.12f  /* in one tick, that the hands still answer */
#define SWAY_TURN 2.0f     /* radians a metre of sway */
#define RECOIL_BACK 0.085f
#define RECOIL_PITCH 0.13f
#define BOB_ASIDE 0.014f
#define BOB_UP 0.011f
#define RUNNING_SPEED 8.0f
#define KICK_ASIDE 0.07f
#define KICK_DIP 0.05f
#define KICK_ROLL 0.16f
#define ONCE_SECONDS 0.3f /* of the clips draw and throw */

static void relax(breach_spring *spring, float stiffness)
{
    spring->speed -=
        (spring->value * stiffness + spring->speed * DAMPING * sqrtf(stiffness)) * SW_TICK;
    spring->value += spring->speed * SW_TICK;
}

void breach_hands_tick(breach_player *player, sw_vec2 turn)
{
    player->sway_x.speed -= glm_clamp(turn.x, -WIDEST_TURN, WIDEST_TURN) * SWAY_A_RADIAN;
    player->sway_y.speed -= glm_clamp(turn.y, -WIDEST_TURN, WIDEST_TURN) * SWAY_A_RADIAN;
    relax(&player->recoil, RECOIL_STIFFNESS);
    relax(&player->sway_x, SWAY_STIFFNESS);
    relax(&player->sway_y, SWAY_STIFFNESS);
    if (!player->hands.loop && player->hands.time < ONCE_SECONDS) {
        player->hands.time += SW_TICK;
    } else {
        sw_playback_loop(&player->hands, player->gun ? "hold" : "fists", 1);
    }
}

static sw_actor hands_actor(const breach_player *player)
{
    float pace = fminf(glms_vec3_norm(sw_vec3_flat(player->motor.velocity)) / RUNNING_SPEED, 1);
    float swing = sinf(player->stride * SW_PI) * pace;
    float balance = sinf(player->kick / BREACH_KICK_SECONDS * SW_PI);
    float recoil = player->recoil.value;
    sw_quat turn = sw_quat_facing(player->sway_x.value * SWAY_TURN, recoil * RECOIL_PITCH);
    return (sw_actor){
        .id = BREACH_HANDS_ACTOR,
        .model = "models/breach_hands",
        .position = sw_v3(player->sway_x.value + swing * BOB_ASIDE -
                              (player->gun ? balance * KICK_ASIDE : 0),
                          player->sway_y.value - swing * swing * BOB_UP - balance * KICK_DIP -
                              recoil * RECOIL_PITCH / 3,
                          -recoil * RECOIL_BACK),
        .rotation = glms_quat_mul(turn, glms_quat(-balance * KICK_ROLL, 0, 0, 1)),
        .base = player->hands,
        .flags = SW_ACTOR_FIRST_PERSON,
    };
}

void breach_hands_snapshot(const breach_site *site, sw_snapshot *out)
{
    const breach_player *player = &site->player;
    if (site->phase == BREACH_DEAD) {
        return;
    }
    sw_actor hands = hands_actor(player);
    sw_snapshot_add_actor(out, &hands);
    if (player->gun) {
        /* It has the id that shots carry, so that their cues find its muzzle. */
        sw_snapshot_add_actor(out, &(sw_actor){.id = player->entity.id,
                                               .model = player->gun->model,
                                               .parent = BREACH_HANDS_ACTOR,
                                               .joint = "grip.R"});
    }
    if (player->gun && player->flash > 0) {
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = BREACH_FLASH_ACTOR,
                             .effect = "breach_flame",
                             .scale = glms_vec3_fill(sw_nonzero(sqrtf(player->gun->recoil))),
                             .parent = player->entity.id,
                             .joint = "muzzle"});
    }
    if (player->kick < BREACH_KICK_SECONDS) {
        sw_snapshot_add_actor(out, &(sw_actor){.id = BREACH_LEG_ACTOR,
                                               .model = "models/breach_leg",
                                               .base = {.clip = "kick", .time = player->kick},
                                               .flags = SW_ACTOR_FIRST_PERSON});
    }
}
