#include "modes/arena/rules/game.h"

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
    self->offer = offer_draw(game->fight.random, open, count);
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
    sw_health_set_max(player_health(game),
                      game->tuning.player->health + game->upgrades.stats[STAT_HEALTH]);
    sw_sim_emit(game->fight.sim, &(sw_event){.name = "upgrade",
                                             .position = game->player.motor.position,
                                             .text = kind->title});
}

void upgrades_choose(arena_game *game, int choice)
{
    int chosen = offer_tick(&game->upgrades.offer, choice);
    if (chosen >= 0) {
        take(game, chosen);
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
    const arena_upgrades *self = &game->upgrades;
    offer_card cards[OFFER_COUNT];
    for (int i = 0; i < self->offer.count; i++) {
        int pick = self->offer.picks[i];
        const upgrade_kind *kind = &game->tuning.upgrades->upgrades.items[pick];
        cards[i] =
            (offer_card){kind->title, kind->text, kind->icon, self->taken[pick] + 1, kind->most};
    }
    offer_snapshot(&self->offer, cards, out);
    list_taken(game, out);
}

void upgrades_hash(const arena_game *game, sw_hash *hash)
{
    const arena_upgrades *self = &game->upgrades;
    sw_hash_bytes(hash, self->stats, sizeof self->stats);
    sw_hash_bytes(hash, self->taken, sizeof self->taken);
    offer_hash(&self->offer, hash);
}
