#include "import/gltf/gltf.h"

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

static void add_keys(const gltf *file, sw_arena *scratch, const json_t *sampler, gltf_numbers times,
                     keys *list)
{
    const char *mode = gltf_text(sampler, "interpolation", "LINEAR");
    bool cubic = strcmp(mode, "CUBICSPLINE") == 0;
    bool stepped = strcmp(mode, "STEP") == 0;
    gltf_numbers values = gltf_read(file, scratch, json_object_get(sampler, "output"));
    if (times.width != 1 || values.width != sw_model_channel_width(list->track.channel) ||
        values.count < times.count * (cubic ? 3 : 1)) {
        source_refuse(file->from, "clip \"%s\" has values that do not fit their %d times",
                      list->clip, times.count);
    }
    if (cubic) {
        add_curve(list, times, values);
        return;
    }
    for (int key = 0; key < times.count; key++) {
        if (stepped) {
            keys_hold(list, times.values[key]);
        }
        keys_add(list, times.values[key], &values.values[key * values.width]);
    }
}

static void read_channel(const gltf *file, const json_t *samplers, const json_t *channel,
                         sw_model_clip *clip)
{
    static const char *const paths[] = {[SW_CHANNEL_POSITION] = "translation",
                                        [SW_CHANNEL_ROTATION] = "rotation",
                                        [SW_CHANNEL_SCALE] = "scale"};
    const json_t *target = json_object_get(channel, "target");
    const json_t *sampler =
        json_array_get(samplers, (size_t)json_integer_value(json_object_get(channel, "sampler")));
    int node = gltf_index(file, "nodes", json_object_get(target, "node"));
    int path = sw_names_find(gltf_text(target, "path", ""), paths, SW_COUNT(paths), sizeof *paths);

    sw_arena *scratch = sw_arena_create(NULL);
    gltf_numbers times = gltf_read(file, scratch, json_object_get(sampler, "input"));
    if (times.count > 0) {
        clip->seconds = glm_max(times.values[times.count - 1], clip->seconds);
    }
    if (path < 0) {
        source_leave_out(file->from, "animations of anything but position, rotation and scale");
    }
    if (times.count > 0 && path >= 0 && node >= 0 && file->nodes[node] >= 0) {
        keys list = {file->from, clip->name, {file->nodes[node], (sw_model_channel)path}};
        add_keys(file, scratch, sampler, times, &list);
        keys_finish(&list, clip);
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
