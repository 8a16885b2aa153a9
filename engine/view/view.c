#include <swarf/view.h>

#include <string.h>
#include <time.h>

#include <swarf/names.h>
#include <swarf/physics.h>

#include "core/text.h"
#include "os/page.h"
#include "view/devices.h"
#include "view/draw/draw.h"
#include "view/language.h"
#include "view/shown.h"
#include "view/ui/ui.h"
#include "view/vfx/vfx.h"

#define NOTICE_SECONDS 4.0f
#define ICON "ui/icon.png"
/* Offscreen the view looks for changes itself, so that a run repeats exactly. */
#define OFFSCREEN_RELOAD_INTERVAL 0.3f
/* An effect on the ground may start a little under it. */
#define GROUND_ABOVE 0.5f
#define GROUND_BELOW 60.0f

/* A scene may put another in its place at its first update, and that one likewise. */
enum {
    MOST_SCENE_CHANGES = 4
};

enum {
    CUBEMAP_FACE = 512 /* pixels */
};

/* The public part comes first, so a pointer to it is a pointer to the whole. */
typedef struct whole_view {
    sw_view view;
    const char *name;
    sw_shown shown;
    sw_notices notices;
    sw_ui ui;
    sw_language language;
    sw_input_text label; /* the last answer to the UI */
    float until_reload;
    bool wants_screenshot, wants_cubemap;
} whole_view;

sw_shown *sw_view_shown(sw_view *view)
{
    return &((whole_view *)view)->shown;
}

static void follow_renderer(sw_view *view)
{
    view->quality = sw_renderer_quality(view->renderer);
    sw_vfx_set_quality(view->vfx, view->quality);
}

/* Offscreen no frame takes real time, and a picture must be the same at every run. */
static void choose_quality(sw_view *view, int quality)
{
    sw_quality best = sw_quality_for_device(sw_gfx_describe(view->gfx));
    if (quality >= SW_QUALITY_LOW && quality <= SW_QUALITY_HIGH) {
        sw_renderer_set_quality(view->renderer, (sw_quality)quality);
    } else if (sw_platform_window(view->platform).offscreen) {
        sw_renderer_set_quality(view->renderer, best);
    } else {
        sw_renderer_set_automatic(view->renderer, best);
    }
    follow_renderer(view);
}

static sw_render_pace pace_of(const sw_view *view)
{
    int display = sw_platform_window(view->platform).refresh_rate;
    int limit = sw_int_or(view->preferences.frame_limit, display);
    bool vsync = view->preferences.vsync || SW_OS_WEB;
    return (sw_render_pace){vsync ? sw_int_min(limit, display) : limit, vsync};
}

/* Applies the preferences that no option overrides. */
static void apply_preferences(sw_view *view)
{
    const sw_preferences *preferences = &view->preferences;
    sw_platform_set_vsync(view->platform, preferences->vsync);
    sw_input_set_dead_zones(view->input, preferences->move_dead_zone, preferences->look_dead_zone);
    sw_vfx_set_flash(view->vfx, preferences->flash);
    sw_renderer_set_comfort(view->renderer, preferences->flash, preferences->shake);
    view->ui->text_scale = preferences->text_size;
    view->ui->calm = glm_clamp_zo(1 - preferences->flash);
    for (int bus = 0; bus <= SW_BUS_MASTER; bus++) {
        /* Squared, a slider's steps sound about even. */
        sw_audio_set_level(view->audio, bus, preferences->volumes[bus] * preferences->volumes[bus]);
    }
}

static void follow_language(whole_view *whole)
{
    sw_error error = {0};
    sw_language_update(&whole->language, &error);
    sw_view_complain(&whole->view, &error);
    whole->ui.translations = whole->language.translations;
    whole->view.languages = whole->language.codes;
    whole->view.language = whole->language.code;
}

static void choose_language(whole_view *whole, const char *code)
{
    sw_language_choose(&whole->language, code);
    if (code[0] && !sw_languages_match(whole->language.codes, code)) {
        sw_error_warn("there is no translation for the language \"%s\"; the system's is used",
                      code);
    }
    follow_language(whole);
}

const char *sw_view_translate(const sw_view *view, const char *words, char *out, size_t size)
{
    sw_ui_translate(view->ui, words, out, size);
    return out;
}

void sw_view_set_preferences(sw_view *view, const sw_preferences *preferences)
{
    sw_preferences old = view->preferences;
    view->preferences = *preferences;
    if (preferences->fullscreen != old.fullscreen) {
        sw_platform_set_fullscreen(view->platform, preferences->fullscreen);
    }
    if (preferences->width != old.width || preferences->height != old.height) {
        sw_platform_resize(view->platform, preferences->width, preferences->height);
    }
    if (strcmp(preferences->language, old.language) != 0) {
        choose_language((whole_view *)view, preferences->language);
    }
    if (preferences->quality != old.quality) {
        choose_quality(view, preferences->quality);
    }
    apply_preferences(view);
}

static sw_ui_binding name_binding(void *context, const char *action)
{
    whole_view *whole = context;
    int count = 0;
    const sw_action *actions = sw_input_actions(whole->view.input, &count);
    if (action[0] && sw_names_find(action, actions, count, sizeof *actions) < 0) {
        return (sw_ui_binding){.label = "?"};
    }
    sw_device device = sw_input_device(whole->view.input);
    whole->label = sw_input_label(whole->view.input, action, device);
    return (sw_ui_binding){whole->label.text[0] ? whole->label.text : NULL,
                           device == SW_DEVICE_PAD};
}

static float ground_height(void *context, sw_vec3 point)
{
    const sw_physics *ground = sw_view_shown(context)->ground;
    if (!ground) {
        return 0;
    }
    sw_cast down = {sw_vec3_raise(point, GROUND_ABOVE), sw_vec3_raise(point, -GROUND_BELOW)};
    sw_cast_hit hit;
    return sw_physics_cast(ground, &down, &hit) ? hit.point.y : -INFINITY;
}

static bool open_window(sw_view *view, sw_arena *arena, const sw_view_desc *desc, sw_error *error)
{
    sw_platform_desc window = {.title = desc->title,
                               .width = sw_int_or(desc->width, view->preferences.width),
                               .height = sw_int_or(desc->height, view->preferences.height),
                               .fullscreen = view->preferences.fullscreen && !desc->width,
                               .offscreen = desc->offscreen};
    if (sw_content_exists(view->content, ICON)) {
        window.icon = sw_content_image(view->content, ICON, NULL);
    }
    view->platform = sw_platform_create(arena, &window, error);
    if (!view->platform) {
        return false;
    }
    view->input = sw_platform_input(view->platform);
    view->width = sw_platform_window(view->platform).width;
    view->height = sw_platform_window(view->platform).height;
    view->gfx = sw_gfx_create(arena, &(sw_gfx_desc){view->content}, error);
    return view->gfx != NULL;
}

static bool open_painters(sw_view *view, sw_arena *arena, sw_error *error)
{
    sw_renderer_desc renderer = {.gfx = view->gfx, .content = view->content};
    view->renderer = sw_renderer_create(arena, &renderer, error);
    sw_vfx_desc vfx = {view->gfx, view->content, .ground = ground_height, .context = view,
                       .renderer = view->renderer};
    view->vfx = view->renderer ? sw_vfx_create(arena, &vfx, error) : NULL;
    view->draw = view->vfx ? sw_draw_create(arena, view->gfx, view->content, error) : NULL;
    return view->draw != NULL;
}

sw_view *sw_view_create(sw_arena *arena, const sw_view_desc *desc, sw_error *error)
{
    whole_view *whole = SW_NEW(arena, whole_view);
    sw_view *view = &whole->view;
    whole->name = sw_arena_text(arena, desc->name ? desc->name : "swarf");
    view->content = desc->content;
    view->preferences = desc->preferences ? *desc->preferences : sw_preferences_default();
    if (!open_window(view, arena, desc, error) || !open_painters(view, arena, error)) {
        return NULL;
    }
    whole->ui = (sw_ui){view->draw, view->content, name_binding, whole};
    view->ui = &whole->ui;
    whole->language = sw_language_create(arena, view->content);
    choose_language(whole, desc->language ? desc->language : view->preferences.language);
    choose_quality(view, desc->quality ? (int)*desc->quality : view->preferences.quality);
    sw_vfx_preload(view->vfx, view->renderer);
    bool offscreen = sw_platform_window(view->platform).offscreen;
    if (!offscreen) {
        sw_content_watch(view->content);
    }
    sw_audio_desc audio = {.content = view->content,
                           .output = offscreen ? SW_AUDIO_SILENT : SW_AUDIO_DEVICE};
    view->audio = sw_audio_create(arena, &audio, error);
    if (!view->audio) {
        return NULL;
    }
    /* Made last, the scenes end first, while the devices that they use still last. */
    view->scenes = sw_scenes_create(arena);
    apply_preferences(view);
    return view;
}

/* A look or a canvas keeps its last good version by itself, so this only finds out why. */
static bool check_change(sw_view *view, const sw_content_change *change, sw_error *error)
{
    if (change->problem) {
        return sw_error_set(error, "%s", change->problem);
    }
    if (!sw_file_ends_with(change->name, ".json")) {
        return true;
    }
    if (sw_starts_with(change->name, "ui/")) {
        return sw_canvas_check(view->content, change->name, error);
    }
    bool look = sw_starts_with(change->name, "levels/") || sw_starts_with(change->name, "looks/");
    return !look || !sw_content_exists(view->content, change->name) ||
           sw_look_check(view->content, change->name, error);
}

static void reload(whole_view *whole)
{
    sw_view *view = &whole->view;
    sw_content_changes changes = sw_content_poll(view->content);
    if (changes.count == 0) {
        return;
    }
    view->revision++;
    whole->notices.problem = (sw_error){0};
    view->ui->generation++;
    sw_error errors[5] = {0};
    bool shaders = false;
    bool sounds = false;
    bool words = false;
    for (int i = 0; i < changes.count; i++) {
        const char *name = changes.items[i].name;
        /* A shader and what it includes may have any name, but only a material's is JSON. */
        shaders |= !sw_file_ends_with(name, ".json") || sw_starts_with(name, "materials/");
        /* Looking at every sound takes hundreds of file calls. A cue may name one from a new bank.
         */
        sounds |= sw_starts_with(name, "sounds/") || sw_starts_with(name, "music/") ||
                  sw_starts_with(name, "cues/");
        words |= sw_starts_with(name, SW_LANGUAGE_FOLDER);
        sw_error error = {0};
        if (!check_change(view, &changes.items[i], &error)) {
            sw_error_add(&errors[3], "%s", error.message);
        }
    }
    if (shaders) {
        sw_renderer_reload(view->renderer, &errors[4]);
        sw_gfx_reload(view->gfx, &errors[0]);
    }
    sw_vfx_reload(view->vfx, changes, &errors[1]);
    if (words) {
        choose_language(whole, view->language);
    }
    if (sounds) {
        sw_audio_reload(view->audio, &errors[2]);
    }
    for (int i = 0; i < SW_COUNT(errors); i++) {
        sw_view_complain(view, &errors[i]);
    }
}

static void answer_keys(whole_view *whole)
{
    sw_view *view = &whole->view;
    view->debug ^= sw_input_pressed(view->input, "debug");
    whole->wants_screenshot |= sw_input_pressed(view->input, "screenshot");
    whole->wants_cubemap |= sw_input_pressed(view->input, "cubemap");
    if (sw_input_pressed(view->input, "fullscreen")) {
        view->preferences.fullscreen = !sw_platform_window(view->platform).fullscreen;
        sw_platform_set_fullscreen(view->platform, view->preferences.fullscreen);
    }
    /* A browser may refuse it, and ends it by itself. */
    if (SW_OS_WEB) {
        view->preferences.fullscreen = sw_page_is_fullscreen();
    }
}

void sw_view_update(sw_view *view, float seconds)
{
    whole_view *whole = (whole_view *)view;
    view->seconds = seconds;
    whole->shown.camera = NULL;
    seconds = glm_clamp(seconds, 0, SW_LONGEST_FRAME);
    sw_input_set_typing(view->input, view->ui->typing);
    view->ui->typing = false;
    sw_platform_poll(view->platform, seconds);
    answer_keys(whole);
    view->width = sw_platform_window(view->platform).width;
    view->height = sw_platform_window(view->platform).height;
    whole->notices.line_seconds -= seconds;
    whole->until_reload -= seconds;
    if (whole->until_reload <= 0) {
        whole->until_reload =
            sw_platform_window(view->platform).offscreen ? OFFSCREEN_RELOAD_INTERVAL : 0;
        reload(whole);
    }
    if (whole->language.stale) {
        follow_language(whole);
    }
    bool changed = sw_scenes_update(view->scenes, seconds);
    for (int i = 0; changed && i < MOST_SCENE_CHANGES; i++) {
        sw_input_flush(view->input);
        sw_input_capture_mouse(view->input, false);
        sw_audio_set_paused(view->audio, false);
        changed = sw_scenes_update(view->scenes, 0);
    }
    sw_audio_update(view->audio, seconds);
}

bool sw_view_screenshot(sw_view *view, const char *path, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_image image = sw_image_create(scratch, view->width, view->height);
    sw_gfx_read(view->gfx, NULL, image.pixels);
    bool saved = sw_image_save(&image, path, error);
    sw_arena_destroy(scratch);
    return saved;
}

bool sw_view_cubemap(sw_view *view, const char *path, sw_error *error)
{
    const sw_camera *camera = sw_view_shown(view)->camera;
    if (!camera) {
        return sw_error_set(error, "%s: there is no world on screen to capture", path);
    }
    return sw_renderer_save_cubemap(view->renderer, camera->position, CUBEMAP_FACE, path, error);
}

/* Saves a picture under the date, in a folder of the player's data, or as a download. */
static void save_dated(whole_view *whole, const char *kind,
                       bool (*save)(sw_view *view, const char *path, sw_error *error))
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *folder = sw_file_user_folder(scratch, SW_USER_DATA, whole->name);
    char date[sizeof "2000-01-01_00-00-00"] = "";
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d_%H-%M-%S", localtime(&now));
    const char *stem = sw_arena_format(scratch, "%s/%s/%s", folder ? folder : ".", kind, date);
    const char *path = sw_arena_format(scratch, "%s.png", stem);
    for (int copy = 2; sw_file_stat(path).exists; copy++) {
        path = sw_arena_format(scratch, "%s_%d.png", stem, copy);
    }
    sw_error error = {0};
    bool saved = save(&whole->view, path, &error);
    if (saved && SW_OS_WEB) {
        sw_page_download(path);
        sw_os_remove(path);
    } else {
        sw_view_notify(
            &whole->view,
            saved ? sw_arena_format(scratch, SW_WORDS("Saved {1}") SW_WITH SW_VERBATIM "%s", path)
                  : error.message);
    }
    sw_arena_destroy(scratch);
}

void sw_view_draw(sw_view *view)
{
    whole_view *whole = (whole_view *)view;
    sw_gfx_begin_frame(view->gfx, view->width, view->height);
    sw_gfx_begin_pass(view->gfx, &(sw_gfx_pass){.clear_color = true, .color = {0, 0, 0, 1}});
    sw_renderer_set_pace(view->renderer, pace_of(view));
    sw_scenes_draw(view->scenes);
    follow_renderer(view);
    if (whole->wants_screenshot) {
        whole->wants_screenshot = false;
        save_dated(whole, "screenshots", sw_view_screenshot);
    }
    if (whole->wants_cubemap) {
        whole->wants_cubemap = false;
        save_dated(whole, "cubemaps", sw_view_cubemap);
    }
    sw_notices_draw(&whole->notices, view);
}

static bool is_active(const sw_input *input, const char *action)
{
    return sw_input_held(input, action) || sw_input_pressed(input, action);
}

sw_ui_input sw_view_menu_input(const sw_view *view)
{
    return sw_view_menu_input_of(view, view->input);
}

sw_ui_input sw_view_menu_input_of(const sw_view *view, const sw_input *input)
{
    bool has_mouse = input == view->input || sw_input_device(input) == SW_DEVICE_KEYBOARD;
    sw_pointer pointer = sw_input_pointer(has_mouse ? view->input : input);
    return (sw_ui_input){
        .pointer = pointer.position,
        .pointer_moved = pointer.moved || pointer.pressed,
        .pointer_down = pointer.down || pointer.pressed,
        .wheel = pointer.wheel,
        .right = is_active(input, "menu_right") - is_active(input, "menu_left"),
        .down = is_active(input, "menu_down") - is_active(input, "menu_up"),
        .accept = is_active(input, "menu_accept"),
        .back = sw_input_pressed(input, "menu_back"),
        .pad = sw_input_device(input) == SW_DEVICE_PAD,
        .typed = sw_input_typed(input),
    };
}

void sw_view_notify(sw_view *view, const char *text)
{
    sw_notices *notices = &((whole_view *)view)->notices;
    sw_error_set(&notices->line, "%s", text);
    notices->line_seconds = NOTICE_SECONDS;
}

void sw_view_warn(sw_view *view, const sw_error *error)
{
    if (error->message[0]) {
        char english[SW_ERROR_SIZE];
        sw_error_warn("%s", sw_words_english(error->message, english, sizeof english));
        sw_view_notify(view, error->message);
    }
}

void sw_view_complain(sw_view *view, const sw_error *error)
{
    sw_error *problem = &((whole_view *)view)->notices.problem;
    if (error->message[0] && !strstr(problem->message, error->message)) {
        sw_error_warn("%s", error->message);
        sw_error_add(problem, "%s", error->message);
    }
}

const char *sw_view_problem(const sw_view *view)
{
    const char *message = ((const whole_view *)view)->notices.problem.message;
    return message[0] ? message : NULL;
}
