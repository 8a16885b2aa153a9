/* The ways in which the menus start a run. */
#include "app/shell/menus.h"

#include <string.h>

#include "app/play/play.h"

/* At one screen only the first has a name, and the others go by their numbers. */
static void name_players(const menus *shell, sw_play *play)
{
    const sw_play_desc *desc = sw_play_describe(play);
    for (int i = 0; !desc->bot && desc->setup.players > 1 && i < desc->setup.players; i++) {
        const char *name = i == 0 ? shell->settings.name : desc->devices[i] ? NULL : "Bot";
        sw_sim_set_player_name(play->run.sim, i, name);
    }
}

/* A kept run would not know who had which pad, so only one player's is kept. */
static bool start(menus *shell, sw_play_desc *desc, sw_error *error)
{
    desc->keep = desc->setup.players <= 1;
    if (!desc->keep && shell->sofa.people > 0) {
        memcpy(desc->devices, shell->sofa.devices, sizeof desc->devices);
        desc->setup.sharing = (1u << shell->sofa.people) - 1;
    }
    sw_play *play = sw_app_play(shell->app, desc, error);
    if (play) {
        name_players(shell, play);
    }
    return play != NULL;
}

bool sw_shell_run_start(menus *shell, const mode_profile *profile, const sw_setup *setup, bool bot,
                        sw_error *error)
{
    sw_play_desc desc = {profile->mode, *setup, .bot = bot};
    int variant = sw_profile_variant_of(profile, setup);
    bool fair = variant >= 0 && !setup->start && !setup->level && !shell->loading &&
                !sw_content_is_modified(shell->view->content);
    if (fair && !bot && !shell->unattended && profile->mode->rules->progress) {
        desc.note = profile->variants.items[variant].name;
    }
    shell->loading = false;
    return start(shell, &desc, error);
}

bool sw_shell_run_resume(menus *shell, const mode_profile *profile, sw_error *error)
{
    sw_play *play = sw_app_continue(shell->app, &(sw_play_desc){profile->mode}, error);
    if (!play) {
        return false;
    }
    /* Only now does it have its note. */
    sw_shell_enter(shell, play);
    /* It may have been left in the thick of a fight. */
    sw_screen_open(shell, &sw_pause_screen);
    return true;
}

static bool load_checkpoint(menus *shell, score_table *table, sw_setup *setup, sw_error *error)
{
    if (!sw_records_progress(&shell->records, shell->arena, table, setup)) {
        return sw_error_set(error, "%s has no saved progress", table->profile->title);
    }
    setup->seed = sw_app_seed(shell->app);
    return true;
}

bool sw_shell_run_continue(menus *shell, const mode_profile *profile, sw_error *error)
{
    score_table table = {profile, .friends = shell->table.friends};
    sw_play_desc desc = {profile->mode};
    bool found = load_checkpoint(shell, &table, &desc.setup, error);
    desc.note = profile->variants.items[table.variant].name;
    return (found && start(shell, &desc, error)) || sw_error_prefix(error, "progress.json");
}

bool sw_shell_run_retry(menus *shell, sw_error *error)
{
    current_run *run = &shell->run;
    const sw_setup *last = &sw_play_describe(run->play)->setup;
    sw_setup setup = *last;
    if (run->keeps_progress) {
        setup = sw_profile_setup(run->table.profile, run->table.variant, run->table.difficulty);
    }
    setup.seed = sw_app_seed(shell->app);
    if (run->has_checkpoint && !load_checkpoint(shell, &run->table, &setup, error)) {
        return false;
    }
    setup.players = last->players;
    setup.sharing = last->sharing;
    if (run->table.profile->skip_intro) {
        sw_setup_set(&setup, run->table.profile->skip_intro, 1);
    }
    if (!sw_play_restart(run->play, &setup, error)) {
        return false;
    }
    name_players(shell, run->play);
    sw_screen_close(shell);
    return true;
}
