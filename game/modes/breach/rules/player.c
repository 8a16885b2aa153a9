/* Running, kicking, shooting, throwing and picking up. */
#include "modes/breach/rules/game.h"

#define SHOULDER 0.08f /* stops at walls, but a shot that grazes it is no hit */
#define KICK_SECONDS 0.42f
#define KICK_CONTACT 0.06f /* seconds into it */
#define KICK_BUFFER 0.15f
#define STEEPEST_KICK 0.45f
#define DRAW_SECONDS 0.14f
#define LONG_AGO 60.0f
#define THROW_REACH 0.3f
#define PICKUP_REACH 1.9f
#define SIGHT 100.0f
#define SINK_RETURN 0.82f /* the share that is left after a tick */
#define FALL_DEPTH 20.0f  /* below all that is drawn */
#define SPARE_MAGAZINES 2

void breach_player_spawn(breach_game *game)
{
    game->player = (breach_player){.since_shot = LONG_AGO, .since_swap = LONG_AGO};
    sw_fighter_spawn(&game->player.body, &game->battle,
                     &(sw_fighter_desc){NULL, .team = TEAM_PLAYER, .radius = 0.3f, .height = 1.75f,
                                        .mass = 100, .firmness = 1e6f, .stride = 2.1f,
                                        .grace_seconds = 0.6f,
                                        .events = {"player.hurt", NULL, "player.died"},
                                        .shoves = true, .tuning = &game->tuning->player.body},
                     NULL);
    game->player.body.motor.radius += SHOULDER;
}

static void cast(const sw_fighter *body, const sw_ability *ability, sw_vec3 from, float pitch)
{
    sw_vec3 at = sw_vec3_along(from, sw_vec3_forward(body->yaw, pitch), SIGHT);
    sw_casting casting = {ability, sw_target_of_entity(body->entity), TEAM_PLAYER, from, at};
    sw_abilities_cast(body->battle->abilities, &casting);
}

static void kick(breach_player *player, const sw_ability *ability, bool pressed)
{
    sw_fighter *body = &player->body;
    sw_vec3 chest = sw_fighter_point(body, BREACH_CHEST);
    player->kick_asked = pressed ? KICK_BUFFER : player->kick_asked - SW_TICK;
    if (player->kick_asked > 0 && sw_fighter_done(body)) {
        body->act = (sw_act){.seconds = KICK_SECONDS};
        sw_battle_emit(body->battle, "kick", chest, 0);
    } else if (!sw_fighter_done(body) && sw_fighter_passes(body, KICK_CONTACT)) {
        cast(body, ability, chest, glm_clamp(body->pitch, -STEEPEST_KICK, STEEPEST_KICK));
    }
}

static void hold(breach_player *player, const breach_gun *gun)
{
    player->gun = gun;
    player->rounds = 0;
    player->since_swap = 0;
    player->since_shot = LONG_AGO;
}

static void use_gun(breach_game *game, uint32_t buttons, bool pulled)
{
    breach_player *player = &game->player;
    sw_vec3 feet = player->body.motor.position;
    sw_vec3 forward = sw_vec3_forward(player->body.yaw, player->body.pitch);
    if (sw_sim_pressed(game->battle.sim, buttons & BREACH_THROW) || (pulled && !player->rounds)) {
        sw_vec3 from = sw_vec3_along(breach_player_eye(player), forward, THROW_REACH);
        breach_prop gun = {game->tuning->thrown_gun, player->gun, player->rounds};
        sw_entity thrown = breach_prop_add(game, gun, from, sw_quat_facing(player->body.yaw, 0));
        breach_prop_launch(game, thrown, forward);
        sw_battle_emit(&game->battle, "weapon.thrown", from, 0);
        hold(player, NULL);
    } else if ((buttons & BREACH_FIRE) && player->rounds > 0 && player->since_swap > DRAW_SECONDS &&
               player->since_shot > player->gun->ability->cooldown - SW_TICK / 2) {
        cast(&player->body, player->gun->ability, breach_player_eye(player), player->body.pitch);
        player->rounds--;
        player->since_shot = 0;
        breach_guards_hear(game, feet, 0);
        sw_battle_emit(&game->battle, player->rounds ? NULL : "weapon.empty", feet, 0);
    }
}

/* A gun is taken in place of an empty or a lesser one, or else for its rounds. */
static void pick_up(breach_game *game, const breach_prop *prop)
{
    breach_player *player = &game->player;
    sw_entity entity = sw_store_owner(game->props, prop);
    sw_vec3 chest = sw_fighter_point(&player->body, BREACH_CHEST);
    sw_vec3 at = sw_battle_position(&game->battle, entity);
    int most = prop->gun->rounds * SPARE_MAGAZINES;
    bool better = !player->gun || player->rounds == 0 || prop->gun > player->gun;
    if (!(better || (player->gun == prop->gun && player->rounds < most)) ||
        sw_store_get(game->flights, entity) || glms_vec3_distance(at, chest) > PICKUP_REACH ||
        !sw_physics_sees(game->battle.physics, chest, at)) {
        return;
    }
    if (better) {
        hold(player, prop->gun);
    }
    player->rounds = sw_int_min(player->rounds + prop->rounds, most);
    sw_world_despawn(game->battle.world, entity);
    sw_sim_emit(game->battle.sim, &(sw_event){"weapon.picked_up", at, .value = (float)prop->rounds,
                                              .text = prop->gun->title});
}

void breach_player_act(breach_game *game, const sw_command *command)
{
    breach_player *player = &game->player;
    bool pulled = sw_sim_pressed(game->battle.sim, command->buttons & BREACH_FIRE);
    bool kicked = sw_sim_pressed(game->battle.sim, command->buttons & BREACH_KICK);
    player->since_shot += SW_TICK;
    player->since_swap += SW_TICK;
    sw_fighter_obey(&player->body, command);
    kick(player, game->tuning->kick, kicked || (pulled && !player->gun));
    if (player->gun) {
        use_gun(game, command->buttons, pulled);
    }
    SW_EACH (const breach_prop, prop, game->props) {
        if (prop->gun && prop->rounds > 0 && game->attempt.outcome == SW_RUNNING) {
            pick_up(game, prop);
        }
    }
}

void breach_player_move(breach_game *game, const sw_command *command)
{
    breach_player *player = &game->player;
    sw_fighter *body = &player->body;
    bool jump = sw_sim_pressed(game->battle.sim, command->buttons & BREACH_JUMP);
    sw_fighter_tick(body, command, jump);
    player->sink = (player->sink + body->motor.stepped) * SINK_RETURN;
    player->since_hurt += SW_TICK;
    if (player->since_hurt > game->tuning->player.recovery_delay) {
        sw_health_heal(sw_fighter_health(body), game->tuning->player.recovery * SW_TICK);
    }
    if (body->motor.position.y < game->battle.level->bounds.min.y - FALL_DEPTH) {
        sw_hit fall = {sw_target_of_entity(body->entity), .damage = 1e9f, .lingering = true};
        sw_battle_hit(&game->battle, &fall);
    }
}
