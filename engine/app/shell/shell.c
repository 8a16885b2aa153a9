/* Start-up, and the title with the bot playing behind it. */
#include "app/shell/menus.h"

/* The backdrop begins in the thick of a fight. */
enum {
    BACKDROP_ROUND = 2,
    BACKDROP_HEAD_START = 5 * SW_TICK_RATE
};
#define TITLE_INTENSITY 0.5f

/* From further off, and with the robot to the right of the buttons. */
static const sw_rig_desc backdrop_camera = {
    .height = 2.4f, .shoulder = -2.2f, .distance = 7, .fov = 0.9f};

/* Returns the mode whose run was left last, or -1. */
static int mode_to_resume(const menus *shell)
{
    int mode = -1;
    int64_t latest = 0;
    for (int i = 0; i < shell->mode_count; i++) {
        int64_t kept_at = sw_app_kept_at(shell->app, shell->profiles[i]->mode);
        if (kept_at > latest) {
            latest = kept_at;
            mode = i;
        }
    }
    return mode;
}

static void feed_title(menus *shell, gauge_list *gauges)
{
    FEED_TEXT(gauges, SW_VERSION, "version");
    FEED_NUMBER(gauges, mode_to_resume(shell) >= 0, "resumable");
}

static void answer_title(menus *shell, const sw_message *message)
{
    int mode = mode_to_resume(shell);
    if (sw_names_equal(message->name, "resume") && mode >= 0) {
        shell->table.variant = mode == shell->mode ? shell->table.variant : 0;
        shell->table.profile = shell->profiles[mode];
        shell->mode = mode;
        sw_shell_select_start(shell, sw_shell_run_resume);
    }
}

const screen sw_title_screen = {"ui/title.json", feed_title, answer_title};

void *sw_shell_create(sw_arena *arena, sw_preferences *preferences)
{
    menus *shell = SW_NEW(arena, menus);
    shell->arena = arena;
    shell->gauges.arena = sw_arena_create(arena);
    shell->hint_arena = sw_arena_create(arena);
    shell->settings = sw_settings_open(arena, preferences, &shell->notice);
    shell->records = sw_records_open(arena, &shell->notice);
    return shell;
}

static void keep_variant_valid(score_table *table)
{
    if (table->profile && table->variant >= table->profile->variants.count) {
        table->variant = 0;
    }
}

void sw_shell_follow_content(menus *shell)
{
    if (shell->revision == shell->view->revision) {
        return;
    }
    shell->revision = shell->view->revision;
    for (int i = 0; i < shell->mode_count; i++) {
        sw_error error = {0};
        const mode_profile *fresh =
            sw_profile_load(shell->arena, shell->view->content, shell->profiles[i]->mode, &error);
        if (fresh) {
            *shell->profiles[i] = *fresh;
        } else {
            sw_view_complain(shell->view, &error);
        }
    }
    keep_variant_valid(&shell->table);
    keep_variant_valid(&shell->run.table);
}

void sw_shell_keep_settings(menus *shell)
{
    sw_error error = {0};
    if (!sw_settings_store(&shell->settings, &shell->view->preferences, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

static void keep_settings(void *shell)
{
    sw_shell_keep_settings(shell);
}

bool sw_shell_go_home(menus *shell, const screen *kind, sw_error *error)
{
    shell->backdrop = *shell->profiles[0]->mode;
    shell->backdrop.stage.camera = backdrop_camera;
    sw_play_desc desc = {
        &shell->backdrop, {sw_app_seed(shell->app), BACKDROP_ROUND}, .backdrop = true};
    sw_play *backdrop = sw_app_play(shell->app, &desc, error);
    if (!backdrop) {
        return false;
    }
    sw_play_skip(backdrop, BACKDROP_HEAD_START);
    shell->run = (current_run){0};
    shell->screen = NULL;
    sw_audio_set_music(shell->view->audio, "title", NULL);
    sw_audio_set_intensity(shell->view->audio, TITLE_INTENSITY);
    return sw_screen_open(shell, kind) || sw_error_set(error, "%s cannot be shown", kind->canvas);
}

static void greet(menus *shell, bool person)
{
    if (shell->notice.message[0]) {
        sw_view_warn(shell->view, &shell->notice);
    } else if (shell->settings.first_start && person) {
        const char *quality = sw_quality_names[shell->view->quality];
        sw_view_notify(shell->view,
                       sw_arena_format(shell->arena,
                                       "Graphics quality is %s. You can change it in the settings.",
                                       quality));
    }
}

/* The menus open on what the command line names, or else on what was played last. */
static void choose_first(menus *shell, const sw_launch *launch)
{
    for (int i = 0; i < shell->mode_count; i++) {
        shell->mode = shell->profiles[i]->mode == launch->mode ? i : shell->mode;
    }
    const mode_profile *profile = shell->profiles[shell->mode];
    shell->table = (score_table){profile, 0, sw_profile_difficulty_of(profile, &launch->setup)};
    bool named = launch->mode || launch->setup.parameter_count > 0;
    for (int i = 0; !named && i < shell->mode_count; i++) {
        if (sw_records_last_choice(&shell->records, shell->profiles[i], &shell->table)) {
            shell->mode = i;
        }
    }
}

bool sw_shell_start(void *context, sw_app *app, const sw_launch *launch, sw_error *error)
{
    menus *shell = context;
    const sw_game *game = sw_app_game(app);
    shell->app = app;
    shell->view = sw_app_view(app);
    shell->unattended = launch->unattended;
    shell->loading = launch->loading;
    shell->mode_count = game->mode_count;
    shell->profiles = SW_ARRAY(shell->arena, mode_profile *, game->mode_count);
    for (int i = 0; i < game->mode_count; i++) {
        shell->profiles[i] =
            sw_profile_load(shell->arena, shell->view->content, game->modes[i], error);
        if (!shell->profiles[i]) {
            return false;
        }
    }
    choose_first(shell, launch);
    sw_settings_bind(&shell->settings, shell->view->input, &shell->notice);
    sw_bindings_set_rivals(shell);
    greet(shell, !launch->unattended && !launch->bot);
    /* A first start writes every key, which is better done here than in a run's first frame. */
    sw_shell_keep_settings(shell);
    sw_arena_defer(shell->arena, keep_settings, shell);
    if (!sw_audio_load(shell->view->audio, "common", error)) {
        return false;
    }
    if (launch->replay) {
        return true;
    }
    return launch->mode
               ? sw_shell_run_start(shell, shell->table.profile, &launch->setup, launch->bot, error)
               : sw_shell_go_home(shell, &sw_title_screen, error);
}

bool sw_shell_check(const sw_game *game, sw_content *content, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    bool good = true;
    for (int i = 0; i < game->mode_count; i++) {
        sw_error problems = {0};
        if (!sw_profile_load(scratch, content, game->modes[i], &problems)) {
            good = sw_error_add(error, "%s", problems.message);
        }
    }
    sw_arena_destroy(scratch);
    return good;
}
