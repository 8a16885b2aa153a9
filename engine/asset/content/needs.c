/* Whether a model can play the part that a game gives it. */
#include <stdio.h>

#include "asset/content/audit.h"
#include "asset/content/registry.h"
#include "asset/cooked.h"
#include "core/json/audit.h"
#include "core/text.h"

enum {
    LONGEST_LINE = 1024
};

/* How many times taller or shorter than its body a model may be. A beast need not fill its own. */
static const float humanoid_slack = 1.35f;
static const float other_slack = 4;

static void tell(sw_registry *registry, const sw_model *model, const char *format, ...)
    SW_PRINTF(3);

static void tell(sw_registry *registry, const sw_model *model, const char *format, ...)
{
    char text[LONGEST_LINE / 2];
    SW_FORMAT_INTO(text, format);
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "%s: %s in %s" SW_SIDECAR_ENDING " beside its source", model->label,
             text, sw_file_name(model->label));
    sw_names *told = registry->audit ? registry->audit->doubts : registry->warnings;
    if (!registry->audit && !sw_names_get(told, line)) {
        sw_error_warn("%s", line);
    }
    sw_names_set(told, line, told);
}

static bool has_event(const sw_model *model, const char *name)
{
    for (int i = 0; i < model->clip_count; i++) {
        const sw_model_clip *clip = &model->clips[i];
        if (sw_names_find(name, clip->events, clip->event_count, sizeof *clip->events) >= 0) {
            return true;
        }
    }
    return false;
}

void sw_content_expect(sw_content *content, const sw_model *model, const sw_model_needs *needs)
{
    sw_registry *registry = content->registry;
    /* A barrel has no clips, and needs none. */
    bool animated = model->humanoid || model->clip_count > 0;
    for (int i = 0; animated && i < SW_COUNT(needs->clips); i++) {
        const char *clip = needs->clips[i];
        if (clip && !sw_model_find_clip(model, clip)) {
            tell(registry, model,
                 "has no clip \"%s\", which %s plays; write \"names\": {\"%s\": \"ITS CLIP\"} or "
                 "\"borrow\": {\"OTHER.glb\": \"%s\"}",
                 clip, needs->part, clip, clip);
        }
    }
    if (needs->joint && sw_model_find_joint(model, needs->joint) < 0) {
        tell(registry, model,
             "has no joint \"%s\", which %s needs; if it is a humanoid, name its \"joints\"",
             needs->joint, needs->part);
    }
    if (needs->event && !has_event(model, needs->event)) {
        tell(registry, model,
             "has no event \"%s\", which %s waits for; write \"clips\": {\"ITS CLIP\": "
             "{\"events\": {\"%s\": SECONDS}}}",
             needs->event, needs->part, needs->event);
    }
    const sw_model_clip *carrier =
        needs->travels ? sw_model_find_clip(model, needs->travels) : NULL;
    if (carrier && carrier->root_motion.key_count == 0) {
        tell(registry, model,
             "has no root motion to carry %s; write \"clips\": {\"%s\": {\"root_motion\": "
             "\"travel\"}}",
             needs->part, needs->travels);
    }
    float height = model->bounds.max.y - model->bounds.min.y;
    float slack = model->humanoid ? humanoid_slack : other_slack;
    if (animated && needs->height > 0 &&
        (height > needs->height * slack || height < needs->height / slack)) {
        tell(registry, model, "is %.3g m tall, and the body of %s %.3g m; write \"height\": %.3g",
             height, needs->part, needs->height, needs->height);
    }
}
