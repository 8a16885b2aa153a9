/* The players, the HUD's gauges and the music. */
#include "modes/arena/show/show.h"

enum {
    PEAK_CROWD = 14 /* this many chasers close by, or no health, bring the music to its peak */
};

#define CLOSE_BY 14.0f
#define HORDE_MARK_DISTANCE 9.0f /* a horde is on every side, so only its nearest are marked */
#define QUICK_SECONDS 0.3f       /* a weapon that is ready again sooner shows no reload */
#define HORDE_OUTLINE ((sw_color){0.3f, 0.9f, 1, 1}) /* to find a robot among thousands */
#define OVERDRIVE_GLOW ((sw_color){1, 0.55f, 0.1f, 0.35f})

static void show_player(const arena_game *game, int index, sw_snapshot *out)
{
    const arena_player *player = &game->players.all[index];
    const barrage *shelling = &game->siege.barrages[index];
    sw_actor actor = sw_fighter_actor(&player->body);
    actor.glow = player->overdrive > 0 ? OVERDRIVE_GLOW : actor.glow;
    actor.outline = game->tuning.horde ? HORDE_OUTLINE : actor.outline;
    actor.flags = SW_ACTOR_SILHOUETTE;
    sw_fighter_show(&player->body, &actor, out);
    if (shelling->shell_ticks > 0 && shelling->shell_ticks < SHELL_FUSE_TICKS) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(actor.id, "shell", 0),
                                               .effect = "warning_ring", .position = shelling->mark,
                                               .scale = glms_vec3_broadcast(shelling->radius)});
    }
}

static void add_kit_gauges(const arena_player *player, const player_file *file, sw_snapshot *out)
{
    const sw_fighter *body = &player->body;
    const sw_caster *caster = sw_fighter_caster(body);
    const arena_weapons *weapons = &player->weapons;
    const weapon_kind *gun = weapons_gun(weapons);
    bool slow = gun->ability->cooldown > QUICK_SECONDS;
    sw_combatant_gauges(body->battle, body->entity, out);
    sw_snapshot_add_text(out, "weapon", gun->title);
    sw_snapshot_add_text(out, "weapon_icon", gun->icon);
    sw_snapshot_add_gauge(out, "weapon_slot", weapons->slot + 1, weapons->loadout->weapons.count);
    sw_snapshot_add_gauge(out, "reload", slow ? sw_caster_progress(caster, weapons->slot) : 1, 1);
    sw_snapshot_add_gauge(out, "drained", caster->energy < gun->ability->cost, 1);
    sw_snapshot_add_gauge(out, "grenade", sw_caster_progress(caster, SLOT_GRENADE), 1);
    sw_snapshot_add_gauge(out, "dash", 1 - body->dash_wait / file->body.dash_cooldown, 1);
    sw_snapshot_add_gauge(out, "overdrive", player->overdrive,
                          file->overdrive ? file->overdrive->amount : 0);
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
    flyers_show(&game->flyers, out);
    sw_battle_snapshot(&game->battle, out);
    sw_horde_snapshot(game->chasers, out);
    if (sw_fighter_alive(&viewer->body)) {
        sw_horde_mark(game->chasers, game->tuning.horde ? HORDE_MARK_DISTANCE : INFINITY, out);
    }
    field_show(&game->field, out);
    add_kit_gauges(viewer, game->tuning.player, out);
    add_upgrade_gauges(viewer, out);
    add_round_gauges(game, out);
    out->music = spider_place_of(&game->spider) ? "boss" : "arena";
    if (game->waves.phase == WAVE_FIGHT && players_alive(&game->players)) {
        out->intensity = intensity_for(&viewer->body, game->field.ground);
    }
}
