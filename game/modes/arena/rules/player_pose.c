/* The player as the view sees it: clips, the gun, and the gauges. */
#include "modes/arena/rules/game.h"

#include <swarf/names.h>

#define GAIT_SPEED 7.0f /* at which the four gaits keep their feet planted */
#define STILL_SPEED 0.6f
#define STRIDE 1.9f
#define HIP_TURN_RATE 14.0f
#define QUICK_SECONDS 0.3f /* a weapon that is ready again sooner shows no reload */
#define HORDE_OUTLINE ((sw_color){0.3f, 0.9f, 1, 1}) /* to find the robot among thousands */
#define OVERDRIVE_GLOW ((sw_color){1, 0.55f, 0.1f, 0.35f})

static float length_of(const arena_game *game, const char *clip)
{
    const sw_model *model =
        sw_content_model(sw_sim_content(game->fight.sim), "models/player", NULL);
    const sw_model_clip *found = model ? sw_model_find_clip(model, clip) : NULL;
    return found ? found->seconds : 0;
}

/* Plays the gait that is nearest to the way the robot moves. Returns how far its hips must turn
 * from the aim to make up the rest. */
static float play_gait(arena_game *game, sw_vec3 velocity)
{
    static const char *const gaits[] = {"run", "strafe_left", "run_back", "strafe_right"};
    arena_player *self = &game->player;
    float speed = glms_vec3_norm(velocity);
    float bearing = sw_angle_wrap(sw_vec3_yaw(velocity) - self->yaw);
    /* Diagonals lean to the forward and backward gaits, so they never flicker between two. */
    float sideways = fabsf(fabsf(bearing) - SW_PI / 2);
    int quarter =
        sideways < SW_PI / 6 ? (bearing > 0 ? 1 : 3) : (fabsf(bearing) < SW_PI / 2 ? 0 : 2);
    sw_playback_loop(&self->pose.legs, gaits[quarter], speed / GAIT_SPEED);
    self->pose.stride += speed * SW_TICK;
    if (self->pose.stride > STRIDE) {
        self->pose.stride = 0;
        sw_battle_emit(&game->fight, "step", self->motor.position, 0);
    }
    return sw_angle_wrap(bearing - (float)quarter * SW_PI / 2);
}

void player_animate(arena_game *game)
{
    arena_player *self = &game->player;
    player_pose *pose = &self->pose;
    sw_vec3 velocity = sw_vec3_flat(self->motor.velocity);
    bool landing = self->motor.landing_speed > 0 || (sw_names_equal(pose->legs.clip, "land") &&
                                                     pose->legs.time < length_of(game, "land"));
    float twist = 0;
    if (self->dead) {
        sw_playback_once(&pose->legs, "die");
    } else if (self->dash_left > 0) {
        sw_playback_once(&pose->legs, "dash");
    } else if (!self->motor.grounded && self->motor.velocity.y > 0) {
        sw_playback_once(&pose->legs, "jump");
    } else if (!self->motor.grounded) {
        sw_playback_loop(&pose->legs, "fall", 1);
    } else if (glms_vec3_norm(velocity) > STILL_SPEED) {
        twist = play_gait(game, velocity);
    } else if (landing) {
        sw_playback_once(&pose->legs, "land");
    } else {
        sw_playback_loop(&pose->legs, game->upgrades.offer.open ? "cheer" : "idle", 1);
    }
    /* The hips keep up with any turn of the aim, and ease only into and out of their twist. */
    pose->twist = sw_float_approach(pose->twist, twist, HIP_TURN_RATE * SW_TICK);

    if (self->dead || game->upgrades.offer.open) {
        pose->arms = (sw_playback){0};
    } else if (pose->arms.clip && !pose->arms.loop &&
               pose->arms.time < length_of(game, pose->arms.clip)) {
        pose->arms.time += SW_TICK;
    } else {
        sw_playback_loop(&pose->arms, "aim", 1);
    }
}

static void add_gauges(const arena_game *game, sw_snapshot *out)
{
    const arena_player *self = &game->player;
    const sw_caster *caster = player_caster(game);
    const weapon_kind *weapon = &self->loadout->weapons.items[self->weapon];
    const pickup_kinds *pickups = &game->tuning.player->pickups;
    int overdrive = sw_names_find("overdrive", pickups->items, pickups->count, sizeof(pickup_kind));
    sw_snapshot_add_gauge(out, "health", ceilf(player_health(game)->value),
                          player_health(game)->max);
    sw_snapshot_add_gauge(out, "energy", floorf(caster->energy), caster->max_energy);
    sw_snapshot_add_text(out, "weapon", weapon->title);
    sw_snapshot_add_text(out, "weapon_icon", weapon->icon);
    sw_snapshot_add_gauge(out, "weapon_slot", self->weapon + 1, self->loadout->weapons.count);
    bool slow = weapon->ability.is->cooldown > QUICK_SECONDS;
    sw_snapshot_add_gauge(out, "reload", slow ? sw_caster_progress(caster, self->weapon) : 1, 1);
    sw_snapshot_add_gauge(out, "drained", caster->energy < weapon->ability.is->cost, 1);
    sw_snapshot_add_gauge(out, "grenade", sw_caster_progress(caster, SLOT_GRENADE), 1);
    sw_snapshot_add_gauge(out, "dash", 1 - self->dash_wait / game->tuning.player->dash_cooldown, 1);
    sw_snapshot_add_gauge(out, "overdrive", self->overdrive,
                          overdrive >= 0 ? pickups->items[overdrive].amount : 0);
}

void player_snapshot(const arena_game *game, sw_snapshot *out)
{
    const arena_player *self = &game->player;
    const status_kinds *kinds = &game->tuning.player->statuses;
    bool aiming = self->pose.arms.clip != NULL;
    sw_color glow = statuses_glow(&self->statuses, kinds);
    out->focus = (sw_focus){.actor = self->entity.id,
                            .position = self->motor.position,
                            .yaw = self->yaw,
                            .pitch = self->pitch,
                            .cut = self->rescues,
                            .zoom = self->loadout->zoom};
    sw_snapshot_add_actor(out,
                          &(sw_actor){
                              .id = self->entity.id,
                              .model = "models/player",
                              .position = self->motor.position,
                              .rotation = sw_quat_facing(self->yaw + self->pose.twist, 0),
                              .base = self->pose.legs,
                              .upper = self->pose.arms,
                              .aim_yaw = -self->pose.twist,
                              .aim_pitch = aiming ? self->pitch : 0,
                              .tint = sw_health_tint(player_health(game)),
                              .glow = glow.a == 0 && self->overdrive > 0 ? OVERDRIVE_GLOW : glow,
                              .outline = game->horde ? HORDE_OUTLINE : (sw_color){0},
                              .flags = SW_ACTOR_SILHOUETTE,
                          });
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = ACTOR_GUN,
                                   .model = self->loadout->weapons.items[self->weapon].model,
                                   .parent = self->entity.id,
                                   .joint = "grip.R",
                               });
    statuses_snapshot(&self->statuses, kinds, self->entity.id, ACTOR_STATUSES, out);
    sw_motor_debug(&self->motor, out);
    add_gauges(game, out);
}
