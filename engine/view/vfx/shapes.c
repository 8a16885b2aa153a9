/* Draws effect meshes and decals, one call for all that share a description. The vertex shader
 * bends a grid into each mesh's shape, so they have no vertices of their own. */
#include "view/vfx/state.h"

static const float ground_gap = 0.03f;  /* metres, to clear a floor that is not quite level */
static const float least_slant = 0.1f;  /* of a flat shape's area, however edge-on it is seen */
static const float fading_share = 0.3f; /* of a budget, over which what exceeds it fades out */

/* The cells of each shape's grid, along u and along v. */
static const sw_vec2 grids[] = {
    [SW_VFX_QUAD] = {{1, 1}},  [SW_VFX_DISC] = {{24, 3}},    [SW_VFX_RING] = {{40, 1}},
    [SW_VFX_ARC] = {{16, 1}},  [SW_VFX_SPHERE] = {{24, 14}}, [SW_VFX_CYLINDER] = {{24, 1}},
    [SW_VFX_CONE] = {{12, 3}}, [SW_VFX_BEAM] = {{12, 1}},
};

typedef struct shape {
    sw_vec4 position; /* w: seconds since it began */
    sw_quat rotation;
    sw_vec4 measures; /* size, start, end, seed */
    sw_vfx_shade shade;
} shape;

struct sw_vfx_shapes {
    sw_gfx_shader *shaders[SW_VFX_MAX_LAYERS];
    sw_gfx_buffer *buffer;
    sw_gfx_geometry *geometry;
    const sw_vfx_mesh **meshes;
    const sw_vfx_decal *decals[SW_VFX_MAX_DECALS]; /* of what was found, while that is decals */
    shape *found, *sorted;
    int count;
    uint16_t rehearsed; /* the library's count of batches at the last rehearsal */
};

struct sw_vfx_shapes *sw_vfx_shapes_create(sw_vfx *vfx, sw_arena *arena, sw_error *error)
{
    static const char *const variants[SW_VFX_MAX_LAYERS] = {"LAYERS=1", "LAYERS=2", "LAYERS=3"};
    sw_gfx *gfx = vfx->desc.gfx;
    struct sw_vfx_shapes *made = SW_NEW(arena, struct sw_vfx_shapes);
    for (int i = 0; i < SW_VFX_MAX_LAYERS; i++) {
        made->shaders[i] = sw_gfx_shader_get(gfx, "shaders/vfx_mesh.glsl", variants[i]);
        if (sw_gfx_shader_problem(made->shaders[i])) {
            sw_error_set(error, "%s", sw_gfx_shader_problem(made->shaders[i]));
            return NULL;
        }
    }
    made->buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){0});
    sw_gfx_geometry_desc geometry = {
        .streams = {{made->buffer, sizeof(shape), .per_instance = true}}};
    for (int i = 0; i < (int)(sizeof(shape) / sizeof(sw_vec4)); i++) {
        geometry.attributes[i] = (sw_gfx_attribute){SW_GFX_FLOAT4, i * (int)sizeof(sw_vec4)};
    }
    made->geometry = sw_gfx_geometry_create(arena, gfx, &geometry);
    made->meshes = SW_ARRAY(arena, const sw_vfx_mesh *, SW_VFX_MAX_MESHES);
    made->found = SW_ARRAY(arena, shape, SW_VFX_MAX_MESHES);
    made->sorted = SW_ARRAY(arena, shape, SW_VFX_MAX_MESHES);
    return made;
}

static sw_quat frame_rotation(const sw_vfx_mesh *mesh, const sw_vfx_place *place, const sw_eye *eye)
{
    switch (mesh->frame) {
    case SW_VFX_EFFECT:
        return place->rotation;
    case SW_VFX_CAMERA:
        return sw_quat_look(glms_vec3_negate(eye->forward), eye->up);
    default:
        return sw_quat_facing(0, SW_PI / 2);
    }
}

sw_transform sw_vfx_mesh_pose(const sw_vfx_mesh *mesh, const sw_vfx_place *place, const sw_eye *eye,
                              float age)
{
    bool upright = mesh->frame == SW_VFX_UP || mesh->frame == SW_VFX_GROUND;
    sw_vec3 origin = place->position;
    if (mesh->frame == SW_VFX_GROUND) {
        origin.y = place->floor + ground_gap;
    }
    sw_vec3 offset = upright ? mesh->offset : glms_quat_rotatev(place->rotation, mesh->offset);
    sw_quat roll = glms_quatv(mesh->turn * place->seed + mesh->spin * age, sw_v3(0, 0, 1));
    return (sw_transform){sw_vec3_along(origin, offset, place->scale),
                          glms_quat_mul(frame_rotation(mesh, place, eye), roll)};
}

static shape place_shape(const sw_vfx_mesh *mesh, const sw_vfx_place *place, const sw_eye *eye,
                         float share, float age)
{
    sw_transform pose = sw_vfx_mesh_pose(mesh, place, eye, age);
    float size = sw_vfx_curve_at(mesh->size, share, 1);
    float reach = mesh->span ? place->length : place->scale;
    float start = sw_vfx_curve_at(mesh->start, share, 0) * reach;
    float end =
        sw_vfx_curve_at(mesh->length, share, mesh->shape == SW_VFX_SPHERE ? size : 1) * reach;
    return (shape){
        .position = glms_vec4(pose.position, age),
        .rotation = pose.rotation,
        .measures = {{size * place->scale, start, end, place->seed}},
        .shade = sw_vfx_paint_at(&mesh->paint, share),
    };
}

/* Returns roughly the share of the screen that a shape covers, or zero if it is out of sight. */
static float shape_area(const sw_vfx_mesh *mesh, const shape *placed, const sw_eye *eye)
{
    sw_vec3 center = glms_vec3(placed->position);
    sw_vec3 axis = glms_quat_rotatev(placed->rotation, sw_v3(0, 0, 1));
    float size = placed->measures.x;
    if (mesh->shape > SW_VFX_SPHERE) {
        float half = fabsf(placed->measures.z - placed->measures.y) / 2;
        float radius = fmaxf(size, half);
        center = sw_vec3_along(center, axis, (placed->measures.y + placed->measures.z) / 2);
        return size > 0 ? sw_vfx_screen_share(eye, center, radius) * fminf(size, half) / radius : 0;
    }
    float area = sw_vfx_screen_share(eye, center, size);
    if (mesh->shape != SW_VFX_SPHERE) {
        float slant = fabsf(glms_vec3_dot(axis, sw_vec3_direction(eye->camera.position, center)));
        area *= fmaxf(slant, least_slant);
    }
    return mesh->shape == SW_VFX_RING ? area * (1 - mesh->inner * mesh->inner) : area;
}

static void add_shape(sw_vfx *vfx, const sw_vfx_mesh *mesh, const shape *placed)
{
    struct sw_vfx_shapes *drawer = vfx->shapes;
    if (drawer->count < SW_VFX_MAX_MESHES && placed->shade.color.w > 0) {
        vfx->order[drawer->count] = (sw_sort_item){mesh->batch, drawer->count};
        drawer->meshes[drawer->count] = mesh;
        drawer->found[drawer->count++] = *placed;
    }
}

/* The newest come first, and the oldest are what a spent budget leaves out. */
static void find_decals(sw_vfx *vfx, const sw_eye *eye)
{
    float left = vfx->budget.decal_area;
    for (int i = 1; i <= SW_VFX_MAX_DECALS && left > 0; i++) {
        const sw_vfx_decal *decal =
            &vfx->decals[(vfx->next_decal + SW_VFX_MAX_DECALS - i) % SW_VFX_MAX_DECALS];
        const sw_vfx_mesh *mesh = decal->mesh;
        if (!mesh || decal->age < mesh->timing.delay) {
            continue;
        }
        float age = decal->age - mesh->timing.delay;
        shape placed = place_shape(mesh, &decal->place, eye, age / mesh->timing.life, age);
        if (decal->asset) {
            placed.position = glms_mat4_mulv(decal->matrix, glms_vec4(decal->center, 1));
        }
        float area = shape_area(mesh, &placed, eye);
        if (area > 0) {
            placed.shade.color.w *= fminf(1, left / (vfx->budget.decal_area * fading_share));
            placed.shade.color.w *= 1 - decal->transparency;
            vfx->shapes->decals[vfx->shapes->count] = decal;
            left -= area;
            add_shape(vfx, mesh, &placed);
        }
    }
}

/* Returns the opacity that what is left of a budget affords, so that a growing shape fades out
 * before it would exceed it. */
static float spend(float *left, float area)
{
    if (area >= *left) {
        return 0;
    }
    *left -= area;
    return fminf(1, *left / (area * fading_share));
}

/* Meshes of attached effects are cues, such as a warning, so the budget never leaves them out. */
static void find_meshes(sw_vfx *vfx, const sw_eye *eye, bool on_ground)
{
    float left = vfx->budget.mesh_area / 2;
    for (int i = vfx->playing_count - 1; i >= 0; i--) {
        const sw_vfx_playing *playing = &vfx->playing[i];
        const sw_vfx_effect *effect = playing->entry->effect;
        for (int k = 0; k < effect->meshes.count && playing->begun; k++) {
            const sw_vfx_mesh *mesh = &effect->meshes.items[k];
            float share = sw_vfx_share(playing, mesh->timing);
            if ((mesh->frame == SW_VFX_GROUND) != on_ground || share < 0) {
                continue;
            }
            const sw_vfx_place *place = &playing->place;
            float height = place->position.y - place->floor;
            if (on_ground && !(height <= fmaxf(2, place->scale))) {
                continue;
            }
            shape placed = place_shape(mesh, place, eye, share, playing->age - mesh->timing.delay);
            placed.shade.color.w *= playing->presence;
            float area = shape_area(mesh, &placed, eye);
            if (area > 0 && !playing->attached) {
                placed.shade.color.w *= spend(&left, area);
            }
            if (area > 0) {
                add_shape(vfx, mesh, &placed);
            }
        }
    }
}

static void draw_batch(sw_vfx *vfx, const sw_vfx_mesh *mesh, int first, int count)
{
    sw_vec2 grid = grids[mesh->shape];
    sw_vec4 form = {{mesh->inner, mesh->angle, mesh->rim, mesh->frame == SW_VFX_CAMERA ? 1 : 0}};
    int kind = (int)mesh->shape;
    sw_gfx_call call = {
        .shader = vfx->shapes->shaders[mesh->layers.count - 1],
        .geometry = vfx->shapes->geometry,
        .state.cull = mesh->shape == SW_VFX_SPHERE ? SW_GFX_CULL_BACK : SW_GFX_CULL_NONE,
        .count = 6 * (int)(grid.x * grid.y),
        .first_instance = first,
        .instances = count,
        .uniforms = {{"shape", &kind}, {"grid", &grid}, {"form", &form}},
    };
    sw_vfx_draw_layered(vfx, &mesh->layers, call);
}

static void draw_found(sw_vfx *vfx)
{
    struct sw_vfx_shapes *drawer = vfx->shapes;
    if (drawer->count == 0) {
        return;
    }
    sw_sort(vfx->order, vfx->spare, drawer->count);
    for (int i = 0; i < drawer->count; i++) {
        drawer->sorted[i] = drawer->found[vfx->order[i].index];
    }
    sw_gfx_buffer_write(drawer->buffer, drawer->sorted, (size_t)drawer->count * sizeof(shape));
    int first = 0;
    for (int end = 1; end <= drawer->count; end++) {
        const sw_vfx_mesh *mesh = drawer->meshes[vfx->order[first].index];
        const sw_vfx_decal *decal =
            mesh->projected ? drawer->decals[vfx->order[first].index] : NULL;
        if (decal && decal->asset) {
            sw_vfx_decal_draw(vfx, decal, drawer->sorted[first].measures.x,
                              drawer->sorted[first].shade);
            first = end;
        } else if (end == drawer->count || drawer->meshes[vfx->order[end].index] != mesh) {
            draw_batch(vfx, mesh, first, end - first);
            first = end;
        }
    }
    sw_vfx_sheets_flush(vfx);
    drawer->count = 0;
}

/* Drivers finish compiling a shader at its first draw, which would be a hitch in the first fight.
 * So every newly loaded mesh is drawn once, with no size. */
static void rehearse(sw_vfx *vfx)
{
    static const sw_vfx_corner nowhere[3];
    const sw_names *entries = vfx->entries;
    sw_gfx_buffer_write(vfx->shapes->buffer, &(shape){0}, sizeof(shape));
    for (int i = 0; i < sw_names_count(entries); i++) {
        const sw_vfx_effect *effect = ((sw_vfx_entry *)sw_names_value(entries, i))->effect;
        for (int k = 0; effect && k < effect->meshes.count; k++) {
            draw_batch(vfx, &effect->meshes.items[k], 0, 1);
        }
        for (int k = 0; effect && k < effect->decals.count; k++) {
            sw_vfx_sheets_add(vfx, sw_vfx_decal_sheet(&effect->decals.items[k]), nowhere);
        }
        for (int k = 0; effect && k < effect->trails.count; k++) {
            sw_vfx_sheets_add(
                vfx, (sw_vfx_sheet){&effect->trails.items[k].layers, SW_VFX_TRAIL_SHEET}, nowhere);
        }
    }
    sw_vfx_sheets_flush(vfx);
    vfx->shapes->rehearsed = vfx->batch_count;
}

void sw_vfx_shapes_draw(sw_vfx *vfx, const sw_eye *eye, bool on_ground)
{
    if (vfx->shapes->rehearsed != vfx->batch_count) {
        rehearse(vfx);
    }
    if (on_ground) {
        find_decals(vfx, eye);
        draw_found(vfx);
    }
    find_meshes(vfx, eye, on_ground);
    draw_found(vfx);
}
