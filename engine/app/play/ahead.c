/* A run whose ticks come late, with its own player shown ahead of them. */
#include "app/play/play.h"

#include "view/stage/stage.h"

static sw_prediction *prediction_of(sw_play *play)
{
    play_run *run = &play->run;
    run->prediction =
        run->prediction ? run->prediction : sw_prediction_create(run->arena, run->sim);
    return run->prediction;
}

sw_command sw_play_command_ahead(sw_play *play, const sw_unconfirmed *unconfirmed,
                                 const sw_command *given)
{
    return sw_prediction_command(prediction_of(play), unconfirmed, given);
}

void sw_play_show_ahead(sw_play *play, const sw_unconfirmed *unconfirmed, bool shown)
{
    bool seen = shown || play->desc.hooks.tick || !play->desc.bot;
    sw_snapshot *out = seen ? sw_play_next_snapshot(play) : NULL;
    sw_events events = sw_prediction_show(prediction_of(play), unconfirmed, out);
    sw_play_controls_follow(play, false);
    if (shown) {
        sw_stage_events(play->stage, events);
    }
}
