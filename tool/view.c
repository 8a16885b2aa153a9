/* swarf view: its options, and the loop round the viewer. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/names.h>
#include <swarf/vfx.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "commands.h"
#include "cooker/cooker.h"
#include "core/output.h"
#include "view/devices.h"
#include "view/vfx/vfx.h"
#include "viewer/viewer.h"

enum {
    FRAME_RATE = 60,
    FRAMES_BETWEEN_LOOKS = 15
};

static const float effect_moment = 0.2f; /* seconds into an effect that a screenshot shows */
static const float longest_wait = 30;    /* seconds that an effect is run on for one */

typedef struct request {
    const char *path, *screenshot, *content, *game;
    const char *clip, *other_clip;
    int size[2];
    int quality;
    float time; /* negative if not given */
    viewer_settings settings;
    /* Content knows a model by one file, so one with borrowed clips is cooked here instead. */
    const char *clips, *cooked;
    sw_stamp stamp;
    sw_arena *cooking;
} request;

static bool cook_with_clips(request *asked, sw_error *error)
{
    sw_arena_reset(asked->cooking);
    cooker_result result;
    bool ok = cooker_run(asked->cooking, asked->path, (cooker_options){.clips = asked->clips},
                         &result, error);
    fprintf(stderr, "%s%s%s", result.warnings, result.notes, result.advice);
    asked->stamp = result.stamp;
    sw_stamp_add(asked->cooking, &asked->stamp, asked->path);
    sw_stamp_add(asked->cooking, &asked->stamp, asked->clips);
    return ok && sw_file_write(asked->cooked, result.bytes.data, result.bytes.size, error);
}

static void remove_folder(void *path)
{
    sw_os_remove(path);
}

/* Returns the file to show, or NULL. */
static const char *prepare_file(sw_arena *arena, request *asked, sw_error *error)
{
    if (!asked->clips) {
        return asked->path;
    }
    char *folder = SW_ARRAY(arena, char, SW_OS_PATH);
    if (!sw_os_make_temporary(folder)) {
        sw_error_set(error, "swarf view: there is no temporary folder to cook into");
        return NULL;
    }
    sw_arena_defer(arena, remove_folder, folder);
    asked->cooked = sw_arena_format(arena, "%s/borrower" SW_COOKED_ENDING, folder);
    asked->cooking = sw_arena_create(arena);
    return cook_with_clips(asked, error) ? asked->cooked : NULL;
}

static void follow_clips(request *asked)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error error = {0};
    if (!sw_stamp_holds(scratch, &asked->stamp) && !cook_with_clips(asked, &error)) {
        command_failed(&error);
    }
    sw_arena_destroy(scratch);
}

/* An effect in FOLDER/effects finds its textures and models in FOLDER. */
static sw_content *open_content(sw_arena *arena, request *asked, bool is_effect, sw_error *error)
{
    const char *game = command_find_game(arena, asked->game);
    const char *folder = sw_file_folder(arena, sw_cooked_absolute(arena, asked->path));
    sw_content_desc desc = {.game = sw_file_name(game), .overlay = asked->content};
    if (is_effect && strcmp(sw_file_name(folder), "effects") == 0) {
        desc.folder = sw_file_folder(arena, folder);
    }
    sw_content *content = sw_content_create(arena, &desc, error);
    const char *name = is_effect ? "effects/" VIEWER_EFFECT ".json" : VIEWER_MODEL;
    const char *path = content ? prepare_file(arena, asked, error) : NULL;
    bool ok = path && sw_content_mount(content, name, path, error) &&
              (is_effect ? sw_vfx_check(content, name, error)
                         : sw_content_model(content, name, error) != NULL);
    return ok ? content : NULL;
}

/* Returns an exit status. A time or borrowed clips alone mean the first clip, and a clip alone its
 * middle. */
static int choose_clips(request *asked, const sw_model *model)
{
    const char *names[] = {asked->clip, asked->other_clip};
    int *places[] = {&asked->settings.clip, &asked->settings.other_clip};
    for (int i = 0; i < SW_COUNT(names); i++) {
        const sw_model_clip *clip = sw_model_find_clip(model, names[i]);
        if (names[i] && !clip) {
            return command_lacks_clip(asked->path, model, names[i]);
        }
        *places[i] = clip ? (int)(clip - model->clips) : -1;
    }
    const char *morph = asked->settings.morph;
    if (morph && sw_model_find_morph(model, morph) < 0) {
        const char *nearest =
            sw_names_nearest(morph, model->morphs, model->morph_count, sizeof *model->morphs);
        sw_error error = {0};
        sw_error_set(&error, "%s: has no morph \"%s\"%s%s", asked->path, morph,
                     nearest ? "; the nearest is " : "", nearest ? nearest : "");
        return command_failed(&error);
    }
    if ((asked->time >= 0 || asked->clips) && !asked->clip && model->clip_count > 0) {
        asked->settings.clip = 0;
    }
    if (asked->time < 0 && asked->screenshot && asked->settings.clip >= 0) {
        asked->time = model->clips[asked->settings.clip].seconds / 2;
    }
    asked->settings.time = glm_max(asked->time, 0);
    asked->settings.paused = asked->time >= 0;
    return SW_EXIT_DONE;
}

static void run_window(sw_view *view, const viewer *scene, request *asked)
{
    double last = sw_platform_seconds();
    for (unsigned frame = 0; !scene->done && !sw_platform_window(view->platform).closing; frame++) {
        if (frame % FRAMES_BETWEEN_LOOKS == 0) {
            follow_clips(asked);
        }
        sw_view_draw(view);
        sw_platform_present(view->platform);
        sw_platform_limit(view->platform, FRAME_RATE);
        double now = sw_platform_seconds();
        sw_view_update(view, (float)(now - last));
        last = now;
    }
}

static bool show(sw_arena *arena, request *asked, const sw_view_desc *desc, bool is_effect,
                 sw_error *error)
{
    sw_view *view = sw_view_create(arena, desc, error);
    if (!view) {
        return false;
    }
    if (!asked->screenshot && sw_platform_window(view->platform).offscreen) {
        return sw_error_set(error, "swarf view: there is no display; use --screenshot FILE.png");
    }
    viewer *scene = viewer_push(view, sw_file_name(asked->path), is_effect, asked->settings);
    sw_view_update(view, 0);
    if (is_effect && (asked->screenshot || asked->time >= 0)) {
        float moment = asked->time >= 0 ? glm_min(asked->time, longest_wait) : effect_moment;
        for (int frame = 0; frame < (int)roundf(moment * FRAME_RATE); frame++) {
            sw_view_update(view, 1.0f / FRAME_RATE);
        }
        scene->settings.paused = true;
    }
    if (!asked->screenshot) {
        run_window(view, scene, asked);
        return true;
    }
    sw_view_draw(view);
    /* Only after drawing is it known which pictures are read. */
    sw_texts read = sw_content_sources(view->content, arena);
    for (int i = 0, capacity = read.count; i < asked->stamp.count; i++) {
        const char *path = sw_stamp_resolve(arena, asked->stamp.sources[i]);
        if (path) {
            SW_APPEND(arena, read.items, read.count, capacity, path);
        }
    }
    return sw_output_check(asked->screenshot, sw_output_png, read, error) &&
           sw_view_screenshot(view, asked->screenshot, error);
}

static int view_file(sw_arena *arena, request *asked)
{
    sw_quality quality = (sw_quality)asked->quality;
    sw_view_desc desc = {.title = sw_file_name(asked->path),
                         .width = asked->size[0],
                         .height = asked->size[1],
                         .quality = asked->quality >= 0 ? &quality : NULL,
                         .offscreen = asked->screenshot != NULL};
    sw_error error = {0};
    bool is_effect = sw_file_ends_with(asked->path, ".json");
    desc.content = open_content(arena, asked, is_effect, &error);
    if (!desc.content) {
        return command_failed(&error);
    }
    int status = is_effect
                     ? SW_EXIT_DONE
                     : choose_clips(asked, sw_content_model(desc.content, VIEWER_MODEL, NULL));
    if (status == SW_EXIT_DONE && !show(arena, asked, &desc, is_effect, &error)) {
        return command_failed(&error);
    }
    return status;
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    request asked = {.quality = -1, .time = -1};
    viewer_settings *settings = &asked.settings;
    *settings = (viewer_settings){.amount = 0.5f, .weight = 1, .yaw = 30, .pitch = 20, .zoom = 1};
    const sw_option options[] = {
        {"--clip", NULL, "NAME", "play this clip", .text = &asked.clip},
        {"--clips", NULL, "OTHER", "with this file's clips, fitted to it", .text = &asked.clips},
        {"--time", NULL, "S", "hold the clip or the effect at this time", .number = &asked.time,
         .max = SW_MODEL_MAX_SECONDS},
        {"--blend", NULL, "NAME", "blend in a second clip", .text = &asked.other_clip},
        {"--amount", NULL, "0..1", "of the second clip (0.5)", .number = &settings->amount,
         .max = 1},
        {"--morph", NULL, "NAME", "hold this morph target at a weight", .text = &settings->morph},
        {"--weight", NULL, "W", "of that morph (1)", .number = &settings->weight, .min = -10,
         .max = 10},
        {"--skeleton", .help = "show the joints", .flag = &settings->skeleton},
        {"--colliders", .help = "show colliders and entities", .flag = &settings->colliders},
        {"--navmesh", .help = "show the navmesh, baking one if need be",
         .flag = &settings->navmesh},
        {"--no-grid", .help = "leave out the floor's grid", .flag = &settings->no_grid},
        {"--yaw", NULL, "DEGREES", "look from this far round from the front (30)",
         .number = &settings->yaw, .min = -360, .max = 360},
        {"--pitch", NULL, "DEGREES", "look from this far above (20)", .number = &settings->pitch,
         .min = -89, .max = 89},
        {"--zoom", NULL, "FACTOR", "come closer (1)", .number = &settings->zoom, .min = 0.05,
         .max = 100},
        {"--screenshot", NULL, "F.png", "save one picture and end; needs no display",
         .text = &asked.screenshot},
        {"--size", NULL, "WxH", "of the picture (1280x720)", .size = asked.size, .min = 1,
         .max = SW_MAX_WINDOW_SIDE},
        {"--quality", NULL, "NAME", "low, medium or high", .choice = &asked.quality,
         .choices = sw_quality_names},
        {"--content", NULL, "DIR", "content to lay over the game's", .text = &asked.content},
        {"--game", NULL, "PROGRAM", "the game whose content is used", .text = &asked.game},
    };
    sw_texts files = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, 1};
    if (!command_parse(self, arena, arguments, syntax, &files, &status)) {
        return status;
    }
    sw_error error = {0};
    if (asked.screenshot &&
        !sw_output_check(asked.screenshot, sw_output_png,
                         sw_output_add_folder(arena, files, asked.content), &error)) {
        return command_misused(self, error.message);
    }
    asked.path = files.items[0];
    asked.quality = asked.quality < 0 && asked.screenshot ? SW_QUALITY_HIGH : asked.quality;
    settings->yaw = glm_rad(settings->yaw);
    settings->pitch = glm_rad(settings->pitch);
    settings->keys = !asked.screenshot;
    return view_file(arena, &asked);
}

const command view_command = {"view", "FILE [--clip NAME] [--time S] [--screenshot F.png]",
                              "Shows a model, a level or an effect, and follows changes to it.",
                              run};
