/* The players, the flyers, the field, the HUD's gauges and the music. */
#include "modes/arena/show/show.h"

#include "rules/looks.h"

enum {
    PEAK_CROWD = 14 /* this many chasers close by, or no health, bring the music to its peak */
};

#define CLOSE_BY 14.0f
#define HORDE_MARK_DISTANCE 9.0f /* a horde is on every side, so only its nearest are marked */
#define QUICK_SECONDS 0.3f       /* a weapon that is ready again sooner shows no reload */
#define HORDE_OUTLINE ((sw_color){0.3f, 0.9f, 1, 1}) /* to find a robot among thousands */
#define OVERDRIVE_GLOW ((sw_color){1, 0.55f, 0.1f, 0.35f})
#define RECOIL_SECONDS 0.4f
#define AIM_LINE_LENGTH 60.0f
#define LOCKED_WIDTH 2.5f /* the line thickens once the aim is fixed: the moment to dodge */
#define FLYER_OUTLINE \
    ((sw_color){1, 0.3f, 0.22f, 0.9f}) /* or it is lost against the pines at dusk */
#define AIMING_PITCH 1.3f              /* of a flyer's rotor: a warning from behind too */
#define WALL_LENGTH 20.0f
#define ARRIVAL_SECONDS 0.9f

static void show_player(const arena_game *game, int index, sw_snapshot *out)
{
    const arena_player *player = &game->players.all[index];
    const barrage *shelling = &game->siege.barrages[index];
    sw_actor actor = sw_fighter_actor(&player->body);
    actor.glow = player->overdrive > 0 ? OVERDRIVE_GLOW : actor.glow;
    bool alone = game->players.count == 1; /* else it is in its player's colours */
    actor.outline = game->tuning.horde && alone ? HORDE_OUTLINE : actor.outline;
    actor.flags = SW_ACTOR_SILHOUETTE;
    sw_fighter_show(&player->body, &actor, out);
    /* The grenade hangs on the belt while it is ready. A mod's hero may have none. */
    const sw_caster *caster = sw_fighter_caster(&player->body);
    if (caster && sw_model_find_part(player->body.model, "grenade") >= 0) {
        float ready = floorf(sw_caster_progress(caster, SLOT_GRENADE));
        sw_snapshot_add_value(out, actor.id, &(sw_actor_value){SW_VALUE_PART, "grenade", {ready}});
    }
    float seconds = alone ? (float)sw_sim_ticks(game->battle.sim) * SW_TICK : ARRIVAL_SECONDS;
    arrival_show(actor.id,
                 (arrival){seconds / ARRIVAL_SECONDS, player->body.desc.height, HORDE_OUTLINE},
                 out);
    if (shelling->shell_ticks > 0 && shelling->shell_ticks < SHELL_FUSE_TICKS) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(actor.id, "shell", 0),
                                               .effect = "warning_ring", .position = shelling->mark,
                                               .scale = glms_vec3_broadcast(shelling->radius)});
    }
}

static void add_aim_line(const sw_battle *battle, const flyer *self, const sw_actor *body,
                         sw_snapshot *out)
{
    sw_vec3 from = flyer_muzzle(self, body->position);
    sw_vec3 way = sw_vec3_direction(from, self->aim);
    sw_vec3 end =
        sw_battle_aim(battle, from, sw_vec3_along(from, way, AIM_LINE_LENGTH), TEAM_PLAYER);
    float width = flyer_is_locked(self) ? LOCKED_WIDTH : 1;
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = sw_actor_id(body->id, "aim", 0),
                                   .effect = "aim_line",
                                   .position = from,
                                   .rotation = sw_quat_look(way, sw_v3(0, 1, 0)),
                                   .scale = sw_v3(width, width, glms_vec3_distance(from, end)),
                               });
}

static void show_flyers(const arena_flyers *flyers, sw_snapshot *out)
{
    const sw_battle *battle = flyers->field->battle;
    sw_director_debug(flyers->director, (const char *const[]){"shoot"}, out);
    SW_EACH (const flyer, self, flyers->store) {
        sw_entity entity = sw_store_owner(flyers->store, self);
        const sw_transform *place = sw_world_transform(battle->world, entity);
        sw_actor actor = {entity.id,       self->kind->model,
                          "smoke_trail",   place->position,
                          place->rotation, .base = {"fall", self->seconds, true}};
        if (self->state != FLYER_FALLING) {
            actor.effect = self->state == FLYER_AIMING ? "charge_glow" : NULL;
            actor.base = self->since_shot < RECOIL_SECONDS
                             ? (sw_playback){"shoot", self->since_shot, .fade = SW_TICK}
                             : (sw_playback){"fly", self->since_shot, true};
            actor.sound = "rotor";
            actor.sound_pitch = self->state == FLYER_AIMING ? AIMING_PITCH : 1;
            actor.outline = FLYER_OUTLINE;
            actor.flags = SW_ACTOR_PICKABLE;
            actor.marker = self->state == FLYER_ROAMING ? "flyer" : "flyer_attack";
            actor.marker_value = sw_health_share(sw_health_of(battle, entity));
            actor.marker_height = 2 * FLYER_RADIUS;
        }
        sw_combatant_show(battle, &actor, out);
        arrival_show(actor.id,
                     (arrival){self->since_entry / ARRIVAL_SECONDS, FLYER_RADIUS, FLYER_OUTLINE},
                     out);
        if (self->state == FLYER_AIMING && self->kind->aim_line) {
            add_aim_line(battle, self, &actor, out);
        }
    }
}

static void add_prop(const char *model, int index, sw_transform place, sw_snapshot *out)
{
    sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, model, (uint32_t)index), model,
                                           .position = place.position, .rotation = place.rotation,
                                           .flags = SW_ACTOR_SCENERY});
}

static void show_plain(const arena_field *field, sw_snapshot *out)
{
    static const char *const obstacles[] = {"models/field_rock", "models/field_pine",
                                            "models/field_wreck", "models/field_pine",
                                            "models/field_mast"};
    float half = field->bounds.max.x;
    int across = (int)(2 * half / PLAIN_TILE) + 2; /* with a tile beyond each wall */
    for (int i = 0; i < across * across; i++) {
        int row = i / across;
        sw_vec3 at = sw_v3(((float)(i % across) - 0.5f) * PLAIN_TILE - half, 0,
                           ((float)row - 0.5f) * PLAIN_TILE - half);
        add_prop("models/field_ground", i, (sw_transform){at}, out);
    }
    for (int i = 0; i < 4 * (int)(2 * half / WALL_LENGTH); i++) {
        int along = i / 4;
        float yaw = (float)(i % 4) * SW_PI / 2;
        sw_vec3 side = glms_vec3_scale(sw_vec3_forward(yaw, 0), -half - FENCE_THICKNESS / 2);
        sw_vec3 at =
            sw_vec3_along(side, sw_vec3_right(yaw), ((float)along + 0.5f) * WALL_LENGTH - half);
        add_prop("models/field_wall", i, (sw_transform){at, sw_quat_facing(yaw, 0)}, out);
    }
    for (int i = 0; i < field->obstacles.count; i++) {
        add_prop(obstacles[i % SW_COUNT(obstacles)], i, field->obstacles.items[i], out);
    }
    float scale = half / (SMALLEST_PLAIN / 2);
    sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "mountains", 0), "models/field_range",
                                           .scale = sw_v3(scale, sqrtf(scale), scale),
                                           .flags = SW_ACTOR_SCENERY});
    out->look = "levels/field";
}

static void show_field(const arena_field *field, sw_snapshot *out)
{
    if (!field->battle->level) {
        show_plain(field, out);
    }
    if (!sw_sim_setup(field->battle->sim)->level) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "snow", 0), .effect = "snowfall"});
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "ice", 0), .effect = "ice_field"});
    }
}

static void add_kit_gauges(const arena_player *player, const player_file *file, sw_snapshot *out)
{
    const sw_fighter *body = &player->body;
    const sw_caster *caster = sw_fighter_caster(body);
    const arena_weapons *weapons = &player->weapons;
    const weapon_kind *gun = weapons_gun(weapons);
    bool slow = gun->ability->cooldown > QUICK_SECONDS;
    int overdrive = sw_names_find("overdrive", SW_ITEMS(file->pickups));
    sw_combatant_gauges(body->battle, body->entity, out);
    sw_snapshot_add_text(out, "weapon", gun->title);
    sw_snapshot_add_text(out, "weapon_icon", gun->icon);
    sw_snapshot_add_gauge(out, "weapon_slot", weapons->slot + 1, weapons->loadout->weapons.count);
    sw_snapshot_add_gauge(out, "reload", slow ? sw_caster_progress(caster, weapons->slot) : 1, 1);
    sw_snapshot_add_gauge(out, "drained", caster->energy < gun->ability->cost, 1);
    sw_snapshot_add_gauge(out, "grenade", sw_caster_progress(caster, SLOT_GRENADE), 1);
    sw_snapshot_add_gauge(out, "dash", 1 - body->dash_wait / file->body.dash_cooldown, 1);
    sw_snapshot_add_gauge(out, "overdrive", player->overdrive,
                          overdrive >= 0 ? file->pickups.items[overdrive].amount : 0);
}

static void add_upgrade_gauges(const arena_player *player, sw_snapshot *out)
{
    static const char *const names[] = {"fitted1",  "fitted2",  "fitted3",  "fitted4",
                                        "fitted5",  "fitted6",  "fitted7",  "fitted8",
                                        "fitted9",  "fitted10", "fitted11", "fitted12",
                                        "fitted13", "fitted14", "fitted15", "fitted16"};
    const sw_items *items = sw_items_of(player->body.battle, player->body.entity);
    sw_offer_snapshot(&player->offer, player->body.battle, player->body.entity, out);
    for (int i = 0; i < items->count && i < SW_COUNT(names); i++) {
        const sw_owned_item *owned = &items->owned[i];
        sw_snapshot_add_titled_gauge(out, names[i], owned->count, owned->item->most,
                                     owned->item->icon);
    }
}

static void add_round_gauges(const arena_game *game, sw_snapshot *out)
{
    const arena_waves *waves = &game->waves;
    const arena_score *score = &game->score;
    const waves_file *file = game->tuning.waves;
    sw_snapshot_add_gauge(out, "round", waves->round, 0);
    sw_snapshot_add_gauge(out, game->tuning.horde ? "horde" : "enemies", waves_enemies(waves), 0);
    if (game->tuning.horde) {
        float length = file->horde_round_seconds;
        float left = waves->phase == WAVE_FIGHT       ? fmaxf(length - waves->seconds, 0)
                     : waves->phase == WAVE_ANNOUNCED ? length
                                                      : 0;
        sw_snapshot_add_gauge(out, "time_left", ceilf(left), length);
    } else {
        sw_snapshot_add_gauge(out, "wave", waves->pulses, file->pulses.count);
    }
    sw_snapshot_add_gauge(out, "score", (double)score->points, 0);
    sw_snapshot_add_gauge(out, "multiplier", score->multiplier, file->top_multiplier);
    sw_snapshot_add_gauge(out, "best_multiplier", score->best_multiplier, file->top_multiplier);
    sw_snapshot_add_gauge(out, "chain",
                          score->multiplier > 1 ? score->chain / file->chain_seconds : 0, 1);
}

static float intensity_for(const sw_fighter *body, const sw_swarm *chasers)
{
    sw_member near[PEAK_CROWD];
    int crowd = sw_swarm_overlap(chasers, body->motor.position, CLOSE_BY, near, PEAK_CROWD);
    float danger = fmaxf((float)crowd / PEAK_CROWD, 1 - sw_health_share(sw_fighter_health(body)));
    return glm_lerp(0.4f, 1, danger);
}

void arena_snapshot(const void *state, sw_snapshot *out)
{
    const arena_game *game = state;
    const arena_player *viewer = &game->players.all[out->player];
    sw_fighter_focus(&viewer->body, out);
    out->focus.zoom = game->tuning.loadout->zoom;
    for (int i = 0; i < game->players.count; i++) {
        show_player(game, i, out);
    }
    spider_show(game->legs, &game->spider, out);
    show_flyers(&game->flyers, out);
    sw_battle_snapshot(&game->battle, out);
    sw_horde_snapshot(game->chasers, out);
    if (sw_fighter_alive(&viewer->body)) {
        sw_horde_mark(game->chasers, game->tuning.horde ? HORDE_MARK_DISTANCE : INFINITY, out);
    }
    show_field(&game->field, out);
    wounds_show(sw_health_share(sw_fighter_health(&viewer->body)), out);
    add_kit_gauges(viewer, game->tuning.player, out);
    add_upgrade_gauges(viewer, out);
    add_round_gauges(game, out);
    out->music = spider_place_of(&game->spider) ? "boss" : "arena";
    if (game->waves.phase == WAVE_FIGHT && players_alive(&game->players)) {
        out->intensity = intensity_for(&viewer->body, game->field.ground);
    }
}
