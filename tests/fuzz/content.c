/* Content schemas. An input is a file's name and then its text, which takes that file's place as
 * with --content. The target "content" has the view's formats, and "rules" all that a mode reads:
 * ability books and tuning. */
#include "fuzz/fuzz.h"

#include <swarf/names.h>
#include <swarf/vfx.h>

#include "app/shell/shell.h"
#include "shell/shell.h"
#include "view/devices.h"
#include "view/stage/stage.h"
#include "view/ui/ui.h"
#include "view/vfx/vfx.h"

enum {
    FRAMES = 6,
    RULES_TICKS = 4 * SW_TICK_RATE,
    LATEST_START = 5
};

typedef struct workshop {
    sw_content *content;
    sw_view *view;
    const sw_snapshot *nothing;
    const char *overlay;
    sw_texts names;
    const sw_mode **modes; /* that reads each file, for "rules" */
} workshop;

typedef struct subject {
    const workshop *shop;
    sw_arena *arena;
    const char *name, *path;
    size_t size;
    sw_error error;
} subject;

static bool use_effect(subject *file)
{
    sw_view *view = file->shop->view;
    if (!sw_vfx_check(view->content, file->name, &file->error)) {
        return false;
    }
    sw_vfx_desc desc = {view->gfx, view->content, SW_QUALITY_HIGH, .max_particles = 256};
    sw_vfx *vfx = sw_vfx_create(file->arena, &desc, &file->error);
    char *effect = sw_arena_text(file->arena, sw_file_name(file->name));
    *strrchr(effect, '.') = '\0';
    sw_render_frame frame = {.camera = {{{0, 1, -4}}}};
    sw_vfx_play(vfx, &(sw_vfx_shot){effect});
    for (int i = 0; i < FRAMES; i++) {
        sw_vfx_attach(vfx, &(sw_actor){1, .effect = effect, .position = {{(float)i, 1, 0}},
                                       .rotation = glms_quat_identity(), .scale = {{1, 1, 1}}});
        sw_vfx_update(vfx, frame.camera.position, SW_LONGEST_FRAME * (float)i / FRAMES);
    }
    sw_vfx_fill_frame(vfx, &frame);
    sw_renderer_update(view->renderer, NULL, file->shop->nothing, 1, 0);
    sw_renderer_draw(view->renderer, &frame);
    return true;
}

/* Any word of the file may be a gauge, a marker or an event, so each becomes all three. */
static void show_words(subject *file, sw_canvas *canvas, sw_canvas_frame *frame)
{
    sw_gauge *gauges = SW_ARRAY(file->arena, sw_gauge, SW_MAX_GAUGES);
    sw_marker *markers = SW_ARRAY(file->arena, sw_marker, SW_MAX_GAUGES);
    sw_random random = sw_random_seed(file->size);
    char *text = sw_file_read_text(file->arena, file->path, SW_JSON_MAX_FILE, NULL);
    for (int count = 0; text && count < SW_MAX_GAUGES;) {
        const char *word = strsep(&text, "\"{}[]:,!\n ");
        if (word[0] && sw_random_chance(&random, 0.2f)) {
            gauges[count] = (sw_gauge){word, count % 4, count % 3, count % 2 ? word : NULL};
            markers[count] = (sw_marker){word, .value = 0.5f};
            sw_canvas_event(canvas, &(sw_event){word, .value = 5, .text = word});
            frame->gauge_count = frame->marker_count = ++count;
        }
    }
    frame->gauges = gauges;
    frame->markers = markers;
}

static bool use_canvas(subject *file)
{
    sw_view *view = file->shop->view;
    if (!sw_canvas_check(view->content, file->name, &file->error)) {
        return false;
    }
    sw_ui *ui = SW_NEW(file->arena, sw_ui);
    *ui = (sw_ui){view->draw, view->content};
    sw_canvas *canvas = sw_canvas_create(file->arena, ui, file->name, &file->error);
    if (!canvas) {
        return false;
    }
    sw_ui_input input = {0};
    sw_canvas_frame frame = {SW_LONGEST_FRAME, view->width, view->height,
                             .view_projection = glms_mat4_identity(), .input = &input};
    show_words(file, canvas, &frame);
    for (int i = 0; i < FRAMES; i++) {
        input = (sw_ui_input){.down = i == 1, .right = i == 2, .accept = i == 3, .wheel = i == 4};
        sw_canvas_update(canvas, &frame);
    }
    sw_draw_begin(view->draw, view->width, view->height);
    sw_canvas_draw(canvas);
    sw_draw_end(view->draw);
    return true;
}

static bool use_look(subject *file)
{
    return sw_look_check(file->shop->content, file->name, &file->error);
}

static bool use_cues(subject *file)
{
    return sw_cues_check(file->shop->content, file->name, &file->error);
}

static bool use_audio(subject *file)
{
    sw_audio_desc desc = {file->shop->content, SW_AUDIO_SILENT};
    sw_audio *audio = sw_audio_create(file->arena, &desc, &file->error);
    char *piece = sw_arena_text(file->arena, sw_file_name(file->name));
    *strrchr(piece, '.') = '\0';
    return audio && (file->name[0] == 's' ? sw_audio_load(audio, piece, &file->error)
                                          : sw_audio_set_music(audio, piece, &file->error));
}

static bool use_menus(subject *file)
{
    return sw_shell_check(scrapstorm_game(), file->shop->content, &file->error);
}

static const struct {
    const char *folder;
    bool (*use)(subject *file);
} formats[] = {{"effects/", use_effect}, {"ui/", use_canvas},  {"levels/", use_look},
               {"looks/", use_look},     {"cues/", use_cues},  {"sounds/", use_audio},
               {"music/", use_audio},    {"menus/", use_menus}};

static int format_of(const char *name)
{
    for (int i = 0; i < SW_COUNT(formats); i++) {
        if (strncmp(name, formats[i].folder, strlen(formats[i].folder)) == 0) {
            return i;
        }
    }
    return -1;
}

static bool use_rules(subject *file, const sw_mode *mode)
{
    sw_sim_desc desc = {mode, file->shop->content, {1, (int)(file->size % LATEST_START) + 1}};
    sw_sim *sim = sw_sim_create(file->arena, &desc, &file->error);
    if (!sim) {
        desc.setup.start = 0;
        sim = sw_sim_create(file->arena, &desc, &file->error);
    }
    for (int i = 0; sim && i < RULES_TICKS; i++) {
        sw_command command = sw_sim_bot_for(sim, 0);
        sw_sim_tick(sim, &command);
    }
    if (sim) {
        sw_sim_snapshot(sim, sw_snapshot_create(file->arena));
        assert_true(isfinite(glms_vec3_norm2(sw_sim_status(sim).player)));
    }
    return sim != NULL;
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    const workshop *shop = state;
    sw_bytes text;
    int index = fuzz_split_named(input, shop->names, &text);
    if (index < 0) {
        return false;
    }
    const char *name = shop->names.items[index];
    subject file = {shop, arena, name, sw_arena_format(arena, "%s/%s", shop->overlay, name),
                    text.size};
    fuzz_write(file.path, text);
    bool accepted =
        shop->view ? formats[format_of(name)].use(&file) : use_rules(&file, shop->modes[index]);
    assert_true(accepted || file.error.message[0]);
    remove(file.path);
    return accepted;
}

/* A mode's files have its name in theirs: "abilities/arena.json", "arena/waves.json". */
static const sw_mode *reader_of(const char *name)
{
    const sw_game *game = scrapstorm_game();
    for (int i = 0; i < game->mode_count && format_of(name) < 0; i++) {
        if (strstr(name, game->modes[i]->rules->name)) {
            return game->modes[i]->rules;
        }
    }
    return NULL;
}

static workshop *open_workshop(fuzz_seeds *seeds, bool rules)
{
    workshop *shop = SW_NEW(test_arena(), workshop);
    shop->overlay = test_scratch("overlay");
    shop->nothing = sw_snapshot_create(test_arena());
    shop->content = fuzz_game_content(shop->overlay);
    shop->view = rules ? NULL : fuzz_view(shop->content);
    sw_texts files = sw_content_list(shop->content, test_arena(), "", ".json");
    shop->names.items = SW_ARRAY(test_arena(), const char *, files.count);
    shop->modes = SW_ARRAY(test_arena(), const sw_mode *, files.count);
    for (int i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        if (rules ? reader_of(name) != NULL : format_of(name) >= 0) {
            shop->modes[shop->names.count] = reader_of(name);
            shop->names.items[shop->names.count++] = name;
            fuzz_seed_named(seeds, name, sw_content_text(shop->content, test_arena(), name, NULL));
        }
    }
    return shop;
}

static void *open_content(fuzz_seeds *seeds)
{
    return open_workshop(seeds, false);
}

static void *open_rules(fuzz_seeds *seeds)
{
    return open_workshop(seeds, true);
}

const fuzz_target fuzz_content = {"content", open_content, feed, .textual = true};
const fuzz_target fuzz_rules = {"rules", open_rules, feed, .textual = true};
