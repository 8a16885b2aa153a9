/* Warnings of the mistakes in a game's code that the view would else pass over in silence. */
#include "app/play/play.h"

#include "core/text.h"
#include "sim/animation/mix.h"
#include "view/anim/between.h"
#include "view/stage/stage.h"
#include "view/ui/canvas.h"

#include <inttypes.h>

enum {
    TICKS_BETWEEN_LOOKS = 10,
    MOST_WARNINGS = 32,
    LONGEST_WARNING = 512
};

void sw_play_warn_once(sw_play *play, const char *format, ...)
{
    char text[LONGEST_WARNING];
    SW_FORMAT_INTO(text, format);
    if (sw_names_count(play->warnings) < MOST_WARNINGS && !sw_names_get(play->warnings, text)) {
        sw_names_set(play->warnings, text, play);
        sw_error_warn("%s", text);
    }
}

static void warn_of_name(sw_play *play, const char *owner, const char *kind, const char *name,
                         const char *nearest)
{
    sw_play_warn_once(play, "%s: has no %s \"%s\"%s%s", owner, kind, name,
                      nearest ? "; the nearest is " : "", nearest ? nearest : "");
}

/* A model that is missing is the renderer's to report. */
static const sw_model *model_of(const sw_play *play, const sw_actor *actor)
{
    return actor->model ? sw_content_model(sw_content_peek(play->desc.content), actor->model, NULL)
                        : NULL;
}

static void check_clip(sw_play *play, const sw_actor *actor, const char *clip)
{
    const sw_model *model = clip ? model_of(play, actor) : NULL;
    if (model && !sw_model_find_blend(model, clip) && !sw_model_find_clip(model, clip)) {
        warn_of_name(play, actor->model, "clip", clip,
                     sw_names_nearest(clip, model->clips, model->clip_count, sizeof *model->clips));
    }
}

static void check_joint(sw_play *play, const sw_actor *parent, const char *joint)
{
    const sw_model *model = joint ? model_of(play, parent) : NULL;
    if (model && sw_model_find_joint(model, joint) < 0) {
        warn_of_name(
            play, parent->model, "joint", joint,
            sw_names_nearest(joint, model->joints, model->joint_count, sizeof *model->joints));
    }
}

static void check_value(sw_play *play, const sw_actor *actor, const sw_actor_value *value)
{
    const sw_model *model = model_of(play, actor);
    const char *name = value->name;
    if (model && value->kind == SW_VALUE_MORPH && sw_model_find_morph(model, name) < 0) {
        warn_of_name(
            play, actor->model, "morph", name,
            sw_names_nearest(name, model->morphs, model->morph_count, sizeof *model->morphs));
    } else if (model && value->kind == SW_VALUE_PART && sw_model_find_part(model, name) < 0) {
        warn_of_name(play, actor->model, "part", name,
                     sw_names_nearest(name, model->parts, model->part_count, sizeof *model->parts));
    }
}

static void check_animation(sw_play *play, const sw_actor *actor)
{
    for (int i = 0; i < SW_ACTOR_LAYERS; i++) {
        check_clip(play, actor, sw_actor_playback(actor, i)->clip);
    }
    for (int i = 0; i < SW_MAX_CLIP_LAYERS; i++) {
        check_joint(play, actor, actor->layers[i].playback.clip ? actor->layers[i].joint : NULL);
    }
    for (int i = 0; i < actor->value_count; i++) {
        check_value(play, actor, &play->current->values[actor->first_value + i]);
    }
}

static void check_crowd(sw_play *play, const sw_crowd *crowd)
{
    const sw_model *model = model_of(play, &(sw_actor){.model = crowd->model});
    for (int i = 0; model && i < crowd->clip_count; i++) {
        const sw_model_clip *clip = sw_model_find_clip(model, crowd->clips[i]);
        if (clip && clip->morph_track_count > 0) {
            sw_play_warn_once(play, "%s: a crowd leaves out the morphs of the clip \"%s\"",
                              crowd->model, clip->name);
        } else if (sw_model_find_blend(model, crowd->clips[i])) {
            sw_play_warn_once(play, "%s: a crowd cannot play the blend \"%s\"; give it a clip",
                              crowd->model, crowd->clips[i]);
        }
    }
}

static void check_marker(sw_play *play, const char *marker)
{
    const sw_canvas *hud = sw_stage_hud(play->stage);
    if (!marker || !hud) {
        return;
    }
    const sw_names *known = hud->tree->library->markers;
    if (!sw_names_get(known, marker)) {
        warn_of_name(play, hud->file, "marker", marker, sw_names_nearest_entry(known, marker));
    }
}

void sw_play_warn_of_mistakes(sw_play *play)
{
    const sw_snapshot *snapshot = play->current;
    if (snapshot->tick % TICKS_BETWEEN_LOOKS != 1) {
        return;
    }
    sw_id_index index;
    sw_id_index_fill(&index, snapshot->actors, snapshot->actor_count);
    for (int i = 0; i < snapshot->actor_count; i++) {
        const sw_actor *actor = &snapshot->actors[i];
        int parent = sw_id_index_find(&index, actor->parent);
        if (actor->id && sw_id_index_find(&index, actor->id) != i) {
            sw_play_warn_once(play, "two actors have the id 0x%" PRIx32 ", so one will jump about",
                              actor->id);
        }
        if (actor->parent && parent >= 0) {
            check_joint(play, &snapshot->actors[parent], actor->joint);
        }
        check_animation(play, actor);
        check_marker(play, actor->marker);
    }
    for (int i = 0; i < snapshot->crowd_count; i++) {
        check_crowd(play, &snapshot->crowds[i]);
    }
}
