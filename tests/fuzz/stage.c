/* A stranger's replay on the real stage. The input steers a make-believe mode that fills snapshots
 * and events with the game's own names in the wrong places, bad names and extreme numbers. That is
 * recorded and then watched, so the stage gets just what a file can hold. */
#include <ctype.h>

#include "fuzz/fuzz.h"

#include <swarf/names.h>

#include "app/viewer/viewer.h"
#include "game/forgery.h"
#include "shell/shell.h"

enum {
    TICKS = 5,
    FRAMES = 4,
    SEED_SIZE = 3000,
    SEEDS_A_MODE = 3,
    CLIPS = 3,
    FLOOD = 255 /* the byte that asks for as many of a thing as fit */
};

typedef enum name_kind {
    MODELS,
    EFFECTS,
    MUSIC,
    PARTS, /* clips and joints */
    WORDS, /* all in the mode's HUD and cue files: events, gauges and markers among them */
    NAME_KINDS
} name_kind;

typedef struct theatre {
    sw_view *view;
    sw_names *names[NAME_KINDS];
    sw_names **words; /* for each mode */
    const char *path;
    sw_bytes script; /* what is left of the input */
    const char *clips[SW_MAX_CROWDS][CLIPS];
} theatre;

static theatre house;

static int next_byte(void)
{
    if (house.script.size == 0) {
        return 0;
    }
    house.script.size--;
    return *house.script.data++;
}

static float next_number(void)
{
    static const float extremes[] = {1e5f, -1e5f, 1e-4f, 0.002f, -0.002f, 3000, -3000, 1, -1, 90};
    int byte = next_byte();
    return byte < 32    ? 0
           : byte < 128 ? (float)(byte - 32) / 96
           : byte < 216 ? (float)(byte - 172) / 4
                        : extremes[byte % SW_COUNT(extremes)];
}

static void next_numbers(void *floats, size_t size)
{
    for (size_t i = 0; i < size / sizeof(float); i++) {
        ((float *)floats)[i] = next_number();
    }
}

#define FILL(field) next_numbers(&(field), sizeof(field))

static const char *next_name(name_kind kind)
{
    static const char *const bad[] = {
        "",     "/",    "..",    "../x", "%s%n", "{score}",  "{@",      "$1", "\x01", "\x02\x03",
        "\xff", "\xc3", "a\n\n", "世界", "ui",   "\xf0\x9f", "models/", "#",  "-",    "0"};
    int choice = next_byte();
    int index = next_byte() + 256 * (choice & 3);
    if (choice < 64) {
        return NULL;
    }
    if (choice >= 240) {
        return bad[index % SW_COUNT(bad)];
    }
    const sw_names *names = house.names[choice >= 220 ? choice % NAME_KINDS : (int)kind];
    return sw_names_name(names, index % sw_names_count(names));
}

/* Returns a small count, or now and then `most`. */
static int next_count(int few, int most)
{
    int byte = next_byte();
    return byte == FLOOD ? most : byte % (few + 1);
}

static uint32_t next_id(void)
{
    int byte = next_byte();
    return byte < 240 ? (uint32_t)byte % 8 : (uint32_t)byte * 0x01010101u;
}

static sw_playback next_playback(void)
{
    sw_playback playback = {next_name(PARTS)};
    FILL(playback.time);
    FILL(playback.fade);
    playback.loop = next_byte() & 1;
    return playback;
}

static void add_actor(sw_snapshot *out)
{
    sw_actor actor = {next_id()};
    actor.model = next_name(MODELS);
    actor.effect = next_name(EFFECTS);
    actor.parent = next_id();
    actor.joint = next_name(PARTS);
    actor.base = next_playback();
    actor.upper = next_playback();
    actor.flags = (uint32_t)next_byte();
    actor.marker = next_name(WORDS);
    FILL(actor.position);
    FILL(actor.rotation);
    FILL(actor.scale);
    FILL(actor.aim_yaw);
    FILL(actor.aim_pitch);
    FILL(actor.tint);
    FILL(actor.glow);
    FILL(actor.outline);
    FILL(actor.transparency);
    FILL(actor.marker_value);
    FILL(actor.marker_height);
    /* These reuse what has been read, so that the inputs in found/ keep their meaning. */
    actor.layers[0] = (sw_clip_layer){actor.base, actor.joint, actor.tint.r, actor.base.loop};
    actor.layers[1].playback = (sw_playback){actor.upper.loop ? "gait" : NULL, actor.upper.time,
                                             .speed = actor.tint.g, .bearing = actor.tint.b};
    sw_snapshot_add_actor(out, &actor);
    for (int count = next_count(2, 2); count > 0; count--) {
        sw_joint_pose pose = {next_name(PARTS)};
        pose.joint = pose.joint ? pose.joint : "hand.R";
        pose.mode = next_byte() & 1 ? SW_JOINT_REACH : SW_JOINT_PLACE;
        FILL(pose.position);
        FILL(pose.rotation);
        sw_snapshot_add_joint_pose(out, &pose);
    }
    /* Each copy rides on the one before. */
    for (int copies = next_count(0, SW_MAX_ACTORS); copies > 0; copies--) {
        actor.parent = actor.parent ? actor.id : 0;
        actor.id++;
        sw_snapshot_add_actor(out, &actor);
    }
}

static void add_crowd(sw_snapshot *out)
{
    const char **clips = house.clips[out->crowd_count];
    sw_crowd crowd = {next_name(MODELS), clips, CLIPS};
    for (int i = 0; i < CLIPS; i++) {
        clips[i] = next_name(PARTS);
    }
    FILL(crowd.glow);
    crowd.count = next_count(3, 3);
    sw_crowd_member *members = sw_snapshot_add_crowd(out, &crowd);
    for (int i = 0; members && i < crowd.count; i++) {
        members[i] = (sw_crowd_member){.id = next_id()};
        FILL(members[i].position);
        FILL(members[i].yaw);
        FILL(members[i].pitch);
        members[i].phase = (uint16_t)(next_byte() * 257);
        members[i].clip = (uint8_t)next_byte();
        members[i].from_clip = (uint8_t)next_byte();
        members[i].from_share = (uint8_t)next_byte();
    }
}

static void add_gauge(sw_snapshot *out)
{
    const char *name = next_name(WORDS);
    double value = next_number();
    double max = next_number();
    value = next_byte() < 224 ? value : value * value * value;
    sw_snapshot_add_titled_gauge(out, name ? name : "score", value, max, next_name(WORDS));
}

static void snapshot(const void *state, sw_snapshot *out)
{
    (void)state;
    out->level = next_name(MODELS);
    out->look = next_name(MODELS);
    out->music = next_name(MUSIC);
    out->focus.actor = next_id();
    out->focus.cut = (uint32_t)next_byte() / 200;
    FILL(out->intensity);
    FILL(out->origin);
    FILL(out->focus.position);
    FILL(out->focus.yaw);
    FILL(out->focus.pitch);
    FILL(out->focus.zoom);
    for (int count = next_count(8, 8); count > 0; count--) {
        add_actor(out);
    }
    for (int count = next_count(1, SW_MAX_CROWDS); count > 0; count--) {
        add_crowd(out);
    }
    for (int count = next_count(3, SW_MAX_LIGHTS); count > 0; count--) {
        sw_light light;
        FILL(light);
        sw_snapshot_add_light(out, &light);
    }
    for (int count = next_count(40, SW_MAX_GAUGES); count > 0; count--) {
        add_gauge(out);
    }
}

static void tick(void *sim, const sw_command *command)
{
    (void)command;
    for (int count = next_count(20, 20); count > 0; count--) {
        sw_event event = {next_name(WORDS)};
        event.text = next_name(WORDS);
        event.actor = next_id();
        FILL(event.position);
        FILL(event.direction);
        FILL(event.value);
        for (int copies = 1 + next_count(0, SW_MAX_EVENTS); copies > 0; copies--) {
            sw_sim_emit(sim, &event);
        }
    }
}

static sw_replay *record(sw_arena *arena)
{
    forge_replay((sw_mode){"stranger", .tick = tick, .snapshot = snapshot}, house.view->content,
                 TICKS, house.path);
    sw_error error = {0};
    sw_replay *replay = sw_replay_open(arena, house.path, &error);
    assert_ok(replay, &error);
    return replay;
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    (void)state;
    const sw_game *game = scrapstorm_game();
    sw_view *view = house.view;
    house.script = input;
    int mode = next_byte() % game->mode_count;
    house.names[WORDS] = house.words[mode];
    sw_preferences preferences = view->preferences;
    preferences.quality = next_byte() % (SW_QUALITY_HIGH + 1);
    sw_view_set_preferences(view, &preferences);
    view->debug = next_byte() >= 224;

    sw_error error = {0};
    sw_viewer *viewer =
        sw_viewer_push(sw_scenes_arena(view->scenes),
                       &(sw_viewer_desc){view, game->modes[mode], record(arena)}, &error);
    assert_ok(viewer, &error);
    sw_view_update(view, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        sw_view_update(view, SW_TICK * (TICKS + 0.1f) / FRAMES);
        sw_view_draw(view);
    }
    bool watched = sw_scenes_count(view->scenes) == 1 && sw_viewer_over(viewer);
    sw_scenes_clear(view->scenes);
    sw_view_update(view, 0);
    return watched;
}

static void learn_files(name_kind kind, const char *folder)
{
    sw_texts files = sw_content_list(house.view->content, test_arena(), folder, ".json");
    for (int i = 0; i < files.count; i++) {
        char *name = sw_arena_text(test_arena(), sw_file_name(files.items[i]));
        *strrchr(name, '.') = '\0';
        sw_names_set(house.names[kind], name, name);
    }
}

static void learn_models(void)
{
    sw_content *content = house.view->content;
    sw_texts models = sw_content_list(content, test_arena(), "", ".model");
    for (int i = 0; i < models.count; i++) {
        sw_names_set(house.names[MODELS], models.items[i], NULL);
        const sw_model *model = sw_content_model(content, models.items[i], NULL);
        assert_non_null(model);
        for (int j = 0; j < model->joint_count; j++) {
            sw_names_set(house.names[PARTS], model->joints[j].name, NULL);
        }
        for (int j = 0; j < model->clip_count; j++) {
            sw_names_set(house.names[PARTS], model->clips[j].name, NULL);
        }
    }
}

static void learn_words(sw_names *words, const char *file)
{
    char *text = file ? sw_content_text(house.view->content, test_arena(), file, NULL) : NULL;
    while (text) {
        const char *word = strsep(&text, "\"{}:!$ ");
        if (islower((unsigned char)word[0])) {
            sw_names_set(words, word, NULL);
        }
    }
}

static void *open_target(fuzz_seeds *seeds)
{
    const sw_game *game = scrapstorm_game();
    house = (theatre){fuzz_view(fuzz_game_content(NULL)),
                      .words = SW_ARRAY(test_arena(), sw_names *, game->mode_count),
                      .path = test_scratch("stranger.replay")};
    for (int kind = 0; kind < WORDS; kind++) {
        house.names[kind] = sw_names_create(test_arena());
    }
    learn_models();
    learn_files(EFFECTS, "effects");
    learn_files(MUSIC, "music");
    for (int i = 0; i < game->mode_count; i++) {
        const sw_stage_desc *stage = &game->modes[i]->stage;
        house.words[i] = sw_names_create(test_arena());
        learn_words(house.words[i], stage->hud);
        for (int file = 0; file < SW_MAX_CUE_FILES; file++) {
            learn_words(house.words[i], stage->cues[file]);
        }
    }
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < game->mode_count * SEEDS_A_MODE; i++) {
        uint8_t script[SEED_SIZE] = {(uint8_t)(i % game->mode_count),
                                     (uint8_t)(i / game->mode_count)};
        for (int at = 2; at < SEED_SIZE; at++) {
            script[at] = (uint8_t)sw_random_index(&random, FLOOD);
        }
        fuzz_seed(seeds, script, sizeof script);
    }
    return &house;
}

const fuzz_target fuzz_stage = {"stage", open_target, feed};
