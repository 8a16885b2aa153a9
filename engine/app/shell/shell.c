/* Start-up, and the title with the bot playing behind it. */
#include "app/shell/menus.h"

#include "app/app.h"
#include "app/online/online.h"

#define LOGO "ui/logo"

/* Behind the title, a camera at the shoulder draws back and has the hero right of the buttons. */
#define BACKDROP_DISTANCE 1.4f /* times its own */
#define USUAL_DISTANCE 6.0f
#define BACKDROP_ASIDE 0.3f /* of that distance */

/* Returns the mode whose run was left last, or NULL. */
static const mode_profile *mode_to_resume(const menus *shell)
{
    const mode_profile *profile = NULL;
    int64_t latest = 0;
    for (int i = 0; i < shell->mode_count; i++) {
        int64_t kept_at = sw_app_kept_at(shell->app, shell->profiles[i]->mode);
        if (kept_at > latest) {
            latest = kept_at;
            profile = shell->profiles[i];
        }
    }
    return profile;
}

static void feed_title(menus *shell, gauge_list *gauges)
{
    bool scored = false;
    for (int i = 0; i < shell->mode_count; i++) {
        scored |= shell->profiles[i]->mode->rules->status != NULL;
    }
    FEED_TEXT(gauges, shell->logo, "logo");
    FEED_TEXT(gauges, shell->game->version, "version");
    FEED_NUMBER(gauges, mode_to_resume(shell) != NULL, "resumable");
    FEED_NUMBER(gauges, scored, "scored");
    FEED_NUMBER(gauges, sw_lobby_count_modes(shell, sw_room_offers) > 0, "coop");
}

static void answer_title(menus *shell, const sw_message *message)
{
    const mode_profile *profile = mode_to_resume(shell);
    if (sw_names_equal(message->name, "resume") && profile) {
        sw_shell_choose_mode(shell, profile);
        sw_shell_select_start(shell, sw_shell_run_resume);
    }
}

static void begin_title(menus *shell)
{
    shell->table.friends = 0;
    shell->logo = sw_content_exists(shell->view->content, LOGO ".png") ? LOGO : NULL;
}

const screen sw_title_screen = {"ui/title.json", feed_title, answer_title, begin_title};

menus *sw_shell_create(sw_app *app, sw_preferences *preferences)
{
    sw_arena *arena = app->arena;
    menus *shell = SW_NEW(arena, menus);
    shell->arena = arena;
    shell->app = app;
    shell->game = &app->game;
    shell->bare = app->game.shell.start != NULL;
    shell->gauges.arena = sw_arena_create(arena);
    shell->hint_arena = sw_arena_create(arena);
    if (!shell->bare) {
        shell->settings = sw_settings_open(arena, shell->game, preferences, &shell->notice);
    }
    if (!app->request.online.name) {
        app->request.online.name = shell->settings.name;
    }
    shell->records = sw_records_open(arena, shell->bare ? NULL : app->game.name, &shell->notice);
    return shell;
}

const mode_profile *sw_shell_profile(const menus *shell, const char *mode)
{
    for (int i = 0; i < shell->mode_count; i++) {
        if (sw_names_equal(shell->profiles[i]->name, mode)) {
            return shell->profiles[i];
        }
    }
    return NULL;
}

/* Tables point to the profiles, so each is replaced where it is. */
static bool read_profiles(menus *shell, sw_error *error)
{
    const sw_game *game = shell->game;
    sw_content *content = shell->bare ? NULL : shell->view->content;
    const game_profile *whole = sw_profile_load_game(shell->arena, content, error);
    bool good = whole != NULL;
    *shell->profile = good ? *whole : *shell->profile;
    for (int i = 0; i < shell->mode_count && whole; i++) {
        mode_profile *fresh =
            sw_profile_load(shell->arena, content, shell->profile, game->modes[i], error);
        if (fresh && game->mode_count == 1 && game->title && !fresh->mode->title) {
            fresh->title = game->title;
        }
        *shell->profiles[i] = fresh ? *fresh : *shell->profiles[i];
        good &= fresh != NULL;
    }
    return good;
}

static void keep_valid(const menus *shell, score_table *table)
{
    if (table->profile && table->variant >= table->profile->variants.count) {
        table->variant = 0;
    }
    if (table->difficulty >= shell->profile->difficulties.count) {
        table->difficulty = shell->profile->usual_difficulty;
    }
}

void sw_shell_follow(menus *shell)
{
    for (int i = 0; i < shell->game->setting_count && !shell->bare; i++) {
        const sw_setting *own = &shell->game->settings[i];
        float value = shell->view->preferences.game[i];
        shell->run.bests[FIRST_SETTING + i] = (sw_gauge){own->name, value, own->max};
        if (own->value) {
            *own->value = value;
        }
    }
    if (shell->revision == shell->view->revision) {
        return;
    }
    shell->revision = shell->view->revision;
    sw_error error = {0};
    if (!read_profiles(shell, &error)) {
        sw_view_complain(shell->view, &error);
    }
    keep_valid(shell, &shell->table);
    keep_valid(shell, &shell->run.table);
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
    const game_profile *profile = shell->profile;
    shell->backdrop = *shell->profiles[0]->mode;
    sw_rig_desc *camera = &shell->backdrop.stage.camera;
    if (profile->backdrop.camera) {
        *camera = *profile->backdrop.camera;
    } else if (camera->kind == SW_RIG_SHOULDER) {
        camera->distance = sw_float_or(camera->distance * BACKDROP_DISTANCE, USUAL_DISTANCE);
        camera->shoulder = -BACKDROP_ASIDE * camera->distance;
    }
    sw_play_desc desc = {
        &shell->backdrop, {sw_app_seed(shell->app), profile->backdrop.start}, .backdrop = true};
    sw_play *backdrop = sw_app_play(shell->app, &desc, error);
    if (!backdrop) {
        return false;
    }
    sw_play_skip(backdrop, (uint32_t)(profile->backdrop.seconds * SW_TICK_RATE));
    sw_error silence = {0};
    sw_audio_set_music(shell->view->audio, profile->music, &silence);
    sw_view_complain(shell->view, &silence);
    sw_audio_set_intensity(shell->view->audio, profile->intensity);
    return sw_screen_open(shell, kind) || sw_error_set(error, "%s cannot be shown", kind->canvas);
}

static void greet(menus *shell, const sw_launch *launch)
{
    static const char *const greetings[] = {
        SW_WORDS("Graphics quality is low. You can change it in the settings."),
        SW_WORDS("Graphics quality is medium. You can change it in the settings."),
        SW_WORDS("Graphics quality is high. You can change it in the settings.")};
    bool chosen = shell->app->request.quality != SW_QUALITY_AUTOMATIC;
    if (shell->notice.message[0]) {
        sw_view_warn(shell->view, &shell->notice);
    } else if (shell->settings.first_start && !launch->unattended && !launch->bot && !chosen) {
        sw_view_notify(shell->view, greetings[shell->view->quality]);
    }
}

/* The menus open on what the command line names, or else on what was played last. */
static void choose_first(menus *shell, const sw_launch *launch)
{
    const mode_profile *profile =
        launch->mode ? sw_shell_profile(shell, launch->mode->rules->name) : shell->profiles[0];
    score_table table = {profile, 0, sw_profile_difficulty_of(profile, &launch->setup)};
    bool named = launch->mode || launch->setup.parameter_count > 0;
    for (int i = 0; !named && i < shell->mode_count; i++) {
        sw_records_last_choice(&shell->records, shell->profiles[i], &table);
    }
    sw_shell_choose(shell, table);
}

/* With one mode that has no score and no end, and nothing in the menus, a title is only in the way.
 */
static bool needs_title(const menus *shell)
{
    return shell->profiles[0]->mode->rules->status || sw_shell_has_choice(shell) ||
           mode_to_resume(shell) || sw_content_exists(shell->view->content, GAME_FILE);
}

static bool show_first(menus *shell, const sw_launch *launch, sw_error *error)
{
    const mode_profile *profile = shell->table.profile;
    const sw_setup *setup = &launch->setup;
    if (sw_online_of(shell->app)) {
        return sw_shell_go_home(shell, &sw_room_screen, error);
    }
    if (!launch->mode && needs_title(shell)) {
        return sw_shell_go_home(shell, &sw_title_screen, error);
    }
    int variant = sw_profile_variant_of(profile, setup);
    bool offered = variant >= 0 && !setup->start && !setup->level && !launch->loading;
    if (setup->players > 1 && sw_sofa_offers(profile) && offered && !launch->bot &&
        !launch->unattended) {
        shell->table.variant = variant;
        shell->sofa.bots = setup->players;
        return sw_shell_go_home(shell, &sw_sofa_screen, error);
    }
    return sw_shell_run_start(shell, profile, setup, launch->bot, error);
}

bool sw_shell_start(menus *shell, const sw_launch *launch, sw_error *error)
{
    shell->view = sw_app_view(shell->app);
    shell->unattended = launch->unattended;
    shell->loading = launch->loading;
    shell->mode_count = shell->bare ? 0 : shell->game->mode_count;
    shell->profile = SW_NEW(shell->arena, game_profile);
    shell->profiles = SW_ARRAY(shell->arena, mode_profile *, shell->mode_count);
    for (int i = 0; i < shell->mode_count; i++) {
        shell->profiles[i] = SW_NEW(shell->arena, mode_profile);
    }
    if (!read_profiles(shell, error)) {
        return false;
    }
    if (shell->bare) {
        return true;
    }
    for (int i = 0; i < shell->mode_count; i++) {
        sw_records_take_old_best(&shell->records, shell->profiles[i], &shell->notice);
    }
    choose_first(shell, launch);
    sw_settings_bind(&shell->settings, shell->view->input, &shell->notice);
    sw_bindings_set_rivals(shell);
    greet(shell, launch);
    sw_shell_follow(shell);
    /* A first start writes every key, which is better done here than in a run's first frame. */
    sw_shell_keep_settings(shell);
    sw_arena_defer(shell->arena, keep_settings, shell);
    for (int i = 0; i < shell->profile->banks.count; i++) {
        if (!sw_audio_load(shell->view->audio, shell->profile->banks.items[i], error)) {
            return sw_error_prefix(error, GAME_FILE);
        }
    }
    return launch->replay || show_first(shell, launch, error);
}

bool sw_shell_check(const sw_game *game, sw_content *content, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    bool good = sw_profile_load_game(scratch, content, error) != NULL;
    const game_profile *plain = sw_profile_load_game(scratch, NULL, NULL);
    for (int i = 0; i < game->mode_count; i++) {
        sw_error problems = {0};
        if (!sw_profile_load(scratch, content, plain, game->modes[i], &problems)) {
            good = sw_error_add(error, "%s", problems.message);
        }
    }
    sw_arena_destroy(scratch);
    return good;
}
