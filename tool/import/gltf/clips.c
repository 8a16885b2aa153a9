#include "import/gltf/gltf.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/bezier.h>

#include "import/keys.h"

enum {
    CURVE_RATE = 60,  /* keys a second that stand in for a cubic curve ... */
    CURVE_STEPS = 64, /* ... but no more than this many between two of its own */
};

/* Each key of a cubic curve is three items: the tangent before, the value, the tangent after. */
static void add_curve(keys *list, gltf_numbers times, gltf_numbers values)
{
    int width = values.width;
    keys_add(list, times.values[0], &values.values[width]);
    for (int key = 1; key < times.count; key++) {
        const float *from = &values.values[(3 * key - 2) * width];
        const float *to = &values.values[(3 * key + 1) * width];
        float start = times.values[key - 1];
        float span = times.values[key] - start;
        int steps = span > 0 ? (int)ceilf(glm_min(span * CURVE_RATE - 0.01f, CURVE_STEPS)) : 1;
        for (int step = 1; step < steps; step++) {
            float share = (float)step / (float)steps;
            float value[4];
            for (int i = 0; i < width; i++) {
                value[i] = glm_hermite(share, from[i], span * from[width + i], span * to[i - width],
                                       to[i]);
            }
            keys_add(list, glm_min(start + span * share, times.values[key]), value);
        }
        keys_add(list, times.values[key], to);
    }
}

/* What a channel moves. */
typedef struct target {
    int node;    /* the source's, or -1 */
    int channel; /* or -1 */
    int morph;   /* the one weight of the node's that it moves, or -1 for all */
} target;

static void add_keys(keys *list, const char *mode, gltf_numbers times, gltf_numbers values)
{
    if (strcmp(mode, "CUBICSPLINE") == 0) {
        add_curve(list, times, values);
        return;
    }
    for (int key = 0; key < times.count; key++) {
        if (strcmp(mode, "STEP") == 0) {
            keys_hold(list, times.values[key]);
        }
        keys_add(list, times.values[key], &values.values[key * values.width]);
    }
}

/* The weights of all of a node's morphs lie together for each key. Returns those of one. */
static gltf_numbers pick_weights(sw_arena *scratch, gltf_numbers all, int morph, int morph_count)
{
    gltf_numbers own = {SW_ARRAY(scratch, float, all.count / morph_count), all.count / morph_count,
                        1};
    for (int i = 0; i < own.count; i++) {
        own.values[i] = all.values[i * morph_count + morph];
    }
    return own;
}

static void add_tracks(const gltf *file, sw_arena *scratch, const json_t *sampler,
                       gltf_numbers times, target moved, sw_model_clip *clip)
{
    const source_node *node = &file->from->nodes[moved.node];
    sw_model_channel channel = (sw_model_channel)moved.channel;
    const char *mode = gltf_text(sampler, "interpolation", "LINEAR");
    gltf_numbers values = gltf_read(file, scratch, json_object_get(sampler, "output"));
    bool weights = channel == SW_CHANNEL_WEIGHT;
    int tracks = weights && moved.morph < 0 ? node->morph_count : 1;
    int64_t needed = (int64_t)times.count * tracks * (strcmp(mode, "CUBICSPLINE") == 0 ? 3 : 1);
    if (times.width != 1 || values.width != sw_model_channel_width(channel) ||
        values.count < needed) {
        source_refuse(file->from, "clip \"%s\" has values that do not fit their %d times",
                      clip->name, times.count);
    }
    for (int i = 0; i < tracks && moved.morph < node->morph_count; i++) {
        int morph = node->first_morph + sw_int_max(moved.morph, i);
        keys list = {file->from, clip->name, {weights ? morph : moved.node, channel}};
        add_keys(&list, mode, times, weights ? pick_weights(scratch, values, i, tracks) : values);
        keys_finish(&list, clip);
    }
}

/* Reads what follows `start`, and moves past it. Returns -1 if that is no index. */
static int take_index(const char **text, const char *start)
{
    const char *digits = strncmp(*text, start, strlen(start)) == 0 ? *text + strlen(start) : "";
    char *end = NULL;
    long index = isdigit((unsigned char)digits[0]) ? strtol(digits, &end, 10) : -1;
    *text = end ? end + (*end == '/') : *text;
    return index < INT_MAX ? (int)index : INT_MAX;
}

/* A pointer such as "/nodes/2/weights/0" names the same things as a node and a path do. */
static target read_target(const gltf *file, const json_t *original)
{
    static const char *const paths[] = {[SW_CHANNEL_POSITION] = "translation",
                                        [SW_CHANNEL_ROTATION] = "rotation",
                                        [SW_CHANNEL_SCALE] = "scale",
                                        [SW_CHANNEL_WEIGHT] = "weights"};
    const char *whole =
        gltf_text(gltf_extension(original, "KHR_animation_pointer"), "pointer", NULL);
    const char *path = whole ? whole : gltf_text(original, "path", "");
    int node = whole ? take_index(&path, "/nodes/")
                     : gltf_index(file, "nodes", json_object_get(original, "node"));
    if (node >= gltf_count(file, "nodes")) {
        source_refuse(file->from, "animates %s, which does not exist", whole);
    }
    target moved = {node < 0 ? -1 : file->nodes[node], SW_CHANNEL_WEIGHT};
    moved.morph = take_index(&path, "weights/");
    if (moved.morph < 0) {
        moved.channel = sw_names_find(path, paths, SW_COUNT(paths), sizeof *paths);
    }
    if (moved.channel < 0) {
        source_leave_out(file->from, "animations of %s", whole ? whole : path);
    }
    return moved;
}

static void read_channel(const gltf *file, const json_t *samplers, const json_t *channel,
                         sw_model_clip *clip)
{
    const json_t *sampler =
        gltf_member(file, samplers, "a clip's samplers", json_object_get(channel, "sampler"));
    target moved = read_target(file, json_object_get(channel, "target"));
    sw_arena *scratch = sw_arena_create(NULL);
    gltf_numbers times = gltf_read(file, scratch, json_object_get(sampler, "input"));
    if (times.count > 0) {
        clip->seconds = glm_max(times.values[times.count - 1], clip->seconds);
    }
    if (times.count > 0 && moved.channel >= 0 && moved.node >= 0) {
        add_tracks(file, scratch, sampler, times, moved, clip);
    }
    sw_arena_destroy(scratch);
}

void gltf_clips(const gltf *file)
{
    source *from = file->from;
    from->clip_count = gltf_count(file, "animations");
    from->clips = SW_ARRAY(from->arena, sw_model_clip, from->clip_count);
    for (int i = 0; i < from->clip_count; i++) {
        const json_t *animation =
            json_array_get(json_object_get(file->root, "animations"), (size_t)i);
        const json_t *channels = json_object_get(animation, "channels");
        sw_model_clip *clip = &from->clips[i];
        clip->name = gltf_name(file, animation, "clip", i);
        clip->tracks = SW_ARRAY(from->arena, sw_model_track, json_array_size(channels));
        for (size_t j = 0; j < json_array_size(channels); j++) {
            read_channel(file, json_object_get(animation, "samplers"), json_array_get(channels, j),
                         clip);
        }
    }
}
