/* Each node of a source has morphs of its own. Those of one name become one, such as the smile of a
 * face and of its teeth, unless the file moves them differently. */
#include "cooker/assembly.h"

#include <string.h>

static sw_model_track track_of(const sw_model_clip *clip, int morph)
{
    return clip->morph_tracks ? clip->morph_tracks[morph] : (sw_model_track){0};
}

static bool always_rests(sw_model_track track, float rest)
{
    bool rests = true;
    for (int key = 0; key < track.key_count; key++) {
        rests &= track.values[key] == rest;
    }
    return rests;
}

static bool move_alike(const source *from, int a, int b)
{
    float rest = from->morphs[a].weight;
    bool alike = rest == from->morphs[b].weight;
    for (int i = 0; alike && i < from->clip_count; i++) {
        sw_model_track first = track_of(&from->clips[i], a);
        sw_model_track second = track_of(&from->clips[i], b);
        size_t size = sizeof(float) * (size_t)first.key_count;
        alike =
            (always_rests(first, rest) && always_rests(second, rest)) ||
            (first.key_count == second.key_count && memcmp(first.times, second.times, size) == 0 &&
             memcmp(first.values, second.values, size) == 0);
    }
    return alike;
}

/* What a model's morph was made from. */
typedef struct origin {
    int morph;               /* the first of the source's */
    const source_node *node; /* the last that joined it */
} origin;

static int add_morph(const assembly *work, sw_names *origins, const source_node *node, int index)
{
    sw_model *model = work->model;
    sw_model_morph morph = work->from->morphs[index];
    const char *given = morph.name;
    for (int number = 1; sw_names_get(origins, morph.name); number++) {
        origin *known = sw_names_get(origins, morph.name);
        if (known->node != node && move_alike(work->from, known->morph, index)) {
            known->node = node;
            return work->morphs[known->morph];
        }
        morph.name = number == 1
                         ? sw_arena_format(work->arena, "%s.%s", node->name, given)
                         : sw_arena_format(work->arena, "%s.%s.%d", node->name, given, number);
    }
    sw_names_set(origins, morph.name,
                 sw_arena_copy(work->arena, &(origin){index, node}, sizeof(origin)));
    model->morphs[model->morph_count] = morph;
    return model->morph_count++;
}

void assemble_morphs(assembly *work)
{
    const source *from = work->from;
    sw_model *model = work->model;
    sw_names *origins = sw_names_create(work->arena);
    model->morphs = SW_ARRAY(work->arena, sw_model_morph, from->morph_count);
    work->morphs = SW_ARRAY(work->arena, int, from->morph_count);
    for (int i = 0; i < from->node_count; i++) {
        const source_node *node = &from->nodes[i];
        for (int j = node->first_morph; j < node->first_morph + node->morph_count; j++) {
            work->morphs[j] = work->objects[i].drawn ? add_morph(work, origins, node, j) : -1;
        }
    }
    for (int i = 0; i < model->clip_count; i++) {
        sw_model_clip *clip = &model->clips[i];
        const sw_model_clip given = *clip;
        clip->morph_tracks =
            given.morph_tracks ? SW_ARRAY(work->arena, sw_model_track, model->morph_count) : NULL;
        clip->morph_track_count = 0;
        for (int j = 0; j < model->morph_count; j++) {
            sw_model_track track = track_of(&given, ((origin *)sw_names_value(origins, j))->morph);
            track.joint = j;
            if (!always_rests(track, model->morphs[j].weight)) {
                clip->morph_tracks[clip->morph_track_count++] = track;
            }
        }
    }
}

void morphs_take_shifts(const assembly *work, const vertex_extra *extras)
{
    sw_model *model = work->model;
    int *capacities = SW_ARRAY(work->arena, int, model->morph_count);
    for (int i = 0; i < model->vertex_count; i++) {
        for (const shift *at = extras[i].shifts; at; at = at->next) {
            sw_model_morph *morph = &model->morphs[at->morph];
            SW_APPEND(work->arena, morph->deltas, morph->delta_count, capacities[at->morph],
                      (sw_model_delta){(uint32_t)i, at->position, at->normal});
        }
    }
}
