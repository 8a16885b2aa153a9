#include "cooker/character/character.h"

#include <stdlib.h>
#include <string.h>

#include "asset/formats.h"
#include "cooker/cooker.h"
#include "cooker/motion.h"

/* The file's own choice of joints stands, whatever their shape. */
static void take_given_roles(figure *body, const sidecar *file)
{
    const sw_model *model = body->model;
    for (int i = 0; i < file->joints.count; i++) {
        const sidecar_word *given = &file->joints.items[i];
        int joint = sw_model_find_joint(model, given->text);
        if (joint < 0) {
            sidecar_warn_of_name(given->place, "joint", given->text, model->joints,
                                 model->joint_count, sizeof *model->joints);
        } else if (figure_role_of(body, joint) >= 0) {
            sw_error_warn("%s: \"%s\" has another role already", given->place, given->text);
        }
        for (int role = 0; role < SW_ROLE_COUNT; role++) {
            if (strcmp(given->name, sw_role_name((sw_role)role)) == 0) {
                figure_give(body, (sw_role)role, joint);
            }
        }
    }
}

static bool find_roles(figure *body, const sidecar *file)
{
    take_given_roles(body, file);
    const figure given = *body;
    names_find_roles(body);
    bool named = figure_has_limbs(body);
    if (!named) {
        *body = given;
        shape_find_limbs(body);
    }
    if (!figure_has_limbs(body)) {
        return false;
    }
    shape_find_rest(body, named);
    /* A clip's skeleton may rest in any frame, so its names must speak for it. */
    bool trusted = file->joints.count > 0 || (named && body->bare);
    return body->roles[SW_ROLE_HIPS] >= 0 && (trusted || shape_is_upright(body));
}

static figure find_humanoid(sw_arena *arena, sw_model *model, const sidecar *file)
{
    figure body = figure_measure(arena, model);
    if (model->humanoid || !file->humanoid) {
        return body;
    }
    if (find_roles(&body, file)) {
        anatomy_complete(&body);
    } else if (file->joints.count > 0) {
        sw_error_warn("%s: a humanoid needs hips, and thigh and upper_arm with .L and .R",
                      file->joints.items[0].place);
    }
    return body;
}

static lender read_lender(source *from, const char *path)
{
    source other = {.arena = from->arena,
                    .path = path,
                    .stamp = from->stamp,
                    .stamp_file = from->stamp_file,
                    .lends = true};
    lender found = {.path = path};
    if (sw_file_ends_with(path, SW_COOKED_ENDING)) {
        sw_error error = {0};
        found.model = sw_model_decode(from->arena, source_read(&other, path), path, &error);
        if (!found.model) {
            source_refuse(&other, "%s", error.message);
        }
        found.sidecar = sw_arena_copy(from->arena, &(sidecar){.humanoid = true}, sizeof(sidecar));
        find_humanoid(from->arena, found.model, found.sidecar);
    } else {
        cooker_import(&other);
        found.model = assemble_model(&other);
        found.sidecar = other.sidecar;
    }
    from->stamp = other.stamp;
    if (found.model->clip_count == 0) {
        source_refuse(from, "cannot borrow from %s, which has no clips", path);
    }
    return found;
}

static void read_lenders(character *self)
{
    source *from = self->work->from;
    const sidecar *file = self->work->sidecar;
    self->lenders = SW_ARRAY(from->arena, lender, file->borrow.count + 1);
    for (int i = 0; i < file->borrow.count; i++) {
        const sidecar_loan *loan = &file->borrow.items[i];
        const char *path = source_find(from, loan->name);
        if (!path || !sw_cooked_is_model(path)) {
            source_refuse(from, "%s: there is no such model; give its path from this file's folder",
                          loan->place);
        }
        self->lenders[self->lender_count] = read_lender(from, path);
        self->lenders[self->lender_count++].wanted = loan->clips;
    }
    if (from->clips_path) {
        self->lenders[self->lender_count++] = read_lender(from, from->clips_path);
    }
}

static bool is_named_for(const source *from, const source_node *node, sw_role role)
{
    return node->name[0] && names_rank(from->arena, node->name, role) >= 0;
}

/* A limb that no clip of its own file moves would not be a joint. */
static void mark_limbs(source *from, bool has_skin)
{
    bool has_arm = false;
    bool has_leg = false;
    for (int i = 0; i < from->node_count; i++) {
        has_arm = has_arm || is_named_for(from, &from->nodes[i], SW_ROLE_UPPER_ARM_L);
        has_leg = has_leg || is_named_for(from, &from->nodes[i], SW_ROLE_THIGH_L);
    }
    for (int i = 0; has_arm && has_leg && i < from->node_count; i++) {
        source_node *node = &from->nodes[i];
        bool may_be = !node->is_bone && !(has_skin && node->use_count > 0);
        for (int role = 0; may_be && role < SW_ROLE_COUNT; role++) {
            node->is_bone |= is_named_for(from, node, (sw_role)role);
        }
        if (!has_skin && node->parent >= 0 && is_named_for(from, node, SW_ROLE_THIGH_L)) {
            from->nodes[node->parent].is_bone = true;
        }
    }
}

static bool is_asked_for(const character *self, const char *name)
{
    const sidecar *file = self->work->sidecar;
    for (int i = 0; i < file->joints.count; i++) {
        if (strcmp(name, file->joints.items[i].text) == 0) {
            return true;
        }
    }
    for (int i = 0; i < self->lender_count; i++) {
        const sw_model *model = self->lenders[i].model;
        for (int joint = 0; joint < model->joint_count; joint++) {
            if (borrow_names_agree(name, model->joints[joint].name)) {
                return true;
            }
        }
    }
    return false;
}

character *character_prepare(assembly *work)
{
    source *from = work->from;
    character *self = SW_NEW(work->arena, character);
    self->work = work;
    if (!from->lends) {
        read_lenders(self);
    }
    bool has_skin = false;
    for (int i = 0; i < from->node_count; i++) {
        has_skin |= from->nodes[i].is_bone;
    }
    if (work->sidecar->humanoid &&
        from->clip_count + self->lender_count + work->sidecar->joints.count > 0) {
        mark_limbs(from, has_skin);
    }
    for (int i = 0; i < from->node_count; i++) {
        source_node *node = &from->nodes[i];
        node->is_bone |= !(has_skin && node->use_count > 0) && is_asked_for(self, node->name);
    }
    return self;
}

static sw_model_clip *find_clip(const sw_model *model, const char *place, const char *name)
{
    const sw_model_clip *clip = sw_model_find_clip(model, name);
    if (!clip) {
        sidecar_warn_of_name(place, "clip", name, model->clips, model->clip_count,
                             sizeof *model->clips);
    }
    return clip ? &model->clips[clip - model->clips] : NULL;
}

/* Keeps them in the order of their times, and otherwise of the file. */
static void add_events(const assembly *work, const sidecar_clip *entry)
{
    sw_model_clip *clip = find_clip(work->model, entry->place, entry->name);
    const sidecar_clip *first = clip ? sidecar_clip_of(work, clip) : entry;
    if (first != entry) {
        sw_error_warn("%s: is the same clip as \"%s\", and only its events count; join the two",
                      entry->place, first->name);
    }
    for (int i = 0; clip && i < entry->events.count; i++) {
        const sidecar_event *event = &entry->events.items[i];
        for (int k = 0; k < event->times.count; k++) {
            float time = event->times.items[k];
            if (time > clip->seconds + SIDECAR_ROUNDING) {
                sw_error_warn("%s: %g s is after the clip's end, at %.3f s", event->place, time,
                              clip->seconds);
            }
            motion_add_event(work->arena, clip,
                             (sw_model_event){event->name, fminf(time, clip->seconds)});
        }
    }
}

void character_assemble(character *self)
{
    assembly *work = self->work;
    const sidecar *file = work->sidecar;
    int own_entries = file->clips.count; /* borrowed clips bring theirs, with their events added */
    figure body = {work->arena, work->model};
    if (work->model->joint_count > 0) {
        body = find_humanoid(work->arena, work->model, file);
        work->rest_matrices = body.rest;
    }
    if (work->from->lends) {
        aliases_name_after_file(self);
    }
    aliases_guess(self);
    for (int i = 0; i < self->lender_count; i++) {
        borrow_clips(self, &body, &self->lenders[i]);
    }
    /* As a lender it has only its own clips, and the rest of its file is about others. */
    bool partial = work->from->lends && file->borrow.count > 0;
    for (int i = 0; i < file->names.count; i++) {
        const sidecar_word *name = &file->names.items[i];
        if (!partial || sw_model_find_clip(work->model, name->text)) {
            aliases_set(self, name->name, find_clip(work->model, name->place, name->text));
        }
    }
    for (int i = 0; i < own_entries; i++) {
        if (!partial || sw_model_find_clip(work->model, file->clips.items[i].name)) {
            add_events(work, &file->clips.items[i]);
        }
    }
    if (work->model->humanoid && !body.bare && !work->from->lends) {
        advice_give(work, &body);
    }
}
