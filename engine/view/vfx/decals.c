/* Decals that lie on what is drawn. Each is cut once out of the triangles within its reach, so it
 * costs only the pixels that it covers, and keeps to those triangles however they move. */
#include "view/vfx/state.h"

#include "view/render/renderer.h"

enum {
    MOST_CUTS_EACH = 1536,
    MOST_CORNERS = 3 + 6, /* of a triangle that a box has cut */
};

static const float least_depth = 0.3f;      /* metres; a collider is only near what is drawn */
static const float steepest_facing = -0.3f; /* a face that is turned farther away stays clean */

/* The level or an actor, as it stands in this frame. */
typedef struct bearer {
    sw_asset *asset;
    int index; /* among the actors, or -1 */
    sw_mat4 matrix;
    const sw_mat4 *joints; /* NULL unless it is posed */
} bearer;

/* The box that a decal is cast through, along its -Z. */
typedef struct cutter {
    sw_vfx *vfx;
    sw_mat4 from_world; /* to metres from its centre */
    sw_vec3 half_size;
    sw_aabb bounds;
    sw_vfx_decal decal;
} cutter;

typedef struct polygon {
    sw_vfx_cut_corner corners[MOST_CORNERS];
    int count;
} polygon;

/* One object of a model has no joints, even if the whole has. */
static const sw_mat4 *joints_of(sw_animator *animator, const bearer *on)
{
    bool posed = on->index >= 0 && on->asset->source->joint_count > 0;
    return posed ? sw_animator_pose(animator, on->index) : NULL;
}

static sw_vec3 place_vertex(const bearer *on, uint32_t index)
{
    const sw_model *model = on->asset->model;
    const sw_model_vertex *vertex = &model->vertices[model->indices[index]];
    sw_vec3 position = on->joints ? glms_vec3_zero() : vertex->position;
    for (int i = 0; on->joints && i < 4 && vertex->weights[i] > 0; i++) {
        int joint = vertex->joints[i];
        sw_vec3 local = glms_mat4_mulv3(model->joints[joint].inverse_bind, vertex->position, 1);
        position = sw_vec3_along(position, glms_mat4_mulv3(on->joints[joint], local, 1),
                                 (float)vertex->weights[i] / UINT16_MAX);
    }
    return glms_mat4_mulv3(on->matrix, position, 1);
}

/* Keeps what lies within 1 on one side of an axis. */
static polygon clip(const polygon *whole, int axis, float side)
{
    polygon kept = {0};
    for (int i = 0; i < whole->count; i++) {
        sw_vfx_cut_corner from = whole->corners[i];
        sw_vfx_cut_corner to = whole->corners[(i + 1) % whole->count];
        float from_beyond = from.spot.raw[axis] * side - 1;
        float to_beyond = to.spot.raw[axis] * side - 1;
        if (from_beyond <= 0 && kept.count < MOST_CORNERS) {
            kept.corners[kept.count++] = from;
        }
        if (from_beyond * to_beyond < 0 && kept.count < MOST_CORNERS) {
            float share = from_beyond / (from_beyond - to_beyond);
            kept.corners[kept.count++] =
                (sw_vfx_cut_corner){glms_vec2_lerp(from.shares, to.shares, share),
                                    glms_vec3_lerp(from.spot, to.spot, share)};
        }
    }
    return kept;
}

static bool overlap(sw_aabb a, sw_aabb b)
{
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

/* `winding` is 1, or -1 for a mirrored model, or 0 if both sides show. */
static void cut_triangle(cutter *work, const bearer *on, uint32_t first, float winding)
{
    sw_vec3 at[3];
    for (uint32_t i = 0; i < 3; i++) {
        at[i] = glms_mat4_mulv3(work->from_world, place_vertex(on, first + i), 1);
    }
    sw_aabb bounds = {glms_vec3_minv(at[0], glms_vec3_minv(at[1], at[2])),
                      glms_vec3_maxv(at[0], glms_vec3_maxv(at[1], at[2]))};
    if (!overlap(bounds, (sw_aabb){glms_vec3_negate(work->half_size), work->half_size})) {
        return;
    }
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
    normal = glms_vec3_scale_as(normal, sw_float_or(winding, copysignf(1, normal.z)));
    if (!(normal.z > steepest_facing)) {
        return;
    }
    polygon face = {{{{{0, 0}}}, {{{1, 0}}}, {{{0, 1}}}}, 3};
    for (int i = 0; i < 3; i++) {
        /* A steep face is folded flat first, or the picture would run down it in streaks. */
        sw_vec3 folded =
            sw_vec3_along(at[i], sw_v3(normal.x, normal.y, 0), -at[i].z / (1 + fmaxf(normal.z, 0)));
        face.corners[i].spot = glms_vec3_div(folded, work->half_size);
    }
    for (int plane = 0; plane < 6; plane++) {
        face = clip(&face, plane / 2, plane % 2 ? 1 : -1);
    }
    for (int i = 2; i < face.count && work->decal.cut_count < MOST_CUTS_EACH; i++) {
        work->vfx->cuts[work->vfx->next_cut++ % SW_VFX_MAX_CUTS] =
            (sw_vfx_cut){first, {face.corners[0], face.corners[i - 1], face.corners[i]}};
        work->decal.cut_count++;
    }
}

/* `reach` is the decal's box in the model's space. */
static void cut_range(cutter *work, const bearer *on, sw_model_range range, sw_aabb reach,
                      float winding)
{
    int end = range.first + range.count;
    for (int at = range.first; at + 2 < end; at += 3) {
        if (on->joints || overlap(on->asset->runs[at / SW_RUN_INDICES], reach)) {
            cut_triangle(work, on, (uint32_t)at, winding);
        } else {
            at += (SW_RUN_INDICES - 1 - at % SW_RUN_INDICES) / 3 * 3;
        }
    }
}

/* Returns a batch with the parts and the material that an actor shows. */
static sw_batch batch_of(sw_renderer *renderer, sw_asset *asset, int index)
{
    sw_object object = {.batch = {asset}};
    if (index >= 0) {
        sw_parts_dress(renderer, index, &object);
    }
    return object.batch;
}

/* A mark would hang in the air on a cut-out, or on what a user's material moves or lets through. */
static bool is_firm(const sw_patch *patch)
{
    const sw_material *custom = sw_patch_custom(patch);
    return sw_patch_material(patch)->alpha != SW_ALPHA_MASK &&
           !(custom && (custom->file->vertex || custom->file->blend));
}

static void cut_meshes(cutter *work, const bearer *on, const sw_batch *batch, sw_aabb reach)
{
    float winding = copysignf(1, glms_mat4_det(on->matrix));
    for (sw_patch patch = {batch}; sw_patch_next(&patch);) {
        if (is_firm(&patch) && (on->joints || overlap(patch.mesh->bounds, reach))) {
            /* The source has the same surface as the mesh that is drawn, in fewer triangles. */
            sw_model_range range =
                batch->parts_key ? patch.range : on->asset->source->meshes[patch.next - 1].lods[0];
            cut_range(work, on, range, reach,
                      sw_patch_material(&patch)->double_sided ? 0 : winding);
        }
    }
}

static void keep_decal(sw_vfx *vfx, const sw_vfx_decal *decal)
{
    vfx->decals[vfx->next_decal] = *decal;
    vfx->next_decal = (vfx->next_decal + 1) % SW_VFX_MAX_DECALS;
}

static void cut_bearer(cutter *work, bearer on, uint32_t actor)
{
    sw_renderer *renderer = work->vfx->desc.renderer;
    if (!overlap(sw_bounds_transform(on.asset->bounds, &on.matrix), work->bounds)) {
        return;
    }
    on.joints = joints_of(renderer->animator, &on);
    sw_mat4 inverse = glms_mat4_inv(on.matrix);
    sw_vfx_decal *decal = &work->decal;
    decal->first_cut = work->vfx->next_cut;
    decal->cut_count = 0;
    sw_batch batch = batch_of(renderer, on.asset, on.index);
    cut_meshes(work, &on, &batch, sw_bounds_transform(work->bounds, &inverse));
    if (decal->cut_count > 0) {
        decal->asset = on.asset;
        decal->model = on.asset->source;
        decal->parts_key = batch.parts_key;
        decal->actor = actor;
        decal->matrix = on.matrix;
        decal->center =
            glms_mat4_mulv3(inverse, glms_vec3_center(work->bounds.min, work->bounds.max), 1);
        keep_decal(work->vfx, decal);
    }
}

/* A picture that spins needs room for its corners. */
static float reach_of(const sw_vfx_decal *decal)
{
    const sw_vfx_mesh *mesh = decal->mesh;
    float largest = mesh->size.count > 0 ? 0 : 1;
    for (int i = 0; i < mesh->size.count; i++) {
        largest = fmaxf(largest, mesh->size.items[i]);
    }
    bool spins = mesh->spin != 0 && mesh->shape == SW_VFX_QUAD;
    return sw_nonzero(largest * decal->place.scale * (spins ? (float)GLM_SQRT2 : 1));
}

/* A mark on the ground spares characters, and one on an actor with no id could not follow it. */
static bool takes_marks(const sw_actor *actor, const sw_asset *asset, const sw_vfx_mesh *mesh)
{
    bool spared = !actor->id || (asset->source->clip_count > 0 && mesh->frame == SW_VFX_GROUND);
    return actor->transparency < 1 && !(actor->flags & SW_ACTOR_FIRST_PERSON) &&
           (!spared || (actor->flags & SW_ACTOR_SCENERY));
}

void sw_vfx_decal_leave(sw_vfx *vfx, const sw_vfx_mesh *mesh, const sw_vfx_place *place)
{
    sw_renderer *renderer = vfx->desc.renderer;
    cutter work = {vfx, .decal = {mesh, *place}};
    if (!renderer || !mesh->projected) {
        keep_decal(vfx, &work.decal);
        return;
    }
    float reach = reach_of(&work.decal);
    float depth = sw_float_or(mesh->depth * place->scale, fmaxf(reach / 2, least_depth));
    sw_transform pose = sw_vfx_mesh_pose(mesh, place, NULL, 0);
    sw_mat4 to_world = sw_mat4_compose(pose.position, pose.rotation, glms_vec3_one());
    work.from_world = glms_mat4_inv(to_world);
    work.half_size = sw_v3(reach, reach, depth);
    work.bounds =
        sw_bounds_transform((sw_aabb){glms_vec3_negate(work.half_size), work.half_size}, &to_world);
    if (renderer->level) {
        cut_bearer(&work, (bearer){renderer->level, -1, glms_mat4_identity()}, 0);
    }
    int count = 0;
    const sw_actor *actors = sw_animator_actors(renderer->animator, &count);
    for (int i = 0; i < count; i++) {
        sw_asset *asset = sw_objects_asset(renderer, &actors[i]);
        if (asset && takes_marks(&actors[i], asset, mesh)) {
            cut_bearer(&work, (bearer){asset, i, sw_animator_matrix(renderer->animator, i)},
                       actors[i].id);
        }
    }
}

/* Returns false if what the decal lay on is gone, or newer decals have taken its triangles. */
static bool follow(sw_vfx *vfx, sw_vfx_decal *decal)
{
    sw_renderer *renderer = vfx->desc.renderer;
    if (decal->asset->source != decal->model ||
        vfx->next_cut - decal->first_cut > SW_VFX_MAX_CUTS) {
        return false;
    }
    if (!decal->actor) {
        return true;
    }
    int count = 0;
    const sw_actor *actors = sw_animator_actors(renderer->animator, &count);
    int index = sw_animator_find(renderer->animator, decal->actor);
    if (index < 0 || sw_objects_asset(renderer, &actors[index]) != decal->asset) {
        return false;
    }
    sw_batch batch = batch_of(renderer, decal->asset, index);
    decal->matrix = sw_animator_matrix(renderer->animator, index);
    /* Its material may be taking it apart. */
    decal->transparency = batch.material ? 1 : glm_clamp_zo(actors[index].transparency);
    return batch.parts_key == decal->parts_key;
}

void sw_vfx_decals_update(sw_vfx *vfx)
{
    for (int i = 0; i < SW_VFX_MAX_DECALS; i++) {
        sw_vfx_decal *decal = &vfx->decals[i];
        if (!decal->mesh) {
            continue;
        }
        sw_vfx_timing timing = decal->mesh->timing;
        bool over = !timing.hold && decal->age > timing.delay + timing.life;
        if (over || (decal->asset && !follow(vfx, decal))) {
            decal->mesh = NULL;
        }
    }
}

sw_vfx_sheet sw_vfx_decal_sheet(const sw_vfx_mesh *mesh)
{
    return (sw_vfx_sheet){&mesh->layers,
                          mesh->shape == SW_VFX_QUAD ? SW_VFX_SQUARE_SHEET : SW_VFX_ROUND_SHEET,
                          mesh->shape == SW_VFX_RING ? mesh->inner : 0};
}

void sw_vfx_decal_draw(sw_vfx *vfx, const sw_vfx_decal *decal, float size, sw_vfx_shade shade)
{
    sw_animator *animator = vfx->desc.renderer->animator;
    bearer on = {decal->asset, sw_animator_find(animator, decal->actor), decal->matrix};
    on.joints = joints_of(animator, &on);
    float age = decal->age - decal->mesh->timing.delay;
    sw_vec2 turn =
        glms_vec2_rotate((sw_vec2){{reach_of(decal) / size, 0}}, -decal->mesh->spin * age);
    for (uint32_t i = 0; i < decal->cut_count; i++) {
        const sw_vfx_cut *cut = &vfx->cuts[(decal->first_cut + i) % SW_VFX_MAX_CUTS];
        sw_vec3 origin = place_vertex(&on, cut->first_index);
        sw_vec3 second = glms_vec3_sub(place_vertex(&on, cut->first_index + 1), origin);
        sw_vec3 third = glms_vec3_sub(place_vertex(&on, cut->first_index + 2), origin);
        sw_vfx_corner corners[3];
        for (int k = 0; k < 3; k++) {
            sw_vec2 shares = cut->corners[k].shares;
            sw_vec3 spot = cut->corners[k].spot;
            sw_vec3 place = sw_vec3_along(sw_vec3_along(origin, second, shares.x), third, shares.y);
            corners[k] =
                (sw_vfx_corner){glms_vec4(place, age),
                                {{spot.x * turn.x - spot.y * turn.y,
                                  spot.x * turn.y + spot.y * turn.x, spot.z, decal->place.seed}},
                                shade};
        }
        sw_vfx_sheets_add(vfx, sw_vfx_decal_sheet(decal->mesh), corners);
    }
}
