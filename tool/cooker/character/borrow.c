/* Clips from another file. Joints of one skeleton match by name, and humanoids by role. */
#include "cooker/character/character.h"

#include <string.h>
#include <strings.h>

#include <swarf/pose.h>

#include "cooker/character/film.h"
#include "cooker/character/stance.h"
#include "import/space.h"

static const float same_bone = 0.02f; /* of its length, in one skeleton */
static const float same_axes = 0.9f;  /* the cosine between two bones that lie alike */
static const float shortest_bone = 1e-5f;

typedef struct loan {
    const sw_model *lender;
    const figure *body;
    int *matches; /* the lender's joint of the same name, for each of the borrower's, or -1 */
    float scale;
    sw_quat turn;                /* from the lender's space to the borrower's */
    bool same_size;              /* each bone is as long as the lender's, times `scale` */
    const stance *theirs, *ours; /* NULL unless they match by role */
} loan;

static const char *without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

bool borrow_names_agree(const char *a, const char *b)
{
    return a[0] && strcasecmp(without_prefix(a), without_prefix(b)) == 0;
}

/* Returns whether a joint and its parent both have their like in the lender. */
static bool hangs_alike(const loan *terms, int joint)
{
    int parent = terms->body->model->joints[joint].parent;
    int match = terms->matches[joint];
    return match >= 0 && parent >= 0 && terms->matches[parent] >= 0 &&
           terms->matches[parent] == terms->lender->joints[match].parent;
}

static sw_vec3 own_bone(const loan *terms, int joint)
{
    return terms->body->model->joints[joint].rest.position;
}

static sw_vec3 lent_bone(const loan *terms, int joint)
{
    return terms->lender->joints[terms->matches[joint]].rest.position;
}

static bool is_same_bone(const loan *terms, int joint)
{
    return hangs_alike(terms, joint) &&
           glms_vec3_distance(own_bone(terms, joint),
                              glms_vec3_scale(lent_bone(terms, joint), terms->scale)) <=
               same_bone * glms_vec3_norm(own_bone(terms, joint)) + shortest_bone;
}

/* The files may be in different units, so the bones' middle ratio is the scale. */
static void match_names(loan *terms, sw_arena *arena)
{
    const sw_model *model = terms->body->model;
    float *ratios = SW_ARRAY(arena, float, model->joint_count);
    int count = 0;
    for (int joint = 0; joint < model->joint_count; joint++) {
        int match = terms->lender->joint_count - 1;
        while (match >= 0 &&
               !borrow_names_agree(model->joints[joint].name, terms->lender->joints[match].name)) {
            match--;
        }
        terms->matches[joint] = match;
        if (hangs_alike(terms, joint) && glms_vec3_norm(lent_bone(terms, joint)) > shortest_bone) {
            ratios[count++] =
                glms_vec3_norm(own_bone(terms, joint)) / glms_vec3_norm(lent_bone(terms, joint));
        }
    }
    space_sort(ratios, count);
    terms->scale = count > 0 ? ratios[count / 2] : terms->scale;
    int differing = 0;
    for (int joint = 0; joint < model->joint_count; joint++) {
        differing += hangs_alike(terms, joint) && !is_same_bone(terms, joint);
    }
    terms->same_size = 4 * differing <= count;
}

/* Many humanoids share their joints' names and nothing else. */
static bool is_same_humanoid(const loan *terms)
{
    for (int role = SW_ROLE_UPPER_ARM_L; role <= SW_ROLE_FOOT_R; role++) {
        int joint = terms->body->roles[role];
        if (joint >= 0 && (terms->matches[joint] != terms->lender->humanoid[role] ||
                           !is_same_bone(terms, joint))) {
            return false;
        }
    }
    return true;
}

static loan agree(const assembly *work, const figure *body, const lender *other)
{
    loan terms = {other->model, body, SW_ARRAY(work->arena, int, body->model->joint_count),
                  sw_float_or(work->sidecar->scale, 1) / sw_float_or(other->sidecar->scale, 1),
                  glms_quat_mul(sidecar_turn(work->sidecar),
                                glms_quat_conjugate(sidecar_turn(other->sidecar)))};
    match_names(&terms, work->arena);
    if (body->model->humanoid && other->model->humanoid && !is_same_humanoid(&terms)) {
        figure *theirs = SW_NEW(work->arena, figure);
        *theirs = figure_measure(work->arena, other->model);
        terms.theirs = stance_measure(theirs);
        terms.ours = stance_measure(body);
        terms.scale = retarget_scale(terms.theirs, terms.ours);
        terms.turn = glms_quat_mul(terms.ours->facing, glms_quat_conjugate(terms.theirs->facing));
    }
    return terms;
}

/* A pose with its matrices. */
typedef struct posture {
    sw_local *pose;
    sw_mat4 *matrices;
} posture;

static void pose_by_name(const loan *terms, posture given, posture made)
{
    const sw_model *model = terms->body->model;
    sw_mat4 turn = glms_quat_mat4(terms->turn);
    for (int joint = 0; joint < model->joint_count; joint++) {
        int match = terms->matches[joint];
        int parent = model->joints[joint].parent;
        sw_mat4 above = parent < 0 ? glms_mat4_identity() : made.matrices[parent];
        if (hangs_alike(terms, joint)) {
            sw_local local = given.pose[match];
            local.position =
                terms->same_size
                    ? glms_vec3_scale(local.position, terms->scale)
                    : sw_vec3_along(own_bone(terms, joint),
                                    glms_vec3_sub(local.position, lent_bone(terms, joint)),
                                    terms->scale);
            made.pose[joint] = local;
        } else if (match >= 0) {
            sw_mat4 place = given.matrices[match];
            place.col[3] = glms_vec4(glms_vec3_scale(glms_vec3(place.col[3]), terms->scale), 1);
            made.pose[joint] =
                space_decompose(glms_mat4_mul(space_invert(above), glms_mat4_mul(turn, place)));
        }
        made.matrices[joint] = glms_mat4_mul(above, space_compose(made.pose[joint]));
    }
}

/* Fingers and the like have no roles, and follow only where the two rigs are made alike. */
static void pose_by_role(const loan *terms, posture given, posture made)
{
    const figure *body = terms->body;
    for (int joint = 0; joint < body->model->joint_count; joint++) {
        bool spare = hangs_alike(terms, joint) &&
                     glms_vec3_dot(space_direction(own_bone(terms, joint)),
                                   space_direction(lent_bone(terms, joint))) > same_axes &&
                     figure_is_below(body, joint, body->roles[SW_ROLE_HIPS]);
        for (int role = 0; spare && role < SW_ROLE_COUNT; role++) {
            spare = !figure_is_below(body, body->roles[role], joint);
        }
        if (spare) {
            made.pose[joint].rotation = given.pose[terms->matches[joint]].rotation;
        }
    }
    retarget_pose(terms->theirs, given.matrices, terms->ours, made.pose, made.matrices);
}

static void fit_joints(const loan *terms, const sw_model_clip *given, sw_model_clip *made)
{
    const sw_model *model = terms->body->model;
    sw_arena *scratch = sw_arena_create(NULL);
    film frames = film_create(scratch, given, model->joint_count);
    posture theirs = {SW_ARRAY(scratch, sw_local, terms->lender->joint_count),
                      SW_ARRAY(scratch, sw_mat4, terms->lender->joint_count)};
    posture ours = {.matrices = SW_ARRAY(scratch, sw_mat4, model->joint_count)};
    for (int frame = 0; frame < frames.frame_count; frame++) {
        sw_pose_sample(terms->lender, given, frames.times[frame], false, theirs.pose);
        sw_pose_matrices(terms->lender, theirs.pose, theirs.matrices);
        ours.pose = film_pose(&frames, frame);
        sw_pose_rest(model, ours.pose);
        (terms->ours ? pose_by_role : pose_by_name)(terms, theirs, ours);
    }
    made->tracks = SW_ARRAY(terms->body->arena, sw_model_track, 3 * model->joint_count);
    for (int joint = 0; joint < model->joint_count; joint++) {
        film_add_tracks(&frames, terms->body->arena, model, joint, made);
    }
    sw_arena_destroy(scratch);
}

static sw_model_clip fit_clip(const loan *terms, const sw_model_clip *given)
{
    const sw_model *model = terms->body->model;
    sw_arena *arena = terms->body->arena;
    sw_model_clip made = {given->name, given->seconds, .events = given->events, given->event_count,
                          .root_motion = given->root_motion};
    fit_joints(terms, given, &made);
    made.morph_tracks = SW_ARRAY(arena, sw_model_track, model->morph_count);
    for (int morph = 0; morph < model->morph_count; morph++) {
        int match = sw_model_find_morph(terms->lender, model->morphs[morph].name);
        for (int i = 0; i < given->morph_track_count; i++) {
            if (given->morph_tracks[i].joint == match) {
                made.morph_tracks[made.morph_track_count] = given->morph_tracks[i];
                made.morph_tracks[made.morph_track_count++].joint = morph;
            }
        }
    }
    /* A cooked lender's travel has been taken out of its joints already. */
    for (size_t key = 0; key < (size_t)made.root_motion.key_count; key++) {
        float *value = &made.root_motion.values[4 * key];
        sw_vec3 travel = glms_quat_rotatev(terms->turn, sw_v3(value[0], value[1], value[2]));
        memcpy(value, glms_vec3_scale(travel, terms->scale).raw, sizeof travel.raw);
    }
    return made;
}

static bool *choose_clips(sw_arena *arena, const lender *other)
{
    const sw_model *model = other->model;
    bool *chosen = SW_ARRAY(arena, bool, model->clip_count);
    memset(chosen, other->wanted.count == 0, (size_t)model->clip_count);
    for (int i = 0; i < other->wanted.count; i++) {
        const sidecar_word *word = &other->wanted.items[i];
        const sw_model_clip *named = sw_model_find_clip(model, word->text);
        bool found = false;
        for (int clip = 0; clip < model->clip_count; clip++) {
            bool fits = named ? named == &model->clips[clip]
                              : sidecar_matches(word->text, model->clips[clip].name);
            chosen[clip] |= fits;
            found |= fits;
        }
        if (!found) {
            sidecar_warn_of_name(word->place, "clip", word->text, model->clips, model->clip_count,
                                 sizeof *model->clips);
        }
    }
    return chosen;
}

/* Follows the `lent` clips that are in `clips` with the model's own, and renumbers its aliases. */
static void keep_own_clips(character *self, sw_model_clip *clips, int lent)
{
    sw_model *model = self->work->model;
    int *places = SW_ARRAY(self->work->arena, int, model->clip_count);
    int count = lent;
    for (int i = 0; i < model->clip_count; i++) {
        places[i] = sw_names_find(model->clips[i].name, clips, lent, sizeof *clips);
        if (places[i] < 0) {
            places[i] = count;
            clips[count++] = model->clips[i];
        }
    }
    for (int i = 0; i < model->alias_count; i++) {
        model->aliases[i].clip = places[model->aliases[i].clip];
    }
    model->clips = clips;
    model->clip_count = count;
}

/* A clip keeps the names that it had, and what its own file says of it. */
static void bring_along(character *self, const lender *other, int given, const sw_model_clip *made)
{
    aliases_set(self, made->name, made);
    /* A walk stands in for a run only where there is none. */
    bool keeps_run = sw_model_find_clip(other->model, "walk") == &other->model->clips[given] &&
                     sw_model_find_clip(self->work->model, "run");
    for (int i = 0; i < other->model->alias_count; i++) {
        const sw_model_alias *alias = &other->model->aliases[i];
        if (alias->clip == given && !(keeps_run && strcmp(alias->name, "run") == 0)) {
            aliases_set(self, alias->name, made);
        }
    }
    const assembly theirs = {.model = other->model, .sidecar = other->sidecar};
    const sidecar_clip *entry = sidecar_clip_of(&theirs, &other->model->clips[given]);
    if (entry) {
        sidecar *file = self->work->sidecar;
        int capacity = file->clips.count;
        SW_APPEND(self->work->arena, file->clips.items, file->clips.count, capacity, *entry);
        file->clips.items[file->clips.count - 1].name = made->name;
    }
}

static void tell_of_misfits(const assembly *work, const loan *terms, const lender *other)
{
    int matched = 0;
    for (int joint = 0; joint < work->model->joint_count; joint++) {
        matched += terms->matches[joint] >= 0;
    }
    int most = sw_int_min(work->model->joint_count, other->model->joint_count);
    bool has_morphs = work->model->morph_count > 0 && other->model->morph_count > 0;
    if (!terms->ours && 2 * matched <= most && !has_morphs) {
        source_refuse(work->from,
                      "cannot borrow from %s: only %d of their joints' names agree, and %s is no "
                      "humanoid; if it is one, name its \"joints\" in a " SW_SIDECAR_ENDING
                      " file beside it",
                      other->path, matched,
                      sw_file_name(work->model->humanoid ? other->path : work->from->path));
    }
    if (!terms->ours && matched < most) {
        source_note(work->from, "%d of its joints are not in %s, and keep still in its clips",
                    work->model->joint_count - matched, sw_file_name(other->path));
    }
}

void borrow_clips(character *self, const figure *body, const lender *other)
{
    const assembly *work = self->work;
    loan terms = agree(work, body, other);
    tell_of_misfits(work, &terms, other);
    const bool *chosen = choose_clips(work->arena, other);
    int count = other->model->clip_count;
    sw_model_clip *clips = SW_ARRAY(work->arena, sw_model_clip, count + work->model->clip_count);
    int lent = 0;
    for (int i = 0; i < count; i++) {
        if (chosen[i]) {
            clips[lent++] = fit_clip(&terms, &other->model->clips[i]);
        }
    }
    keep_own_clips(self, clips, lent);
    for (int i = 0; i < count; i++) {
        if (chosen[i]) {
            bring_along(self, other, i, clips++);
        }
    }
}
