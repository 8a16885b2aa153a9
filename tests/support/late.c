#include "support/late.h"

#include <swarf/savegame.h>

late_run *late_start(sw_sim *sim, int delay)
{
    late_run *run = SW_NEW(test_arena(), late_run);
    run->sim = sim;
    run->delay = delay;
    run->random = sw_random_seed(sw_sim_setup(sim)->seed);
    for (int i = 0; i < sw_sim_player_count(sim); i++) {
        run->players[i].prediction = sw_prediction_create(test_arena(), sim);
        run->players[i].unconfirmed = (sw_unconfirmed){i, run->players[i].waiting};
    }
    return run;
}

static sw_command take_due(late_run *run, late_player *player)
{
    if (player->unconfirmed.count > run->delay) {
        bool lost = sw_random_chance(&run->random, run->losses);
        player->played = lost ? player->played : player->waiting[0];
        player->unconfirmed.count--;
        memmove(player->waiting, player->waiting + 1,
                (size_t)player->unconfirmed.count * sizeof(sw_command));
    }
    return player->played;
}

static void give(late_run *run, sw_events events)
{
    memcpy(run->events + run->event_count, events.items, (size_t)events.count * sizeof(sw_event));
    run->event_count += events.count;
}

void late_tick(late_run *run, const sw_command *command)
{
    int count = sw_sim_player_count(run->sim);
    for (int i = 0; i < count; i++) {
        late_player *each = &run->players[i];
        each->waiting[each->unconfirmed.count] =
            sw_prediction_command(each->prediction, &each->unconfirmed, i == 0 ? command : NULL);
        each->unconfirmed.count++;
        each->unconfirmed.made++;
        run->commands[i] = take_due(run, each);
    }
    late_player *first = run->players;
    run->event_count = 0;
    give(run, sw_prediction_confirm(first->prediction, sw_sim_tick(run->sim, run->commands)));
    give(run, sw_prediction_show(first->prediction, &first->unconfirmed, run->screen));
}

int late_given(const late_run *run, const char *name)
{
    int count = 0;
    for (int i = 0; i < run->event_count; i++) {
        count += strcmp(run->events[i].name, name) == 0;
    }
    return count;
}

void late_assert_same(const sw_sim *sim, const sw_sim *other)
{
    sw_error error = {0};
    assert_int_equal(sw_sim_hash(sim, NULL), sw_sim_hash(other, NULL));
    const sw_savegame *saves[] = {sw_savegame_take(test_arena(), sim, NULL, &error),
                                  sw_savegame_take(test_arena(), other, NULL, &error)};
    assert_ok(saves[0] && saves[1], &error);
    assert_int_equal(saves[0]->fields.size, saves[1]->fields.size);
    assert_memory_equal(saves[0]->fields.data, saves[1]->fields.data, saves[0]->fields.size);
}
