#include "modes/arena/rules/game.h"

/* A choice made sooner is a click that was meant for the last enemy. */
#define SHORTEST_WAIT 0.35f
#define LONGEST_WAIT 45.0f

void upgrades_create(arena_game *game)
{
    for (int i = 0; i < MOST_LISTED; i++) {
        game->upgrades.list_gauges[i] =
            sw_arena_format(sw_sim_arena(game->fight.sim), "fitted%d", i + 1);
    }
}

void upgrades_offer(arena_game *game)
{
    arena_upgrades *self = &game->upgrades;
    const upgrades_file *file = game->tuning.upgrades;
    int open[MOST_UPGRADES];
    int count = 0;
    for (int i = 0; i < file->upgrades.count; i++) {
        const upgrade_kind *kind = &file->upgrades.items[i];
        if (self->taken[i] < kind->most && !(kind->rounds_only && game->horde)) {
            open[count++] = i;
        }
    }
    for (self->offer_count = 0; self->offer_count < OFFER_COUNT && count > 0; self->offer_count++) {
        int pick = sw_random_index(game->fight.random, count);
        self->offers[self->offer_count] = open[pick];
        open[pick] = open[--count];
    }
    self->choosing = self->offer_count > 0;
    self->waited = 0;
}

/* Fits an upgrade's ability, or adds one more instance to its casts if it is there already. */
static void fit_gadget(arena_game *game, const upgrade_kind *kind)
{
    sw_caster *caster = player_caster(game);
    for (int slot = SLOT_GADGETS; slot < SW_CASTER_SLOTS; slot++) {
        const upgrade_kind **fitted = &game->upgrades.gadgets[slot];
        if (!*fitted || *fitted == kind) {
            caster->slots[slot].ability = kind->ability.is;
            caster->slots[slot].boost.count += *fitted == kind;
            *fitted = kind;
            return;
        }
    }
}

static void take(arena_game *game, int index)
{
    const upgrade_kind *kind = &game->tuning.upgrades->upgrades.items[index];
    game->upgrades.taken[index]++;
    for (int i = 0; i < kind->changes.count; i++) {
        game->upgrades.stats[kind->changes.items[i].stat] += kind->changes.items[i].add;
    }
    if (kind->ability.is) {
        fit_gadget(game, kind);
    }
    sw_health *armour = player_health(game);
    float gain = game->tuning.player->health + game->upgrades.stats[STAT_HEALTH] - armour->max;
    armour->max += gain;
    sw_health_heal(armour, gain);
    sw_sim_emit(game->fight.sim, &(sw_event){.name = "upgrade",
                                             .position = game->player.motor.position,
                                             .text = kind->title});
}

void upgrades_choose(arena_game *game, int choice)
{
    arena_upgrades *self = &game->upgrades;
    self->waited += SW_TICK;
    if (self->waited > LONGEST_WAIT) {
        choice = 1;
    }
    if (self->waited > SHORTEST_WAIT && choice >= 1 && choice <= self->offer_count) {
        take(game, self->offers[choice - 1]);
        self->choosing = false;
    }
}

static void list_taken(const arena_game *game, sw_snapshot *out)
{
    const arena_upgrades *self = &game->upgrades;
    int listed = 0;
    for (int i = 0; i < game->tuning.upgrades->upgrades.count && listed < MOST_LISTED; i++) {
        const upgrade_kind *kind = &game->tuning.upgrades->upgrades.items[i];
        if (self->taken[i] > 0) {
            sw_snapshot_add_titled_gauge(out, self->list_gauges[listed++], self->taken[i],
                                         kind->most, kind->icon);
        }
    }
}

void upgrades_snapshot(const arena_game *game, sw_snapshot *out)
{
    static const char *const gauges[OFFER_COUNT][4] = {
        {"choice1_title", "choice1_text", "choice1_icon", "choice1_level"},
        {"choice2_title", "choice2_text", "choice2_icon", "choice2_level"},
        {"choice3_title", "choice3_text", "choice3_icon", "choice3_level"},
    };
    const arena_upgrades *self = &game->upgrades;
    sw_snapshot_add_gauge(out, "choosing", self->choosing, 0);
    if (self->choosing) {
        sw_snapshot_add_gauge(out, "choice_time", ceilf(LONGEST_WAIT - self->waited), LONGEST_WAIT);
    }
    for (int i = 0; i < self->offer_count; i++) {
        const upgrade_kind *kind = &game->tuning.upgrades->upgrades.items[self->offers[i]];
        sw_snapshot_add_text(out, gauges[i][0], kind->title);
        sw_snapshot_add_text(out, gauges[i][1], kind->text);
        sw_snapshot_add_text(out, gauges[i][2], kind->icon);
        sw_snapshot_add_gauge(out, gauges[i][3], self->taken[self->offers[i]] + 1, kind->most);
    }
    list_taken(game, out);
}

void upgrades_hash(const arena_game *game, sw_hash *hash)
{
    const arena_upgrades *self = &game->upgrades;
    sw_hash_bytes(hash, self->stats, sizeof self->stats);
    sw_hash_bytes(hash, self->taken, sizeof self->taken);
    sw_hash_bytes(hash, self->offers, sizeof self->offers);
    SW_HASH(hash, self->offer_count, self->choosing, self->waited);
}
