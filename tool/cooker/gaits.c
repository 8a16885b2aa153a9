/* Blends: the one called "gait" that a fighter plays, and those that the file beside a model lists.
 */
#include "cooker/motion.h"

#include <swarf/animation.h>

#include "cooker/sidecar.h"

static const char usual_blend[] = "gait";
static const float least_travel =
    0.15f; /* of the skeleton's size; less is a loop that does not quite close */

/* The clips of the usual blend, and the velocity to assume for one whose feet do not tell it, as a
 * share of the run's. */
static const struct usual_gait {
    const char *name;
    float x, z;
} usual_gaits[] = {
    {"run", 0, 1},     {"run_back", 0, -1},     {"strafe_left", 1, 0},  {"strafe_right", -1, 0},
    {"walk", 0, 0.3f}, {"walk_back", 0, -0.3f}, {"walk_left", 0.3f, 0}, {"walk_right", -0.3f, 0},
};

float motion_skeleton_size(const assembly *work)
{
    float size = 0;
    for (int i = 0; i < work->model->joint_count; i++) {
        size = fmaxf(size, glms_vec3_distance(glms_vec3(work->rest_matrices[i].col[3]),
                                              glms_vec3(work->rest_matrices[0].col[3])));
    }
    return size;
}

/* Makes a clip play in place, and finds what it was made for. Returns whether that is known. */
static bool make_gait(assembly *work, sw_model_clip *clip, sw_vec3 hint)
{
    const sidecar_clip *said = sidecar_clip_of(work, clip);
    if (clip->cycles > 0 || clip->seconds <= 0) {
        return clip->cycles > 0;
    }
    if ((!said || said->root_motion < 0) && glms_vec3_norm(root_motion_travel(work->model, clip)) >
                                                least_travel * motion_skeleton_size(work)) {
        root_motion_extract(work, clip, ROOT_MOTION_STEADY);
    }
    if (said && !glms_vec3_eq(sw_vec3_flat(said->velocity), 0)) {
        clip->velocity = sw_vec3_flat(said->velocity);
    } else if (clip->root_motion.key_count > 0) {
        const float *end = &clip->root_motion.values[4 * (clip->root_motion.key_count - 1)];
        sw_vec3 travel = sw_v3(end[0], 0, end[2]);
        bool far = glms_vec3_norm(travel) > least_travel * motion_skeleton_size(work);
        clip->velocity = glms_vec3_scale(travel, far ? 1 / clip->seconds : 0);
    }
    if (!feet_measure(work, clip, hint)) {
        clip->cycles = glms_vec3_eq(clip->velocity, 0) ? 0 : 1;
    }
    clip->contact =
        said && said->contact >= 0 ? fmodf(said->contact, clip->seconds) : clip->contact;
    return clip->cycles > 0;
}

static sw_model_clip *clip_named(sw_model *model, const char *name)
{
    const sw_model_clip *clip = sw_model_find_clip(model, name);
    return clip ? &model->clips[clip - model->clips] : NULL;
}

static sw_model_blend make_blend(sw_arena *arena, const char *name)
{
    return (sw_model_blend){name, SW_ARRAY(arena, int, SW_MODEL_MAX_BLEND_CLIPS)};
}

/* Returns false if it has the clip already. */
static bool add_clip(sw_model_blend *blend, int clip)
{
    for (int i = 0; i < blend->clip_count; i++) {
        if (blend->clips[i] == clip) {
            return false;
        }
    }
    blend->clips[blend->clip_count++] = clip;
    return true;
}

static sw_model_blend make_listed(assembly *work, const sidecar_blend *listed)
{
    sw_model *model = work->model;
    sw_model_blend blend = make_blend(work->arena, listed->name);
    for (int i = 0; i < listed->clips.count; i++) {
        const sidecar_word *word = &listed->clips.items[i];
        sw_model_clip *clip = clip_named(model, word->text);
        if (!clip) {
            sidecar_warn_of_name(word->place, "clip", word->text, model->clips, model->clip_count,
                                 sizeof *model->clips);
        } else if (!make_gait(work, clip, sw_v3(0, 0, 1))) {
            sw_error_warn("%s: \"%s\" is left out, because its feet do not tell how fast it goes; "
                          "give it a \"velocity\"",
                          word->place, clip->name);
        } else {
            add_clip(&blend, (int)(clip - model->clips));
        }
    }
    return blend;
}

static sw_model_blend make_usual(assembly *work)
{
    sw_model *model = work->model;
    sw_model_blend blend = make_blend(work->arena, usual_blend);
    float run_speed = 1;
    for (const struct usual_gait *at = usual_gaits; at < usual_gaits + SW_COUNT(usual_gaits);
         at++) {
        sw_model_clip *clip = clip_named(model, at->name);
        if (!clip || clip->seconds <= 0 || !add_clip(&blend, (int)(clip - model->clips))) {
            continue;
        }
        sw_vec3 assumed = sw_v3(at->x, 0, at->z);
        if (!make_gait(work, clip, assumed)) {
            clip->velocity = glms_vec3_scale(assumed, run_speed);
        } else if (blend.clip_count == 1) {
            run_speed = glms_vec3_norm(clip->velocity) / glms_vec3_norm(assumed);
        } else if (model->clips[blend.clips[0]].cycles == 0) {
            /* Speeds that are assumed cannot be mixed with one that is real. */
            clip->velocity = assumed;
        }
    }
    return blend;
}

static void add_blend(sw_model *model, sw_model_blend blend)
{
    if (blend.clip_count > 0) {
        model->blends[model->blend_count++] = blend;
    }
}

void assemble_gaits(assembly *work)
{
    sw_model *model = work->model;
    const sidecar *file = work->sidecar;
    for (int i = 0; i < model->clip_count; i++) {
        const sidecar_clip *said = sidecar_clip_of(work, &model->clips[i]);
        if (said && said->root_motion > ROOT_MOTION_NONE) {
            root_motion_extract(work, &model->clips[i], (root_motion_kind)said->root_motion);
            if (model->clips[i].root_motion.key_count == 0) {
                sw_error_warn("%s: has no root motion, because it stays in place", said->place);
            }
        }
    }
    model->blends = SW_ARRAY(work->arena, sw_model_blend, file->blends.count + 1);
    for (int i = 0; i < file->blends.count; i++) {
        add_blend(model, make_listed(work, &file->blends.items[i]));
    }
    /* A blend would hide a clip of its name. */
    if (!sw_model_find_blend(model, usual_blend) && !sw_model_find_clip(model, usual_blend)) {
        add_blend(model, make_usual(work));
    }
}
