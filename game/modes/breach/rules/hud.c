/* Times, medals, and the gauges that the HUD and the menus read. */
#include "modes/breach/rules/game.h"

#include <stdio.h>

#define RECOIL_PITCH 0.013f
#define FALLEN_ROLL 0.7f
#define LOCKDOWN_WARNING 20.0f
#define PEAK_CHAIN 5.0f
#define FALL_TICKS 25.0f

typedef enum medal {
    MEDAL_NONE,
    MEDAL_BRONZE,
    MEDAL_SILVER,
    MEDAL_GOLD
} medal;

static const char *const medal_names[] = {NULL, "Bronze", "Silver", "Gold"};

static const struct {
    const char *time, *medal, *split;
} level_gauges[BREACH_MOST_LEVELS] = {{"time_1", "medal_1", "split_1"},
                                      {"time_2", "medal_2", "split_2"},
                                      {"time_3", "medal_3", "split_3"}};

static double seconds_of(int ticks)
{
    return (double)ticks / SW_TICK_RATE;
}

static medal medal_for(int ticks, float gold, float silver)
{
    if (seconds_of(ticks) <= gold) {
        return MEDAL_GOLD;
    }
    return seconds_of(ticks) <= silver ? MEDAL_SILVER : MEDAL_BRONZE;
}

static medal level_medal(const breach_game *game, int level)
{
    const breach_level_tuning *tuning = &game->plans[level].tuning;
    int ticks = game->times[level];
    return ticks ? medal_for(ticks, tuning->gold, tuning->silver) : MEDAL_NONE;
}

void breach_record_time(breach_game *game, int level, int ticks)
{
    game->times[level] = ticks;
    if (ticks > 0) {
        int hundredths = ticks % SW_TICK_RATE * 100 / SW_TICK_RATE;
        int seconds = ticks / SW_TICK_RATE;
        snprintf(game->splits[level], sizeof game->splits[level], "%s  %d:%02d.%02d",
                 medal_names[level_medal(game, level)], seconds / 60, seconds % 60, hundredths);
    }
}

static void add_medal(sw_snapshot *out, const char *name, medal won)
{
    sw_snapshot_add_titled_gauge(out, name, won, MEDAL_GOLD, won ? medal_names[won] : "-");
}

static void add_times(const breach_game *game, sw_snapshot *out)
{
    int total = 0;
    float gold = 0;
    float silver = 0;
    for (int i = 0; i < game->level_count; i++) {
        int ticks = game->times[i];
        total += ticks;
        gold += ticks ? game->plans[i].tuning.gold : 0;
        silver += ticks ? game->plans[i].tuning.silver : 0;
        sw_snapshot_add_gauge(out, level_gauges[i].time, seconds_of(ticks), 0);
        add_medal(out, level_gauges[i].medal, level_medal(game, i));
        sw_snapshot_add_text(out, level_gauges[i].split, ticks ? game->splits[i] : "-");
    }
    sw_snapshot_add_gauge(out, "total", seconds_of(total), 0);
    add_medal(out, "medal", game->outcome == SW_WON ? medal_for(total, gold, silver) : MEDAL_NONE);

    const breach_site *site = &game->site;
    const breach_level_tuning *level = &site->plan->tuning;
    medal pace = medal_for(site->ticks, level->gold, level->silver);
    float left = game->tuning->lockdown - (float)site->phase_ticks * SW_TICK;
    sw_snapshot_add_gauge(out, "time", seconds_of(site->ticks), 0);
    add_medal(out, "pace", pace);
    sw_snapshot_add_gauge(out, "par", pace == MEDAL_GOLD ? level->gold : level->silver, 0);
    sw_snapshot_add_gauge(out, "lockdown",
                          site->phase == BREACH_PLAYING && left < LOCKDOWN_WARNING ? left : 0, 0);
}

/* Returns whether a kick would open a door, even at its edge. */
static bool faces_door(const breach_site *site, const sw_ability *kick)
{
    float reach = kick->speed * kick->lifetime + kick->radius / 2;
    sw_vec3 eye = breach_player_eye(&site->player);
    sw_vec3 ahead = sw_vec3_along(eye, sw_vec3_forward(site->player.yaw, 0), reach);
    sw_cast_hit hit;
    return sw_physics_cast(site->fight.physics, &(sw_cast){.from = eye, .to = ahead}, &hit) &&
           sw_store_get(site->props, (sw_entity){hit.user});
}

void breach_hud_snapshot(const breach_game *game, sw_snapshot *out)
{
    const breach_site *site = &game->site;
    const breach_player *player = &site->player;
    const sw_health *life = breach_player_health(site);
    bool dead = site->phase == BREACH_DEAD;
    add_times(game, out);
    sw_snapshot_add_titled_gauge(out, "level", game->level + 1, game->level_count,
                                 site->plan->tuning.title);
    sw_snapshot_add_gauge(out, "playing", site->phase == BREACH_PLAYING, 0);
    sw_snapshot_add_gauge(out, "cleared", site->phase == BREACH_CLEARED, 0);
    float fallen = dead ? fminf((float)(site->phase_ticks + 1) / FALL_TICKS, 1) : 0;
    out->focus.recoil = player->recoil.value * RECOIL_PITCH;
    out->focus.roll = glm_smooth(fallen) * FALLEN_ROLL;
    sw_snapshot_add_gauge(out, "dead", fallen, 0);
    sw_snapshot_add_gauge(out, "over", game->outcome != SW_RUNNING, 0);
    sw_snapshot_add_gauge(out, "tries", game->tuning->tries - game->deaths, 0);
    sw_snapshot_add_gauge(out, "health", life->value, life->max);
    sw_snapshot_add_gauge(out, "guards", site->guards_left, 0);
    sw_snapshot_add_gauge(out, "chain", site->chain, 0);
    sw_snapshot_add_gauge(out, "chain_left", site->chain_left, game->tuning->chain_seconds);
    sw_snapshot_add_text(out, "gun", player->gun ? player->gun->title : NULL);
    sw_snapshot_add_gauge(out, "rounds", player->rounds, player->gun ? player->gun->rounds : 0);
    sw_snapshot_add_gauge(out, "door", faces_door(site, game->tuning->kick), 0);
    if (site->guards_left == 0 && site->plan->exit && site->phase == BREACH_PLAYING) {
        sw_snapshot_add_actor(out, &(sw_actor){.id = BREACH_EXIT_ACTOR,
                                               .position = site->plan->exit->position,
                                               .marker = "exit",
                                               .marker_height = BREACH_EYE_HEIGHT});
    }
    out->music = "breach";
    if (site->phase == BREACH_PLAYING && site->ticks > 0) {
        out->intensity = glm_lerp(0.5f, 1, fminf((float)site->chain / PEAK_CHAIN, 1));
    }
}
